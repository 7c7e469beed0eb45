"""Cuts a band where it overwrites something that its other runs only read."""

from dataclasses import replace

from itercomp.core.affine import Affine
from itercomp.core.nest import Operation
from itercomp.core.schedule import Band, Loop, Node, Schedule
from itercomp.polyhedra.sets import is_empty
from itercomp.transform.distribution import Scope, distribute

_MAX_CUTS = 2


def peel_bands(schedule: Schedule, scope: Scope) -> Schedule:
    def visit(node: Node) -> Schedule:
        if isinstance(node, Band):
            return _peeled(node, scope)
        if isinstance(node, Operation):
            return (node,)
        fixed = scope.fixed | {node.counter} if isinstance(node, Loop) else scope.fixed
        return (replace(node, body=peel_bands(node.body, replace(scope, fixed=fixed))),)

    return tuple(piece for node in schedule for piece in visit(node))


def _peeled(band: Band, scope: Scope) -> Schedule:
    """The runs on either side of the cut no longer depend on each other.

    for j: d[i][j] = f(d[i][k])    ->    for j < k: ...;  j == k: ...;  for j > k: ...
    """
    operation, counters = band.operation, set(band.counters)
    if any(scope.nest.storage[r.array].source is None for r in operation.references):
        return (band,)
    cuts: dict[Affine, None] = {}
    for dependence in scope.dependences([operation]):
        if dependence.kind == "flow":
            pairs = zip(
                dependence.source_reference.subscripts,
                dependence.sink_reference.subscripts,
                strict=True,
            )
            cuts |= {w - r: None for w, r in pairs if w.names & counters and not r.names & counters}
    pieces = [operation]
    for cut in list(cuts)[:_MAX_CUTS]:
        sides = (piece.within(*side) for piece in pieces for side in _sides(cut))
        pieces = [side for side in sides if not is_empty(scope.nest.guard.context + side.domain)]
    found = distribute(pieces, scope) if len(pieces) > 1 else ()
    return found if found and all(isinstance(node, Band) for node in found) else (band,)


def _sides(cut: Affine) -> tuple[tuple[Affine, ...], ...]:
    return (-cut - 1,), (cut, -cut), (cut - 1,)
