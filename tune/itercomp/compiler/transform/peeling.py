"""Index-set splitting: cuts a loop at the one pass that overwrites what the others read."""

from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.schedule import Band, Loop, Node, Schedule
from itercomp.compiler.polyhedra.sets import is_empty
from itercomp.compiler.transform.distribution import Scope, distribute

_MAX_CUTS = 2


def peel_bands(schedule: Schedule, scope: Scope) -> Schedule:
    def visit(node: Node) -> Schedule:
        if isinstance(node, Band):
            return _peeled(node, scope) or (node,)
        if isinstance(node, Operation):
            return (node,)
        fixed = scope.fixed | {node.counter} if isinstance(node, Loop) else scope.fixed
        return (replace(node, body=peel_bands(node.body, replace(scope, fixed=fixed))),)

    return tuple(piece for node in schedule for piece in visit(node))


def _peeled(band: Band, scope: Scope) -> Schedule:
    """Pieces whose runs no longer depend on each other; none where no cut does that.

    for j: d[i][j] = f(d[i][k])    ->    for j < k: ...;  j == k: ...;  for j > k: ...
    """
    operation, counters = band.operation, set(band.counters)
    if any(scope.nest.storage[r.array].source is None for r in operation.references):
        return ()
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
    if found and all(isinstance(node, Band) for node in found):
        return found
    if len(band.counters) < 2:
        return ()
    # The element to cut at may move with an outer loop, which then stays around the pieces.
    outer = band.counters[0]
    body = _peeled(Band(operation, band.counters[1:]), replace(scope, fixed=scope.fixed | {outer}))
    return (Loop(outer, body),) if body else ()


def _sides(cut: Affine) -> tuple[tuple[Affine, ...], ...]:
    return (-cut - 1,), (cut, -cut), (cut - 1,)
