"""The functions and variables that an object file or a program defines."""

import struct
from dataclasses import dataclass
from pathlib import Path

_LOCAL, _WEAK = 0, 2
_OBJECT, _FUNCTION, _THREAD_LOCAL, _INDIRECT = 1, 2, 6, 10
_UNTYPED = 0  # as assembly often leaves them


@dataclass(frozen=True, slots=True)
class SymbolTable:
    strong: frozenset[str]
    weak: frozenset[str]
    local: frozenset[str]
    has_initialisers: bool  # code that runs before `main`


def symbol_table(path: Path) -> SymbolTable | None:
    """None unless it is ELF, with its symbols."""
    # A cache hit must start fast.
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    try:
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            sections = {section.name: section for section in elf.iter_sections()}
            entries, strings = sections[".symtab"].data(), sections[".strtab"].data()
    except (OSError, ELFError, KeyError):
        return None
    # Its own `iter_symbols` takes a second for a C++ program, and a search links hundreds.
    layout = ("<" if elf.little_endian else ">") + ("IBxH16x" if elf.elfclass == 64 else "I8xBxH")
    strong: set[str] = set()
    others: dict[int, set[str]] = {_WEAK: set(), _LOCAL: set()}
    for start, info, section in struct.iter_unpack(layout, entries):
        binding, kind = divmod(info, 16)
        is_typed = kind in (_OBJECT, _FUNCTION, _THREAD_LOCAL, _INDIRECT)
        if section and (is_typed or (kind == _UNTYPED and binding != _LOCAL)):
            name = strings[start : strings.index(0, start)].decode("latin-1")
            others.get(binding, strong).add(name)
    starts = any(name.startswith((".init_array", ".ctors")) for name in sections)
    return SymbolTable(
        frozenset(strong), frozenset(others[_WEAK]), frozenset(others[_LOCAL]), starts
    )
