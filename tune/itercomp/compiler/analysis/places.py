"""The iterations in which a statement runs, and how an affine `if` or `?:` splits them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.analysis.integers import InRange, Integers, NotAffine, Sizes
from itercomp.compiler.ir.expressions import (
    Expression,
    Position,
    Select,
    Type,
    replaced,
    rounded,
    walk,
)
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.polyhedra.sets import coalesce
from itercomp.core.machine import Dialect


@dataclass(frozen=True, slots=True)
class Obligation:
    in_range: InRange
    counters: tuple[str, ...]
    domain: Constraints


@dataclass(frozen=True, slots=True)
class Place:
    """Where in the nest a statement stands."""

    counters: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()
    pieces: tuple[Constraints, ...] = ((),)
    predicate: Expression | None = None

    def where(self, pieces: Sequence[Constraints]) -> "Place":
        both = [outer + inner for outer in self.pieces for inner in pieces]
        return replace(self, pieces=tuple(coalesce(both)))


@dataclass
class Conditions:
    """Reads conditions, and notes the values that must not wrap for the reading to be right."""

    sizes: Sizes
    dialect: Dialect
    obligations: list[Obligation]

    def integers(self, place: Place) -> Integers:
        return Integers(
            self.sizes,
            frozenset(place.counters),
            self.dialect.wraps,
            self.dialect.pointer_size,
            self.dialect.semantics.traps_overflow,
        )

    def oblige(self, in_range: Sequence[InRange], place: Place) -> None:
        self.obligations += [
            Obligation(value, place.counters, piece) for value in in_range for piece in place.pieces
        ]

    def require(self, condition: Expression, place: Place) -> bool:
        """Has the guard check `condition`, if it can."""
        for (test,), there in self.cases((condition,), place):
            if (places := self.split(test, there)) is None:
                return False
            self.forbid(places[1])
        return True

    def forbid(self, place: Place) -> None:
        """Has the guard check that no pass gets there."""
        self.oblige([InRange(Polynomial.lift(-1), Type("", "unsigned", 8))], place)

    def split(self, condition: Expression, place: Place) -> tuple[Place, Place] | None:
        """Where an affine condition holds and where it fails; None for any other condition."""
        integers = self.integers(place)
        try:
            holds, fails = (integers.condition(condition, outcome) for outcome in (True, False))
        except NotAffine:
            return None
        self.oblige(integers.in_range, place)
        return place.where(holds), place.where(fails)

    def cases(
        self, roots: tuple[Expression, ...], place: Place
    ) -> Iterator[tuple[tuple[Expression, ...], Place]]:
        """Splits `place` until no `?:` in `roots` chooses by the loop counters."""
        for part in (part for root in roots for part in reversed(list(walk(root)))):
            if (
                isinstance(part, Select)
                and any(isinstance(inner, Position) for inner in walk(part.condition))
                and (places := self.split(part.condition, place))
            ):
                for arm, there in zip((part.if_true, part.if_false), places, strict=True):
                    if there.pieces:
                        # No compiler that keeps to one expression fuses through a `?:`.
                        chosen = (
                            arm if r == part else replaced(r, part, rounded(arm)) for r in roots
                        )
                        yield from self.cases(tuple(chosen), there)
                return
        yield roots, place
