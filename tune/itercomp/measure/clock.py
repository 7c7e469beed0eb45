"""A tuning's time limit. Waiting for another tuning to finish timing does not count."""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from itercomp.job.job import Job
from itercomp.measure.timing_lock import timing_lock

NO_DEADLINE = 86400.0


class OutOfTime(Exception):
    """Our own deadline came. It says nothing of the variant at hand."""


class Clock:
    def __init__(self, limit: float, job: Job | None = None) -> None:
        """Without `job`, the timing is on this machine."""
        self.limit = limit
        self._deadline = limit
        self._start = time.monotonic()
        self._job = job
        self._is_overtime = False

    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def remaining(self) -> float:
        """Until builds and runs are stopped."""
        return NO_DEADLINE if self._is_overtime else self._deadline - self.elapsed()

    def spare(self) -> float:
        """Until the deadline, in overtime too. Work that can be shortened plans with this."""
        return max(self._deadline - self.elapsed(), 0)

    @contextmanager
    def leaving(self, seconds: float) -> Iterator[None]:
        """Bring the deadline forward, to keep time for what follows. It holds in overtime too."""
        was_overtime, self._is_overtime = self._is_overtime, False
        self._deadline -= seconds
        try:
            yield
        finally:
            self._deadline += seconds
            self._is_overtime = was_overtime

    @contextmanager
    def overtime(self) -> Iterator[None]:
        """For work that must finish: its time counts, but the deadline does not stop it."""
        was_overtime, self._is_overtime = self._is_overtime, True
        try:
            yield
        finally:
            self._is_overtime = was_overtime

    @contextmanager
    def costing_at_most(self, seconds: float, aside: float = math.inf) -> Iterator[None]:
        """Overtime of which `seconds` count against the limit, and the next `aside` do not."""
        before = self.elapsed()
        try:
            with self.overtime():
                yield
        finally:
            self._start += min(max(self.elapsed() - before - seconds, 0), aside)

    @contextmanager
    def paused(self) -> Iterator[None]:
        before = time.monotonic()
        try:
            yield
        finally:
            self._start += time.monotonic() - before

    def alone(self) -> AbstractContextManager[None]:
        """No other tuning times or compiles there meanwhile. An emulator that counts needs none."""
        if self._job and self._job.machine.meter.is_exact:
            return nullcontext()
        return self._after_waiting(timing_lock(self._job.runner.device if self._job else None))

    def compiling(self) -> AbstractContextManager[None]:
        """No other tuning times on this machine meanwhile."""
        return self._after_waiting(timing_lock(shared=True))

    @contextmanager
    def _after_waiting(self, lock: AbstractContextManager[None]) -> Iterator[None]:
        before = time.monotonic()
        with lock:
            self._start += time.monotonic() - before
            yield
