"""How many passes a loop makes whose test moves by a constant in each."""

from dataclasses import dataclass

from itercomp.analysis.bindings import Bindings, NoClosedForm
from itercomp.analysis.liveness import variables
from itercomp.analysis.sums import as_type, not_negative, total
from itercomp.core.evaluation import evaluate
from itercomp.core.expressions import (
    COMPARISONS,
    INT,
    Binary,
    Cast,
    Constant,
    Expression,
    Select,
    Variable,
)

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!=", "==": "=="}
_NO_COUNT = "the loop has no counter that steps by a constant towards its end"


@dataclass(frozen=True, slots=True)
class Trips:
    """`count` is right where `requires` holds at the start, and nothing in `condition` wraps."""

    count: Expression
    condition: Expression
    requires: tuple[Expression, ...] = ()


def count_trips(condition: Expression, trip: Variable) -> Trips:
    """`condition` is the test after `trip` passes, and nothing else in it changes."""
    wide = trip.type
    if isinstance(condition, Binary) and condition.operator == "&&":
        a, b = (count_trips(side, trip) for side in (condition.left, condition.right))
        fewer = Select(Binary("<", a.count, b.count, INT), a.count, b.count, wide)
        return Trips(fewer, Binary("&&", a.condition, b.condition, INT), a.requires + b.requires)
    if not (isinstance(condition, Binary) and condition.operator in COMPARISONS):
        condition = Binary("!=", condition, Constant(0, condition.type), INT)
    left, operator, right = condition.left, condition.operator, condition.right
    step = _slope(left, trip) - _slope(right, trip)
    if step < 0:
        left, operator, right, step = right, _MIRRORED[operator], left, -step
    if not step or operator not in ("<", "<=", "!="):
        raise NoClosedForm(_NO_COUNT)

    gap = total(wide, at_first(right, trip), (at_first(left, trip), -1))
    zero, stride = Constant(0, wide), Constant(step, wide)
    requires: tuple[Expression, ...] = ()
    if operator == "!=":
        operator, requires = "<", (Binary(">=", gap, zero, INT),)
        if step > 1:
            requires += (Binary("==", Binary("%", gap, stride, wide), zero, INT),)
    count = not_negative(total(wide, gap, Constant(step - (operator == "<"), wide)))
    if step > 1:
        count = as_type(Binary("/", count, stride, wide), wide)
    return Trips(count, Binary(operator, left, right, INT), requires)


def at_first(value: Expression, trip: Variable) -> Expression:
    zero = Constant(0, trip.type)
    return _folded(Bindings(trip.type, frozenset(), frozenset(), {trip.name: zero}).of(value))


def _folded(value: Expression) -> Expression:
    return as_type(_folded(value.operand), value.type) if isinstance(value, Cast) else value


def _slope(value: Expression, trip: Variable) -> int:
    if trip.name not in variables(value):
        return 0
    match value:
        case Variable():
            return 1
        case Cast() if value.type.kind != "bool":
            return _slope(value.operand, trip)
        case Binary(operator="+"):
            return _slope(value.left, trip) + _slope(value.right, trip)
        case Binary(operator="-"):
            return _slope(value.left, trip) - _slope(value.right, trip)
        case Binary(operator="*"):
            for side, other in (value.left, value.right), (value.right, value.left):
                if (factor := evaluate(other, {})) is not None:
                    return _slope(side, trip) * factor
    raise NoClosedForm(_NO_COUNT)
