"""Runs programs through CMAKE_CROSSCOMPILING_EMULATOR."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.target.process import finish
from itercomp.target.runner import Finished, RunnerFailure, last_words, retried, signalled
from itercomp.toolchain.children import started

_REMEDY = "check CMAKE_CROSSCOMPILING_EMULATOR; qemu-user needs the target's libraries, with -L"


@dataclass(frozen=True, slots=True)
class EmulatorRunner:
    command: tuple[str, ...]

    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        return retried(lambda: self._try(program, arguments, timeout))

    def close(self) -> None:
        pass

    def _try(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        name = f"the emulator '{shlex.join(self.command)}'"
        try:
            with started([*self.command, program, *arguments], program.parent) as process:
                finished = finish(process, timeout)
        except OSError as error:
            raise RunnerFailure(f"{name} cannot be run: {error.strerror}", _REMEDY) from error
        # The harness prints a line before it does anything else.
        if not finished.output:
            text = f"{name} did not start the program{last_words(finished.errors)}"
            if finished.status is not None or timeout > 2:
                raise RunnerFailure(text, _REMEDY)
        return replace(finished, status=signalled(finished.status))
