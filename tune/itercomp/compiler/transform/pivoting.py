"""Moves the loop of a sum outside the recurrence that it is part of."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice, product

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.schedule import Loop, Node, Schedule, Tile, operations
from itercomp.compiler.transform.distribution import Scope, as_bands
from itercomp.compiler.transform.tiling import shifted

_PIVOT = "k@pivot"
_MOST_TRIES = 16


def pivot_sums(schedule: Schedule, scope: Scope) -> Schedule:
    """A finished element goes into all its sums at once. Each sum keeps its order.

    for j:                                for k:
        for k < j: x[j] -= f(x[k])   ->       x[k] /= d[k]
        x[j] /= d[j]                          for j > k: x[j] -= f(x[k])
    """
    numbers = count(1)
    origins: dict[str, tuple[Operation, dict[str, Affine]]] = {}

    def moved(operation: Operation, position: Affine) -> Operation:
        (counter,) = position.names
        change = {counter: Affine.name(_PIVOT) - position.constant}
        name = f"{operation.name}_pivoted{next(numbers)}"
        origins[name] = operation, change
        counters = tuple(_PIVOT if own == counter else own for own in operation.counters)
        return replace(operation.substitute(change), name=name, counters=counters)

    def visit(node: Node, scope: Scope) -> Node:
        if isinstance(node, Tile):
            node = replace(node, body=tuple(visit(inner, scope) for inner in node.body))
            placed = {}
            for operation in operations([node]):
                before, change = origins.get(operation.name, (operation, {}))
                placed[operation.name] = node.position(before).substitute(change)
            return replace(node, positions=tuple(placed.items()))
        if not isinstance(node, Loop):
            return node
        group = operations([node])
        positions = _positions(group, scope)
        if any(position.names != {node.counter} for position in positions):
            pivoted = list(map(moved, group, positions))
            if bands := as_bands(pivoted, replace(scope, fixed=scope.fixed | {_PIVOT})):
                return Loop(_PIVOT, bands)
        within = replace(scope, fixed=scope.fixed | {node.counter})
        return replace(node, body=tuple(visit(inner, within) for inner in node.body))

    visited = tuple(visit(node, scope) for node in schedule)
    return visited if origins else schedule


def _positions(group: Sequence[Operation], scope: Scope) -> list[Affine]:
    """A sum runs at its own counter, and what finishes an element at one of the element's."""
    # Pieces of one statement share its name, and each needs a position of its own.
    group = [replace(op, name=str(number)) for number, op in enumerate(group)]
    free = [[c for c in reversed(op.counters) if c not in scope.fixed] for op in group]
    summed = [
        [c for c in counters if not any(c in write.names for write in op.writes)][:1]
        for op, counters in zip(group, free, strict=True)
    ]
    if not any(summed):
        return []
    found = scope.dependences(group)
    options = (own or counters for own, counters in zip(summed, free, strict=True))
    for chosen in islice(product(*options), _MOST_TRIES):
        wanted = {op.name: Affine.name(c) for op, c in zip(group, chosen, strict=True)}
        if positions := shifted(found, wanted):
            return list(positions.values())
    return []
