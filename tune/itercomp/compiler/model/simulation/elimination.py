"""Loop bounds by Fourier-Motzkin elimination: isl is too slow to ask for each of 2,000 points."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints


@lru_cache(4096)
def eliminate(constraints: Constraints, names: frozenset[str]) -> Constraints:
    """What `constraints` say of the other names, or less."""
    for name in sorted(names):
        lows = [c for c in constraints if c[name] > 0]
        highs = [c for c in constraints if c[name] < 0]
        met = (low * -high[name] + high * low[name] for low in lows for high in highs)
        constraints = tightest((*(c for c in constraints if not c[name]), *met))
    return constraints


def tightest(constraints: Iterable[Affine]) -> Constraints:
    """Of constraints that differ only in their constants, one decides."""
    constants: dict[tuple[tuple[str, int], ...], int] = {}
    for constraint in constraints:
        terms, constant = constraint.terms, constraint.constant
        if terms and abs(terms[0][1]) > 1:
            common = gcd(*(factor for _, factor in terms))
            terms, constant = tuple((name, f // common) for name, f in terms), constant // common
        if terms or constant < 0:
            constants[terms] = min(constant, constants.get(terms, constant))
    return tuple(Affine(terms, constant) for terms, constant in constants.items())
