"""Updates a job's cache key during its search, as its programs turn out to read more files."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from itercomp.core.errors import CannotTune, UserError
from itercomp.core.outcome import Outcome
from itercomp.core.snapshot import Edited, stamp
from itercomp.job.job import Job
from itercomp.job.key import key_of
from itercomp.measure.link_log import LinkLog
from itercomp.store.cache import LinkInputs, StoredMeasurements, TuningCache
from itercomp.tuning.link_inputs import Folders, observed, spelt_out, with_inputs


class KeyTracker:
    """`job` and `key` have the inputs that are known so far. It stores a search's measurements."""

    def __init__(self, job: Job, cache: TuningCache, folders: Folders) -> None:
        self._bare, self._cache, self._folders = job, cache, folders
        self._bare_key = key_of(job)
        self._log: LinkLog | None = None
        self._named = LinkInputs()
        self._started = 0
        self._afresh = self._has_measured = False
        self._inputs = LinkInputs()
        self.job, self.key = job, self._bare_key
        self._seen = job.snapshot  # the first stamp of each file that has been in a key
        self.look_up()

    def look_up(self) -> None:
        """Takes the inputs under which the cache has a winner, or else the latest."""
        known = self._cache.inputs(self._bare_key) or [LinkInputs()]
        for inputs in known:
            self._take(inputs)
            if self._cache.has_winner(self.key):
                break
        else:
            if len(known) > 1:
                self._take(known[0])

    @contextmanager
    def following(self, work_dir: Path, afresh: bool) -> Iterator[None]:
        """Around a search. One that fails may have done so for an edit, or for a missing file."""
        self._log, self._started, self._afresh = LinkLog(work_dir), time.time_ns(), afresh
        self._named = spelt_out(self._bare, self._folders)
        # Stored measurements are not made again, so what they used will not be seen again.
        if afresh or not self._store.everything():
            self._take(LinkInputs())
        if afresh:
            self._cache.forget_measurements(self.key)
        try:
            yield
        except (CannotTune, UserError):
            self._named = LinkInputs()  # It may not have run, so its outputs cannot be told apart.
            self.update()
            raise
        else:
            self.update()
            self._cache.put_inputs(self.job.name, self._bare_key, self._inputs)
        finally:
            self._log = None

    def update(self) -> None:
        """Raises `Edited` unless all that was measured so far belongs to `key`."""
        self.job.snapshot.check()
        if self._log is None:
            return
        # The programs have run by now, so what the driver writes has a new time.
        named = (name for name in self._named.files if not self._is_new(self._path(name)))
        inputs = self._inputs | observed(self._log, self._bare, self._folders)
        inputs |= LinkInputs(frozenset(named))
        if inputs == self._inputs:
            return
        measured, watched = self._store.everything(), self._seen.stamps
        self._take(inputs)
        self._cache.put_inputs(self.job.name, self._bare_key, inputs)
        for path, now in self.job.snapshot.stamps.items():
            if now != watched[path] if path in watched else self._is_new(path):
                raise Edited(path)
        if self._afresh:
            self._cache.forget_measurements(self.key)
        for variant, outcome in measured.items():
            self._store.put(variant, outcome)

    def get(self, key: str) -> Outcome | None:
        if not self._has_measured:
            self.update()  # The original has run, and that may lead to stored measurements.
        return self._store.get(key)

    def put(self, key: str, outcome: Outcome) -> None:
        self.update()
        self._has_measured = True
        self._store.put(key, outcome)

    @property
    def _store(self) -> StoredMeasurements:
        return self._cache.measurements(self.job.name, self.key)

    def _take(self, inputs: LinkInputs) -> None:
        self._inputs = inputs
        self.job = with_inputs(self._bare, inputs, self._folders)
        self.key, self._seen = key_of(self.job), self._seen | self.job.snapshot

    def _path(self, name: bytes) -> Path:
        return self._folders.path(name, self._bare)

    def _is_new(self, path: Path) -> bool:
        now = stamp(path)
        return now is not None and now.is_since(self._started) and now.changed <= time.time_ns()
