"""What evaluating an expression may do besides giving its value, and when it is evaluated."""

from collections.abc import Iterator

from itercomp.compiler.ir.expressions import LOGICAL
from itercomp.compiler.ir.lowered.types import element_of, is_float
from itercomp.compiler.ir.lowered.values import BINARY_OPERATORS, Expr, Op, is_op, operands_of


def can_raise(part: Expr) -> bool:
    """Whether some operands make it raise a floating-point exception."""
    if not isinstance(part, Op) or part.name in LOGICAL:
        return False
    if part.name == "call":
        has_floats = any(is_float(operand.type) for operand in part.operands)
        return has_floats and not part.attribute.endswith(("abs", "absf"))
    computes = part.name in BINARY_OPERATORS or part.name == "convert"
    return computes and (is_float(part.type) or is_float(part.operands[0].type))


def always_evaluated(value: Expr) -> Iterator[Expr]:
    """The parts that are evaluated whenever the whole is."""
    yield value
    for operand in operands_of(value)[: 1 if is_conditional(value) else None]:
        yield from always_evaluated(operand)


def is_conditional(part: Expr) -> bool:
    return is_op(part, "select", *LOGICAL)


def float_growth(part: Expr) -> int:
    """The bytes that a conversion between floating types adds. Anything else gives 0."""
    match part:
        case Op("convert", (operand,)) if is_float(part.type) and is_float(operand.type):
            return element_of(part.type).size - element_of(operand.type).size
    return 0


def winning_comparison(part: Expr) -> str | None:
    """Of a call of `fmin` or `fmax`: the comparison by which the first argument wins."""
    function = part.attribute if isinstance(part, Op) and part.name == "call" else ""
    return {"fmin": "<", "fmax": ">"}.get(function[:4])
