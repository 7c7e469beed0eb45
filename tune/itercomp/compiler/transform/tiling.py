"""Tiles: blocks of iterations that run together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import networkx as nx

from itercomp.compiler.analysis.dependences import may_be_negative
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.nest import Dependence, Operation
from itercomp.compiler.ir.schedule import Band, Node, Schedule, ScheduledNest, Tile
from itercomp.compiler.polyhedra.sets import least

Positions = Mapping[str, Affine]  # by the operation's name
_MOST_LAG = 256  # the sizes' types bound any distance, but only a short one keeps data in cache


def can_tile(dependences: Sequence[Dependence], positions: Positions) -> bool:
    """Tiles of any size keep the order if no dependence runs towards a lesser position."""
    return not any(
        may_be_negative(d, positions[d.source.name], positions[d.sink.name]) for d in dependences
    )


def shifted(found: Sequence[Dependence], positions: Positions) -> Positions | None:
    """`positions`, each plus the least constant for which no dependence runs backwards."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_weighted_edges_from(("", name, 0) for name in positions)
    for dependence in found:
        source, sink = dependence.source.name, dependence.sink.name
        slack = least(dependence.pairs, dependence.distance(positions[source], positions[sink]))
        if slack is None or slack < -_MOST_LAG:
            return None
        known = graph.get_edge_data(source, sink, {"weight": slack})["weight"]
        graph.add_edge(source, sink, weight=min(slack, known))
    try:
        lags = nx.single_source_bellman_ford_path_length(graph, "")
    except nx.NetworkXUnbounded:
        return None
    return {name: position - int(lags[name]) for name, position in positions.items()}


def tile(
    operations: Sequence[Operation],
    origin: str,
    size: Affine,
    positions: Positions,
    arrange: Callable[[list[Operation]], Schedule],
) -> Tile:
    """Runs the operations a block of positions at a time; `arrange` orders each block.

    for i in 0..n              for i_tile in 0..n step size
        S(i); T(i)      ->         arrange(S, T for i in i_tile..i_tile + size)
    """
    start = Affine.name(origin)
    inside = [
        op.within(positions[op.name] - start, start + size - 1 - positions[op.name])
        for op in operations
    ]
    placed = tuple({op.name: positions[op.name] for op in operations}.items())
    return Tile(origin, size, placed, arrange(inside))


def size_tiles(scheduled: ScheduledNest, directives: Directives) -> ScheduledNest:
    """Gives values to the sizes that a structure left open.

    for i_strip in 0..n step size            for i_strip in 0..n step 32
        for i in i_strip..+size       ->         for i in i_strip..+32
    """
    return replace(scheduled, schedule=with_sizes(scheduled.schedule, directives.tile_sizes))


def with_sizes(schedule: Schedule, sizes: Mapping[str, int]) -> Schedule:
    if not sizes:
        return schedule
    values = {name: Affine(constant=size) for name, size in sizes.items()}

    def sized(operation: Operation) -> Operation:
        return replace(operation, domain=tuple(c.substitute(values) for c in operation.domain))

    def visit(node: Node) -> Node:
        match node:
            case Operation():
                return sized(node)
            case Band():
                return replace(node, operation=sized(node.operation))
            case Tile():
                node = replace(node, size=node.size.substitute(values))
        return replace(node, body=tuple(map(visit, node.body)))

    return tuple(map(visit, schedule))
