"""Finds the clamps that a saturating instruction does by itself."""

from itercomp.compiler.codegen.terms import Term, term_of
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered.values import Expr

_Clamp = tuple[Term, int, int]  # what is clamped, and the least and the greatest result


def unclamped(value: Expr, narrow: Type, wide: Type) -> Expr | None:
    """(u8)(v < 0 ? 0 : v > 255 ? 255 : v)    ->    v

    `wide` is signed, and holds the result. To saturate that to `narrow` gives `value`.
    """
    inner, *limits = _clamp(term_of(value, {}), wide)
    is_clamped = bool(inner.sources) and inner.sources[0] is not value
    if not is_clamped or not inner.fits(wide):
        return None
    low, high = narrow.limits
    reached = max(limits[0], inner.low), min(limits[1], inner.high)
    is_same = reached == (max(low, inner.low), min(high, inner.high))
    return inner.sources[0] if is_same else None


def _clamp(term: Term, wide: Type) -> _Clamp:
    """Numbers count modulo the range of `wide`. Anything is a clamp of itself."""
    itself = term, *wide.limits
    choice = _unwrapped(term, wide)
    if choice.name != "select" or choice.operands[0].name not in ("<", "<="):
        return itself
    test, if_true, if_false = choice.operands
    for place in (0, 1):
        limit, tested = test.operands[place], test.operands[1 - place]
        if limit.name != "const" or not tested.fits(wide) or limit not in (if_true, if_false):
            continue
        rest = if_false if limit == if_true else if_true
        inner, low, high = _clamp(rest, wide)
        if _unwrapped(rest, wide) == _unwrapped(tested, wide):
            inner, low, high = _clamp(tested, wide)
        elif _unwrapped(inner, wide) != _unwrapped(tested, wide):
            continue
        if low <= limit.low <= high:
            is_upper = (place == 0) == (limit == if_true)
            return (inner, low, limit.low) if is_upper else (inner, limit.low, high)
    return itself


def _unwrapped(term: Term, wide: Type) -> Term:
    while term.name == "wrap" and term.tag in (("signed", wide.size), ("unsigned", wide.size)):
        (term,) = term.operands
    return term
