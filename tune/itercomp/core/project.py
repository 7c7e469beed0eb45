"""The other sources and libraries of a kernel's target, which a driver may be linked with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.core.machine import CompileCommand


@dataclass(frozen=True, slots=True)
class Project:
    target: str = ""  # the kernel's
    config: str = ""
    commands: Mapping[str, tuple[CompileCommand, ...]] = field(default_factory=dict)  # by target
    probe: Path | None = None  # the build folder of the nested configure
    libraries: tuple[str, ...] = ()  # as flags for the linker, where CMake cannot be asked

    def files(self) -> list[CompileCommand]:
        """Those of the kernel's own target first."""
        names = sorted(self.commands, key=lambda name: name != self.target)
        return [command for name in names for command in self.commands[name]]
