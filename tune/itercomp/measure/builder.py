"""What can be built of a variant, and a wrapper of ninja that builds each target once."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from itercomp.core.variant import Variant
from itercomp.measure.clock import Clock
from itercomp.toolchain.ninja import BuildTarget, build

BuildKind = Literal[
    "program",  # the user's file, with the variant in it, linked with the harness
    "trial",  # a program for timing in a search, which may be built from its helpers alone
    "unfused",  # a program that fuses no multiply-adds
    "watched",  # a program whose kernel reports the sizes that a driver gives it
    "object",  # compiled as the project will, to show that it can be
    "sized",  # an object for its code size, so without link-time optimisation
    "standalone",  # the same, and it keeps a kernel that would be inlined
]
RUNNABLE = ("program", "unfused", "watched")


@dataclass(frozen=True, slots=True)
class Build:
    variant: Variant
    kind: BuildKind = "program"
    flags: tuple[str, ...] = ()  # for one that is run, after all others


class Builder:
    def __init__(self, folder: Path, clock: Clock, cores: int) -> None:
        self.logs: dict[Path, str | None] = {}  # by output: None if it was built, else why not
        self._folder, self._clock, self._cores = folder, clock, cores

    def build(self, targets: Iterable[BuildTarget], cpu_seconds: int) -> None:
        """One that the deadline stops is left out of `logs`."""
        missing = {target.output: target for target in targets if target.output not in self.logs}
        if not missing or (timeout := self._clock.remaining()) <= 0:
            return
        with self._clock.compiling():
            self.logs |= build(
                [*missing.values()],
                self._folder,
                jobs=self._cores,
                timeout=timeout,
                cpu_seconds=cpu_seconds,
            )

    def has_built(self, output: Path) -> bool:
        return output in self.logs and self.logs[output] is None


def short_digest(value: object) -> str:
    """For the name of what is built from `value`."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
