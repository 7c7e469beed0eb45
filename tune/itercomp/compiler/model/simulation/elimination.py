"""Loop bounds by Fourier-Motzkin elimination: isl is too slow to ask for each of 2,000 points."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd, inf

from itercomp.compiler.codegen.lowering.bounds import SetSolver
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints


@lru_cache(4096)
def _eliminate(constraints: Constraints, names: frozenset[str]) -> Constraints:
    """What `constraints` say of the other names, or less."""
    for name in sorted(names):
        lows: list[tuple[int, Affine]] = []
        highs: list[tuple[int, Affine]] = []
        others = []
        for constraint in constraints:
            if factor := constraint[name]:
                (lows if factor > 0 else highs).append((abs(factor), constraint))
            else:
                others.append(constraint)
        if lows or highs:
            others += [low * b + high * a for a, low in lows for b, high in highs]
            constraints = tightest(others)
    return constraints


def tightest(constraints: Iterable[Affine]) -> Constraints:
    """Of constraints that differ only in their constants, one decides."""
    kept: dict[tuple[tuple[str, int], ...], Affine] = {}
    for each in constraints:
        terms = each.terms
        if terms and abs(terms[0][1]) > 1 and (common := gcd(*(f for _, f in terms))) > 1:
            terms = tuple((name, factor // common) for name, factor in terms)
            each = Affine(terms, each.constant // common)
        if (terms or each.constant < 0) and each.constant <= kept.get(terms, each).constant:
            kept[terms] = each
    return tuple(kept.values())


def _simplify(constraints: Constraints, context: Constraints) -> Constraints:
    known = {c.terms: c.constant for c in context}
    return tuple(c for c in tightest(constraints) if c.constant < known.get(c.terms, inf))


def _implies(context: Constraints, constraint: Affine) -> bool:
    return any(c.terms == constraint.terms and c.constant <= constraint.constant for c in context)


FOURIER_MOTZKIN = SetSolver(
    projection=lambda constraints, names: (_eliminate(constraints, names), False),
    simplify=_simplify,
    implies=_implies,
    is_empty=lambda _: False,
)
