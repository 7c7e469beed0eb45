"""The range of a loop, and the tests around it, from constraints."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.lowered.statements import IfStmt, Stmts
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    binary,
    extreme,
    index,
    joined,
    service,
)
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.polyhedra import sets


@dataclass(frozen=True, slots=True)
class SetSolver:
    """Answers lowering's questions about integer sets, as `polyhedra.sets` describes them.

    One that proves less gives loops that do the same, with needless bounds and tests.
    """

    projection: Callable[[Constraints, frozenset[str]], tuple[Constraints, bool]]
    simplify: Callable[[Constraints, Constraints], Constraints]
    implies: Callable[[Constraints, Affine], bool]
    is_empty: Callable[[Constraints], bool]

    def project(self, constraints: Constraints, removed: Iterable[str]) -> Constraints:
        return self.projection(constraints, frozenset(removed))[0]


EXACT = SetSolver(sets.projection, sets.simplify, sets.implies, sets.is_empty)


@dataclass(frozen=True, slots=True)
class LoopRange:
    first: Expr
    end: Expr  # just past the last value
    known: Constraints  # what holds within


def range_of(name: str, constraints: Constraints) -> LoopRange:
    return LoopRange(_first(name, constraints), _end(name, constraints), constraints)


def _first(name: str, constraints: Constraints) -> Expr:
    return extreme("max", (_divided(-c.without(name), c[name]) for c in constraints if c[name] > 0))


def _end(name: str, constraints: Constraints) -> Expr:
    ends = (_divided(c.without(name) + 1, -c[name]) for c in constraints if c[name] < 0)
    return extreme("min", ends)


def _divided(value: Affine, divisor: int) -> Expr:
    """Rounded up."""
    if divisor == 1:
        return Index(value)
    return service("floor_divide", Index(value + (divisor - 1)), index(divisor))


def covering(
    name: str, domains: Sequence[Constraints], context: Constraints, solver: SetSolver
) -> LoopRange:
    """A range that holds the values of `name` in any of `domains`."""
    pieces = [context + domain for domain in domains]
    candidates = dict.fromkeys(c for piece in pieces for c in piece if c[name])
    common = tuple(c for c in candidates if all(solver.implies(piece, c) for piece in pieces))
    shared = solver.simplify(common, context)

    def where_tight(sign: int) -> Constraints:
        """A shared bound may be far looser than each one's own. It serves where it is theirs."""
        bounds = tuple(c for c in shared if c[name] * sign > 0)
        own = (tuple(c for c in domain if c[name] * sign > 0) for domain in domains)
        is_tight = bounds and any(not solver.simplify(side, context + bounds) for side in own)
        return bounds if is_tight else ()

    lows, highs = where_tight(1), where_tight(-1)
    each = [solver.simplify(tuple(c for c in d if c[name]), context) for d in domains]
    return LoopRange(
        _first(name, lows) if lows else extreme("min", (_first(name, own) for own in each)),
        _end(name, highs) if highs else extreme("max", (_end(name, own) for own in each)),
        lows + highs,
    )


def comparison(constraint: Affine) -> Expr:
    """`constraint >= 0`, as one would write it."""
    positive = Affine(tuple(term for term in constraint.terms if term[1] > 0))
    rest = positive - constraint
    if not positive.terms:
        return binary("<=", Index(rest - rest.constant), index(-rest.constant))
    if rest.terms and rest.constant == 1:
        return binary("<", Index(rest - 1), Index(positive))
    return binary(">=", Index(positive), Index(rest))


def conjunction(constraints: Sequence[Affine]) -> Expr:
    return joined("&&", map(comparison, constraints)) if constraints else Const(1, INT)


def guarded(constraints: Constraints, body: Stmts) -> Stmts:
    return (IfStmt(conjunction(constraints), body),) if constraints else body
