"""Finds a winner that another version of itercomp stored. Only its parameters are used."""

from collections.abc import Callable, Mapping, Sequence

from itercomp.core.outcome import TuningRecord
from itercomp.core.space import Value
from itercomp.job.job import Job
from itercomp.job.key import Key
from itercomp.store.cache import CacheEntry, TuningCache
from itercomp.toolchain.language import language_of


def of_another_generator(cache: TuningCache, key: Key) -> TuningRecord | None:
    """None where the original won: this generator may do better."""
    entries = cache.entries_of(key.function)
    # Where keys were made by other rules, the function's own text and its build must do.
    alike = [e for e in entries if e.key.outline == key.outline]
    same = [e for e in alike if e.key.shared_digest == key.shared_digest]

    def latest(found: Sequence[CacheEntry], suits: Callable[[Key], bool]) -> TuningRecord | None:
        if any(entry.key.generator == key.generator for entry in found):
            return None  # It has been carried over, and then something else changed.
        record = next((entry.record for entry in found if suits(entry.key)), None)
        return record if record and record.points and not record.reason else None

    return latest(same, lambda _: True) if same else latest(alike, lambda old: old.is_numbered)


def from_older_export(
    cache: TuningCache, job: Job, key: Key
) -> tuple[Mapping[str, Value], ...] | None:
    """Such a file has only a digest, which these jobs can no longer work out. So the name must do.

    It serves once: after that, a miss means that something has changed.
    """
    has_helpers = sum(name.startswith("function ") for name in key.parts) > 1
    if not (job.inputs.texts or language_of(job.command) != "c" or has_helpers):
        return None
    own = (entry for entry in cache.entries_of(key.function) if entry.kernel == job.name)
    if any(not entry.key.is_numbered for entry in own):
        return None
    return cache.imported_by_name(job.name)
