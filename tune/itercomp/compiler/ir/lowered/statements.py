"""The statements and functions of the lowered IR.

Lowering leaves register blocks rolled up, in the statements of `RolledStmt`. The cache simulator
reads that form, whose size does not grow with a block's. Passes then expand those statements into
the others, which are all that the C printer knows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from itercomp.compiler.ir.lowered.types import INDEX, VOID, ValueType
from itercomp.compiler.ir.lowered.values import Expr, MemRef, Var, names_in

LANE = "@lane"  # the counter of a loop over a vector's lanes
# In a part of a split loop that has idle lanes: the first lane that counts, and the end of them.
ACTIVE_LANES = Var("first_lane#0", INDEX), Var("end_lane#0", INDEX)

# "unused" is a constant that nothing need read. The linker keeps one "shared" array of each name.
# A "table" is static and constant.
StorageClass = Literal["", "const", "unused", "static", "shared", "table"]
PartKind = Literal["whole", "all_but_last", "masked", "shifted", "overlapped"]
# The kind of part, if it has idle lanes. "repeated" is a shifted one that only adds to sums: its
# idle lanes compute their terms once more, and leave them out.
EdgeKind = Literal["", "masked", "shifted", "repeated"]


@dataclass(frozen=True, slots=True)
class DeclStmt:
    variable: Var
    value: Expr | None = None
    storage: StorageClass = ""


@dataclass(frozen=True, slots=True)
class AssignStmt:
    """`target` is a variable, an element of memory, a lane of a variable, or `errno`."""

    target: Expr
    value: Expr
    if_changed: bool = False  # memory that has these bits already is not written
    # The rest is only for the statements of a `CopiesStmt`.
    where: Expr | None = None
    order: Literal["fixed", "free", "changed"] = "fixed"  # of the terms of a reduction
    source: tuple[int, ...] = ()  # the places in the source of the loops around it, and its own


@dataclass(frozen=True, slots=True)
class EvalStmt:
    value: Expr


@dataclass(frozen=True, slots=True)
class ReturnStmt:
    value: Expr


@dataclass(frozen=True, slots=True)
class CommentStmt:
    text: str


@dataclass(frozen=True, slots=True)
class ScopeStmt:
    body: Stmts


@dataclass(frozen=True, slots=True)
class IfStmt:
    condition: Expr
    body: Stmts
    otherwise: Stmts = ()


@dataclass(frozen=True, slots=True)
class ParallelLoop:
    threads: int  # at most
    schedule: str  # OpenMP's name for it
    private: tuple[tuple[str, int], ...] = ()  # buffers with so many elements for each thread


@dataclass(frozen=True, slots=True)
class ForStmt:
    counter: str
    first: Expr
    end: Expr  # just past the last value
    body: Stmts
    step: int = 1
    unroll: int = 0  # for the C compiler; 0 leaves it the choice
    parallel: ParallelLoop | None = None


@dataclass(frozen=True, slots=True)
class WhileStmt:
    """With a `counter`, each pass ends by adding `step` to it."""

    condition: Expr
    body: Stmts
    counter: str = ""
    step: int = 0
    unroll: int = 0


@dataclass(frozen=True, slots=True)
class SplitStmt:
    """A loop whose iterations are shared out among the `PartStmt`s in its body, in their order.

    With a `grid`, the range may start between two multiples of a part's width, counted from that
    origin. Each pass then goes to the first part that starts on such a multiple, and fits.
    """

    counter: str
    first: Expr
    end: Expr
    body: Stmts
    grid: str = ""


@dataclass(frozen=True, slots=True)
class PartStmt:
    """Takes `width` iterations a pass, of those that earlier parts have left.

    whole           while so many are left
    all_but_last    while more are left
    masked          all of them; lanes past the end are idle
    shifted         all of them, in one vector that ends where the loop does; lanes that are done
                    are idle. It takes none from a loop that is shorter than a vector
    overlapped      as `shifted`, but no lane is idle, and the parts within it take the rest
    """

    kind: PartKind
    width: int
    body: Stmts
    unroll: int = 0


@dataclass(frozen=True, slots=True)
class BlockShape:
    """The iterations that run side by side: `jams` copies, each with `lanes` values of `vector`."""

    jams: tuple[tuple[str, int], ...] = ()
    vector: str = ""
    lanes: int = 1
    edge: EdgeKind = ""
    overlap: int = 0  # the lanes that the last vector shares with the one before it

    def step(self, counter: str) -> int:
        """From one copy to the next."""
        return self.lanes if counter == self.vector else 1

    def width(self, counter: str) -> int:
        return dict(self.jams).get(counter, 1) * self.step(counter) - self._overlap(counter)

    def _overlap(self, counter: str) -> int:
        return self.overlap if counter == self.vector else 0

    def axes(self) -> dict[str, list[int]]:
        """The longest jam varies slowest, so that the fewest operands wait in registers."""
        ordered = sorted(self.jams, key=lambda jam: -jam[1])
        starts = {c: range(0, jam * self.step(c), self.step(c)) for c, jam in ordered}
        return {c: [*own[:-1], own[-1] - self._overlap(c)] for c, own in starts.items()}

    def copies(self) -> list[dict[str, int]]:
        """What each copy adds to the counters, in the order in which they run."""
        axes = self.axes()
        return [dict(zip(axes, offsets, strict=True)) for offsets in product(*axes.values())]


@dataclass(frozen=True, slots=True)
class CopiesStmt:
    """Runs `body`, which is written for one iteration, for each iteration of a register block.

    Variables that it declares start at 0. An element is loaded once, until its array is written.
    """

    shape: BlockShape
    body: Stmts
    summed: tuple[str, ...] = ()  # the counters that no target follows, innermost first


@dataclass(frozen=True, slots=True)
class PromotedElement:
    element: MemRef
    loaded: bool
    stored: Literal["never", "always", "if_changed"]


@dataclass(frozen=True, slots=True)
class PromoteStmt:
    """Keeps some elements of each iteration of a block in registers while `body` runs."""

    shape: BlockShape
    elements: tuple[PromotedElement, ...]
    body: Stmts


@dataclass(frozen=True, slots=True)
class SumsStmt:
    """Gives each lane a sum of its own in `body`, and then adds them to the promoted `totals`."""

    shape: BlockShape
    totals: tuple[MemRef, ...]
    body: Stmts


SimpleStmt = DeclStmt | AssignStmt | EvalStmt | ReturnStmt | CommentStmt
RolledStmt = SplitStmt | PartStmt | CopiesStmt | PromoteStmt | SumsStmt
Stmt = SimpleStmt | ScopeStmt | IfStmt | ForStmt | WhileStmt | RolledStmt
Stmts = tuple[Stmt, ...]


@dataclass(frozen=True, slots=True)
class Param:
    variable: Var
    role: Literal["", "array", "buffer"] = ""  # an array is the user's, and a buffer is ours


@dataclass(frozen=True, slots=True)
class Routine:
    name: str
    parameters: tuple[Param, ...]
    body: Stmts
    returns: ValueType = VOID


@dataclass(frozen=True, slots=True)
class LoweredNest:
    """Each function comes before its callers. The user's function calls the last."""

    summary: str
    routines: tuple[Routine, ...]


