"""Asks isl about integer sets given by affine inequalities: emptiness, projections, bounds."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints
from itercomp.core.errors import NO_ISL, CannotTune

try:
    import islpy as isl
except ModuleNotFoundError:
    raise CannotTune(NO_ISL) from None  # all that rewrites loops imports this file late

FALSE: Constraints = (Affine(constant=-1),)
_REMEMBERED, _REMEMBERED_MATRICES = 8_000, 2_000
_deadline = ContextVar("deadline", default=math.inf)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """A question that is asked later raises `TimeoutError`."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def negated(constraint: Affine) -> Affine:
    return -constraint - 1


def equal(left: Affine, right: Affine) -> Constraints:
    return left - right, right - left


def names_of(constraints: Iterable[Affine]) -> list[str]:
    return sorted({name for constraint in constraints for name, _ in constraint.terms})


@lru_cache(_REMEMBERED)
def _number(value: int) -> isl.Val:
    return isl.Val(str(value))  # as text, it may be of any size


@lru_cache(_REMEMBERED_MATRICES)
def _matrix(constraints: Constraints, names: tuple[str, ...]) -> isl.Mat:
    """Made of halves that other questions share, as islpy leaks memory for each element set."""
    if len(constraints) > 1:
        half = 1 << (len(constraints) - 1).bit_length() - 1
        return _matrix(constraints[:half], names).concat(_matrix(constraints[half:], names))
    rows = isl.Mat.alloc(isl.DEFAULT_CONTEXT, 0, len(names) + 1).add_zero_rows(len(constraints))
    for affine in constraints:
        terms = ((1 + names.index(name), value) for name, value in affine.terms)
        for column, value in ((0, affine.constant), *terms):
            rows = rows.set_element_val(0, column, _number(value)) if value else rows
    return rows


def _to_isl(constraints: Constraints, names: Sequence[str]) -> isl.BasicSet:
    if time.monotonic() > _deadline.get():
        raise TimeoutError
    # From a matrix, since isl's parser takes far longer than any answer.
    context, columns = isl.DEFAULT_CONTEXT, tuple(names)
    no_rows, rows = _matrix((), columns), _matrix(constraints, columns)
    space, kind = isl.Space.set_alloc(context, 0, len(names)), isl.dim_type
    order = kind.cst, kind.set, kind.param, kind.div
    return isl.BasicSet.from_constraint_matrices(space, no_rows, rows, *order)


def _from_isl(found: isl.BasicSet, names: Sequence[str]) -> Constraints:
    if found.is_empty():
        return FALSE
    constraints: list[Affine] = []
    for constraint in found.get_constraints():
        affine = Affine.of(
            {
                name: constraint.get_coefficient_val(isl.dim_type.set, index).to_python()
                for index, name in enumerate(names)
            },
            constraint.get_constant_val().to_python(),
        )
        constraints += [affine, -affine] if constraint.is_equality() else [affine]
    return tuple(sorted(constraints))


@lru_cache(_REMEMBERED)
def is_empty(constraints: Constraints) -> bool:
    return _to_isl(constraints, names_of(constraints)).is_empty()


def implies(context: Constraints, constraint: Affine) -> bool:
    return constraint in context or is_empty((*context, negated(constraint)))


@lru_cache(_REMEMBERED)
def projection(constraints: Constraints, removed: frozenset[str]) -> tuple[Constraints, bool]:
    """What `constraints` say of the other names, or less; and whether it is exactly that."""
    kept = [name for name in names_of(constraints) if name not in removed]
    names = kept + [name for name in names_of(constraints) if name in removed]
    exact = _to_isl(constraints, names).project_out(
        isl.dim_type.set, len(kept), len(names) - len(kept)
    )
    rough = exact.remove_divs().remove_redundancies()
    return _from_isl(rough, kept), rough.is_subset(exact)


def project(constraints: Constraints, removed: Iterable[str]) -> Constraints:
    return projection(constraints, frozenset(removed))[0]


@lru_cache(_REMEMBERED)
def simplify(constraints: Constraints, context: Constraints = ()) -> Constraints:
    """Those of `constraints` that neither `context` nor the others imply."""
    kept = list(dict.fromkeys(constraints))
    for constraint in sorted(kept, key=lambda c: -len(c.terms)):
        others = tuple(other for other in kept if other != constraint)
        if implies(context + others, constraint):
            kept.remove(constraint)
    return tuple(kept)


def complement(constraints: Constraints) -> list[Constraints]:
    """Disjoint pieces in which `constraints` do not all hold."""
    return [(*constraints[:index], negated(c)) for index, c in enumerate(constraints)]


def coalesce(pieces: Sequence[Constraints]) -> list[Constraints]:
    """Disjoint `pieces` as one where their union is convex, and without the empty ones."""
    pieces = [piece for piece in pieces if not is_empty(piece)]
    if len(pieces) > 1:
        hull = common(pieces)
        names = names_of(c for piece in pieces for c in piece)
        rest = _to_isl(hull, names).to_set()
        for piece in pieces:
            rest = rest.subtract(_to_isl(piece, names).to_set())
        if rest.is_empty():
            return [simplify(hull)]
    return list(pieces)


def common(pieces: Sequence[Constraints]) -> Constraints:
    """The constraints of any piece that hold in all of them."""
    candidates = dict.fromkeys(constraint for piece in pieces for constraint in piece)
    return tuple(c for c in candidates if all(implies(piece, c) for piece in pieces))


@lru_cache(_REMEMBERED)
def least(constraints: Constraints, affine: Affine) -> int | None:
    """The least value of `affine`; None where there is none."""
    bounds = limits(constraints, affine, frozenset(names_of((*constraints, affine))))
    lows = [-(bound.constant // bound[VALUE]) for bound in bounds if bound[VALUE] > 0]
    return max(lows, default=None)


def greatest(constraints: Constraints, affine: Affine) -> int | None:
    opposite = least(constraints, -affine)
    return None if opposite is None else -opposite


VALUE = "@value"


def limits(constraints: Constraints, affine: Affine, removed: frozenset[str]) -> Constraints:
    """Constraints on `VALUE`, which stands for `affine`, that do not name `removed`."""
    bounds = project(constraints + equal(Affine.name(VALUE), affine), removed)
    return tuple(bound for bound in bounds if bound[VALUE])
