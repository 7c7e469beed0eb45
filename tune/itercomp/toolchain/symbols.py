"""Reads the sizes of functions from an object file."""

import re
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection


def kernel_bytes(object_file: Path, function: str) -> int | None:
    """Of `function` and our helpers for it, with the clones and parts that a compiler makes.

    None where the function was inlined away, or the file is not ELF.
    """
    name = re.escape(function)
    own = rf"{name}|_Z\w*?{len(function)}{name}\w*"  # plain, or as C++ mangles it
    whole = re.compile(rf"({own})(\.(constprop|isra|specialized)\.\d+)*")
    is_present = False
    sizes = {}
    with object_file.open("rb") as stream:
        try:
            table = ELFFile(stream).get_section_by_name(".symtab")
        except ELFError:
            return None
        for symbol in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
            stem = symbol.name.partition(".")[0]
            is_ours = re.fullmatch(own, stem) or f"itercomp_{function}_" in stem
            if is_ours and symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_size"]:
                is_present |= bool(whole.fullmatch(symbol.name))
                # By address: functions that were folded into one count once.
                sizes[symbol["st_shndx"], symbol["st_value"]] = symbol["st_size"]
    return sum(sizes.values()) if is_present else None