@dataclass(frozen=True, slots=True)
class Module:
    nests: tuple[LoweredNest, ...]
    section: str = ""  # of the object file, for all its functions


def statements_in(body: Sequence[Stmt]) -> list[Stmt]:
    """Nested ones too, in order."""
    found, pending = [], [*reversed(body)]
    while pending:
        found.append(statement := pending.pop())
        if isinstance(statement, IfStmt):
            pending += statement.otherwise[::-1]
        if not isinstance(statement, SimpleStmt):
            pending += statement.body[::-1]
    return found


def values_of(statement: Stmt) -> tuple[Expr, ...]:
    """Those of the statement itself, not of the ones within."""
    match statement:
        case AssignStmt(target, value, where=where):
            return (target, value) if where is None else (target, where, value)
        case DeclStmt() | EvalStmt() | ReturnStmt():
            return () if statement.value is None else (statement.value,)
        case IfStmt() | WhileStmt():
            return (statement.condition,)
        case ForStmt() | SplitStmt():
            return statement.first, statement.end
        case PromoteStmt():
            return tuple(each.element for each in statement.elements)
        case SumsStmt():
            return statement.totals
    return ()


def map_values(statement: Stmt, change: Callable[[Expr], Expr]) -> Stmt:
    """Changes what the statement itself computes. Its target stays."""
    match statement:
        case DeclStmt() | AssignStmt() | EvalStmt() | ReturnStmt() if statement.value:
            if isinstance(statement, AssignStmt) and statement.where:
                statement = replace(statement, where=change(statement.where))
            assert statement.value
            value = change(statement.value)
            return statement if value is statement.value else replace(statement, value=value)
        case IfStmt():
            return replace(statement, condition=change(statement.condition))
    return statement


def map_bodies(statement: Stmt, change: Callable[[Stmts], Iterable[Stmt]]) -> Stmt:
    if isinstance(statement, SimpleStmt):
        return statement
    body = tuple(change(statement.body))
    if isinstance(statement, IfStmt):
        return IfStmt(statement.condition, body, tuple(change(statement.otherwise)))
    return replace(statement, body=body)


def map_routines(module: Module, change: Callable[[Routine], Iterable[Stmt]]) -> Module:
    """Gives each function a new body."""
    nests = (
        replace(nest, routines=tuple(replace(r, body=tuple(change(r))) for r in nest.routines))
        for nest in module.nests
    )
    return replace(module, nests=tuple(nests))


def map_copies(body: Stmts, change: Callable[[AssignStmt, CopiesStmt], Stmt]) -> Iterator[Stmt]:
    """Changes each assignment of each register block."""
    for statement in body:
        if isinstance(statement, CopiesStmt):
            new = (change(s, statement) if isinstance(s, AssignStmt) else s for s in statement.body)
            yield CopiesStmt(statement.shape, tuple(new), statement.summed)
        else:
            yield map_bodies(statement, lambda inner: map_copies(inner, change))


def used_names(body: Sequence[Stmt]) -> set[str]:
    """Those that it reads or writes, and that it does not declare around that place."""
    used: set[str] = set()
    for statement in reversed(body):
        if isinstance(statement, DeclStmt):
            used.discard(statement.variable.name)
        elif not isinstance(statement, SimpleStmt):
            own = statement.counter if isinstance(statement, ForStmt | SplitStmt) else ""
            used |= used_names(statement.body) - {own}
            if isinstance(statement, IfStmt):
                used |= used_names(statement.otherwise)
            elif isinstance(statement, SplitStmt) and statement.grid:
                used.add(statement.grid)
        used.update(name for value in values_of(statement) for name in names_in(value))
    return used
