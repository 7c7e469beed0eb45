"""Keeps a variant from needing the heap, or a C library that may not be there.

Compilers invent calls, to `memcpy` or to their own division routines, so only the object can tell.
"""

import re
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

_FROM_LINKER = {"", "_GLOBAL_OFFSET_TABLE_", ".TOC."}
# Routines that come as a set, and are picked by the registers that a function saves.
_NUMBERED = re.compile(r"^(__aeabi_unwind_cpp_pr|__riscv_save_|__riscv_restore_)\d+$")
ALLOCATORS = re.compile(r"(m|c|re|aligned_|v)alloc|(posix_)?memalign|strn?dup|_Zn[wa].*")
BLOCK_MOVES = re.compile(r"(__aeabi_)?mem(cpy|move|set|clr)\d?")


def allocates(object_file: Path) -> bool:
    return any(map(ALLOCATORS.fullmatch, _undefined(object_file)))


def excess(variant: Path, original: Path, among: re.Pattern[str] | None = None) -> str | None:
    """The complaint, if the object file `variant` refers to a symbol that `original` does not."""
    new = sorted(_undefined(variant) - _undefined(original))
    new = [name for name in new if not among or among.fullmatch(name)]
    return f"it calls {', '.join(new)}, which the original does not" if new else None


def _undefined(object_file: Path) -> set[str]:
    with object_file.open("rb") as stream:
        try:
            table = ELFFile(stream).get_section_by_name(".symtab")
        except ELFError:  # such as clang's bitcode
            return set()
        symbols = table.iter_symbols() if isinstance(table, SymbolTableSection) else ()
        names = {symbol.name for symbol in symbols if symbol["st_shndx"] == "SHN_UNDEF"}
    return {_NUMBERED.sub(r"\1", name) for name in names - _FROM_LINKER}
