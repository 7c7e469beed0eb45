"""Does signed arithmetic unsigned where it may overflow although the source's does not."""

from dataclasses import replace

from itercomp.compiler.codegen.vectors.recurrences import SHARES, recurrence_call
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered.effects import is_conditional
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CopiesStmt,
    Module,
    Stmt,
    map_copies,
    map_routines,
    map_values,
)
from itercomp.compiler.ir.lowered.types import element_of, integer_type
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Op,
    binary,
    convert,
    map_operands,
    parts_of,
)
from itercomp.core.machine import Dialect


def wrap_arithmetic(module: Module, dialect: Dialect) -> Module:
    """
    s = s + x    ->    s = (int)((unsigned)s + (unsigned)x)

    That is done to a sum whose order has changed, and to all that vectors compute in lanes that
    are idle, whose condition fails, or that hold a share of a sum. Any other sum stays signed, the
    form in which gcc finds a dot product.
    """
    return map_routines(module, lambda routine: map_copies(routine.body, _statement))


def _statement(statement: AssignStmt, block: CopiesStmt) -> Stmt:
    if statement.order == "changed":
        statement = replace(statement, value=_outermost_sum(statement.value))
    assignments = [other for other in block.body if isinstance(other, AssignStmt)]
    speculates = block.shape.lanes > 1 and (
        block.shape.edge
        or any(other.where or recurrence_call(other.value) == SHARES for other in assignments)
        or any(map(is_conditional, parts_of(statement.value)))
    )
    return map_values(statement, _everywhere) if speculates else statement


def _outermost_sum(value: Expr) -> Expr:
    match value:
        case Op("convert" | "round"):
            return map_operands(value, _outermost_sum)
        case Op("+" | "-", type=Type(kind="signed")):
            return _unsigned(value, *map(_outermost_sum, value.operands))
    return value


def _everywhere(value: Expr) -> Expr:
    match value:
        case Op("neg", (operand,), Type(kind="signed")):
            return _everywhere(binary("-", Const(0, value.type), operand))
        case Op("+" | "-" | "*" | "<<", type=Type(kind="signed")):
            return _unsigned(value, *map(_everywhere, value.operands))
    return map_operands(value, _everywhere)


def _unsigned(operation: Op, *operands: Expr) -> Expr:
    kind = integer_type(element_of(operation.type).size, signed=False)

    def as_unsigned(value: Expr) -> Expr:
        match value:
            case Op("convert", (inner,)) if inner.type == kind:
                return inner
        return convert(value, kind)

    return convert(Op(operation.name, tuple(map(as_unsigned, operands)), kind), operation.type)
