"""Shares a finished schedule among threads, along loops that carry no dependence."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, prod

from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.analysis.dependences import crossing
from itercomp.compiler.analysis.errno_order import errors_of
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.directives import Directives, Threading
from itercomp.compiler.ir.expressions import may_raise
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import (
    Band,
    Loop,
    Node,
    ScheduledNest,
    Tile,
    nodes,
    operations,
    untiled,
)
from itercomp.compiler.polyhedra.tuned_sizes import without_size_tests

_LEAST_RUNS = 20_000  # of operations, for which waking the other threads can pay


def share_among_threads(scheduled: ScheduledNest, directives: Directives) -> ScheduledNest:
    """Each thread takes strips of the loop. Loops with little work stay as they are.

    for t:                          for t:
        for i: for j: S     ->          for each strip of i, on any thread:
                                            for i in the strip: for j: S
    """
    nest, threading = scheduled.nest, directives.threading
    if threading is None:
        return scheduled

    def visit(node: Node, around: tuple[Loop | Tile, ...]) -> Node:
        if not isinstance(node, Loop | Tile):
            return node
        if shared := _shared(node, around, nest, threading):
            return shared
        if isinstance(node, Loop) and node.width > 1:
            return node
        return replace(node, body=tuple(visit(inner, (*around, node)) for inner in node.body))

    return replace(scheduled, schedule=tuple(visit(node, ()) for node in scheduled.schedule))


def _shared(
    node: Node, around: tuple[Loop | Tile, ...], nest: Nest, threading: Threading
) -> Tile | None:
    inside = untiled([node])
    fixed = frozenset(outer.counter for outer in around if isinstance(outer, Loop))
    if threading.sets_errno and any(map(errors_of, inside)):
        return None
    if threading.keeps_rounding and any(may_raise(part) for op in inside for part in op.parts):
        return None
    shapes = [
        band_shape(Band(op, tuple(c for c in op.counters if c not in fixed)), around, nest)
        for op in (replace(op, domain=without_size_tests(op.domain, nest)) for op in inside)
    ]
    if sum(prod(shape.trips.values()) for shape in shapes) < _LEAST_RUNS:
        return None
    free = [
        counter
        for counter in shapes[0].trips
        if all(counter in shape.trips for shape in shapes)
        and max(shape.trips[counter] for shape in shapes) >= threading.team.threads
        and not crossing(inside, Affine.name(counter), fixed, nest.guard.context)
    ]
    if not free:
        return None
    counter = free[min(threading.loop, len(free) - 1)]
    trips = max(shape.trips[counter] for shape in shapes)
    width = max(n.width for n in nodes([node]) if isinstance(n, Loop) and n.counter == counter)
    size = ceil(trips / (threading.team.threads * threading.pieces * width)) * width

    origin, position = f"{counter}@share", Affine.name(counter)
    offset = position - Affine.name(origin)
    body = _with_operations(node, lambda op: op.within(offset, -offset + size - 1))
    positions = tuple({op.name: position for op in operations([node])}.items())
    return Tile(origin, Affine(constant=size), positions, (body,), threading.team)


def _with_operations(node: Node, change: Callable[[Operation], Operation]) -> Node:
    if isinstance(node, Operation):
        return change(node)
    assert not isinstance(node, Band)
    return replace(node, body=tuple(_with_operations(inner, change) for inner in node.body))
