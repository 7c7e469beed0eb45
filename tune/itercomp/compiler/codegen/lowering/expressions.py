"""The source's expressions as those of the lowered IR."""

from collections.abc import Callable

from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Gather,
    Position,
    Select,
    Unary,
    Variable,
    is_rounding,
    operands,
)
from itercomp.compiler.ir.lowered.gathers import GatherParts
from itercomp.compiler.ir.lowered.values import Const, Expr, Index, Op, Var, convert, operands_of

Known = Callable[[Expression], Expr | None]  # for the parts that the caller knows better


def lower_value(value: Expression, known: Known) -> Expr:
    if (given := known(value)) is not None:
        return given
    inner = tuple(lower_value(operand, known) for operand in operands(value))
    match value:
        case Constant():
            return Const(value.value, value.type)
        case Variable():
            return Var(value.name, value.type)
        case Position():
            return convert(Index(value.value), value.type)
        case Unary(operator="-"):
            return Op("neg", inner, value.type)
        case Unary() | Binary():
            return Op(value.operator, inner, value.type)
        case Cast():
            return Op("round" if is_rounding(value) else "convert", inner, value.type)
        case Select():
            return Op("select", inner, value.type)
        case Call():
            return Op("call", inner, value.type, value.function)
        case Gather():
            (offset,) = operands_of(inner[0])
            assert isinstance(offset, Index)
            terms = tuple(zip(inner[1:], value.strides, strict=True))
            return GatherParts(value.array, value.type, offset.form, terms, value.length).load()
    raise AssertionError(f"{value} cannot be lowered")
