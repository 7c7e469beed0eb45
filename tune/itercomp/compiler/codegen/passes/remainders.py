"""Turns each split loop into plain loops and tests, which move one counter along."""

from collections.abc import Iterator
from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    ACTIVE_LANES,
    AssignStmt,
    DeclStmt,
    IfStmt,
    Module,
    PartStmt,
    PromoteStmt,
    Routine,
    ScopeStmt,
    SplitStmt,
    Stmt,
    Stmts,
    SumsStmt,
    WhileStmt,
    map_bodies,
    map_routines,
)
from itercomp.compiler.ir.lowered.types import INDEX
from itercomp.compiler.ir.lowered.values import Expr, Index, Var, binary, index, joined, service
from itercomp.core.machine import Dialect


def expand_split_loops(module: Module, dialect: Dialect) -> Module:
    """
    split i from 0 to n:             i = 0
        whole 8: A           ->      for (; i + 8 <= n; i += 8) A
        whole 1: B                   for (; i < n; i++) B
    """

    def expand(routine: Routine) -> Stmts:
        builder = StmtBuilder(routine)

        def inner_first(body: Stmts) -> Iterator[Stmt]:
            for statement in (map_bodies(each, inner_first) for each in body):
                if isinstance(statement, SplitStmt):
                    yield _SplitExpander(statement, builder).scope()
                else:
                    yield statement

        return tuple(inner_first(routine.body))

    return map_routines(module, expand)


class _SplitExpander:
    def __init__(self, loop: SplitStmt, builder: StmtBuilder) -> None:
        self._loop, self._builder = loop, builder
        self._counter, self._limit = Var(loop.counter, INDEX), self._variable("end")
        self._at, self._end = Affine.name(loop.counter), Affine.name(self._limit.name)

    def scope(self) -> ScopeStmt:
        loop = self._loop
        declared = DeclStmt(self._limit, loop.end, "const"), DeclStmt(self._counter, loop.first)
        return ScopeStmt(declared + (self._on_grid() if loop.grid else self._in_turn(loop.body)))

    def _variable(self, role: str) -> Var:
        stem = self._loop.counter.removeprefix("@").replace("@", "_")
        return self._builder.variable(f"{stem}_{role}", INDEX)

    def _go_to(self, value: Affine) -> Stmt:
        return AssignStmt(self._counter, Index(value))

    def _is_left(self, count: int, test: str = "<=") -> Expr:
        if (count, test) == (1, "<="):
            return binary("<", Index(self._at), Index(self._end))
        return binary(test, Index(self._at + count), Index(self._end))

    def _in_turn(self, body: Stmts) -> Stmts:
        if not body:
            return ()
        match first := body[0]:
            case PartStmt("overlapped", width):
                last = self._go_to(self._end - width)
                inner = (last, *self._restarted(first.body, last))
                return (IfStmt(self._is_left(width), inner, self._in_turn(body[1:])),)
            case PartStmt():
                first = self._part(first)
            case SumsStmt():
                first = replace(first, body=self._in_turn(first.body))
        return first, *self._in_turn(body[1:])

    def _restarted(self, body: Stmts, back: Stmt) -> Stmts:
        """The parts within an overlapped one come after its vector, and start from the front."""
        match body:
            case (PromoteStmt() as promote,):
                return (replace(promote, body=self._restarted(promote.body, back)),)
        own = tuple(s for s in body if not isinstance(s, PartStmt))
        parts = self._in_turn(tuple(s for s in body if isinstance(s, PartStmt)))
        return *own, AssignStmt(self._counter, self._loop.first), *parts, back

    def _part(self, part: PartStmt) -> Stmt:
        name, width = self._loop.counter, part.width
        if part.kind == "masked":
            return WhileStmt(self._is_left(1), self._masked(part, index(0)), name, width)
        if part.kind != "shifted":
            fits = self._is_left(width, "<=" if part.kind == "whole" else "<")
            return WhileStmt(fits, part.body, name, width, part.unroll)
        done = self._builder.variable("done", INDEX)
        body = (
            DeclStmt(done, binary("-", Index(self._at + width), Index(self._end)), "const"),
            self._go_to(self._end - width),
            *_with_active_lanes(index(done.name), index(width), part.body),
            self._go_to(self._end),
        )
        is_long = binary(">=", Index(self._end - width), self._loop.first)
        return IfStmt(binary("&&", self._is_left(1), is_long), body)

    def _masked(self, part: PartStmt, first: Expr) -> Stmts:
        end = service("min", index(part.width), Index(self._end - self._at))
        return _with_active_lanes(first, end, part.body)

    def _on_grid(self) -> Stmts:
        """The last part takes whatever the others do not. A masked one starts on the grid too."""
        *others, last = (part for part in self._loop.body if isinstance(part, PartStmt))
        variable = self._variable("first")
        at, first = Index(self._at), index(variable.name)

        def past_grid(part: PartStmt) -> Expr:
            return binary("%", Index(self._at - Affine.name(self._loop.grid)), index(part.width))

        start: Stmts = (DeclStmt(variable, at, "const"),)
        body = last.body
        if last.kind == "masked":
            start += (AssignStmt(self._counter, binary("-", at, past_grid(last))),)
            body = self._masked(last, service("max", index(0), Index(first.form - self._at)))
        body += (self._go_to(self._at + last.width),)
        for part in reversed(others):
            on_grid = binary("==", past_grid(part), index(0))
            fits = joined("&&", (binary(">=", at, first), self._is_left(part.width), on_grid))
            body = (IfStmt(fits, (*part.body, self._go_to(self._at + part.width)), body),)
        goes_on = binary("&&", binary("<", first, Index(self._end)), self._is_left(1))
        return *start, WhileStmt(goes_on, body)


def _with_active_lanes(first: Expr, end: Expr, body: Stmts) -> Stmts:
    return DeclStmt(ACTIVE_LANES[0], first, "const"), DeclStmt(ACTIVE_LANES[1], end, "const"), *body
