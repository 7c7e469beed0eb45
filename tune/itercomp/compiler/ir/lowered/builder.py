"""Collects statements in order, and makes new variables for them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count

from itercomp.compiler.ir.lowered.statements import (
    LANE,
    DeclStmt,
    ForStmt,
    IfStmt,
    Routine,
    Stmt,
    Stmts,
    StorageClass,
    statements_in,
)
from itercomp.compiler.ir.lowered.types import ValueType
from itercomp.compiler.ir.lowered.values import Expr, Var


class StmtBuilder:
    """Its variables differ from all that `routine` has."""

    def __init__(self, routine: Routine) -> None:
        names = (s.variable.name for s in statements_in(routine.body) if isinstance(s, DeclStmt))
        taken = (int(name.rpartition("#")[2]) for name in names if "#" in name)
        self._numbers = count(max(taken, default=0) + 1)
        self._body: list[Stmt] = []

    def add(self, statement: Stmt) -> None:
        self._body.append(statement)

    def variable(self, stem: str, kind: ValueType) -> Var:
        return Var(f"{stem.partition('#')[0]}#{next(self._numbers)}", kind)

    def declare(self, stem: str, value: Expr, storage: StorageClass = "const") -> Var:
        variable = self.variable(stem, value.type)
        self.add(DeclStmt(variable, value, storage))
        return variable

    def named(self, value: Expr, stem: str = "t") -> Var:
        return value if isinstance(value, Var) else self.declare(stem, value)

    def collect(self, build: Callable[[], object]) -> Stmts:
        """What `build` adds, which then is not part of the statements so far."""
        outer, self._body = self._body, []
        build()
        inner, self._body = self._body, outer
        return tuple(inner)

    @contextmanager
    def within(self, make: Callable[[Stmts], Stmt]) -> Iterator[None]:
        """What is added meanwhile becomes the body of one statement."""
        outer, self._body = self._body, []
        yield
        inner, self._body = self._body, outer
        self.add(make(tuple(inner)))

    def when(self, condition: Expr) -> AbstractContextManager[None]:
        return self.within(lambda body: IfStmt(condition, body))

    @contextmanager
    def either(self, condition: Expr) -> Iterator[Callable[[], None]]:
        """As `when`. What is added after a call of the given function is the `else`."""
        ends: list[int] = []
        with self.within(lambda body: IfStmt(condition, body[: ends[0]], body[ends[0] :])):
            yield lambda: ends.append(len(self._body))

    def each_lane(self, first: Expr, end: Expr, unroll: int = 0) -> AbstractContextManager[None]:
        return self.within(lambda body: ForStmt(LANE, first, end, body, unroll=unroll))
