"""The value that C gives an integer expression."""

import operator
from collections.abc import Callable, Mapping

from itercomp.compiler.ir.expressions import (
    Binary,
    Cast,
    Constant,
    Expression,
    Select,
    Type,
    Unary,
    Variable,
    operands,
)


def c_divide(left: int, right: int) -> int:
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "~": operator.inv, "!": operator.not_}
BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": c_divide,
    "%": lambda left, right: left - right * c_divide(left, right),
    "<<": lambda left, right: left << min(right, 128),
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": lambda left, right: bool(left and right),
    "||": lambda left, right: bool(left or right),
}


def convert(value: int, to: Type) -> int:
    if to.kind == "bool":
        return int(value != 0)
    least, greatest = to.limits
    return (value - least) % (greatest - least + 1) + least


def evaluate(expression: Expression, values: Mapping[str, int]) -> int | None:
    """The value, or None where it is undefined or depends on more than the integers in `values`."""
    if expression.type.is_float:
        return None
    evaluated = [evaluate(operand, values) for operand in operands(expression)]
    known = [value for value in evaluated if value is not None]
    match expression:
        case Constant():
            return int(expression.value)
        case Variable():
            return values.get(expression.name)
        case Select() if evaluated[0] is not None:
            return evaluated[1] if evaluated[0] else evaluated[2]
        case Cast() if known:
            return convert(known[0], expression.type)
        case Unary() if known:
            return convert(UNARY[expression.operator](known[0]), expression.type)
        case Binary() if len(known) == 2:
            try:
                return convert(BINARY[expression.operator](*known), expression.type)
            except (ZeroDivisionError, ValueError):
                return None
    return None
