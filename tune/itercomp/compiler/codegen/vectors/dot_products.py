"""Computes the short dot products of a block: each along its run, then all their lanes together.

    @dot(w[i][0], x[0], 16), for 4 lanes of i    ->    p0 = pairs(w[i][0..8], x[0..8]) + ...
                                                       ...
                                                       {sum(p0), sum(p1), sum(p2), sum(p3)}

The copies of a block share the elements that they have widened.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import gcd

from itercomp.compiler.codegen.vectors.expressions import converted
from itercomp.compiler.codegen.vectors.shuffles import lane_sums
from itercomp.compiler.codegen.vectors.transfers import Offsets, Transfers, element_at
from itercomp.compiler.ir.dot_products import DOT, SHORT
from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type, lanes_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    convert,
    joined,
    operands_of,
    with_element,
)

_WORD = integer_type(4, signed=False)


def is_dot_product(value: Expr) -> bool:
    return isinstance(value, Op) and (value.name, value.attribute) == ("call", DOT)


def paired_products(first: Expr, second: Expr) -> Op:
    """Of two vectors of shorts. Each word of the result is the sum of two neighbours' products."""
    wide = VectorType(_WORD, lanes_of(first.type))
    products = binary("*", convert(first, wide), convert(second, wide))
    return Op("reduce", (products,), VectorType(_WORD, wide.lanes // 2))


@dataclass(frozen=True, slots=True)
class DotProducts:
    transfers: Transfers
    _widened: dict[MemRef, Var] = field(default_factory=dict)

    def scalar(self, call: Op, at: Offsets) -> Expr:
        part = self._partial_sums(call, at, self.transfers.dialect.vector_bytes // INT.size)
        return with_element(lane_sums([part], self.transfers.builder)[0], element_of(call.type))

    def vector(self, call: Op, at: Offsets) -> Expr:
        shape = self.transfers.shape
        each = ({**at, shape.vector: at[shape.vector] + lane} for lane in range(shape.lanes))
        width = max(shape.lanes, 4)
        parts = [self._partial_sums(call, lane, width) for lane in each]
        return with_element(
            _side_by_side(lane_sums(parts, self.transfers.builder)), element_of(call.type)
        )

    def _partial_sums(self, call: Op, at: Offsets, most_lanes: int) -> Var:
        first, second, length = call.operands
        assert isinstance(first, MemRef) and isinstance(second, MemRef)
        assert isinstance(length, Const)
        count = gcd(2 * most_lanes, int(length.value))

        def pairs(start: int) -> Expr:
            sides = (self._shorts(element_at(side, at), start, count) for side in (first, second))
            return paired_products(*sides)

        terms = map(pairs, range(0, int(length.value), count))
        return self.transfers.builder.declare("products", joined("+", terms))

    def _shorts(self, run: MemRef, start: int, count: int) -> Var:
        builder, kind = self.transfers.builder, VectorType(element_of(run.type), count)
        elements = replace(run, offset=run.offset + start, type=kind)
        if elements not in self._widened:
            self._widened[elements] = builder.named(converted(elements, SHORT, builder), run.array)
        return self._widened[elements]


def _side_by_side(sums: Sequence[Expr]) -> Expr:
    """Each is a lane of some vector."""
    kind = VectorType(_WORD, len(sums))
    vectors, numbers = zip(*map(operands_of, sums), strict=True)
    if len(set(vectors)) == 1:
        return Op("shuffle", (vectors[0], *numbers), kind)
    return Op("vector", tuple(sums), kind)
