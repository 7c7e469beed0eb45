"""The trip count of a loop whose test moves by the same amount in each iteration."""

from dataclasses import dataclass

from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    INT,
    Binary,
    Cast,
    Constant,
    Expression,
    Select,
    Unary,
    Variable,
    values_in,
)
from itercomp.compiler.ir.substitution import substitute
from itercomp.compiler.ir.sums import (
    as_type,
    at_least_one,
    not_negative,
    product,
    simplified,
    total,
)

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!=", "==": "=="}
_NO_COUNT = "the loop has no counter that steps by a fixed amount towards its end"


class NoClosedForm(Exception):
    """The message completes "left as it is: ..."."""


@dataclass(frozen=True, slots=True)
class Trips:
    """`count` is right where `requires` holds at the start, and nothing in `condition` wraps."""

    count: Expression
    condition: Expression
    requires: tuple[Expression, ...] = ()
    unwrapped: tuple[Expression, ...] = ()  # more such tests, where `condition` is not the source's


def count_trips(condition: Expression, trip: Variable) -> Trips:
    """`condition` is the test after `trip` passes, and nothing else in it changes."""
    wide = trip.type
    if isinstance(condition, Binary) and condition.operator == "&&":
        a, b = (count_trips(side, trip) for side in (condition.left, condition.right))
        fewer = Select(Binary("<", a.count, b.count, INT), a.count, b.count, wide)
        both = Binary("&&", a.condition, b.condition, INT)
        return Trips(fewer, both, a.requires + b.requires, a.unwrapped + b.unwrapped)
    if not (isinstance(condition, Binary) and condition.operator in COMPARISONS):
        condition = Binary("!=", condition, Constant(0, condition.type), INT)
    left, operator, right = condition.left, condition.operator, condition.right
    step = evaluate(total(wide, _slope(left, trip), (_slope(right, trip), -1)), {})
    if step is None:
        return _by_variable(condition, trip)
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


def _by_variable(test: Binary, trip: Variable) -> Trips:
    """As in `i < n; i += stride`. Such a test is not affine, so `trip < count` stands for it."""
    wide, left, operator, right = trip.type, test.left, test.operator, test.right
    if operator in (">", ">="):
        left, operator, right = right, _MIRRORED[operator], left
    if operator not in ("<", "<="):
        raise NoClosedForm(_NO_COUNT)
    step = total(wide, _slope(left, trip), (_slope(right, trip), -1))
    gap = total(wide, at_first(right, trip), (at_first(left, trip), -1))
    reach = not_negative(total(wide, gap, step, Constant(-(operator == "<"), wide)))
    count = Binary("/", reach, at_least_one(step), wide)
    # What wraps in neither the first test nor the last wraps in none.
    ends = at_first(test, trip), Unary("!", _after(count, test, trip), INT)
    advances = Binary(">", step, Constant(0, wide), INT)
    return Trips(count, Binary("<", trip, count, INT), (advances,), ends)


def at_first(value: Expression, trip: Variable) -> Expression:
    return _folded(_after(Constant(0, trip.type), value, trip))


def _after(passes: Expression, value: Expression, trip: Variable) -> Expression:
    known = substitute(value, lambda part: passes if part == trip else None, trip.type)
    return simplified(known, trip.type)


def _folded(value: Expression) -> Expression:
    return as_type(_folded(value.operand), value.type) if isinstance(value, Cast) else value


def _slope(value: Expression, trip: Variable) -> Expression:
    wide = trip.type
    if trip not in values_in(value):
        return Constant(0, wide)
    match value:
        case Variable():
            return Constant(1, wide)
        case Cast() if value.type.kind != "bool":
            return _slope(value.operand, trip)
        case Binary(operator="+" | "-"):
            sign = 1 if value.operator == "+" else -1
            return total(wide, _slope(value.left, trip), (_slope(value.right, trip), sign))
        case Binary(operator="*"):
            for side, factor in (value.left, value.right), (value.right, value.left):
                if trip not in values_in(factor):
                    return product(wide, _slope(side, trip), factor)
    raise NoClosedForm(_NO_COUNT)
