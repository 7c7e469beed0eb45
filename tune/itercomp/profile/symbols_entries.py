"""Where the functions of an x86-64 program are entered, and where their integers then are."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from itercomp.profile.stacks import Function
from itercomp.profile.symbols import DAMAGED, SourceFunctions, debug_info, function_symbols
from itercomp.profile.symbols_dwarf import DebugInfo
from itercomp.profile.symbols_names import plain_names

# DWARF's operations that name rdi, rsi, rdx, rcx, r8 and r9.
_REGISTERS = [bytes([0x50 + number]) for number in (5, 4, 1, 2, 8, 9)]
_PART = re.compile(r"\.(part|cold|_omp_fn)\b|\.omp_outlined")
_ENDBR64 = b"\xf3\x0f\x1e\xfa"
_SIGNED, _UNSIGNED = (5, 6), (2, 7, 8)  # encodings


@dataclass(frozen=True, slots=True)
class IntegerParameter:
    name: str
    size: int
    is_signed: bool
    register: int | None  # among those for arguments; None where it is `constant`
    constant: int = 0

    def value(self, registers: Sequence[int]) -> int:
        bits = self.constant if self.register is None else registers[self.register]
        low = bits % (1 << 8 * self.size)
        return int.from_bytes(low.to_bytes(self.size), signed=self.is_signed)


@dataclass(frozen=True, slots=True)
class FunctionEntry:
    function: Function
    module: Path
    start: int
    end: int
    parameters: tuple[IntegerParameter, ...] = ()


def entries_at(module: Path, addresses: Collection[int]) -> list[FunctionEntry]:
    """Of the functions that hold those addresses, but for a part that a compiler has split off."""
    with module.open("rb") as stream:
        elf = ELFFile(stream)
        if elf["e_machine"] != "EM_X86_64" or elf.elfclass != 64:
            return []
        info, symbols = debug_info(elf), function_symbols(elf)
    starts = [start for start, _, _ in symbols]
    nearest = ((symbols[i - 1], at) for at in addresses if (i := bisect_right(starts, at)))
    held = sorted({each for each, at in nearest if at < each[1] and not _PART.search(each[2])})
    names = plain_names([name for _, _, name in held])
    sources = SourceFunctions(info) if info else None
    outermost = sources.outermost([start for start, _, _ in held]) if sources else {}
    entries = []
    for start, end, symbol in held:
        function, parameters = Function(names[symbol], library=module.name), []
        if info and sources and (entry := outermost.get(start)):
            function = sources.function(entry)
            if sources.is_nested(entry):
                continue
            with suppress(*DAMAGED):
                parameters = [*_parameters(info, sources, entry, start)]
                if not parameters and _starts_with_marker(module, start):
                    parameters = [*_parameters(info, sources, entry, start + len(_ENDBR64))]
        entries.append(FunctionEntry(function, module, start, end, tuple(parameters)))
    return entries


def _starts_with_marker(module: Path, start: int) -> bool:
    """clang says where parameters are only from the next instruction on."""
    with module.open("rb") as stream:
        stream.seek(next(ELFFile(stream).address_offsets(start), 0))
        return stream.read(len(_ENDBR64)) == _ENDBR64


def _parameters(
    info: DebugInfo, sources: SourceFunctions, function: int, start: int
) -> Iterator[IntegerParameter]:
    """By their locations, which are right for a clone too."""
    unit = info.unit_at(function)
    for entry, attributes in unit.parameters(function):
        facts, declaration = sources.facts(entry)
        if "name" in facts and (kind := _integer_type(info, declaration)):
            if isinstance(constant := unit.value(attributes, "const_value"), int):
                yield IntegerParameter(facts["name"], *kind, None, constant)
            elif (place := unit.location(attributes, start)) in _REGISTERS:
                yield IntegerParameter(facts["name"], *kind, _REGISTERS.index(place))


def _integer_type(info: DebugInfo, entry: int) -> tuple[int, bool] | None:
    """Its size, and whether it is signed."""
    wrappers = ("formal_parameter", "typedef", "const_type", "volatile_type", "enumeration_type")
    while entry:
        unit = info.unit_at(entry)
        tag, attributes = unit.entry(entry)
        if tag not in wrappers:
            encoding, size = (unit.value(attributes, name) for name in ("encoding", "byte_size"))
            is_integer = encoding in (*_SIGNED, *_UNSIGNED) and size <= 8
            return (size, encoding in _SIGNED) if is_integer else None
        entry = unit.value(attributes, "type")
    return None
