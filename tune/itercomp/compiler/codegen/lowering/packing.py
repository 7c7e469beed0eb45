"""The loops that fill a packed copy."""

from dataclasses import replace

from itercomp.compiler.codegen.lowering.bounds import SetSolver, conjunction, guarded, range_of
from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.lowering.steps import StepLowering
from itercomp.compiler.codegen.memory import Buffer, in_buffer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.dot_products import PAIR, PAIRS, SHORT
from itercomp.compiler.ir.expressions import INT, Expression, Reference
from itercomp.compiler.ir.lowered.statements import (
    LANE,
    AssignStmt,
    BlockShape,
    CopiesStmt,
    ForStmt,
    IfStmt,
    Stmts,
)
from itercomp.compiler.ir.lowered.values import Const, Expr, MemRef, Op, index, select, with_element
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.ir.schedule import Loop, Pack, nodes, outside_tiles, tile_origins


def fill(
    pack: Pack,
    buffer: Buffer,
    context: Constraints,
    steps: StepLowering,
    solver: SetSolver,
    fence: Stmts,
) -> Stmts:
    """Reads just the elements that the loops would, in the order in which they lie in memory."""
    reference = pack.reference
    counters = [node.counter for node in nodes([pack]) if isinstance(node, Loop)]
    spanned = sorted(
        (counter for counter in counters if counter in reference.names),
        key=lambda counter: [not subscript[counter] for subscript in reference.subscripts],
    )
    domain = outside_tiles(steps.operation, tile_origins([pack]))
    domain = solver.project(domain, set(counters) - set(spanned))
    across = buffer.panel[0] if buffer.panel else None
    # Runs are transposed a vector at a time, and other elements copied a panel at a time.
    lanes = max(node.lanes for node in nodes([pack]) if isinstance(node, Loop))
    width = buffer.panel[2] if buffer.panel and not buffer.run else lanes
    needed = solver.simplify(solver.project(domain, spanned), context)

    loops: list[tuple[str, Expr, Expr, int]] = []
    for depth, counter in enumerate(spanned):
        # The loops within a panel cannot depend on its lanes.
        others = {*spanned[depth + 1 :], *spanned[: len(spanned) * (counter == across)], across}
        bounds = solver.project(domain, (name for name in others if name and name != counter))
        values = range_of(counter, solver.simplify(tuple(c for c in bounds if c[counter]), context))
        if buffer.panel and counter == across:
            loops.append((counter, index(buffer.panel[1]), values.end, width))
        else:
            loops.append((counter, values.first, values.end, 1))
            context += values.known

    at = {across: Affine.name(across) + Affine.name(LANE)} if across else {}

    def in_lane(element: MemRef) -> MemRef:
        return element.moved(lambda form: form.substitute(at))

    def known(part: Expression) -> Expr | None:
        return in_lane(steps.unpacked(part)) if isinstance(part, Reference) else None

    target, source = in_lane(in_buffer(buffer, aligned=True)), lower_value(pack.value, known)
    body: Stmts = (AssignStmt(target, source), *fence)
    if buffer.run and not buffer.panel:
        body = (_widened_run(target, steps.unpacked(reference), buffer.run, fence),)
    if buffer.panel:
        counter, origin, _, _ = buffer.panel
        valid = solver.simplify(domain, (*context, Affine.name(counter) - Affine.name(origin)))
        whole = [constraint + min(0, constraint[counter]) * (width - 1) for constraint in valid]
        exists = conjunction([constraint.substitute(at) for constraint in valid])
        padded = (AssignStmt(target, select(exists, source, Const(0, buffer.type))),)
        all_lanes = ForStmt(LANE, index(0), index(width), body)
        some_lanes = replace(all_lanes, body=padded, unroll=1)
        body = (IfStmt(conjunction(whole), (all_lanes,), (some_lanes,)),)
        if buffer.run:
            pairs = Op("call", (steps.unpacked(reference), Const(buffer.run, INT)), PAIR, PAIRS)
            shape = BlockShape(((counter, 1),), counter, lanes)
            block = CopiesStmt(shape, (AssignStmt(in_buffer(buffer), pairs),))
            body = guarded(tuple(whole), (block,))
    for counter, first, end, step in reversed(loops):
        body = (ForStmt(counter, first, end, body, step),)
    return guarded(needed, body)


def _widened_run(target: MemRef, source: MemRef, length: int, fence: Stmts) -> ForStmt:
    target, source = (replace(e, offset=e.offset + Affine.name(LANE)) for e in (target, source))
    copy = AssignStmt(target, with_element(source, SHORT))
    return ForStmt(LANE, index(0), index(length), (copy, *fence))
