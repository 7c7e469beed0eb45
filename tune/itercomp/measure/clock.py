"""The time that a tuning has left, and its turn at timing."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from filelock import FileLock

from itercomp.core.job import Job

NO_DEADLINE = 86400.0


class OutOfTime(Exception):
    """Our own deadline came. It says nothing of the variant at hand."""


class Clock:
    def __init__(self, limit: float, job: Job | None = None) -> None:
        """Without `job`, the timing is on this machine."""
        self.limit = limit
        self._deadline = limit
        self._start = time.monotonic()
        self._lock = _timing_lock(job)

    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def remaining(self) -> float:
        return self._deadline - self.elapsed()

    @contextmanager
    def leaving(self, seconds: float) -> Iterator[None]:
        """Bring the deadline forward, to keep time for what follows."""
        self._deadline -= seconds
        try:
            yield
        finally:
            self._deadline += seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        before = time.monotonic()
        try:
            yield
        finally:
            self._start += time.monotonic() - before

    @contextmanager
    def alone(self) -> Iterator[None]:
        """No other tuning on this machine times there meanwhile. The wait is not counted."""
        before = time.monotonic()
        with self._lock.acquire(poll_interval=0.005) if self._lock else nullcontext():
            self._start += time.monotonic() - before
            yield


def _timing_lock(job: Job | None) -> FileLock | None:
    """One for this machine, and one for each board. An emulator that counts needs none."""
    if job and job.machine.meter.is_exact:
        return None
    board = ""
    if job and job.runner.device:
        board = "-" + hashlib.sha256(os.fsencode(job.runner.device)).hexdigest()[:12]
    path = Path(tempfile.gettempdir(), f"itercomp-timing{board}.lock")
    with suppress(OSError):
        path.touch(exist_ok=False)
        path.chmod(0o666)
    try:
        os.close(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW))
    except OSError:
        # Some systems keep users from each other's files in a shared folder, whatever the mode.
        path = path.with_stem(f"{path.stem}-{os.getuid()}")
    return FileLock(path)
