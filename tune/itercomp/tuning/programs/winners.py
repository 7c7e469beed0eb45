"""The winners of a program's functions, which the cache keeps as it does those of kernels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from itercomp.core.outcome import TuningRecord
from itercomp.core.space import Value
from itercomp.job.key import Key
from itercomp.store.cache import TuningCache
from itercomp.store.older_versions import of_another_generator


@dataclass(frozen=True, slots=True)
class CachedWinners:
    """They are listed under the program's target, so that `cache clear <target>` forgets them."""

    cache: TuningCache
    target: str
    afresh: bool  # the mode is retune

    def get(self, key: Key) -> TuningRecord | None:
        return None if self.afresh else self.cache.winner(key)

    def put(self, name: str, key: Key, record: TuningRecord) -> None:
        self.cache.put_winner(self.target, key, record)

    def like(self, key: Key) -> Sequence[Mapping[str, Value]]:
        """First what won on another machine, or under another version of the generator."""
        older = of_another_generator(self.cache, key)
        known = self.cache.imported(key) or (older.points if older else ())
        return [*known, *self.cache.winners_like(key)]
