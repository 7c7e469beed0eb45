"""Software pipelining of vector loops that gather, take roots or divide, and store nothing.

All that follows such an operation waits for it, and fills the processor's queues before the next
pass's loads can enter them. With those loads a pass ahead, each root starts on operands that are
ready, and has other work beside it.
"""

from collections.abc import Iterator
from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.effects import is_conditional
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    DeclStmt,
    IfStmt,
    Module,
    Routine,
    ScopeStmt,
    Stmt,
    Stmts,
    WhileStmt,
    map_bodies,
    map_routines,
    map_values,
    used_names,
)
from itercomp.compiler.ir.lowered.types import INDEX, VectorType, is_float
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    index,
    is_op,
    lane_of,
    map_operands,
    names_in,
    operands_of,
    parts_of,
)
from itercomp.core.machine import Dialect

_MOST_CARRIED = 8  # vectors, which should stay in registers
_LONGEST = 150  # statements, since the loop's code doubles


def pipeline_loops(module: Module, dialect: Dialect) -> Module:
    """
    for k:                            next = load(0)
        d = load(k)                   for k from 1:
        r = sqrt(d)           ->          r = sqrt(next); next = load(k); sum += r
        sum += r                      r = sqrt(next); sum += r

    Each pass computes what it did before, and the sums keep their order.
    """

    def pipelined(routine: Routine) -> Stmts:
        builder = StmtBuilder(routine)

        def visit(body: Stmts) -> Iterator[Stmt]:
            for statement in body:
                if isinstance(statement, WhileStmt) and _suits(statement):
                    before, loop, after = _with_sums_held(statement)
                    staged = _Stages(loop, builder).loop()
                    yield ScopeStmt((*before, staged, *after)) if staged else statement
                else:
                    yield map_bodies(statement, visit)

        return tuple(visit(routine.body))

    return module if dialect.is_bare_metal else map_routines(module, pipelined)


def _suits(loop: WhileStmt) -> bool:
    """A loop that is not to be unrolled only takes a remainder."""
    if loop.unroll or not loop.counter or len(loop.body) > _LONGEST:
        return False
    values = []
    for statement in loop.body:
        match statement:
            case DeclStmt(value=value) | AssignStmt(Var(), value) if value:
                values.append(value)
            case _:
                return False
    parts = [part for value in values for part in parts_of(value)]
    # Loads of whole vectors are too few to be held up.
    return any(map(_is_slow, parts)) and any(
        is_op(part, "gather", "vector") and _loads(part) for part in parts
    )


def _with_sums_held(loop: WhileStmt) -> tuple[Stmts, WhileStmt, Stmts]:
    """Sums that share a vector enter it before the loop, and leave it afterwards."""
    for joining in loop.body:
        if not (isinstance(joining, DeclStmt) and joining.value and is_op(joining.value, "vector")):
            continue
        totals = [each for each in operands_of(joining.value) if not isinstance(each, Const)]
        lanes = (lane_of(joining.variable, index(n)) for n in range(len(totals)))
        parting = tuple(map(AssignStmt, totals, lanes))
        rest = tuple(each for each in loop.body[: -len(parting)] if each is not joining)
        if not totals or loop.body[-len(parting) :] != parting:
            continue
        names = {name for total in totals for name in names_in(total)}
        declared = {each.variable.name for each in rest if isinstance(each, DeclStmt)}
        if names.isdisjoint({*used_names(rest), *declared, *names_in(loop.condition)}):
            return (joining,), replace(loop, body=rest), parting
    return (), loop, ()


def _loads(value: Expr) -> bool:
    return any(isinstance(part, MemRef) for part in parts_of(value))


def _is_slow(part: Expr) -> bool:
    if not (isinstance(part, Op) and isinstance(part.type, VectorType) and is_float(part.type)):
        return False
    return part.name == "/" or part.attribute.startswith("unchecked_sqrt")


def _must_wait(part: Expr) -> bool:
    """Calls may set `errno`, and so keep their order."""
    is_call = isinstance(part, Op) and part.name == "call" and not part.attribute.startswith("fabs")
    return is_call or _is_slow(part)


class _Stages:
    """A pass's statements: those that all passes share, its loads, its roots, and its sums."""

    def __init__(self, loop: WhileStmt, builder: StmtBuilder) -> None:
        self._loop, self._builder = loop, builder
        assigned = (each.target for each in loop.body if isinstance(each, AssignStmt))
        self._summed = {name for target in assigned for name in names_in(target)}
        self._late, self._early = set(self._summed), {loop.counter}
        self._carried: dict[Expr, Var] = {}
        self._fixed: list[Stmt] = []
        self._loads: list[Stmt] = []
        self._roots: list[Stmt] = []
        self._sums: list[Stmt] = []
        for statement in loop.body:
            self._place(statement)

    def loop(self) -> Stmt | None:
        loop, carried = self._loop, self._carried
        waiting = used_names([*self._roots, *self._sums])
        if not 0 < len(carried) <= _MOST_CARRIED or waiting & self._early:
            return None
        if not self._summed.isdisjoint((loop.counter, *names_in(loop.condition))):
            return None
        ahead = {value: self._builder.variable("next", value.type) for value in carried}
        loads = ScopeStmt((*self._loads, *(AssignStmt(own, value) for value, own in ahead.items())))
        roots = (*(DeclStmt(carried[v], own, "const") for v, own in ahead.items()), *self._roots)
        step = AssignStmt(Var(loop.counter, INDEX), Index(Affine.name(loop.counter) + loop.step))
        steady = replace(loop, body=(*roots, loads, *self._sums))
        first = *self._fixed, *map(DeclStmt, ahead.values()), loads, step
        return IfStmt(loop.condition, (*first, steady, *roots, *self._sums))

    def _place(self, statement: Stmt) -> None:
        if not isinstance(statement, DeclStmt):
            self._sums.append(map_values(statement, self._waited_for))
            return
        name, value = statement.variable.name, statement.value
        assert value
        if not self._summed.isdisjoint((name, *names_in(value))):
            self._sums.append(map_values(statement, self._waited_for))
            self._summed.add(name)
            self._late.add(name)
        elif self._is_late(value):
            self._roots.append(map_values(statement, self._waited_for))
            self._late.add(name)
        elif self._early.isdisjoint(names_in(value)):
            self._fixed.append(statement)
        else:
            self._loads.append(statement)
            self._early.add(name)

    def _is_late(self, value: Expr) -> bool:
        return not self._late.isdisjoint(names_in(value)) or any(map(_must_wait, parts_of(value)))

    def _waited_for(self, value: Expr, is_added: bool = False) -> Expr:
        """With variables for the largest parts that can be computed a pass ahead.

        A product that `is_added` stays, since the compiler may not round it first.
        """
        if self._early.isdisjoint(names_in(value)):
            return value
        if is_conditional(value) and not isinstance(value.type, VectorType):
            return value
        stays = is_added and is_op(value, "*", "neg") and is_float(value.type)
        if stays or self._is_late(value) or not isinstance(value.type, VectorType):
            adds = is_op(value, "+", "-") or (is_added and is_op(value, "neg"))
            return map_operands(value, lambda operand: self._waited_for(operand, adds))
        if value not in self._carried:
            self._carried[value] = self._builder.variable("ready", value.type)
        return self._carried[value]
