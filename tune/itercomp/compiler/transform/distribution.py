"""Loop distribution: splits a nest into bands, each one statement with loops of its own.

    for i: for j:                       for i: for j: c[i][j] = 0
        c[i][j] = 0              ->     for i: for j: for k: c[i][j] += ...
        for k: c[i][j] += ...

Operations on a cycle of dependences stay under a shared loop. Those that share an expanded scalar
stay under shared tiles, which bound its buffer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import networkx as nx

from itercomp.compiler.analysis.dependences import dependences, may_be_positive, shared_depth
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Dependence, Nest, Operation
from itercomp.compiler.ir.schedule import Band, Loop, Node, Schedule
from itercomp.compiler.transform.merging import can_merge, merge
from itercomp.compiler.transform.tiling import can_tile, tile


@dataclass(frozen=True, slots=True)
class Scope:
    """What the loops around some operations have settled, and how to go on."""

    nest: Nest
    strips: bool = False  # shared loops are tiled before they are split, to keep data in cache
    sinks: bool = False  # a parallel loop around a cycle moves inside the loop that carries it
    fixed: frozenset[str] = frozenset()
    tiled: frozenset[str] = frozenset()

    def dependences(self, operations: Sequence[Operation]) -> list[Dependence]:
        return dependences(operations, self.fixed, self.nest.guard.context)


def distribute(operations: Sequence[Operation], scope: Scope) -> Schedule:
    groups = _components(operations, scope)
    if scope.strips and len(groups) > 1:
        for counter in _shared_counters(operations, scope):
            if counter not in scope.tiled and (strip := _strip(operations, counter, scope)):
                return (strip,)
    return tuple(_arrange(group, scope) for group in groups)


def as_bands(operations: Sequence[Operation], scope: Scope) -> Schedule:
    """Empty where a cycle of dependences would keep some under a shared loop."""
    groups = _components(operations, scope)
    return tuple(_arrange(group, scope) for group in groups) if all(map(can_merge, groups)) else ()


def _components(operations: Sequence[Operation], scope: Scope) -> list[list[Operation]]:
    """The groups that cannot be split, in an order that they can run in."""
    number = {operation: index for index, operation in enumerate(operations)}
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(number.values())
    graph.add_edges_from((number[d.source], number[d.sink]) for d in scope.dependences(operations))
    for private in {name for op in operations for name in _unbounded(op, scope)}:
        users = [number[op] for op in operations if private in _unbounded(op, scope)]
        graph.add_edges_from(pairwise([*users, users[0]]))
    condensed = nx.condensation(graph)
    members = {node: sorted(data["members"]) for node, data in condensed.nodes(data=True)}
    order = nx.lexicographical_topological_sort(condensed, key=lambda node: members[node][0])
    return [[operations[index] for index in members[node]] for node in order]


def _unbounded(operation: Operation, scope: Scope) -> dict[str, frozenset[str]]:
    """Its private copies whose buffers would grow with the sizes, and along which counters."""
    found = {}
    for reference in operation.references:
        storage = scope.nest.storage[reference.array]
        counters = frozenset(name for s in storage.iteration(reference) for name in s.names)
        if storage.source is None and (open_counters := counters - scope.fixed - scope.tiled):
            found[reference.array] = open_counters
    return found


def _shared_counters(operations: Sequence[Operation], scope: Scope) -> list[str]:
    depth = min(shared_depth(operations[0], operation) for operation in operations)
    return [counter for counter in operations[0].counters[:depth] if counter not in scope.fixed]


def _arrange(group: list[Operation], scope: Scope) -> Node:
    unbounded = {c for op in group for counters in _unbounded(op, scope).values() for c in counters}
    if can_merge(group) and not unbounded:
        operation = merge(group)
        return Band(operation, tuple(c for c in operation.counters if c not in scope.fixed))

    shared = _shared_counters(group, scope)
    for counter in [counter for counter in shared if counter in unbounded][:1]:
        if strip := _strip(group, counter, scope):
            return strip
    outer = shared[0]
    if scope.sinks and not unbounded:
        found = scope.dependences(group)
        carrier = next((counter for counter in shared if _carries(found, counter)), outer)
        for counter in shared[: shared.index(carrier)]:
            if counter not in scope.tiled and (strip := _strip(group, counter, scope)):
                return strip
        outer = carrier
    return Loop(outer, distribute(group, replace(scope, fixed=scope.fixed | {outer})))


def _carries(found: Sequence[Dependence], counter: str) -> bool:
    return any(may_be_positive(d, Affine.name(counter), Affine.name(counter)) for d in found)


def _strip(operations: Sequence[Operation], counter: str, scope: Scope) -> Node | None:
    positions = {operation.name: Affine.name(counter) for operation in operations}
    if not can_tile(scope.dependences(operations), positions):
        return None
    inner = replace(scope, tiled=scope.tiled | {counter})
    size = Affine.name(f"strip_{counter}@size")
    return tile(operations, f"{counter}@strip", size, positions, lambda ops: distribute(ops, inner))
