"""Unrolls each register block into its copies, on vectors where it has lanes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from itercomp.compiler.codegen.vectors.block import BlockExpander, Registers
from itercomp.compiler.codegen.vectors.narrow_elements import NarrowElements
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CopiesStmt,
    Module,
    PromoteStmt,
    Routine,
    Stmts,
    SumsStmt,
    map_bodies,
    map_routines,
    statements_in,
)
from itercomp.core.machine import Dialect


def vectorise(module: Module, dialect: Dialect) -> Module:
    """
    2 copies of 4 lanes of i:          x0 = x[i:f32x4];        y[i:f32x4] = x0 * a
        y[i] = x[i] * a          ->    x1 = x[i + 4:f32x4];    y[i + 4:f32x4] = x1 * a
    """
    return map_routines(module, partial(_routine, dialect=dialect))


def _routine(routine: Routine, dialect: Dialect) -> Stmts:
    builder = StmtBuilder(routine)

    def collected(body: Stmts, registers: Registers) -> Stmts:
        return builder.collect(lambda: expand(body, registers))

    def expand(body: Stmts, registers: Registers) -> None:
        for statement in body:
            if not isinstance(statement, CopiesStmt | PromoteStmt | SumsStmt):
                builder.add(map_bodies(statement, partial(collected, registers=registers)))
                continue
            if narrow := NarrowElements.of(statement, dialect):
                with narrow.holding(builder) as held:
                    promoted = {**registers.promoted, **held}
                    expand((narrow.statement,), replace(registers, promoted=promoted))
                continue
            copies = next(_blocks(statement), CopiesStmt(statement.shape, ()))
            block = BlockExpander(statement.shape, copies, registers, builder, dialect)
            if isinstance(statement, CopiesStmt):
                block.run()
            elif isinstance(statement, PromoteStmt):
                with block.promoting(statement.elements) as inner:
                    expand(statement.body, inner)
            else:
                with block.summing(statement.totals) as inner:
                    expand(statement.body, inner)

    return collected(routine.body, Registers())


def _blocks(outer: CopiesStmt | PromoteStmt | SumsStmt) -> Iterator[CopiesStmt]:
    """Those that assign. All of them within one statement are of the same operation."""
    if isinstance(outer, CopiesStmt):
        yield outer
    for inner in statements_in(outer.body):
        if isinstance(inner, CopiesStmt) and any(isinstance(s, AssignStmt) for s in inner.body):
            yield inner
