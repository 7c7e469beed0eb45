"""Adds the lanes of a vector of terms to a sum one by one, so that the sum keeps its order.

Three or four sums of floats share a vector. Their terms are transposed, and then each lane of the
source takes one addition for all of them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from itercomp.compiler.codegen.vectors.idle_lanes import active_lanes
from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, has_quick_shuffles, interleaved
from itercomp.compiler.codegen.vectors.transfers import Transfers
from itercomp.compiler.ir.lowered.statements import AssignStmt, BlockShape
from itercomp.compiler.ir.lowered.types import ValueType, VectorType, element_of, size_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Op,
    Var,
    binary,
    index,
    lane_of,
    select,
)

_TOGETHER = 4
_Sum = tuple[Expr, Var]  # the variable that holds it, and its terms


def keeps_order(statement: AssignStmt, shape: BlockShape) -> bool:
    """Of a sum to which all lanes add."""
    return statement.order == "fixed" or shape.edge == "repeated"


class OrderedSums:
    """Those of one copy of a block. No other statement of it reads them."""

    def __init__(self, transfers: Transfers) -> None:
        self._shape, self._builder = transfers.shape, transfers.builder
        self._shuffles = has_quick_shuffles(transfers.dialect) and self._shape.lanes >= _TOGETHER
        self._waiting: defaultdict[tuple[str, ValueType], list[_Sum]] = defaultdict(list)

    def note(self, statement: AssignStmt, total: Expr, vector: Callable[[Expr], Expr]) -> None:
        """Computes the terms of `total + term` or `total - term`. An idle lane has a zero."""
        builder, value = self._builder, statement.value
        assert isinstance(value, Op)
        (term,) = (operand for operand in value.operands if operand != statement.target)
        # Neither changes any sum, not even a zero's sign.
        nothing = Const(-0.0 if value.name == "+" else 0.0, value.type)
        term = select(statement.where, term, nothing) if statement.where else term
        own = vector(term)
        if self._shape.edge:
            active = active_lanes(size_of(value.type), self._shape.lanes, builder)
            zeros = Op("broadcast", (nothing,), own.type)
            own = Op("blend", (active, builder.named(own), zeros), own.type)
        # In a copy, since a later statement may set a variable that is the whole term.
        self._waiting[value.name, value.type].append((total, builder.declare("terms", own)))

    def add_all(self) -> None:
        for (operator, kind), sums in self._waiting.items():
            fits = self._shuffles and _TOGETHER * size_of(kind) == SEGMENT
            while fits and len(sums) >= _TOGETHER - 1:
                self._add_together(operator, sums[:_TOGETHER])
                del sums[:_TOGETHER]
            for total, terms in sums:
                for lane in range(self._shape.lanes):
                    added = binary(operator, total, lane_of(terms, index(lane)))
                    self._builder.add(AssignStmt(total, added))
        self._waiting.clear()

    def _add_together(self, operator: str, sums: Sequence[_Sum]) -> None:
        builder, (totals, terms) = self._builder, zip(*sums, strict=True)
        element, spare = element_of(totals[0].type), _TOGETHER - len(sums)
        kind = VectorType(element, _TOGETHER)
        zeros = [builder.declare("terms", Const(0, terms[0].type))] if spare else []
        rows = interleaved([*terms, *zeros], "terms", builder)
        first = Op("vector", (*totals, *[Const(0.0, element)] * spare), kind)
        together = builder.declare("sums", first, "")
        for start in range(0, self._shape.lanes, _TOGETHER):
            for row in rows:
                part = Op("shuffle", (row, *map(index, range(start, start + _TOGETHER))), kind)
                builder.add(AssignStmt(together, binary(operator, together, part)))
        for lane, total in enumerate(totals):
            builder.add(AssignStmt(total, lane_of(together, index(lane))))
