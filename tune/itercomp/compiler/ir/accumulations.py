"""Recognises reductions: steps that add to their target, or keep a minimum or maximum in it."""

from typing import Literal

from itercomp.compiler.ir.expressions import Binary, Cast, Expression, Reference, Select, walk
from itercomp.compiler.ir.nest import Step

ReductionKind = Literal["sum", "extreme"]


def reduction_kind(step: Step) -> ReductionKind | None:
    """`x = x + e`, `x = x - e`, or the lesser or greater of `x` and `e`; `e` does not read `x`."""
    target = step.target
    if not isinstance(target, Reference) or target.type.kind == "bool":
        return None
    if (pair := extreme_of(chosen_value(step))) and _other(pair, target):
        return "extreme"
    if step.predicate is not None and target in walk(step.predicate):
        return None
    value = step.value
    if isinstance(value, Cast) and not (value.type.is_float or value.operand.type.is_float):
        # A narrow sum wraps, which is as exact in any order.
        value = value.operand
        if value.type.size >= target.type.size:
            return _sum(value, Cast(target, value.type), target)
        return None
    return _sum(value, target, target)


def takes_lesser(step: Step) -> bool:
    """Of a reduction whose kind is `extreme`."""
    value = chosen_value(step)
    assert isinstance(value, Select)
    assert isinstance(value.condition, Binary)
    return value.condition.operator.startswith("<") == (value.condition.left == value.if_true)


def chosen_value(step: Step) -> Expression:
    """What its target holds afterwards."""
    if step.predicate is None:
        return step.value
    return Select(step.predicate, step.value, step.target, step.target.type)


def _sum(value: Expression, own: Expression, target: Reference) -> ReductionKind | None:
    if not isinstance(value, Binary) or value.operator not in ("+", "-"):
        return None
    if target not in walk(value.right):
        return "sum" if value.left == own else _sum(value.left, own, target)
    is_added = value.operator == "+" and value.right == own
    return "sum" if is_added and target not in walk(value.left) else None


def _other(pair: tuple[Expression, Expression], target: Reference) -> bool:
    return any(a == target and target not in walk(b) for a, b in (pair, pair[::-1]))


def extreme_of(value: Expression) -> tuple[Expression, Expression] | None:
    """The operands of `a < b ? a : b`, and of its variations."""
    match value:
        case Select(condition=Binary(operator="<" | "<=" | ">" | ">=", left=left, right=right)):
            if {left, right} == {value.if_true, value.if_false}:
                return left, right
    return None


def narrow_factors(step: Step) -> tuple[Expression, Expression] | None:
    """`a` and `b` of a reorderable `x += a * b`, where both are elements that fit a `short`."""
    target, value = step.target, step.value
    if not step.reorderable or step.predicate or target.type.is_float or target.type.size < 4:
        return None
    if not isinstance(value, Binary) or value.operator != "+":
        return None
    if target not in (value.left, value.right):
        return None
    term = value.right if value.left == target else value.left
    product = _within_casts(term, least=4, modulus=target.type.size)
    if not isinstance(product, Binary) or product.operator != "*":
        return None
    elements = (_within_casts(side, 2, target.type.size) for side in (product.left, product.right))
    if all(isinstance(e, Reference) and e.type.limits[1] < 1 << 15 for e in elements):
        return product.left, product.right
    return None


def _within_casts(value: Expression, least: int, modulus: int) -> Expression | None:
    """What is converted, if no type on the way changes the low `modulus` bytes of its value."""
    kind = value.type
    if kind.kind not in ("signed", "unsigned"):
        return None
    if isinstance(value, Reference):
        return value
    if kind.size < (least if kind.kind == "signed" else modulus):
        return None
    return _within_casts(value.operand, least, modulus) if isinstance(value, Cast) else value
