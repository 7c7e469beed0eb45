"""Floating-point sums whose terms vectors may compute, to be added in the source's order.

    for k: s += f(k)    ->    for k step 4: t = f(k..k + 3); s = s + t[0] + t[1] + t[2] + t[3]

The additions take as long as before, so it pays only where the terms are costly.
"""

from functools import lru_cache

from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Expression,
    Gather,
    Reference,
    Select,
    walk,
)
from itercomp.compiler.ir.nest import Operation, Step


@lru_cache(1024)
def ordered_sums(operation: Operation) -> frozenset[Reference]:
    """The targets of such sums. No other step of the operation uses them."""
    has_conditions = any(step.predicate for step in operation.steps)
    if not (has_conditions or any(map(_is_costly, operation.parts))):
        return frozenset()
    return frozenset(
        step.target
        for step in operation.steps
        if isinstance(step.target, Reference) and _adds_one_term(step)
        if sum(step.target in other.reads + other.writes for other in operation.steps) == 1
    )


def _is_costly(part: Expression) -> bool:
    if isinstance(part, Binary | Call):
        return part.type.is_float and (isinstance(part, Call) or part.operator == "/")
    return isinstance(part, Gather | Select)


def _adds_one_term(step: Step) -> bool:
    total, value = step.target, step.value
    if not (total.type.is_float and isinstance(value, Binary)):
        return False
    is_sum = (value.operator, total) in (("+", value.left), ("+", value.right), ("-", value.left))
    return is_sum and sum(part == total for root in step.operands for part in walk(root)) == 1
