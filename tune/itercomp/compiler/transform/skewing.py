"""Skews two loops that both carry a dependence, so that rows can run side by side."""

from dataclasses import replace

from itercomp.compiler.analysis.dependences import dependences, may_be_positive
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import Band, Loop, Node, Schedule, Tile, operations
from itercomp.compiler.polyhedra.sets import is_empty

_MAX_FACTOR = 3
_SUFFIX = "@skewed"


def skew_bands(schedule: Schedule, nest: Nest, fixed: frozenset[str] = frozenset()) -> Schedule:
    def visit(node: Node) -> Node:
        if isinstance(node, Band):
            return _skewed(node, nest, fixed)
        if isinstance(node, Operation):
            return node
        inner = fixed | {node.counter} if isinstance(node, Loop) else fixed
        node = replace(node, body=skew_bands(node.body, nest, inner))
        return _in_new_counters(node) if isinstance(node, Tile) else node

    return tuple(map(visit, schedule))


def _in_new_counters(tile: Tile) -> Tile:
    """An operation's iterations are the source's counters, in terms of its present ones."""
    positions = {}
    for operation in operations([tile]):
        pairs = zip(operation.counters, operation.iterations, strict=True)
        old = {counter.removesuffix(_SUFFIX): iteration for counter, iteration in pairs}
        positions[operation.name] = tile.position(operation).substitute(old)
    return replace(tile, positions=tuple(positions.items()))


def _skewed(band: Band, nest: Nest, fixed: frozenset[str]) -> Band:
    """Runs on one skewed column no longer depend on each other.

    for i: for j: S(i, j)    ->    for i: for j_skewed: S(i, j_skewed - factor * i)
    """
    operation = band.operation
    if len(band.counters) < 2 or any(
        nest.storage[r.array].source is None for r in operation.references
    ):
        return band
    *outer, row, column = band.counters
    rows, columns = Affine.name(row), Affine.name(column)
    found = dependences([operation], fixed | frozenset(outer), nest.guard.context)
    if not all(any(may_be_positive(d, axis, axis) for d in found) for axis in (rows, columns)):
        return band
    for factor in range(1, _MAX_FACTOR + 1):
        front = columns + rows * factor
        if all(
            is_empty((*d.pairs, d.distance(rows, rows) - 1, -d.distance(front, front)))
            for d in found
        ):
            name = column + _SUFFIX
            change = {column: Affine.name(name) - rows * factor}
            moved = operation.substitute(change)
            counters = tuple(name if counter == column else counter for counter in moved.counters)
            return Band(replace(moved, counters=counters), (*outer, row, name))
    return band
