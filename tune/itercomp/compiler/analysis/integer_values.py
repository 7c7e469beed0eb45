"""Integer operations on affine values: exact where isl can say it, else by intervals."""

import math

from itercomp.compiler.analysis.integer_facts import Bounds, Condition, Facts, number
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import BINARY, convert
from itercomp.compiler.ir.expressions import Type

UNBOUNDED = (-math.inf, math.inf)
NARROW = 2  # bytes: an array that such a type indexes can be allocated whole
_MOST_CHOICES = 4  # in a narrow value, beyond which the limits of its type must do


def type_bounds(of: Type) -> Bounds:
    if of.size <= NARROW and not of.is_float:
        return of.limits
    return (0, math.inf) if of.kind == "unsigned" else UNBOUNDED


def converted(facts: Facts, value: Affine, to: Type, where: Condition) -> Affine:
    """Wide types are taken not to wrap, except that `i + (size_t)-1` is `i - 1`."""
    if not value.terms:
        return number(convert(value.constant, to))
    if to.size > NARROW:
        signed = Type(to.name, "signed", to.size)
        terms = {name: convert(coefficient, signed) for name, coefficient in value.terms}
        return Affine.of(terms, convert(value.constant, signed))
    if facts.choices_in(value) > _MOST_CHOICES:
        return facts.unknown(to.limits, ["a value with many cases"])
    low, high = facts.bounds(value, where) or (0, 0)
    if to.limits[0] <= low and high <= to.limits[1]:
        return value
    return facts.unknown(to.limits, ["a value that wraps"])


def combined(facts: Facts, operator: str, left: Affine, right: Affine, where: Condition) -> Affine:
    constant = None if right.terms else right.constant
    if operator in "+-":
        return left + right if operator == "+" else left - right
    if constant is not None and not left.terms:
        try:
            return number(BINARY[operator](left.constant, constant))
        except (ZeroDivisionError, ValueError):
            return facts.unknown(sources=["an undefined operation"])
    if operator == "*" and not (left.terms and right.terms):
        return right * left.constant if constant is None else left * constant
    if operator in ("<<", ">>") and constant is not None and 0 <= constant < 64:
        return left * (1 << constant) if operator == "<<" else facts.floor(left, 1 << constant)

    first, second = (facts.bounds(side, where) or (0, 0) for side in (left, right))
    if operator in "/%" and constant is not None and constant > 0:
        quotient = facts.floor(left, constant)
        if first[0] < 0:
            positive = Condition.compare(left, ">=", number(0))
            quotient = facts.choice(positive, quotient, -facts.floor(-left, constant))
        if operator == "/":
            return quotient
        if not facts.sources(left.names):
            return left - quotient * constant
    sources = facts.sources(left.names | right.names) or [f"a '{operator}' of values that vary"]
    return facts.unknown(_interval(operator, first, second), sources)


def _interval(operator: str, left: Bounds, right: Bounds) -> Bounds:
    natural = [side for side in (left, right) if side[0] >= 0]
    magnitude = max(map(abs, left))
    match operator:
        case "*":
            corners = [a * b if a and b else 0 for a in left for b in right]
            return min(corners), max(corners)
        case "/":
            return 0 if len(natural) == 2 else -magnitude, magnitude
        case "%":
            most = max(min(magnitude, max(map(abs, right)) - 1), 0)
            return 0 if left[0] >= 0 else -most, most
        case "&" if natural:
            return 0, min(side[1] for side in natural)
        case "|" | "^" if len(natural) == 2 and (most := max(left[1], right[1])) < math.inf:
            return 0, (1 << int(most).bit_length()) - 1
        case ">>":
            return min(left[0], 0), max(left[1], 0)
        case "<<" if len(natural) == 2 and right[1] < 64:
            return left[0], left[1] * 2 ** int(right[1])
    return UNBOUNDED
