"""Runs programs on this machine."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.target.runner import Finished

MOST_OUTPUT = 1 << 20


@dataclass(frozen=True, slots=True)
class LocalRunner:
    cpus: Collection[int] = ()  # to run on; empty for any

    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        deadline = time.monotonic() + timeout
        with _start(program, arguments) as process:
            try:
                if self.cpus and hasattr(os, "sched_setaffinity"):
                    with suppress(OSError):
                        os.sched_setaffinity(process.pid, self.cpus)
                output, errors = _read(process, deadline)
                status: int | None = process.wait(max(deadline - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                status = None
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
        return Finished(output, errors, status)


def _start(program: Path, arguments: Sequence[str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [program, *arguments],
            cwd=program.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        text = f"this machine cannot run what the compiler builds: {error.strerror}"
        remedy = "tune with a compiler for this machine, in a folder where programs may run"
        raise CannotTune(Reason("cannot-run", text, remedy=remedy)) from error


def _read(process: subprocess.Popen[bytes], deadline: float) -> tuple[str, str]:
    """Both streams, until they close or the deadline comes. Any excess is dropped."""
    assert process.stdout and process.stderr
    kept = {process.stdout.fileno(): bytearray(), process.stderr.fileno(): bytearray()}
    with selectors.DefaultSelector() as selector:
        for descriptor in kept:
            selector.register(descriptor, selectors.EVENT_READ)
        while selector.get_map() and (left := deadline - time.monotonic()) > 0:
            for key, _ in selector.select(left):
                if chunk := os.read(key.fd, 1 << 16):
                    kept[key.fd] += chunk[: MOST_OUTPUT - len(kept[key.fd])]
                else:
                    selector.unregister(key.fd)
    output, errors = (data.decode(errors="replace") for data in kept.values())
    return output, errors
