"""Reads the machine code of object files and programs, to tell whether two have the same."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import SymbolTableSection

_CODE_AND_CONSTANTS = (".text", ".rodata")


@dataclass(frozen=True, slots=True)
class MachineCode:
    digest: str
    size: int | None  # bytes of code and constants; None where the file is not ELF


def program_digest(program: Path) -> str:
    """Equal for programs that load the same code and data."""
    digest, content = hashlib.sha256(), program.read_bytes()
    try:
        for section in ELFFile(BytesIO(content)).iter_sections():
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_type"] != "SHT_NOTE":
                digest.update(b"%x %x " % (section["sh_addr"], section["sh_size"]))
                digest.update(_content(section))
    except ELFError:
        digest.update(content)
    return digest.hexdigest()


def loaded_bytes(object_file: Path) -> int | None:
    """Its code and constants. None where it is not ELF."""
    with object_file.open("rb") as stream:
        try:
            sections = ELFFile(stream).iter_sections()
            return sum(s["sh_size"] for s in sections if s.name.startswith(_CODE_AND_CONSTANTS))
        except ELFError:
            return None


class ObjectFile:
    """One that was compiled with a section for each function. Raises `ELFError` if not ELF."""

    def __init__(self, path: Path) -> None:
        self._sections = list(ELFFile(BytesIO(path.read_bytes())).iter_sections())
        tables = (each for each in self._sections if isinstance(each, SymbolTableSection))
        self._symbols = [symbol for table in tables for symbol in table.iter_symbols()]
        self._relocations = {
            each["sh_info"]: each for each in self._sections if isinstance(each, RelocationSection)
        }

    def code_of(self, functions: Sequence[str]) -> MachineCode | None:
        """With all that they call or read. Names do not count. None if a function is missing."""
        roots = [self._function(name) for name in functions]
        if None in roots:
            return None
        reached: list[int] = []  # sections, which the digest knows by their place in this list
        constants: set[bytes] = set()

        def described(symbol: Any) -> object:
            if not isinstance(index := symbol["st_shndx"], int):
                return symbol.name
            if constant := self._pooled_constant(symbol):
                constants.add(constant)
                return constant
            if index not in reached:
                reached.append(index)
            return reached.index(index), symbol["st_value"]

        parts, size = [described(root) for root in roots], 0
        for index in reached:  # which grows meanwhile
            section = self._sections[index]
            size += section["sh_size"] if section.name.startswith(_CODE_AND_CONSTANTS) else 0
            parts.append((section["sh_size"], _content(section)))
            parts += ((where, described(symbol)) for where, symbol in self._references(index))
        digest = hashlib.sha256(repr(parts).encode()).hexdigest()
        return MachineCode(digest, size + sum(map(len, constants)))

    def _function(self, name: str) -> Any:
        mangled = f"_ZL{len(name)}{name}"  # a static function of C++
        found = (s for s in self._symbols if s.name == name or s.name.startswith(mangled))
        return next((symbol for symbol in found if not symbol.name.endswith(".cold")), None)

    def _references(self, index: int) -> Iterator[tuple[tuple[int, ...], Any]]:
        table = self._relocations.get(index)
        for each in table.iter_relocations() if table else ():
            where = each["r_offset"], each["r_info_type"], each.entry.get("r_addend", 0)
            yield where, self._symbols[each["r_info_sym"]]

    def _pooled_constant(self, symbol: Any) -> bytes | None:
        """A file's functions share sections of constants, so a constant is known by its value."""
        section, start = self._sections[symbol["st_shndx"]], symbol["st_value"]
        kind = section["sh_flags"] & (SH_FLAGS.SHF_MERGE | SH_FLAGS.SHF_STRINGS)
        if kind != SH_FLAGS.SHF_MERGE or symbol["st_info"]["type"] == "STT_SECTION":
            return None
        return _content(section)[start : start + section["sh_entsize"]]


def _content(section: Any) -> bytes:
    return b"" if section["sh_type"] == "SHT_NOBITS" else bytes(section.data())
