"""The .mod files that a Fortran source needs, which the build has not made yet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from itercomp.core.machine import CompileCommand
from itercomp.core.project import Project
from itercomp.toolchain.children import ask
from itercomp.toolchain.language import language_of

_DEFINED = re.compile(r"^\s*module\s+(\w+)\s*(?:[!;]|$)", re.IGNORECASE | re.MULTILINE)
_USED = re.compile(
    r"(?:^|;)\s*(?:use\b\s*(?:,\s*non_intrinsic\s*)?(?:::)?|submodule\s*\()\s*(\w+)",
    re.IGNORECASE | re.MULTILINE,
)
_TIME_LIMIT = 600


class Modules:
    def __init__(self, project: Project, folder: Path) -> None:
        self.sources: list[CompileCommand] = []  # of the modules that were needed so far
        self._project, self._folder = project, folder
        self._seen: set[Path] = set()

    def flags(self, command: CompileCommand, flags: Sequence[str], output: Path) -> list[str]:
        """`flags`, so that `command` finds others' modules, and writes its own beside `output`."""
        self._provide(command)
        own = output.with_name(f"{output.name}-modules")
        own.mkdir(parents=True, exist_ok=True)
        return [f"-I{own}", *self._redirected(flags, own)]

    def _redirected(self, flags: Sequence[str], folder: Path) -> list[str]:
        pairs = zip(("", *flags), flags, strict=False)
        kept = (flag for previous, flag in pairs if previous != "-J" and not flag.startswith("-J"))
        return [f"-I{self._folder}", *kept, f"-J{folder}"]

    def _provide(self, command: CompileCommand) -> None:
        if command.source in self._seen:
            return
        self._seen.add(command.source)
        self._folder.mkdir(parents=True, exist_ok=True)
        for name in _names(_USED, command):
            provider = self._providers.get(name)
            if provider and provider.source != command.source and provider not in self.sources:
                self.sources.append(provider)
                self._provide(provider)
                flags = (*self._redirected(provider.flags, self._folder), "-w", "-fsyntax-only")
                # A failure shows when its user is compiled, which then names the module.
                with suppress(OSError):
                    words = (*provider.compiler, *flags, str(provider.source))
                    ask(words, self._folder, seconds=_TIME_LIMIT)

    @cached_property
    def _providers(self) -> dict[str, CompileCommand]:
        commands = (c for c in reversed(self._project.files()) if language_of(c) == "fortran")
        return {name: command for command in commands for name in _names(_DEFINED, command)}


def _names(pattern: re.Pattern[str], command: CompileCommand) -> list[str]:
    try:
        return pattern.findall(command.source.read_text(encoding="latin-1").lower())
    except OSError:
        return []  # The build generates it.
