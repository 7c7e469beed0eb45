"""Stores the bytes or shorts of a vector that differ from memory, with no test for each.

x86 has no quick masked store for them before AVX-512. So a lane that has not changed stores the
first one that has, once more:

    changed:  no  yes no  yes          p[1] = b;  p[1] = b;  p[1] = b;  p[3] = d;
    new:      a   b   c   d      ->
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from itercomp.compiler.codegen.patterns import named_instruction
from itercomp.compiler.codegen.vectors.expressions import broadcast
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import AssignStmt
from itercomp.compiler.ir.lowered.types import (
    INDEX,
    VectorType,
    element_of,
    integer_type,
    mask_type,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    Const,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    index,
    lane_of,
    read,
)
from itercomp.core.machine import Dialect

_BITS, _WORD = integer_type(4, signed=False), integer_type(8, signed=False)


@dataclass(frozen=True, slots=True)
class RepeatedStore:
    element: MemRef  # of the first lane
    new: Var
    changed: Var  # a bit for each byte
    places: Var  # the lane that each lane stores
    values: Var

    @staticmethod
    def prepare(
        element: MemRef, new: Var, changes: Var, builder: StmtBuilder, dialect: Dialect
    ) -> RepeatedStore:
        """`changes` is zero in the lanes that are as they were."""
        bits, size = changes.type, size_of(new.type)
        assert isinstance(bits, VectorType)
        is_changed = binary("!=", changes, Const(0, bits.element))
        mask = builder.declare("mask", bitcast(is_changed, mask_type(bits)))
        as_bytes = bitcast(mask, VectorType(integer_type(1, signed=False), size))
        signs = named_instruction("sign_bits", [as_bytes], INT, dialect)
        assert signs
        changed = builder.declare("changed", convert(signs, _BITS))
        never_zero = binary("|", changed, Const(1 << size - 1, _BITS))
        byte = convert(Op("call", (never_zero,), INT, "ctz"), INDEX)
        first = read(builder.declare("first", binary("/", byte, index(bits.element.size))))
        numbers = Op("vector", tuple(Const(n, bits.element) for n in range(bits.lanes)), bits)
        own = builder.declare("t", numbers), builder.declare("t", bitcast(new, bits))
        again = convert(first, bits.element), lane_of(own[1], first)
        places, values = (
            builder.declare("t", Op("blend", (mask, a, broadcast(b, bits.lanes, builder)), bits))
            for a, b in zip(own, again, strict=True)
        )
        return RepeatedStore(element, new, changed, places, values)

    def store(self, builder: StmtBuilder) -> None:
        kind = self.new.type
        assert isinstance(kind, VectorType)
        every = Const((1 << kind.size) - 1, _BITS)
        with builder.either(binary("==", self.changed, every)) as otherwise:
            builder.add(AssignStmt(self.element.as_type(kind), self.new))
            otherwise()
            with builder.when(self.changed):
                for number in range(kind.size // _WORD.size):
                    self._store_word(number, builder)

    def _store_word(self, number: int, builder: StmtBuilder) -> None:
        kind = VectorType(_WORD, size_of(self.new.type) // _WORD.size)
        places, values = (
            builder.declare(stem, lane_of(bitcast(vector, kind), index(number)), "")
            for stem, vector in (("places", self.places), ("values", self.values))
        )
        lane = element_of(self.places.type)
        count = _WORD.size // lane.size
        with builder.each_lane(index(0), index(count), unroll=count):
            at = builder.declare("at", convert(convert(places, lane), INDEX))
            target = replace(self.element, offset=self.element.offset + Affine.name(at.name))
            builder.add(AssignStmt(target, convert(values, self.element.type)))
            for word in (places, values):
                # Otherwise each lane would shift a copy of its own.
                rest = binary(">>", word, Const(8 * lane.size, INT))
                builder.add(AssignStmt(word, Op("barrier", (rest,), _WORD, "r")))


def can_repeat_stores(vector: Var, dialect: Dialect) -> bool:
    widths = {16: "__SSE2__", 32: "__AVX2__"}
    is_narrow = element_of(vector.type).size < INT.size
    return is_narrow and {"__x86_64__", widths.get(size_of(vector.type))} <= dialect.macros.keys()
