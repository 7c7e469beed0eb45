"""Gives each lane a part of a sum, and adds the parts up after the loop."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product

from itercomp.compiler.codegen.vectors.shuffles import has_quick_shuffles, lane_sums
from itercomp.compiler.codegen.vectors.transfers import Transfers, element_at
from itercomp.compiler.ir.lowered.statements import LANE, AssignStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Var,
    binary,
    bitcast,
    convert,
    index,
    joined,
    lane_of,
    unary,
)

# A sum for each lane: by its total, and by what the copy adds to the vector's counter.
Parts = Mapping[tuple[MemRef, int], Var]


@contextmanager
def summing(
    totals: Sequence[MemRef], promoted: Mapping[MemRef, Var], transfers: Transfers
) -> Iterator[Parts]:
    builder, shape, sums = transfers.builder, transfers.shape, {}
    for total, at in product(totals, shape.copies()):
        if (key := (element_at(total, at), at[shape.vector])) not in sums:
            # Adding negative zero changes nothing, not even a zero's sign.
            zero: Expr = Const(0, VectorType(element_of(total.type), shape.lanes))
            zero = unary("neg", zero) if element_of(total.type).is_float else zero
            sums[key] = builder.declare(f"{total.array.partition('@')[0]}_part", zero, "")
    yield sums
    for kind in dict.fromkeys(element_of(total.type) for total in totals):
        exact = kind if kind.is_float else integer_type(kind.size, signed=False)
        vector, together = VectorType(exact, shape.lanes), {}
        for total in dict.fromkeys(total for total, _ in sums if total.type == kind):
            own = (bitcast(part, vector) for (other, _), part in sums.items() if other == total)
            together[promoted[total]] = builder.named(joined("+", own))
        add_lanes(together, transfers)


def add_lanes(vectors: Mapping[Var, Var], transfers: Transfers) -> None:
    """Adds all the lanes of each vector to its variable."""
    builder = transfers.builder

    def add(variable: Var, term: Expr) -> None:
        added = binary("+", convert(variable, term.type), term)
        builder.add(AssignStmt(variable, convert(added, variable.type)))

    if has_quick_shuffles(transfers.dialect):
        for variable, term in zip(vectors, lane_sums([*vectors.values()], builder), strict=True):
            add(variable, term)
        return
    for variable, vector in vectors.items():
        with builder.each_lane(index(0), index(transfers.shape.lanes)):
            add(variable, lane_of(vector, index(LANE)))
