"""A board has no command line, so a run's arguments are written into a copy of its image."""

import io
from collections.abc import Sequence
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from itercomp.target.runner import RunnerFailure

_SYMBOL = "itercomp_script"


class Image:
    def __init__(self, program: Path) -> None:
        self._contents = program.read_bytes()
        elf = ELFFile(io.BytesIO(self._contents))
        table = elf.get_section_by_name(".symtab")
        found = table.get_symbol_by_name(_SYMBOL) if isinstance(table, SymbolTableSection) else None
        if not found:
            raise RunnerFailure(
                "the board's image lacks our harness",
                "its start-up code must call main, its linker script must KEEP the vector table,"
                " and link_flags may not strip symbols",
            )
        section = elf.get_section(found[0]["st_shndx"])
        self._offset: int = section["sh_offset"] + found[0]["st_value"] - section["sh_addr"]
        self._size: int = found[0]["st_size"]
        self._is_little: bool = elf.little_endian
        in_ram = (each for each in elf.iter_sections() if each["sh_flags"] & SH_FLAGS.SHF_WRITE)
        self.static_bytes: int = sum(each["sh_size"] for each in in_ram)

    def with_script(self, words: Sequence[int]) -> bytes:
        script = b"".join(w.to_bytes(8, "little" if self._is_little else "big") for w in words)
        if len(script) > self._size:
            raise RunnerFailure("the kernel has too many arguments and globals for a board's image")
        end = self._offset + len(script)
        return self._contents[: self._offset] + script + self._contents[end:]
