"""Loads an element in the lanes of a mask alone, without a branch."""

from collections.abc import Sequence

from itercomp.compiler.codegen.vectors.math_calls import any_lane
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.types import INDEX, ArrayType, VectorType, element_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    convert,
    index,
    lane_of,
    unary,
)


def masked_load(elements: Sequence[MemRef], mask: Var, builder: StmtBuilder) -> Var:
    """There is an element for each lane. The lanes outside the mask read a spare one of ours."""
    element, stem = element_of(elements[0].type), elements[0].array
    kind = VectorType(element, len(elements))
    spare = builder.declare("spare", Const(0, ArrayType(element, 1)), "")

    def read(own: MemRef, is_read: Expr) -> Expr:
        return Op("either", (is_read, own, MemRef(spare.name, Affine(), element)), element)

    if len(set(elements)) == 1:
        is_read = unary("neg", convert(any_lane(mask), INDEX))
        shared = builder.declare("s", read(elements[0], is_read))
        return builder.declare(stem, Op("broadcast", (shared,), kind))
    each = (read(own, convert(lane_of(mask, index(n)), INDEX)) for n, own in enumerate(elements))
    return builder.declare(stem, Op("vector", tuple(each), kind))
