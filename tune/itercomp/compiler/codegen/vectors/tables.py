"""Looks up a register of bytes in a short table of bytes, by shuffles.

A shuffle picks from 16 bytes, and gives 0 for an index from 128 on. So each 16 bytes of the table
take one, with the indices moved so that only their own lanes stay below 128. The whole table is
read, and so its length must be declared.
"""

from collections.abc import Callable

from itercomp.compiler.codegen.patterns import named_instruction
from itercomp.compiler.codegen.vectors.packs import REGISTER
from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, concatenated, has_shuffles
from itercomp.compiler.codegen.vectors.transfers import Transfers
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.gathers import GatherParts
from itercomp.compiler.ir.lowered.types import VectorType, integer_type, is_integer, size_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    joined,
    with_element,
)

_BYTE = integer_type(1, signed=False)
_BYTES, _SIGNED = VectorType(_BYTE, REGISTER), VectorType(integer_type(1, signed=True), REGISTER)
_HALF = 128  # of the values of a byte


def looked_up(
    gather: GatherParts, vector: Callable[[Expr], Expr], transfers: Transfers
) -> Expr | None:
    """None for any other gather. `vector` gives a value for each lane."""
    dialect, builder = transfers.dialect, transfers.builder
    if not ("__AVX2__" in dialect.macros and has_shuffles(dialect)):
        return None
    is_bytes = is_integer(gather.type) and gather.type.size == 1
    if transfers.shape.lanes != REGISTER or not is_bytes or len(gather.terms) != 1:
        return None
    ((place, stride),) = gather.terms
    if stride != Affine(constant=1) or gather.offset.terms or not (found := _as_byte(place)):
        return None
    first, (place, count) = gather.offset.constant, found
    if first < 0 or (count := min(count, gather.length - first)) < SEGMENT:
        return None

    def picked(start: int, numbers: Var) -> Expr:
        part = MemRef(
            gather.array, Affine(constant=first + start), VectorType(gather.type, SEGMENT)
        )
        twice = bitcast(concatenated([builder.declare(gather.array, part)] * 2), _BYTES)
        shuffled = named_instruction("pick_bytes", (twice, numbers), _BYTES, dialect)
        assert shuffled
        return shuffled

    places = builder.declare("places", vector(place))
    if count == SEGMENT:
        return with_element(picked(0, places), gather.type)
    low = builder.declare("places", binary("&", places, Const(_HALF - 1, _BYTE)))
    halves: list[Var] = []
    for start in range(0, min(count, _HALF), SEGMENT):
        numbers = builder.declare("places", _within(low, start))
        for half, own in enumerate(range(start, count, _HALF)):
            if own + SEGMENT <= count:
                part = picked(own, numbers)
            else:
                # The table ends within these 16 bytes, so its last 16 are read.
                moved = binary("+", numbers, Const(own + SEGMENT - count, _BYTE))
                others = binary("&", numbers, Const(_HALF, _BYTE))
                last = builder.declare("places", binary("|", moved, others))
                part = picked(count - SEGMENT, last)
            # gcc would first do all the shuffles, and run out of registers.
            so_far = joined("|", (*halves[half : half + 1], part))
            halves[half : half + 1] = [
                builder.declare("t", Op("barrier", (so_far,), _BYTES, "x"), "")
            ]
    if len(halves) == 1:
        return with_element(halves[0], gather.type)
    is_high = binary("<", bitcast(places, _SIGNED), Const(0, _SIGNED.element))
    mask = builder.declare("mask", bitcast(is_high, _SIGNED))
    return with_element(Op("blend", (mask, halves[1], halves[0]), _BYTES), gather.type)


def _within(places: Var, start: int) -> Expr:
    """Of numbers below 128, only the 16 from `start` on stay so. They keep their low 4 bits."""
    return binary("+", binary("^", places, Const(start, _BYTE)), Const(_HALF - SEGMENT, _BYTE))


def _as_byte(place: Expr) -> tuple[Expr, int] | None:
    """The same number as an unsigned byte, and one more than it can be."""
    match place:
        case _ if place.type == _BYTE:
            return place, 2 * _HALF
        case Op("convert", (inner,)) if is_integer(place.type) and size_of(place.type) > 1:
            return _as_byte(inner)
        case Op("&", (inner, Const(int(mask)))) if 0 <= mask < 2 * _HALF:
            found = _as_byte(inner)
            return found and (binary("&", found[0], Const(mask, _BYTE)), mask + 1)
        case Op(">>", (inner, Const(int(by)))) if 0 <= by < 8:
            found = _as_byte(inner)
            return found and (binary(">>", found[0], Const(by, _BYTE)), (found[1] - 1 >> by) + 1)
    return None
