"""Finds the functions at the addresses of an executable or a library, inlined ones too."""

import os
import re
import struct
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from itercomp.profile.stacks import Frame, Function
from itercomp.profile.symbols_dwarf import DebugInfo, DebugUnit
from itercomp.profile.symbols_names import plain_names, without_template_arguments

_SECTIONS = (
    "info",
    "abbrev",
    "str",
    "line",
    "line_str",
    "str_offsets",
    "addr",
    "ranges",
    "rnglists",
    "loc",
    "loclists",
)
_OUTLINED = re.compile(r"\._omp_fn\.|\.omp_outlined|^\.omp[._]")
DAMAGED = (LookupError, ValueError, TypeError)
_FUNCTION, _INDIRECT = 2, 10  # kinds of symbol


def frames_at(
    module: Path, addresses: Collection[int], with_sources: bool = True
) -> dict[int, tuple[Frame, ...]]:
    """Innermost first. Paths are as the compiler wrote them. Unknown addresses are left out."""
    try:
        with module.open("rb") as stream:
            elf = ELFFile(stream)
            info = debug_info(elf) if with_sources else None
            symbols = function_symbols(elf)
    except (OSError, ELFError):
        return {}
    found = SourceFunctions(info).frames_at(sorted(addresses)) if info else {}
    starts, named = [start for start, _, _ in symbols], {}
    for address in set(addresses) - found.keys():
        index = bisect_right(starts, address) - 1
        if index >= 0 and address < symbols[index][1]:
            named[address] = symbols[index][2]
    names = plain_names(set(named.values()))
    return found | {
        address: (Frame(Function(names[symbol], library=module.name)),)
        for address, symbol in named.items()
    }


def debug_info(elf: ELFFile) -> DebugInfo | None:
    sections = {name: elf.get_section_by_name(f".debug_{name}") for name in _SECTIONS}
    data = {name: section.data() for name, section in sections.items() if section}
    with suppress(*DAMAGED):
        return DebugInfo(data, "little" if elf.little_endian else "big") if "info" in data else None
    return None


def function_symbols(elf: ELFFile) -> list[tuple[int, int, str]]:
    """The start, end and name of each, in order. Of aliases, the plainest comes last."""
    table = elf.get_section_by_name(".symtab") or elf.get_section_by_name(".dynsym")
    if not table or table["sh_type"] == "SHT_NOBITS":
        return []
    strings, order = elf.get_section(table["sh_link"]).data(), "<" if elf.little_endian else ">"
    if elf.elfclass == 64:
        rows = [(n, a, s, i) for n, i, a, s in struct.iter_unpack(f"{order}IB3xQQ", table.data())]
    else:
        rows = list(struct.iter_unpack(f"{order}IIIB3x", table.data()))
    mask = ~1 if elf["e_machine"] == "EM_ARM" else ~0  # the lowest bit says that it is Thumb
    symbols = [
        (start & mask, (start & mask) + size, strings[at : strings.index(0, at)].decode("latin-1"))
        for at, start, size, info in rows
        if size and info & 15 in (_FUNCTION, _INDIRECT)
    ]
    return sorted(symbols, key=lambda symbol: (symbol[0], -len(symbol[2])))


