"""The arithmetic instructions of an operation on a core with vectors."""

from collections.abc import Collection

from itercomp.compiler.codegen.lanes import QUIET_CALLS
from itercomp.compiler.codegen.vectors.math_calls import EXPONENTIALS
from itercomp.compiler.ir.dot_products import DOT, dot_length
from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Cast,
    Constant,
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
_BY_CONSTANT = 4  # shifts, or a multiplication
_CALL = 20
_EXPONENTIAL = 40
JOINT_SUMS = 10  # to add up the lanes of a vector's dot products


def instructions(
    operation: Operation, fuses: bool, vector_calls: Collection[str]
) -> dict[Expression, tuple[float, frozenset[str]]]:
    """For each part, its weight in simple instructions, and the counters that it varies with."""
    fused = {_fused_product(part) for part in operation.parts if fuses}
    return {
        part: (weight, counters_of(part, operation))
        for part in operation.parts
        if part not in fused and (weight := _weight(part, vector_calls))
    }


def goes_by_lanes(part: Expression, vector_calls: Collection[str]) -> bool:
    """Whether vectors make a call for each lane."""
    return isinstance(part, Call) and part.function not in (*QUIET_CALLS, DOT, *vector_calls)


def _fused_product(part: Expression) -> Expression | None:
    if isinstance(part, Binary) and part.operator in ("+", "-") and part.type.is_float:
        products = (p for p in operands(part) if isinstance(p, Binary) and p.operator == "*")
        return next(products, None)
    return None


def _weight(part: Expression, vector_calls: Collection[str]) -> float:
    match part:
        case Binary(operator="/" | "%", right=Constant()) if not part.type.is_float:
            return _BY_CONSTANT
        case Binary(operator="/" | "%"):
            return _DIVISION
        case Call() if dot_length(part):
            return dot_length(part) / 2 + JOINT_SUMS
        case Call(function=function) if function in QUIET_CALLS:
            return 1 if "abs" in function else 4
        case Call(function=function) if function in EXPONENTIALS and function in vector_calls:
            return _EXPONENTIAL
        case Call():
            return _CALL if goes_by_lanes(part, vector_calls) else _DIVISION
        case Binary():
            return 1
        case Unary() | Select() | Cast() if not is_rounding(part):
            return 0.5
    return 0


def counters_of(value: Expression, operation: Operation) -> frozenset[str]:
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
