"""Moves bytes and shorts between memory and the wider lanes of AVX2's registers.

Its packs and byte shuffles stay within each of a register's two segments. So the first segment
gets the first half of the pixels, with all their channels, and the second gets the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from itercomp.compiler.codegen.patterns import named_instruction
from itercomp.compiler.codegen.vectors.neighbours import shifted
from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, concatenated, shuffle
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import AssignStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    index,
    joined,
    lane_of,
)
from itercomp.core.machine import Dialect

REGISTER = 2 * SEGMENT
_BYTE, _WORD = integer_type(1, signed=False), integer_type(8, signed=True)
_ZERO = 128  # in place of a byte's number


def _register(element: Type) -> VectorType:
    return VectorType(element, REGISTER // element.size)


@dataclass(frozen=True, slots=True)
class Packer:
    narrow: Type
    wide: Type  # signed
    builder: StmtBuilder
    dialect: Dialect

    @property
    def ratio(self) -> int:
        """How many wide registers fit one narrow one."""
        return self.wide.size // self.narrow.size

    @property
    def _share(self) -> int:
        """The bytes of a packed segment that come from one wide register."""
        return SEGMENT // self.ratio

    def channels(self, first: MemRef, count: int) -> list[Expr]:
        """A wide register for each channel. No byte outside these pixels is loaded."""
        size, half = self.narrow.size, count * self._share
        kind = VectorType(self.narrow, SEGMENT // size)
        windows = []
        for offset in range(0, half, SEGMENT):
            starts = [min(own + offset, 2 * half - SEGMENT) for own in (0, half)]
            both = concatenated([shifted(first, start // size).as_type(kind) for start in starts])
            windows.append((self.builder.declare(first.array, both), starts))
        # A sign is extended by a shift, from the top of its lane.
        spare = self.wide.size - size
        below = spare * (self.narrow.kind == "signed")
        found = []
        for channel in range(count):
            wanted = [
                (pixel * count + channel) * size + byte if 0 <= byte < size else None
                for pixel in range(REGISTER // self.wide.size)
                for byte in range(-below, self.wide.size - below)
            ]
            value: Expr = bitcast(self._picked(windows, wanted), _register(self.wide))
            found.append(binary(">>", value, Const(8 * below, self.wide)) if below else value)
        return found

    def store_channels(self, first: MemRef, values: Sequence[Var]) -> None:
        """Saturates them."""
        size, half = self.narrow.size, len(values) * self._share
        packed = [
            (self._saturated(values[n : n + self.ratio]), [n * self._share] * 2)
            for n in range(0, len(values), self.ratio)
        ]
        places = [
            channel * self._share + pixel + byte
            for pixel in range(0, self._share, size)
            for channel in range(len(values))
            for byte in range(size)
        ]
        for offset in range(0, half, SEGMENT):
            own = places[offset : offset + SEGMENT]
            wanted = [*own, *[None] * (SEGMENT - len(own))] * 2
            pixels = self.builder.declare("pixels", self._picked(packed, wanted))
            for segment in (0, 1):
                for start, length in powers_of_two(len(own)):
                    piece = self._piece(pixels, segment * SEGMENT + start, length)
                    target = shifted(first, (segment * half + offset + start) // size)
                    kind = VectorType(self.narrow, length // size)
                    self.builder.add(AssignStmt(target.as_type(kind), piece))

    def in_a_row(self, values: Sequence[Var]) -> Expr:
        """Their lanes, saturated, in one narrow vector."""
        units = _register(integer_type(self._share, signed=True))
        packed = self.builder.declare("packed", bitcast(self._saturated(values), units))
        order = [segment * self.ratio + n for n in range(self.ratio) for segment in (0, 1)]
        ordered = self.builder.declare("packed", shuffle(packed, packed, order))
        return self._piece(ordered, 0, 2 * self._share * len(values))

    def _saturated(self, values: Sequence[Expr]) -> Var:
        """In each segment, they follow each other."""
        values = [*values, *[values[-1]] * (self.ratio - len(values))]
        while len(values) > 1:
            size = element_of(values[0].type).size // 2
            is_signed = len(values) > 2 or self.narrow.kind == "signed"
            kind = _register(integer_type(size, is_signed))
            pairs = zip(values[::2], values[1::2], strict=True)
            values = [self._instruction("saturating_pack", pair, kind) for pair in pairs]
        return self.builder.declare("packed", values[0])

    def _picked(
        self, sources: Sequence[tuple[Var, Sequence[int]]], wanted: Sequence[int | None]
    ) -> Expr:
        """With each source go the numbers of its segments' first bytes. None gives a zero."""
        kind, parts = _register(_BYTE), []
        for source, starts in sources:
            places = (
                _ZERO if place is None else place - starts[n // SEGMENT]
                for n, place in enumerate(wanted)
            )
            numbers = tuple(Const(n if 0 <= n < SEGMENT else _ZERO, _BYTE) for n in places)
            operands = bitcast(source, kind), Op("vector", numbers, kind)
            parts.append(self._instruction("pick_bytes", operands, kind))
        return joined("|", parts)

    def _piece(self, vector: Var, start: int, length: int) -> Expr:
        """So many of its bytes."""
        kind = VectorType(self.narrow, length // self.narrow.size)
        if length == REGISTER:
            return bitcast(vector, kind)
        if length == SEGMENT:
            words, first = bitcast(vector, _register(_WORD)), start // _WORD.size
            return bitcast(shuffle(words, words, (first, first + 1)), kind)
        words = bitcast(vector, _register(integer_type(length, signed=True)))
        return bitcast(lane_of(words, index(start // length)), kind)

    def _instruction(self, name: str, operands: Sequence[Expr], kind: VectorType) -> Expr:
        found = named_instruction(name, operands, kind, self.dialect)
        assert found, name
        return found


def powers_of_two(total: int) -> Iterator[tuple[int, int]]:
    """The start and the length of each, longest first."""
    start = 0
    while start < total:
        yield start, (length := 1 << (total - start).bit_length() - 1)
        start += length
