"""Expressions as plain C."""

import math
import struct
from collections.abc import Callable

from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    LOGICAL,
    Barrier,
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Select,
    Type,
    Unary,
    is_rounding,
    walk,
)

Leaf = Callable[[Expression], str | None]  # text for the parts that the caller knows better

_SUFFIXES = {
    "int": "",
    "unsigned int": "u",
    "long": "l",
    "unsigned long": "ul",
    "long long": "ll",
    "unsigned long long": "ull",
}
_INTEGER_NAMES = {1: "char", 2: "short", 4: "int", 8: "long long"}


def integer_type(size: int, signed: bool) -> Type:
    name = _INTEGER_NAMES[size]
    if signed:
        return Type(f"signed {name}" if size == 1 else name, "signed", size)
    return Type(f"unsigned {name}", "unsigned", size)


def literal(constant: Constant) -> str:
    value, kind = constant.value, constant.type
    if kind.is_float:
        return _float_literal(float(value), "f" if kind.size == 4 else "")
    if kind.name not in _SUFFIXES:
        return f"({kind.name}){value}"
    suffix = _SUFFIXES[kind.name]
    if value < 0 and value == kind.limits[0]:
        return f"({value + 1}{suffix} - 1)"
    return f"({value}{suffix})" if value < 0 else f"{value}{suffix}"


def _float_literal(value: float, suffix: str) -> str:
    if math.copysign(1, value) < 0:
        return f"(-{_float_literal(-value, suffix)})"
    if not math.isfinite(value):
        return f'__builtin_nan{suffix}("")' if math.isnan(value) else f"__builtin_inf{suffix}()"
    if suffix:
        rounded = (float(f"{value:.{digits}g}") for digits in (6, 9))
        value = next(
            (v for v in rounded if v < 3.4e38 and struct.pack("f", v) == struct.pack("f", value)),
            value,
        )
    return f"{value!r}{suffix}"


def is_bare(operand: Expression, parent: Expression, is_left: bool) -> bool:
    """Whether `operand` needs no parentheses, and no compiler would suggest them."""
    if not isinstance(operand, Binary):
        return not isinstance(operand, Select | Unary)
    if isinstance(parent, Select):
        return operand.operator in COMPARISONS
    if not isinstance(parent, Binary):
        return False
    inner, outer = operand.operator, parent.operator
    if outer in ("+", "-"):
        return inner in ("*", "/") or (is_left and inner in ("+", "-"))
    if outer in COMPARISONS:
        return inner in ("+", "-", "*", "/")
    return (outer in LOGICAL and inner in COMPARISONS) or (is_left and inner == outer == "*")


def scalar(expression: Expression, leaf: Leaf) -> str:
    def operand(part: Expression, is_left: bool = False) -> str:
        text = scalar(part, leaf)
        return text if is_bare(part, expression, is_left) else f"({text})"

    if (text := leaf(expression)) is not None:
        return text
    match expression:
        case Constant():
            return literal(expression)
        case Barrier(operand=inner):
            name = _local("hidden", expression)
            declared = f"{expression.type.name} {name} = {scalar(inner, leaf)};"
            return _statements(declared, barrier(name, expression), f"{name};")
        case Cast(operand=inner) if is_rounding(expression):
            # A cast would not do: clang fuses through it.
            name = _local("rounded", expression)
            declared = f"const {expression.type.name} {name} = {scalar(inner, leaf)};"
            return _statements(declared, f"{name};")
        case Call(arguments=(first, second)) if order := extreme_order(expression):
            # Unlike `<`, these raise nothing for a NaN.
            a, b = _local("first", expression), _local("second", expression)
            values = f"{a} = {scalar(first, leaf)}, {b} = {scalar(second, leaf)}"
            return _statements(
                f"const {first.type.name} {values};",
                f"{b} != {b} ? {a} : {a} != {a} ? {b} : {a} {order} {b} ? {a} : {b};",
            )
        case Cast():
            return f"({expression.type.name}){operand(expression.operand)}"
        case Unary():
            return f"{expression.operator}{operand(expression.operand)}"
        case Binary(left=left, right=right):
            return f"{operand(left, True)} {expression.operator} {operand(right)}"
        case Select(condition=condition, if_true=if_true, if_false=if_false):
            return f"{operand(condition)} ? {operand(if_true)} : {operand(if_false)}"
        case Call():
            arguments = ", ".join(scalar(argument, leaf) for argument in expression.arguments)
            return f"__builtin_{expression.function}({arguments})"
    raise AssertionError(f"no C for {expression}")


def extreme_order(part: Expression) -> str | None:
    """Of `fmin` and `fmax`: the comparison by which the first argument wins."""
    return {"fmin": "<", "fmax": ">"}.get(part.function[:4]) if isinstance(part, Call) else None


def barrier(name: str, part: Barrier) -> str:
    return f'__asm__("" : "+{part.constraint}"({name}));'


def _statements(*lines: str) -> str:
    return f"__extension__({{ {' '.join(lines)} }})"


def _local(stem: str, owner: Expression) -> str:
    """Numbered, so that those of the operands do not shadow it."""
    depth = sum(isinstance(part, Barrier | Call) or is_rounding(part) for part in walk(owner))
    return f"itercomp_{stem}{depth}"
