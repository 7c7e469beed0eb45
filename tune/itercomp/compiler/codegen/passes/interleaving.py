"""Runs interleaved channels as one loop over neighbouring elements."""

from collections.abc import Iterator
from dataclasses import replace

from itercomp.compiler.codegen.vectors.recurrences import recurrence_call
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    BlockShape,
    CopiesStmt,
    DeclStmt,
    Module,
    PromoteStmt,
    Routine,
    Stmt,
    Stmts,
    map_bodies,
    map_routines,
    map_values,
    statements_in,
    values_of,
)
from itercomp.compiler.ir.lowered.types import INDEX
from itercomp.compiler.ir.lowered.values import (
    Expr,
    Index,
    MemRef,
    Var,
    index,
    map_operands,
    parts_of,
)
from itercomp.core.machine import Dialect

_FLAT = "@sample"  # always 0 itself: the copies and lanes of a block add to it


def flatten_channels(module: Module, dialect: Dialect) -> Module:
    """
    3 copies of c, 8 lanes of x:                 3 copies of 8 lanes of s:
        y[3 * x + c] = 2 * a[3 * x + c]    ->        y[3 * x + c + s] = 2 * a[3 * x + c + s]

    The block covers the same 24 elements, but no longer gathers them.
    """

    def flatten(routine: Routine) -> Stmts:
        body = tuple(_flattened(routine.body))
        start = DeclStmt(Var(_FLAT, INDEX), index(0), "const")
        return routine.body if body == routine.body else (start, *body)

    return map_routines(module, flatten)


def _flattened(body: Stmts) -> Iterator[Stmt]:
    """The blocks within a `PromoteStmt` share its registers, so all of them change or none."""
    for statement in body:
        if not (isinstance(statement, CopiesStmt | PromoteStmt) and statement.shape.lanes > 1):
            yield map_bodies(statement, _flattened)
            continue
        vector = statement.shape.vector
        channels = (c for c, count in statement.shape.jams if _is_channel(c, count, statement))
        if channel := next(channels, None):
            yield _in_one_loop(statement, vector, channel)
        elif any(_follows(value, vector) for value in values_of(statement)):
            yield statement
        else:
            yield map_bodies(statement, _flattened)


def _follows(part: Expr, counter: str) -> bool:
    if isinstance(part, MemRef):
        return part.varies_with(counter)
    return isinstance(part, Index) and bool(part.form[counter])


def _is_channel(channel: str, count: int, outer: CopiesStmt | PromoteStmt) -> bool:
    """Whether the lanes and these copies matter only through `count * vector + channel`."""
    vector, within = outer.shape.vector, statements_in([outer])

    def is_flat(part: Expr) -> bool:
        return (
            isinstance(part, MemRef)
            and (part.offset[vector], part.offset[channel]) == (count, 1)
            and not any(form[vector] or form[channel] for form in list(part.forms)[1:])
        )

    shapes = [s.shape for s in within if isinstance(s, CopiesStmt | PromoteStmt)]
    if (
        count == 1
        or channel == vector
        or not all(
            shape.vector == vector
            and not (shape.edge or shape.overlap)
            and (channel, count) in shape.jams
            for shape in shapes
        )
    ):
        return False
    blocks = (s for s in within if isinstance(s, CopiesStmt))
    steps = [step for block in blocks for step in block.body]
    parts = {part for step in steps for value in values_of(step) for part in parts_of(value)}
    if any(map(recurrence_call, parts)):
        return False
    targets = {
        s.target for s in steps if isinstance(s, AssignStmt) and isinstance(s.target, MemRef)
    }
    written = {target.array for target in targets}
    # With one form for each written array, no channel reads what its neighbour writes.
    touched = {part for part in parts if isinstance(part, MemRef) and part.array in written}
    varying = (part for part in parts if _follows(part, vector) or _follows(part, channel))
    return len(touched) == len(written) and all(map(is_flat, (*targets, *varying)))


def _in_one_loop(statement: Stmt, vector: str, channel: str) -> Stmt:
    def moved(element: MemRef) -> MemRef:
        is_flat = element.varies_with(vector)
        return replace(element, offset=element.offset + Affine.name(_FLAT)) if is_flat else element

    def value(part: Expr) -> Expr:
        return moved(part) if isinstance(part, MemRef) else map_operands(part, value)

    def shape(old: BlockShape) -> BlockShape:
        jams = dict(old.jams)
        jams[_FLAT] = jams.pop(vector) * jams.pop(channel)
        return BlockShape(tuple(jams.items()), _FLAT, old.lanes)

    def step(each: Stmt) -> Stmt:
        each = map_values(each, value)
        return replace(each, target=value(each.target)) if isinstance(each, AssignStmt) else each

    if isinstance(statement, CopiesStmt):
        body = tuple(map(step, statement.body))
        return replace(statement, shape=shape(statement.shape), body=body)
    if isinstance(statement, PromoteStmt):
        elements = tuple(replace(e, element=moved(e.element)) for e in statement.elements)
        statement = replace(statement, shape=shape(statement.shape), elements=elements)
    return map_bodies(statement, lambda body: (_in_one_loop(s, vector, channel) for s in body))
