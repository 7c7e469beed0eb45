"""Matches the paths in debug information to a program's sources."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from itercomp.profile.building import Edit
from itercomp.profile.stacks import Function
from itercomp.request.program import Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain.options import options

_SYSTEM = re.compile(
    r"/usr/(local/)?include/|/usr/[^/]+/include/|/include/c\+\+/|/(gcc[^/]*|clang)/.*/include/"
)


def is_system_header(file: Path) -> bool:
    return bool(_SYSTEM.search(str(file)))


class ProgramSources:
    def __init__(self, program: Program, edits: Mapping[CompileUnit, Edit]) -> None:
        self._program = program
        self._edits = {unit: edit.text for unit, edit in edits.items() if edit.text is not None}
        self._units = {
            path.resolve(): unit.source
            for unit in program.units
            for path in (unit.source, unit.command.source)
        }
        flags = [option for unit in program.units for option in options(unit.command.flags)]
        self._system = {Path(o.value) for o in flags if o.name == "-isystem" and o.value}
        maps = (re.fullmatch(r"-f(?:debug|file)-prefix-map=(.*)=(.*)", o.name) for o in flags)
        self._maps = {(found[1], found[2]) for found in maps if found}
        self.shown = cache(self._shown)

    def _shown(self, function: Function) -> Function | None:
        """None for a system header's, whose time is its caller's."""
        if function.unit is None:
            return function
        unit = self._source(self._unmapped(function.unit))
        file = self._unmapped(function.file or function.unit)
        if source := self._source(file):
            file = source
        elif self._is_system(file):
            return None
        if unit is None:  # from an archive that the project does not build
            return Function(function.name, library=self._program.executable.output)
        return replace(function, file=file, unit=unit)

    def _source(self, path: Path) -> Path | None:
        """As the build names it. An edited one was compiled from a file of the same name."""
        if known := self._units.get(path.resolve()):
            return known
        alike = [unit for unit in self._edits if unit.command.source.name == path.name]
        if len(alike) > 1 and path.is_file():
            lines = set(path.read_bytes().splitlines())
            alike.sort(key=lambda unit: len(lines ^ set(self._edits[unit].splitlines())))
        return alike[0].source if alike else None

    def _is_system(self, file: Path) -> bool:
        if _is_under(file, (self._program.source, self._program.build)):
            return False
        return is_system_header(file) or _is_under(file, [*self._system])

    def _unmapped(self, path: Path) -> Path:
        if path.is_absolute() and path.exists():
            return path
        for old, new in self._maps:
            # A relative folder of compilation is put before a name that was mapped too.
            for folder in reversed(path.parents):
                original = Path(old, path.relative_to(folder))
                if folder.is_relative_to(new) and original.exists():
                    return original
        return path


def _is_under(file: Path, folders: Sequence[Path]) -> bool:
    return any(file.resolve().is_relative_to(folder.resolve()) for folder in folders)