class SourceFunctions:
    def __init__(self, info: DebugInfo) -> None:
        self._info = info
        self.function = cache(self._read_function)
        self._definitions = cache(self._read_definitions)
        self._path = cache(source_path)

    def frames_at(self, addresses: Sequence[int]) -> dict[int, tuple[Frame, ...]]:
        found: dict[int, tuple[Frame, ...]] = {}
        for unit in self._info.units:
            with suppress(*DAMAGED):
                # Every unit claims an inline function that they share. The linker keeps the first.
                own = [at for at in _within(unit, unit.root, addresses) if at not in found]
                for function in unit.outline[1] if own else ():
                    found.update(self._descend(unit, function, own, ()))
        return found

    def outermost(self, addresses: Sequence[int]) -> dict[int, int]:
        """The entry of the function that holds each, with all that is inlined in it."""
        found: dict[int, int] = {}
        for unit in self._info.units:
            with suppress(*DAMAGED):
                own = [at for at in _within(unit, unit.root, addresses) if at not in found]
                for function in unit.outline[1] if own else ():
                    found |= dict.fromkeys(_within(unit, function, own), function)
        return found

    def is_nested(self, entry: int) -> bool:
        """Whether it only counts as the function around it, as a lambda does."""
        name = without_template_arguments(self.facts(entry)[0].get("name", ""))
        return not f"::{self.function(entry).name}".endswith(f"::{name}")

    def _descend(
        self, unit: DebugUnit, entry: int, addresses: Sequence[int], outer: tuple[Frame, ...]
    ) -> Iterator[tuple[int, tuple[Frame, ...]]]:
        if own := _within(unit, entry, addresses):
            function = self.function(entry)
            is_part = bool(outer) and outer[0].function == function  # a lambda, or a `.part`
            frames = outer if is_part else (Frame(function, bool(outer)), *outer)
            yield from ((address, frames) for address in own)
            for inlined in unit.outline[2].get(entry, ()):
                yield from self._descend(unit, inlined, own, frames)

    def _read_function(self, entry: int) -> Function:
        facts, declaration = self.facts(entry)
        unit, scopes = self._info.unit_at(declaration), [facts.get("name", "")]
        parent = declaration
        while parent := unit.outline[0].get(parent, 0):
            if unit.entry(parent)[0] in ("subprogram", "inlined_subroutine"):
                if (around := self.function(parent)).name:
                    return around
                break
            outer, parent = self.facts(parent)
            scopes.insert(0, outer.get("name", ""))
        file, line = facts.get("decl_file"), facts.get("decl_line", 0)
        is_region = _OUTLINED.search(scopes[-1] or facts.get("linkage_name", ""))
        is_lambda = scopes[-2:-1] == [""] and scopes[-1].startswith("operator()")
        if (is_region or is_lambda) and (before := self._defined_around(unit, file, line)):
            return self.function(before)
        names = (without_template_arguments(re.sub(r"(?<=\w)\..*", "", name)) for name in scopes)
        source = self._path(unit, "", unit.value(unit.top, "name") or "")
        return Function("::".join(filter(None, names)), file, line, source)

    def facts(self, entry: int) -> tuple[dict[str, Any], int]:
        """Its name and place, and its declaration. A definition's place is the one that counts."""
        facts: dict[str, Any] = {}
        while True:
            unit = self._info.unit_at(entry)
            _, attributes = unit.entry(entry)
            for name in ("name", "linkage_name", "decl_line", "decl_file"):
                if name not in facts and (value := unit.value(attributes, name)) is not None:
                    facts[name] = (
                        self._path(unit, *unit.files[value]) if name == "decl_file" else value
                    )
            origin = unit.value(attributes, "abstract_origin")
            if not (origin := origin or unit.value(attributes, "specification")):
                return facts, entry
            entry = origin

    def _defined_around(self, unit: DebugUnit, file: Path | None, line: int) -> int | None:
        """Where a compiler does not say what encloses a region: the last function before it."""
        before = [pair for pair in self._definitions(unit).get(file, ()) if pair[0] <= line]
        return max(before)[1] if before else None

    def _read_definitions(self, unit: DebugUnit) -> dict[Path | None, list[tuple[int, int]]]:
        """By file, the line and the entry of each function that has code."""
        _, functions, inlined = unit.outline
        calls = (unit.entry(each)[1] for some in inlined.values() for each in some)
        definitions = defaultdict(list)
        for entry in {*functions, *filter(None, (unit.value(c, "abstract_origin") for c in calls))}:
            facts, _ = self.facts(entry)
            name = facts.get("name", "")
            if name and not name.startswith("operator()") and not _OUTLINED.search(name):
                definitions[facts.get("decl_file")].append((facts.get("decl_line", 0), entry))
        return definitions


def _within(unit: DebugUnit, entry: int, addresses: Sequence[int]) -> list[int]:
    return sorted(
        address
        for low, high in unit.ranges(unit.entry(entry)[1])
        for address in addresses[bisect_left(addresses, low) : bisect_left(addresses, high)]
    )


def source_path(unit: DebugUnit, folder: str, name: str) -> Path:
    path = Path(unit.value(unit.top, "comp_dir") or "", folder, name)
    tidy = Path(os.path.normpath(path))
    # A symbolic link may make the shorter path another file.
    return tidy if tidy == path or tidy.resolve() == path.resolve() else path.resolve()
