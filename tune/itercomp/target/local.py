"""Runs programs on this machine."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.target.process import finish
from itercomp.target.runner import Finished
from itercomp.toolchain.children import Process, started


@dataclass(frozen=True, slots=True)
class LocalRunner:
    cpus: Collection[int] = ()  # to run on; empty for any

    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        try:
            with started([program, *arguments], program.parent) as process:
                pin(process, self.cpus)
                return finish(process, timeout)
        except OSError as error:
            text = f"this machine cannot run what the compiler builds: {error.strerror}"
            remedy = "tune with a compiler for this machine, in a folder where programs may run"
            raise CannotTune(Reason("cannot-run", text, remedy=remedy)) from error

    def close(self) -> None:
        pass


def pin(process: Process, cpus: Collection[int]) -> None:
    if cpus and hasattr(os, "sched_setaffinity"):
        with suppress(OSError):
            os.sched_setaffinity(process.pid, cpus)
