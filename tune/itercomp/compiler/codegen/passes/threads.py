"""Moves the body of each parallel loop into a function of its own.

OpenMP would outline it too, but lose `restrict`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from itercomp.compiler.ir.lowered.statements import (
    DeclStmt,
    EvalStmt,
    ForStmt,
    Module,
    ParallelLoop,
    Param,
    Routine,
    SplitStmt,
    Stmt,
    Stmts,
    map_bodies,
    used_names,
)
from itercomp.compiler.ir.lowered.types import INDEX, VOID, ArrayType, PointerType
from itercomp.compiler.ir.lowered.values import Expr, Op, Var, binary, index, read, service
from itercomp.core.machine import Dialect


def outline_threads(module: Module, dialect: Dialect) -> Module:
    """
    parallel for t:                parallel for t:
        ... t, a, buffer     ->        part(a, t, buffer + thread_number() * length)
    """
    nests = []
    for nest in module.nests:
        routines: list[Routine] = []
        for routine in nest.routines:
            body = tuple(_outlined(routine.body, routine.name, routine.parameters, routines))
            routines.append(replace(routine, body=body))
        nests.append(replace(nest, routines=tuple(routines)))
    return replace(module, nests=tuple(nests))


def _outlined(
    body: Stmts, caller: str, visible: tuple[Param, ...], routines: list[Routine]
) -> Iterator[Stmt]:
    """Adds the new functions to `routines`."""
    for statement in body:
        if isinstance(statement, DeclStmt):
            visible += (_as_parameter(statement.variable),)
        inside = visible
        if isinstance(statement, ForStmt | SplitStmt):
            inside += (Param(Var(statement.counter, INDEX)),)
        if not (isinstance(statement, ForStmt) and statement.parallel):
            within = partial(_outlined, caller=caller, visible=inside, routines=routines)
            yield map_bodies(statement, within)
            continue
        used = used_names(statement.body)
        needed = sorted((p for p in inside if p.variable.name in used), key=_is_buffer)
        routines.append(Routine(f"{caller}_part{len(routines)}", tuple(needed), statement.body))
        arguments = tuple(_argument(p.variable, statement.parallel) for p in needed)
        call = Op("invoke", arguments, VOID, routines[-1].name)
        yield replace(statement, body=(EvalStmt(call),))


def _is_buffer(parameter: Param) -> bool:
    return parameter.role == "buffer"


def _as_parameter(variable: Var) -> Param:
    if isinstance(kind := variable.type, ArrayType):
        return Param(Var(variable.name, PointerType(kind.element, restrict=True)), "buffer")
    return Param(variable)


def _argument(variable: Var, parallel: ParallelLoop) -> Expr:
    if length := dict(parallel.private).get(variable.name):
        return binary("+", variable, binary("*", service("thread_number"), index(length)))
    return read(variable)
