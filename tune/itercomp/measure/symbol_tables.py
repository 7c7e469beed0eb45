"""The functions and variables that an object file or a program defines."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

_LOCAL, _WEAK = 0, 2
_OBJECT, _FUNCTION, _THREAD_LOCAL, _INDIRECT = 1, 2, 6, 10
_IN_GROUP = 0x200  # a section's flag, as for C++'s inline functions and templates
_UNTYPED = 0  # as assembly often leaves them
_OF_RUNTIME = re.compile(r"(__)?pthread_|__cxa_|_ZTH|_ITM_")


@dataclass(frozen=True, slots=True)
class SymbolTable:
    strong: frozenset[str]
    weak: frozenset[str]
    local: frozenset[str]
    has_initialisers: bool  # code that runs before `main`
    overridable: frozenset[str]  # declared weak by the source, whether defined or not
    missing: frozenset[str]  # weak, and used without a definition

    def unsettled(self, program: "SymbolTable") -> frozenset[str]:
        """Those of `overridable` that `program` uses, and that nothing in it has overridden."""
        return self.overridable & (program.weak | program.missing)


def symbol_table(path: Path) -> SymbolTable | None:
    """None unless it is ELF, with its symbols."""
    # A cache hit must start fast.
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    try:
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            in_order = list(elf.iter_sections())
            sections = {section.name: section for section in in_order}
            entries, strings = sections[".symtab"].data(), sections[".strtab"].data()
    except (OSError, ELFError, KeyError):
        return None
    # Its own `iter_symbols` takes a second for a C++ program, and a search links hundreds.
    layout = ("<" if elf.little_endian else ">") + ("IBxH16x" if elf.elfclass == 64 else "I8xBxH")
    strong: set[str] = set()
    others: dict[int, set[str]] = {_WEAK: set(), _LOCAL: set()}
    grouped = {index for index, each in enumerate(in_order) if each["sh_flags"] & _IN_GROUP}
    overridable: set[str] = set()
    missing: set[str] = set()
    for start, info, section in struct.iter_unpack(layout, entries):
        binding, kind = divmod(info, 16)
        is_typed = kind in (_OBJECT, _FUNCTION, _THREAD_LOCAL, _INDIRECT)
        name = strings[start : strings.index(0, start)].decode("latin-1")
        if section and (is_typed or (kind == _UNTYPED and binding != _LOCAL)):
            others.get(binding, strong).add(name)
        if binding == _WEAK and section not in grouped and not _OF_RUNTIME.match(name):
            overridable.add(name)
            missing.update(() if section else [name])
    starts = any(name.startswith((".init_array", ".ctors")) for name in sections)
    weak, local = frozenset(others[_WEAK]), frozenset(others[_LOCAL])
    return SymbolTable(
        frozenset(strong), weak, local, starts, frozenset(overridable), frozenset(missing)
    )
