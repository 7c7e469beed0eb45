"""Cuts a long function into several.

A register allocator's memory grows with the number of a function's loops times that of its values.
The same loops in short functions take a fraction of it, and less time too.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    DeclStmt,
    EvalStmt,
    ForStmt,
    Module,
    Param,
    Routine,
    Stmt,
    Stmts,
    WhileStmt,
    map_bodies,
    statements_in,
    used_names,
)
from itercomp.compiler.ir.lowered.types import INDEX, VOID, ArrayType, VectorType
from itercomp.compiler.ir.lowered.values import Op, Var, parts_of, read
from itercomp.core.machine import Dialect

# In statements.
_LONG = 900
_LEAST_PIECE = 120
_LOOP = 12
_LEAST_DEPTH = 2  # of the loops within a piece, which make its call cheap


def cut_long_functions(module: Module, dialect: Dialect) -> Module:
    """
    for i:                            for i:
        for j: for k: ...     ->          piece(n, a, i)
        for j: for k: ...

    A board keeps one function, since each frame takes some of its small stack.
    """
    if dialect.is_bare_metal:
        return module
    nests = []
    for nest in module.nests:
        routines: list[Routine] = []
        for routine in nest.routines[:-1]:
            body = routine.body
            if _length(body) > _LONG:
                visible = {each.variable.name: each for each in routine.parameters}
                body = tuple(_Cutter(routine.name, routines).body(body, visible))
            routines.append(replace(routine, body=body))
        nests.append(replace(nest, routines=(*routines, nest.routines[-1])))
    return replace(module, nests=tuple(nests))


class _Cutter:
    def __init__(self, caller: str, routines: list[Routine]) -> None:
        """It adds the new functions to `routines`."""
        self._caller, self._routines = caller, routines
        self._heights: dict[str, int] = {}

    def body(self, body: Stmts, visible: Mapping[str, Param]) -> Iterator[Stmt]:
        for statement in body:
            if isinstance(statement, DeclStmt):
                visible = {**visible, statement.variable.name: Param(statement.variable)}
            inside = visible
            if isinstance(statement, ForStmt):
                inside = {**visible, statement.counter: Param(Var(statement.counter, INDEX))}
            new = map_bodies(statement, partial(self.body, visible=inside))
            if isinstance(new, ForStmt | WhileStmt) and _is_deep(statement):
                new = replace(new, body=self._as_call(new.body, inside))
            yield new

    def _as_call(self, body: Stmts, visible: Mapping[str, Param]) -> Stmts:
        """Unless it is short, or shares a variable that must stay in a register."""
        if _length(body) < _LEAST_PIECE:
            return body
        used = used_names(body)
        needed = tuple(each for name, each in visible.items() if name in used)
        is_shared = any(isinstance(each.variable.type, ArrayType | VectorType) for each in needed)
        if is_shared or not used.isdisjoint(_changed(body)):
            return body
        # The name tells the check of the stack which frames can be alive together.
        values = (each.value for each in statements_in(body) if isinstance(each, EvalStmt))
        called = (self._heights.get(each.attribute, 0) for each in values if isinstance(each, Op))
        height = 1 + max(called, default=0)
        name = f"{self._caller}_piece{height}_{len(self._routines)}"
        self._heights[name] = height
        self._routines.append(Routine(name, needed, body))
        return (EvalStmt(Op("invoke", tuple(read(p.variable) for p in needed), VOID, name)),)


def _length(body: Stmts) -> int:
    return sum(_LOOP if isinstance(s, ForStmt | WhileStmt) else 1 for s in statements_in(body))


def _is_deep(loop: Stmt, depth: int = _LEAST_DEPTH) -> bool:
    loops = [s for s in statements_in([loop])[1:] if isinstance(s, ForStmt | WhileStmt)]
    return not depth or any(_is_deep(each, depth - 1) for each in loops)


def _changed(body: Stmts) -> Iterator[str]:
    for statement in statements_in(body):
        if isinstance(statement, WhileStmt):
            yield statement.counter
        elif isinstance(statement, AssignStmt):
            yield from (part.name for part in parts_of(statement.target) if isinstance(part, Var))
