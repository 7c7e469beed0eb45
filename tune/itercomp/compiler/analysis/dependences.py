"""Data dependences: which iterations of which statements must keep their order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from operator import attrgetter

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import (
    ERRNO,
    Constraints,
    Dependence,
    DependenceKind,
    Operation,
    Step,
)
from itercomp.compiler.polyhedra.sets import equal, is_empty

Direction = tuple[int, ...]  # for each counter, the sign of the sink's value minus the source's


def dependences(
    operations: Sequence[Operation], fixed: frozenset[str], context: Constraints
) -> list[Dependence]:
    """Those between runs that agree on the counters `fixed`, and on every size and tile origin."""
    return [
        dependence
        for source, sink in product(operations, repeat=2)
        for dependence in _between(source, sink, fixed, context)
    ]


@lru_cache(4096)
def _between(
    source: Operation, sink: Operation, fixed: frozenset[str], context: Constraints
) -> tuple[Dependence, ...]:
    primed = frozenset(sink.counters) - fixed
    primes = {name: Affine.name(f"{name}'") for name in primed}
    both = context + source.domain + tuple(c.substitute(primes) for c in sink.domain)
    found = []
    for first, second in product(_telling_steps(source, sink), _telling_steps(sink, source)):
        commute = first.reorderable and first.reduction == second.reduction
        # Two targets of one operation may both be held in registers, and so must not meet.
        commute &= source != sink or first.target == second.target
        for kind, early, late in _conflicts(first, second, commute):
            same = tuple(
                constraint
                for at_source, at_sink in zip(early.subscripts, late.subscripts, strict=True)
                for constraint in equal(at_source, at_sink.substitute(primes))
            )
            for ordered in _orders(source, first, sink, second, primes):
                if not is_empty(pairs := both + same + ordered):
                    found.append(Dependence(kind, source, sink, early, late, pairs, primed))
    return tuple(dict.fromkeys(found))


def _telling_steps(operation: Operation, other: Operation) -> list[Step]:
    """Of steps that conflict with `other` alike, as unrolled ones do, the first and the last."""
    written = {write.array for write in other.writes}
    alike: dict[object, list[Step]] = {}
    for step in operation.steps:
        reads = tuple(read for read in step.reads if read.array in written)
        alike.setdefault((step.writes, reads, step.reduction, step.orders_errno), []).append(step)
    ends = {id(end(own, key=attrgetter("rank"))) for own in alike.values() for end in (min, max)}
    return [step for step in operation.steps if id(step) in ends]


def _conflicts(
    first: Step, second: Step, commute: bool
) -> Iterator[tuple[DependenceKind, Reference, Reference]]:
    kinds: dict[DependenceKind, tuple[tuple[Reference, ...], tuple[Reference, ...]]] = {
        "flow": (first.writes, second.reads),
        "anti": (first.reads, second.writes),
        "output": (first.writes, second.writes),
    }
    for kind, references in kinds.items():
        for a, b in product(*references):
            commutes = commute and a == first.target and b == second.target
            if a.array == b.array and not commutes:
                yield kind, a, b
    if first.orders_errno and second.orders_errno:
        yield "output", ERRNO, ERRNO


def shared_depth(first: Operation, second: Operation) -> int:
    """How many loops of the source hold both."""
    pairs = list(zip(first.ranks, second.ranks, strict=False))
    return next((depth for depth, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _orders(
    source: Operation, first: Step, sink: Operation, second: Step, primes: dict[str, Affine]
) -> Iterator[Constraints]:
    """How the source's run can come first in the user's code, by the loop that decides."""
    depth = shared_depth(source, sink)
    level: Constraints = ()
    for early, late in zip(source.iterations[:depth], sink.iterations, strict=False):
        yield (*level, late.substitute(primes) - early - 1)
        level += equal(early, late.substitute(primes))
    if (*source.ranks, first.rank) < (*sink.ranks, second.rank):
        yield level


def may_be_negative(dependence: Dependence, at_source: Affine, at_sink: Affine) -> bool:
    return not is_empty((*dependence.pairs, -dependence.distance(at_source, at_sink) - 1))


def may_be_positive(dependence: Dependence, at_source: Affine, at_sink: Affine) -> bool:
    return not is_empty((*dependence.pairs, dependence.distance(at_source, at_sink) - 1))


def crossing(
    operations: Sequence[Operation], position: Affine, fixed: frozenset[str], context: Constraints
) -> Dependence | None:
    """One between different positions. Threads may not share even a sum whose order is free."""
    strict = [
        replace(op, steps=tuple(replace(step, reduction="") for step in op.steps))
        for op in operations
    ]
    for found in dependences(strict, fixed, context):
        if may_be_positive(found, position, position) or may_be_negative(found, position, position):
            return found
    return None


def directions(dependence: Dependence, counters: Sequence[str]) -> set[Direction]:
    """Every pattern of signs that the dependence's distance takes along `counters`."""
    found: list[tuple[Direction, Constraints]] = [((), dependence.pairs)]
    for counter in counters:
        distance = dependence.distance(Affine.name(counter), Affine.name(counter))
        signs = {-1: (-distance - 1,), 0: (distance, -distance), 1: (distance - 1,)}
        found = [
            ((*direction, sign), pairs + constraints)
            for direction, pairs in found
            for sign, constraints in signs.items()
            if not is_empty(pairs + constraints)
        ]
    return {direction for direction, _ in found}
