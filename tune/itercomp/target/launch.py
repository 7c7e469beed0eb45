"""Runs a user's program on this machine, with no terminal and no input, and measures it."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from itercomp.toolchain.children import started

MOST_PRINTED = 4 << 30  # bytes, of standard output and errors together
LEAST_FREE = 64 << 20  # bytes, left on the disk
LONGEST_IDLE = 30.0  # seconds without any use of the CPU


@dataclass(frozen=True, slots=True)
class Ending:
    status: int | None  # negative for a signal; None where we ended it
    seconds: float
    cpu_seconds: float
    peak_memory: int = 0  # bytes; 0 where it is not known
    queued: float | None = None  # seconds spent waiting for a CPU; known only for one thread
    reads_input: bool = False
    stopped_for: str = ""  # why we ended it: "time", "idle", "output" or "disk"


def launch(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str],
    output: Path,
    errors: Path,
    timeout: float,
) -> Ending:
    """Raises `OSError` if it cannot be started."""
    import resource  # Windows lacks it, and never comes here

    with _empty_input() as nothing, output.open("wb") as out, errors.open("wb") as err:
        before, start = _schedule("thread-self"), time.perf_counter()
        with started(command, folder, nothing, 0, environment, out, err) as process:
            if sys.platform == "linux":
                with suppress(OSError):  # a core file would land in the user's folder
                    resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
            with _Watcher(process.pid, timeout, (output, errors)) as watcher:
                schedule = None
                if sys.platform == "linux":
                    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
                    seconds = time.perf_counter() - start
                    after, schedule = _schedule("thread-self"), _schedule(str(process.pid))
                _, status, usage = os.wait4(process.pid, 0)
                if sys.platform != "linux":
                    seconds, after = time.perf_counter() - start, None
            process.returncode = os.waitstatus_to_exitcode(status)
        reads_input = os.fstat(nothing.fileno()).st_atime > 0
    cpu, queued = usage.ru_utime + usage.ru_stime, None
    if before and after and schedule and schedule[0] > 0.95 * cpu:
        queued = max(min(schedule[1] + after[1] - before[1], seconds - cpu), 0)
    # A child's figure starts from its parent's, so it says something only where it is greater.
    is_own = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) if is_own else watcher.memory
    ended = None if watcher.stopped_for else process.returncode
    return Ending(ended, seconds, cpu, peak, queued, reads_input, watcher.stopped_for)


@contextmanager
def _empty_input() -> Iterator[IO[bytes]]:
    """Its time of access tells whether it was read. In memory, no mount option hides that."""
    with (
        os.fdopen(os.memfd_create("input"), "rb")
        if sys.platform == "linux"
        else tempfile.TemporaryFile()
    ) as file:
        os.utime(file.fileno(), (0, 1))
        yield file


def _schedule(task: str) -> tuple[float, float] | None:
    """The seconds that a thread has run, and has waited to run."""
    with suppress(OSError, ValueError):
        ran, waited, _ = Path("/proc", task, "schedstat").read_text().split()
        return int(ran) / 1e9, int(waited) / 1e9
    return None


class _Watcher:
    """Ends a program that overstays, or fills the disk."""

    def __init__(self, pid: int, timeout: float, streams: Sequence[Path]) -> None:
        self.memory = 0
        self.stopped_for = ""
        self._pid, self._streams = pid, streams
        self._last_active = time.monotonic()
        self._deadline = self._last_active + timeout
        self._activity: object = None
        self._has_ended = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "_Watcher":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._has_ended.set()
        self._thread.join()

    def _watch(self) -> None:
        pause = 0.02
        while not self._has_ended.wait(min(pause, self._deadline - time.monotonic())):
            pause = min(1.5 * pause, 0.25)
            with suppress(OSError, psutil.Error):
                self.stopped_for = self._complaint()
                if self.stopped_for:
                    os.killpg(self._pid, signal.SIGKILL)
                    return

    def _complaint(self) -> str:
        now = time.monotonic()
        if now >= self._deadline:
            return "time"
        if sum(stream.stat().st_size for stream in self._streams) > MOST_PRINTED:
            return "output"
        if shutil.disk_usage(self._streams[0]).free < LEAST_FREE:
            return "disk"
        process = psutil.Process(self._pid)
        self.memory = max(self.memory, process.memory_info().rss)
        activity = process.cpu_times()[:4]
        if activity != self._activity:
            self._activity, self._last_active = activity, now
        elif now - self._last_active > LONGEST_IDLE:
            # Listing its children takes a walk through every process, so it is done only now.
            if not any(sum(child.cpu_times()[:4]) > 0.1 for child in process.children(True)):
                return "idle"
            self._last_active = now
        return ""
