"""The iterations of a loop, as constraints on a counter that ascends by 1."""

from dataclasses import replace

from itercomp.compiler.analysis.integers import InRange, NotAffine
from itercomp.compiler.analysis.places import Conditions, Place
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Expression,
    Position,
    Type,
    replaced,
)
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.ssa import Range
from itercomp.compiler.polyhedra.sets import coalesce


def iterations(
    conditions: Conditions, loop: Range, name: str, place: Place
) -> tuple[Place, Affine]:
    """The place within the loop, whose counter ascends by 1, and the user's counter there."""
    counter, kind = Affine.name(name), loop.counter.type
    inside = replace(place, counters=(*place.counters, name))
    starts = []
    for (start,), there in conditions.cases((loop.start,), place):
        integers = conditions.integers(there)
        starts.append((integers.affine(start), there))
        conditions.oblige(integers.in_range, there)
    if not starts:
        return replace(inside, pieces=()), counter
    if loop.step == 1 or (
        loop.step == -1 and (len(starts) > 1 or starts[0][0].names & set(place.counters))
    ):
        tested = counter * loop.step
    elif len(starts) == 1:
        tested = starts[0][0] + counter * loop.step
    else:
        raise NotAffine("has a step, and a start with several cases")

    condition = replaced(loop.condition, loop.counter, Position(tested, kind))
    pieces: list[Constraints] = []
    for begin, there in starts:
        first = (begin - tested.without(name)) * loop.step
        pieces += _passes(conditions, condition, name, first, replace(inside, pieces=there.pieces))
    inside = replace(inside, pieces=tuple(coalesce(pieces)))
    overflow_shows = conditions.dialect.wraps or conditions.dialect.semantics.traps_overflow
    if kind.kind != "signed" or kind.size < INT.size or overflow_shows:
        conditions.oblige([InRange(Polynomial.lift(tested + loop.step), kind)], inside)
    return inside, tested


def _passes(
    conditions: Conditions, condition: Expression, name: str, first: Affine, place: Place
) -> list[Constraints]:
    """The values of the counter `name`, from `first` up to where `condition` first fails."""
    counter = Affine.name(name)
    passes: list[Constraints] = []
    for (test,), there in conditions.cases((condition,), place):
        integers = conditions.integers(there)
        at_first = replace(there, counters=there.counters[:-1])
        if any(name in c.names for piece in there.pieces for c in piece):
            raise NotAffine("has a condition that changes its form from pass to pass")
        pieces = integers.condition(test)
        if isinstance(test, Binary) and test.operator == "!=":
            # Only the side that the counter starts on is ever reached.
            pieces = [p[-1:] for p in pieces if p[-1][name] == -1]
            for (ahead,) in pieces:
                gap = Polynomial.lift(ahead.substitute({name: first}) + 1)
                conditions.oblige([InRange(gap, Type("", "unsigned", 8))], at_first)
            if not pieces:
                raise NotAffine("may step over the value that ends it")
        if len(pieces) > 1 or any(c[name] > 0 for piece in pieces for c in piece):
            raise NotAffine("is not an interval")
        if pieces and not any(c[name] for c in pieces[0]):
            raise NotAffine("has no end")
        running = there.where([(counter - first, *piece) for piece in pieces])
        passes += running.pieces
        # The test runs at the first value, and after each pass.
        for value, where in ((first, at_first), (counter + 1, running)):
            lifted = Polynomial.lift(value)
            tested = [replace(r, value=r.value.substitute(name, lifted)) for r in integers.in_range]
            conditions.oblige(tested, where)
    return passes
