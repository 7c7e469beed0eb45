"""Shares a finished schedule among threads, along loops that carry no dependence."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil, prod

from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.analysis.dependences import crossing
from itercomp.compiler.analysis.side_effects import errors_of
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import may_raise
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import (
    Band,
    Loop,
    Node,
    Schedule,
    Team,
    Tile,
    nodes,
    operations,
    untiled,
)

_LEAST_RUNS = 20_000  # of operations, for which waking the other threads can pay


@dataclass(frozen=True, slots=True)
class Sharing:
    team: Team
    loop: int  # which of the loops that may be shared, from 0; the last if there are fewer
    pieces: int  # for each thread
    sets_errno: bool  # another thread would set its own
    keeps_rounding: bool = False  # another thread may have another rounding mode


def threaded(schedule: Schedule, nest: Nest, sharing: Sharing) -> Schedule:
    def visit(node: Node, around: tuple[Loop | Tile, ...]) -> Node:
        if not isinstance(node, Loop | Tile):
            return node
        if shared := _shared(node, around, nest, sharing):
            return shared
        if isinstance(node, Loop) and node.width > 1:
            return node
        return replace(node, body=tuple(visit(inner, (*around, node)) for inner in node.body))

    return tuple(visit(node, ()) for node in schedule)


def _shared(
    node: Node, around: tuple[Loop | Tile, ...], nest: Nest, sharing: Sharing
) -> Tile | None:
    inside = untiled([node])
    fixed = frozenset(outer.counter for outer in around if isinstance(outer, Loop))
    if sharing.sets_errno and any(map(errors_of, inside)):
        return None
    if sharing.keeps_rounding and any(may_raise(part) for op in inside for part in op.parts):
        return None
    shapes = [
        band_shape(Band(op, tuple(c for c in op.counters if c not in fixed)), around, nest)
        for op in inside
    ]
    if sum(prod(shape.trips.values()) for shape in shapes) < _LEAST_RUNS:
        return None
    free = [
        counter
        for counter in shapes[0].trips
        if all(counter in shape.trips for shape in shapes)
        and max(shape.trips[counter] for shape in shapes) >= sharing.team.threads
        and not crossing(inside, Affine.name(counter), fixed, nest.guard.context)
    ]
    if not free:
        return None
    counter = free[min(sharing.loop, len(free) - 1)]
    trips = max(shape.trips[counter] for shape in shapes)
    width = max(n.width for n in nodes([node]) if isinstance(n, Loop) and n.counter == counter)
    size = ceil(trips / (sharing.team.threads * sharing.pieces * width)) * width

    origin, position = f"{counter}@share", Affine.name(counter)
    offset = position - Affine.name(origin)
    body = _with_operations(node, lambda op: op.within(offset, -offset + size - 1))
    positions = tuple({op.name: position for op in operations([node])}.items())
    return Tile(origin, Affine(constant=size), positions, (body,), sharing.team)


def _with_operations(node: Node, change: Callable[[Operation], Operation]) -> Node:
    if isinstance(node, Operation):
        return change(node)
    assert not isinstance(node, Band)
    return replace(node, body=tuple(_with_operations(inner, change) for inner in node.body))
