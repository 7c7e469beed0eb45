"""Sums in the type of pointer differences, in which equal terms cancel."""

from collections import Counter

from itercomp.compiler.ir.evaluation import convert, evaluate
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Reference,
    Select,
    Type,
    rewrite,
    walk,
)


def as_type(value: Expression, to: Type) -> Expression:
    if (known := evaluate(value, {})) is not None:
        return Constant(convert(known, to), to)
    if isinstance(value, Cast) and value.operand.type == to and value.type.size >= to.size:
        return value.operand
    return value if value.type == to else Cast(value, to)


def total(wide: Type, *terms: Expression | tuple[Expression, int]) -> Expression:
    """Each term is converted to `wide` first. A pair is a term and its factor."""
    factors: Counter[Expression] = Counter()
    one = Constant(1, wide)

    def add(term: Expression, factor: int) -> None:
        match term := as_type(term, wide):
            case Constant():
                factors[one] += int(term.value) * factor
            case Binary(operator="+" | "-"):
                add(term.left, factor)
                add(term.right, factor if term.operator == "+" else -factor)
            case Binary(operator="*", left=left, right=Constant(value=int(by))):
                add(left, factor * by)
            case Binary(operator="*", left=Constant(value=int(by)), right=right):
                add(right, factor * by)
            case _:
                factors[term] += factor

    for given in terms:
        term, factor = given if isinstance(given, tuple) else (given, 1)
        add(term, factor)
    result: Expression | None = None
    for term, factor in sorted(factors.items(), key=lambda item: (item[1] < 0, item[0] == one)):
        if factor:
            by = Constant(convert(factor if result is None else abs(factor), wide), wide)
            part = by if term == one else term if by == one else Binary("*", term, by, wide)
            result = Binary("+" if factor > 0 else "-", result, part, wide) if result else part
    return result or Constant(0, wide)


def product(wide: Type, left: Expression, right: Expression) -> Expression:
    return total(wide, Binary("*", as_type(left, wide), as_type(right, wide), wide))


def not_negative(value: Expression) -> Expression:
    """The greater of `value` and 0."""
    zero = Constant(0, value.type)
    if isinstance(value, Cast) and value.operand.type.size < value.type.size:
        inner = value.operand
        while isinstance(inner, Cast) and inner.operand.type.size < inner.type.size:
            if inner.type.kind != "signed":
                break
            inner = inner.operand
        if inner.type.kind == "unsigned":
            return value
    return as_type(Select(Binary(">", value, zero, INT), value, zero, value.type), value.type)


def is_clamped(part: Expression) -> bool:
    return isinstance(part, Select) and part == not_negative(part.if_true)


def at_least_one(value: Expression) -> Expression:
    """A divisor that is safe whatever `value` holds."""
    zero, one = Constant(0, value.type), Constant(1, value.type)
    return Select(Binary(">", value, zero, INT), value, one, value.type)


def may_trap(part: Expression) -> bool:
    if not isinstance(part, Binary) or part.operator not in ("/", "%"):
        return False
    if isinstance(part.right, Select) and part.right == at_least_one(part.right.if_true):
        return False
    return evaluate(part.right, {}) in (None, 0, -1)


def is_movable(value: Expression) -> bool:
    """Whether it may be computed earlier, later or more often than the source does."""
    return not any(
        isinstance(part, Element | Reference | Call) or part.type.is_float or may_trap(part)
        for part in walk(value)
    )


def simplified(root: Expression, wide: Type) -> Expression:
    """With the like terms of each sum collected. Only for indices: data could overflow."""

    def rule(part: Expression) -> Expression | None:
        if isinstance(part, Binary) and part.operator in ("+", "-") and part.type == wide:
            sign = 1 if part.operator == "+" else -1
            return total(wide, rewrite(part.left, rule), (rewrite(part.right, rule), sign))
        return None

    return rewrite(root, rule)


def modular_closed_forms(root: Expression, wide: Type) -> Expression:
    """With its closed forms computed without a sign, as they may overflow where steps did not.

    phase + t * step    ->    (long)((unsigned long)phase + (unsigned long)t * (unsigned long)step)
    """
    modular = Type(f"unsigned {wide.name}", "unsigned", wide.size)

    def is_arithmetic(part: Expression) -> bool:
        return isinstance(part, Binary) and part.operator in ("+", "-", "*") and part.type == wide

    def unsigned(part: Expression) -> Expression:
        if isinstance(part, Binary) and is_arithmetic(part):
            return Binary(part.operator, unsigned(part.left), unsigned(part.right), modular)
        return as_type(rewrite(part, rule), modular)

    def rule(part: Expression) -> Expression | None:
        if is_arithmetic(part) and not any(isinstance(p, Element | Reference) for p in walk(part)):
            return Cast(unsigned(part), wide)
        return None

    return rewrite(root, rule)
