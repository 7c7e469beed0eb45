"""The functions that stand in for a ragged nest.

    for i:                                for i:
        for k in s[i]..s[i + 1]:              prefetch a and c, from s[i] + 512 on
            t -= a[k] * x[c[k]]      ->       for k in s[i]..s[i + 1] - 1, four at a time:
        x[i] = t                                  t -= a[k] * x[c[k]]
                                              t -= a[k] * (c[k] == last_at ? last : x[c[k]])
                                              x[last_at = i] = last = t

A row is too short for the unrolling that compilers do, and a CPU's prefetcher loses a stream of
which each row reads a part. In a sweep each row waits for the one before it, and a register hands
that result over sooner than memory does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from itercomp.compiler.codegen.lowering.guard import decline_if, table_parameter
from itercomp.compiler.codegen.lowering.source_order import SourceLowering, variable_of
from itercomp.compiler.codegen.memory import ALIGNMENT
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT, Element, names_in
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CopiesStmt,
    DeclStmt,
    EvalStmt,
    LoweredNest,
    Module,
    Param,
    ReturnStmt,
    Routine,
    Stmt,
    Stmts,
    WhileStmt,
    map_bodies,
    map_routines,
)
from itercomp.compiler.ir.lowered.types import INDEX, VOID, PointerType, integer_type
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    binary,
    convert,
    index,
    read,
    service,
    unary,
)
from itercomp.compiler.ir.ragged import RaggedNest, Row, RowPlan, given
from itercomp.compiler.ir.ssa import Assign, SourceLoop, Statement, statements
from itercomp.core.machine import Dialect

_AHEAD = 512  # entries
_MOST_LINES = 8  # of one array, for each row
_NOWHERE = index(-(1 << 62))
_FENCE = EvalStmt(service("fence"))


def lower_ragged(
    kernel: Kernel, dialect: Dialect, parts: Sequence[tuple[RaggedNest, RowPlan, str]]
) -> Module:
    """With each nest comes the comment that heads its code."""
    nests = []
    for nest, plan, summary in parts:
        name, parameters = f"itercomp_{kernel.function}_{nest.loop.number}", _parameters(nest)
        loops = Routine(
            f"{name}_loops", parameters, _RowLowering(kernel, nest, plan, dialect).all()
        )
        call = Op("invoke", tuple(each.variable for each in parameters), VOID, loops.name)
        supported = (service("cpu_supports", attribute=each) for each in dialect.extensions)
        checks = (decline_if(unary("!", test)) for test in supported)
        entry = Routine(name, parameters, (*checks, EvalStmt(call), ReturnStmt(Const(1, INT))), INT)
        nests.append(LoweredNest(summary, (loops, entry)))
    return Module(tuple(nests), kernel.section or "")


def open_blocks(module: Module, dialect: Dialect) -> Module:
    """1 copy of: t = x    ->    t = x"""

    def opened(body: Stmts) -> Iterator[Stmt]:
        for each in body:
            if isinstance(each, CopiesStmt):
                yield from (replace(s, where=None) for s in each.body if isinstance(s, AssignStmt))
            else:
                yield map_bodies(each, opened)

    return map_routines(module, lambda routine: opened(routine.body))


def _parameters(nest: RaggedNest) -> tuple[Param, ...]:
    found = [Param(variable_of(scalar)) for scalar in nest.call.inputs]
    for name, storage in nest.call.storage.items():
        source = storage.source
        assert source
        is_array = isinstance(source, Array)
        is_const = source.const if is_array else source.name not in _assigned([nest.loop])
        kind = PointerType(storage.type, is_const, may_alias=source.may_alias)
        if isinstance(source, Array) and source.row_entry:
            found.append(Param(table_parameter(name)))
        else:
            found.append(Param(Var(name, kind), "array" if is_array else ""))
    return tuple(found)


def _assigned(body: Sequence[Statement]) -> frozenset[str]:
    targets = (each.target for each in statements(body) if isinstance(each, Assign))
    return names_in(*(target for target in targets if not isinstance(target, Element)))


class _RowLowering:
    def __init__(self, kernel: Kernel, nest: RaggedNest, plan: RowPlan, dialect: Dialect) -> None:
        self._kernel, self._nest, self._plan = kernel, nest, plan
        self._builder = StmtBuilder(Routine("", (), ()))
        self._source = SourceLowering(kernel, nest, dialect.wraps, self._builder, self._special)
        self._last: tuple[Var, Var] | None = None  # the last element stored, and its position

    def all(self) -> Stmts:
        return self._builder.collect(self._function)

    def _function(self) -> None:
        nest, builder, results = self._nest, self._builder, []
        for symbol in nest.variables:
            variable = variable_of(symbol)
            first: Expr = Const(0, variable.type)
            if (key := given(symbol.name)) in nest.call.storage:
                first = Var(key, variable.type)
                if isinstance(symbol, Scalar):
                    first = MemRef(key, Affine(), symbol.type)
                    results.append(AssignStmt(first, variable))
            builder.add(DeclStmt(variable, first))
        if nest.recurrence and self._plan.forward != "none":
            last = builder.declare("last", Const(0, nest.recurrence.target.type), "")
            self._last = last, builder.declare("last_at", _NOWHERE, "")
        self._source.body([nest.loop])
        for result in results:
            builder.add(result)

    def _special(self, statement: Statement) -> bool:
        if isinstance(statement, SourceLoop) and statement.number in self._nest.rows:
            self._row(self._nest.rows[statement.number])
            return True
        if self._last and statement is self._nest.recurrence:
            (last, last_at), element = self._last, self._source.target(statement)
            assert isinstance(element, MemRef)
            self._source.assign(statement, last)
            self._builder.add(AssignStmt(element, last))
            self._builder.add(AssignStmt(last_at, Index(element.offset)))
            return True
        return False

    def _row(self, row: Row) -> None:
        source, builder, plan = self._source, self._builder, self._plan
        forward = plan.forward if row.fed else "none"
        source.body(row.loop.prologue)
        with builder.when(source.value(row.test)):
            counter = source.value(row.counter)
            left = builder.declare("left", self._passes(row), "")
            at = builder.declare(row.counter.name, convert(counter, INDEX), "")
            self._prefetch(row, at)
            if forward == "none":
                self._unrolled(row, at, left)
            else:
                with builder.when(_at_least(left, 1)):
                    builder.add(AssignStmt(left, Index(Affine.name(left.name) - 1)))
                    if forward == "last":
                        self._unrolled(row, at, left)
                    self._copies(row, at, 1, forwards=True)
                    if forward == "first":
                        self._unrolled(row, at, left)
            builder.add(AssignStmt(counter, convert(read(at), counter.type)))
        if abs(row.step) > 1 or row.test.operator == "!=":
            source.passes(row.loop)  # a counter that wraps may go on

    def _passes(self, row: Row) -> Expr:
        """Where the first test holds. Negative if the counter must wrap to end the loop."""
        ends = [self._source.value(each) for each in (row.test.right, row.test.left)]
        if row.test.left.type.size < INDEX.size:
            kind = INDEX
        else:
            kind = integer_type(INDEX.size, signed=False)
        high, low = (convert(end, kind) for end in ends[:: 1 if row.step > 0 else -1])
        count: Expr = binary("-", high, low)
        count, step = count if kind == INDEX else convert(count, INDEX), abs(row.step)
        if more := {"<": step - 1, ">": step - 1, "!=": 0}.get(row.test.operator, step):
            count = binary("+", count, index(more))
        return count if step == 1 else binary("/", count, index(step))

    def _unrolled(self, row: Row, at: Var, left: Var) -> None:
        builder, width = self._builder, self._plan.unroll

        def loop(copies: int) -> None:
            test = _at_least(left, copies)
            with builder.within(lambda body: WhileStmt(test, body, left.name, -copies, 1)):
                self._copies(row, at, copies)
                builder.add(_FENCE)  # or compilers would vectorise it, with loops for what is left

        loop(width)
        if width > 1 and self._plan.tail == "loop":
            loop(1)
        elif width > 1:
            with builder.when(_at_least(left, 1)):
                while width := width // 2:
                    with builder.when(binary("&", read(left), index(width))):
                        self._copies(row, at, width)

    def _copies(self, row: Row, at: Var, count: int, forwards: bool = False) -> None:
        source, name = self._source, row.counter.name
        source.counters[name] = Affine.name(at.name)
        for statement in row.loop.one_pass * count:
            gather = next((each for fed, each in row.fed if fed is statement), None)
            if statement is row.stepping:
                source.counters[name] += row.step
            elif gather and forwards:
                self._forwarded(statement, gather)
            else:
                source.body([statement])
        self._builder.add(AssignStmt(at, Index(source.counters.pop(name))))

    def _forwarded(self, statement: Statement, gather: Element) -> None:
        assert self._last
        source, (last, last_at) = self._source, self._last
        is_last = binary("==", Index(source.position(gather)), read(last_at))
        with self._builder.either(is_last) as otherwise:
            source.held[gather] = last
            source.body([statement])
            del source.held[gather]
            otherwise()
            self._builder.add(_FENCE)  # keeps the branch, so that nothing waits for this load
            source.body([statement])

    def _prefetch(self, row: Row, at: Var) -> None:
        """The arrays that the row steps through. Later rows are taken to lie further on."""
        source, rows = self._source, self._nest.loop.range
        ahead = -_AHEAD if rows and rows.step < 0 else _AHEAD
        source.counters[row.counter.name] = Affine.name(at.name)
        for element, stride in self._streams(row, at) if self._plan.prefetch else ():
            line = ALIGNMENT // element.type.size
            start = source.position(element) + ahead * stride
            for offset in range(0, self._plan.prefetch * stride, line)[:_MOST_LINES]:
                fetched = MemRef(element.array, start + offset, element.type)
                self._builder.add(EvalStmt(Op("prefetch", (fetched,), VOID)))
        source.counters.clear()

    def _streams(self, row: Row, at: Var) -> list[tuple[Element, int]]:
        """One for each array, with its stride."""
        moving, found = _assigned(row.loop.one_pass), dict[str, tuple[Element, int]]()
        for element in row.streams:
            if (
                stride := abs(self._source.parts(element).offset[at.name])
                or element.array in moving
            ):
                found.setdefault(element.array, (element, stride))
        return list(found.values())


def _at_least(left: Var, count: int) -> Expr:
    return binary(">=", read(left), index(count))
