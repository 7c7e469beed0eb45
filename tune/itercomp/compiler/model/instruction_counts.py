"""The arithmetic instructions of an operation on a core with vectors."""

from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Cast,
    Expression,
    Position,
    Reference,
    Select,
    Unary,
    Variable,
    is_rounding,
    operands,
    walk,
)
from itercomp.compiler.ir.nest import Operation

_DIVISION = 10
_CALL = 20


def instructions(
    operation: Operation, fuses: bool
) -> dict[Expression, tuple[float, frozenset[str]]]:
    """For each part, its weight in simple instructions, and the counters that it varies with."""
    fused = {_fused_product(part) for part in operation.parts if fuses}
    return {
        part: (weight, _counters(part, operation))
        for part in operation.parts
        if part not in fused and (weight := _weight(part))
    }


def _fused_product(part: Expression) -> Expression | None:
    if isinstance(part, Binary) and part.operator in ("+", "-") and part.type.is_float:
        products = (p for p in operands(part) if isinstance(p, Binary) and p.operator == "*")
        return next(products, None)
    return None


def _weight(part: Expression) -> float:
    match part:
        case Binary(operator="/" | "%"):
            return _DIVISION
        case Call():
            return _CALL
        case Binary():
            return 1
        case Unary() | Select() | Cast() if not is_rounding(part):
            return 0.5
    return 0


def _counters(value: Expression, operation: Operation) -> frozenset[str]:
    found: set[str] = set()
    for part in walk(value):
        match part:
            case Reference():
                found |= part.names
            case Position():
                found |= part.value.names
            case Variable() if part.is_temporary:
                found.update(operation.counters)
    return frozenset(found)
