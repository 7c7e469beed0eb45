"""The range of a loop, from constraints."""

from collections.abc import Sequence
from dataclasses import dataclass

from itercomp.compiler.codegen.writer import Names, folded
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.polyhedra.sets import common, simplify


@dataclass(frozen=True, slots=True)
class Range:
    first: str
    end: str  # just past the last value
    known: Constraints  # what holds within


def range_of(name: str, constraints: Constraints, names: Names) -> Range:
    lows = [_divided(-c.without(name), c[name], names) for c in constraints if c[name] > 0]
    ends = [_divided(c.without(name) + 1, -c[name], names) for c in constraints if c[name] < 0]
    return Range(folded("max", lows), folded("min", ends), constraints)


def _divided(value: Affine, divisor: int, names: Names) -> str:
    """Rounded up."""
    if divisor == 1:
        return names.text(value)
    return f"itercomp_floor({names.text(value + (divisor - 1))}, {divisor})"


def covering(
    name: str, domains: Sequence[Constraints], context: Constraints, names: Names
) -> Range:
    """A range that holds the values of `name` in any of `domains`."""
    shared = tuple(c for c in common([context + domain for domain in domains]) if c[name])
    shared = simplify(shared, context)
    ranges = [
        range_of(name, simplify(tuple(c for c in d if c[name]), context), names) for d in domains
    ]
    lows, highs = (tuple(c for c in shared if c[name] * sign > 0) for sign in (1, -1))
    # A shared bound may be far looser than each one's own, so it serves only where it is theirs.
    first = folded("min", (one.first for one in ranges))
    end = folded("max", (one.end for one in ranges))
    known = (lows if _is_tight(lows, domains, context, name, 1) else ()) + (
        highs if _is_tight(highs, domains, context, name, -1) else ()
    )
    if any(c[name] > 0 for c in known):
        first = folded("max", (_divided(-c.without(name), c[name], names) for c in lows))
    if any(c[name] < 0 for c in known):
        end = folded("min", (_divided(c.without(name) + 1, -c[name], names) for c in highs))
    return Range(first, end, known)


def _is_tight(
    bounds: Constraints, domains: Sequence[Constraints], context: Constraints, name: str, sign: int
) -> bool:
    own = (tuple(c for c in domain if c[name] * sign > 0) for domain in domains)
    return bool(bounds) and any(not simplify(side, context + bounds) for side in own)
