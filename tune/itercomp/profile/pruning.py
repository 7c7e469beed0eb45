"""Spares gcc those functions of a long C file that the rest of the program does not name.

A search compiles its hot files again and again, and a program may use little of a library.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from itercomp.measure.unused_functions import gcc_declarations
from itercomp.profile.building import Edit, Executable, ProgramBuilder
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of

LONG_FILE = 60_000  # bytes, with its inlined headers


class Pruner:
    def __init__(self, builder: ProgramBuilder, untuned: Executable) -> None:
        self._builder, self._untuned = builder, untuned
        self._named: frozenset[str] | None = None
        self._exports: dict[CompileUnit, dict[str, bool]] = {}

    def pruned(self, unit: CompileUnit, edit: Edit, hot: Collection[str]) -> Edit:
        """`hot` functions stay visible, so that they are compiled as they would be."""
        text = edit.text or b""
        is_c = language_of(unit.command) == "c" and probe(unit.command).family == "gcc"
        if not is_c or len(text) < LONG_FILE:
            return edit
        try:
            named, exports = self._named_elsewhere(), self._exports_of(unit)
        except (OSError, ELFError):
            return edit
        kept = sorted(n for n, is_plain in exports.items() if not is_plain or n in {*hot} | named)
        if len(kept) == len(exports) or not all(re.fullmatch(r"\w+", name) for name in kept):
            return edit
        flags = (*edit.flags, "-fwhole-program")
        return replace(edit, text=text + gcc_declarations(kept), flags=flags)

    def _exports_of(self, unit: CompileUnit) -> dict[str, bool]:
        """With whether each is a function that is not weak."""
        if unit not in self._exports:
            self._exports[unit] = {
                name: (kind, binding) == ("STT_FUNC", "STB_GLOBAL")
                for name, kind, binding, is_defined in _symbols(self._builder.object_of(unit))
                if is_defined
            }
        return self._exports[unit]

    def _named_elsewhere(self) -> frozenset[str]:
        """By another object, or in a dynamic table, where a library or `dlsym` may look."""
        if self._named is None:
            objects = map(self._builder.object_of, self._builder.program.units)
            used = (n for path in objects for n, *_, is_defined in _symbols(path) if not is_defined)
            linked = self._untuned.path, *self._untuned.libraries
            dynamic = (name for path in linked for name, *_ in _symbols(path, ".dynsym"))
            self._named = frozenset(("main", *used, *dynamic))
        return self._named


def _symbols(path: Path, table: str = ".symtab") -> Iterator[tuple[str, str, str, bool]]:
    """Those that are not local: the name, type and binding, and whether it is defined here."""
    with path.open("rb") as stream:
        section = ELFFile(stream).get_section_by_name(table)
        if isinstance(section, SymbolTableSection):
            for index in range(section["sh_info"], section.num_symbols()):
                symbol = section.get_symbol(index)
                info, is_defined = symbol["st_info"], symbol["st_shndx"] != "SHN_UNDEF"
                yield symbol.name, info["type"], info["bind"], is_defined
