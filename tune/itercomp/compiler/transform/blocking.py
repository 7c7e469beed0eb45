"""Tiles a whole nest by the elements that it writes, where its loops cannot be split.

That blocks factorisations and triangular solves, and, with a skew, the sweeps of a stencil.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from itercomp.compiler.analysis.dependences import shared_depth
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.schedule import Schedule
from itercomp.compiler.polyhedra.sets import complement, is_empty
from itercomp.compiler.transform.distribution import Scope, distribute
from itercomp.compiler.transform.tiling import Positions, can_tile, shifted, tile

_MAX_SKEW = 4
_AXES = ("plane", "row", "column")


def block_by_element(operations: Sequence[Operation], scope: Scope) -> Schedule | None:
    """What a block takes from finished blocks runs first. It is most of the work, and regular.

    for i: for j:                        for each block of a[i][j]:
        for k < j:                           for k before the block: a[i][j] -= a[i][k] * a[j][k]
            a[i][j] -= ...        ->         the rest, as before
        a[i][j] /= a[j][j]
    """
    targets = _targets(operations, scope)
    if targets is None:
        return None
    found = scope.dependences(operations)
    tiles: list[tuple[str, Positions]] = []
    signs: dict[int, tuple[str, int]] = {}
    for dimension, axis in _dimensions(targets):
        for sign in (1, -1):
            positions = {name: ref.subscripts[dimension] * sign for name, ref in targets.items()}
            if can_tile(found, positions):
                tiles.append((axis, positions))
                signs[dimension] = (f"{axis}@block", sign)
                break

    def split(inside: Sequence[Operation]) -> Schedule:
        pieces = [p for op in inside for p in _early_and_rest(op, targets[op.name], signs, scope)]
        return distribute(pieces, scope) if len(pieces) > len(inside) else ()

    return _nested(operations, tiles, split) or None


def block_in_time(operations: Sequence[Operation], scope: Scope) -> Schedule | None:
    """Takes a block of elements through several sweeps while it is in cache.

    for t:                          for each block of t, and of 2 * t + i:
        for i: v[i] = f(u)    ->        for t: for i in the block: v[i] = f(u)
        for i: u[i] = g(v)                     for i + 1 in the block: u[i] = g(v)
    """
    targets = _targets(operations, scope)
    if targets is None or not all(shared_depth(operations[0], op) for op in operations):
        return None
    time = operations[0].counters[0]
    if any(time in target.names for target in targets.values()):
        return None
    found = scope.dependences(operations)
    sweeps = f"{time}_sweeps" if time.lower() in _AXES else time
    tiles: list[tuple[str, Positions]] = [(sweeps, dict.fromkeys(targets, Affine.name(time)))]
    outer = dict.fromkeys(targets, Affine())
    for dimension, axis in _dimensions(targets):
        for lean, skew in product((0, 1), range(_MAX_SKEW + 1)):
            leaning = {
                name: target.subscripts[dimension] + outer[name] * lean + Affine.name(time) * skew
                for name, target in targets.items()
            }
            if positions := shifted(found, leaning):
                tiles.append((axis, positions))
                break
        outer = {
            name: outer[name] + target.subscripts[dimension] for name, target in targets.items()
        }
    if len(tiles) == 1:
        return None
    return _nested(operations, tiles, lambda inside: distribute(inside, scope))


def _targets(operations: Sequence[Operation], scope: Scope) -> dict[str, Reference] | None:
    """The element that each operation writes, if all are in the user's arrays and of one rank."""
    targets = {op.name: op.writes[-1] for op in operations if op.writes}
    ranks = {len(target.subscripts) for target in targets.values()}
    private = any(
        scope.nest.storage[w.array].source is None for op in operations for w in op.writes
    )
    return targets if len(targets) == len(operations) and len(ranks) == 1 and not private else None


def _dimensions(targets: dict[str, Reference]) -> Iterator[tuple[int, str]]:
    rank = len(next(iter(targets.values())).subscripts)
    return reversed(list(zip(reversed(range(rank)), reversed(_AXES), strict=False)))


def _nested(
    operations: Sequence[Operation],
    tiles: Sequence[tuple[str, Positions]],
    arrange: Callable[[Sequence[Operation]], Schedule],
) -> Schedule:
    if not tiles:
        return arrange(operations)
    (axis, positions), rest = tiles[0], tiles[1:]
    size = Affine.name(f"block_{axis}@size")
    block = tile(
        operations, f"{axis}@block", size, positions, lambda ops: _nested(ops, rest, arrange)
    )
    return (block,) if block.body else ()


def _early_and_rest(
    operation: Operation, target: Reference, signs: dict[int, tuple[str, int]], scope: Scope
) -> list[Operation]:
    """Splits off the part of a sum that reads only blocks that are finished."""
    summed = set(operation.counters) - target.names
    finished = tuple(
        dict.fromkeys(
            Affine.name(origin) - read.subscripts[dimension] * sign - 1
            for read in operation.reads
            if read.array == target.array
            for dimension, (origin, sign) in signs.items()
            if read.subscripts[dimension].names & summed
        )
    )
    pieces = [operation.within(*piece) for piece in (finished, *complement(finished))]
    return [piece for piece in pieces if not is_empty(scope.nest.guard.context + piece.domain)]
