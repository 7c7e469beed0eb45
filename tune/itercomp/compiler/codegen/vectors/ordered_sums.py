"""Adds the lanes of a vector of terms to a sum one by one, so that the sum keeps its order."""

from itercomp.compiler.codegen.vectors.idle_lanes import active_lanes
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import AssignStmt, BlockShape
from itercomp.compiler.ir.lowered.types import element_of, lanes_of, size_of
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


def keeps_order(statement: AssignStmt, shape: BlockShape) -> bool:
    """Of a sum to which all lanes add."""
    return statement.order == "fixed" or shape.edge == "repeated"


class OrderedSum:
    """`total = total + term`, or with `-`. A lane that has no term adds a zero."""

    def __init__(self, statement: AssignStmt) -> None:
        value, total = statement.value, statement.target
        assert isinstance(value, Op)
        (term,) = (operand for operand in value.operands if operand != total)
        self._operator = value.name
        # Neither changes any sum, not even a zero's sign.
        self._nothing = Const(-0.0 if value.name == "+" else 0.0, total.type)
        self.term = select(statement.where, term, self._nothing) if statement.where else term

    def add(self, total: Expr, terms: Var, shape: BlockShape, builder: StmtBuilder) -> None:
        if shape.edge:
            active = active_lanes(size_of(element_of(terms.type)), shape.lanes, builder)
            nothing = Op("broadcast", (self._nothing,), terms.type)
            terms = builder.declare("terms", Op("blend", (active, terms, nothing), terms.type))
        for lane in range(lanes_of(terms.type)):
            added = binary(self._operator, total, lane_of(terms, index(lane)))
            builder.add(AssignStmt(total, added))
