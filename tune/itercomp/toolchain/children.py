"""Child processes. None outlives us, and neither does anything that it has started."""

import atexit
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from itercomp.toolchain.host import HAS_PROCESS_GROUPS

Process = subprocess.Popen[bytes]

QUESTION_SECONDS = 120
# Each line lists the groups that are running. The input ends when we do, even by SIGKILL.
_UNDERTAKER = """
while read -r line; do groups=$line; done
[ -z "$groups" ] || { kill -s TERM -- $groups; sleep 2; kill -s KILL -- $groups; }
"""


class _Groups:
    def __init__(self) -> None:
        self._running: set[int] = set()
        self._lock = threading.Lock()
        self._undertaker: Process | None = None

    @contextmanager
    def holding(self, group: int) -> Iterator[None]:
        self._toggle(group)
        try:
            yield
        finally:
            self._toggle(group)

    def _toggle(self, group: int) -> None:
        with self._lock:
            self._running ^= {group}
            if self._undertaker is None:
                self._undertaker = subprocess.Popen(
                    ["/bin/sh", "-c", _UNDERTAKER],
                    bufsize=0,
                    cwd="/",
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
                atexit.register(self._undertaker.communicate)
            assert self._undertaker.stdin
            with suppress(BrokenPipeError):
                self._undertaker.stdin.write(b" ".join(b"-%d" % g for g in self._running) + b"\n")


_groups = _Groups()


@contextmanager
def started(
    command: Sequence[str | Path],
    folder: Path | None = None,
    stdin: int | IO[bytes] = subprocess.DEVNULL,
    grace: float = 0,
    environment: Mapping[str, str] | None = None,
    stdout: int | IO[bytes] = subprocess.PIPE,
    stderr: int | IO[bytes] = subprocess.PIPE,
) -> Iterator[Process]:
    """With `grace`, it is asked to end first: a debug probe that is killed may stay claimed."""
    with (
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        ) as process,
        _groups.holding(process.pid) if HAS_PROCESS_GROUPS else nullcontext(),
    ):
        try:
            yield process
        finally:
            _end(process, grace)


def _end(process: Process, grace: float) -> None:
    if not HAS_PROCESS_GROUPS:
        process.terminate()  # on Windows, that kills it
        return
    if grace:
        _signal_group(process, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(grace)
    _signal_group(process, signal.SIGKILL)


def end_with_parent() -> None:
    """For a build tool's child: the tool may be killed, and then cannot pass a signal on."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def run(
    command: Sequence[str | Path], seconds: float | None = None
) -> subprocess.CompletedProcess[str]:
    """For CMake, whose own children may need a moment to end."""
    with started(command, grace=5) as process:
        output, errors = (
            text.decode(errors="replace") for text in process.communicate(None, seconds)
        )
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def ask(
    command: Sequence[str | Path],
    folder: Path | None = None,
    text: bytes = b"",
    seconds: float | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """What a tool answers, in English. Raises `OSError` if it cannot be started, or hangs."""
    folder = folder if folder and folder.is_dir() else None
    english, seconds = {**os.environ, "LC_ALL": "C"}, seconds or QUESTION_SECONDS
    with started(command, folder, subprocess.PIPE, environment=english) as process:
        try:
            output, errors = process.communicate(text, seconds)
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"no answer came in {seconds:g} s") from None
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def _signal_group(process: Process, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, number)
