"""The lowered IR, with its register blocks still rolled up, as a loop program for the engine."""

from collections.abc import Sequence
from itertools import product

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    BlockShape,
    CopiesStmt,
    DeclStmt,
    ForStmt,
    IfStmt,
    PartStmt,
    PromoteStmt,
    ScopeStmt,
    SplitStmt,
    Stmt,
    Stmts,
    SumsStmt,
)
from itercomp.compiler.ir.lowered.types import INDEX
from itercomp.compiler.ir.lowered.values import Const, Expr, Index, MemRef, Op
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.model.simulation.accesses import Use, accesses, uses
from itercomp.compiler.model.simulation.elimination import tightest
from itercomp.compiler.model.simulation.layout import Layout
from itercomp.compiler.model.simulation.program import Repeat, Statement

_Union = list[Constraints]  # holds where any of them does
_Promoted = tuple[MemRef, ...]
_TEST = "@test"
_SINGLE = BlockShape()


def translate(body: Stmts, layout: Layout) -> list[Statement]:
    return _Translator(layout).body(body, ())


def _both(first: _Union, second: _Union) -> _Union:
    return [a + b for a, b in product(first, second)]


class _Translator:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._values = layout, layout.values
        # By identity: the parts of a split loop share their bodies and bounds.
        self._uses: dict[int, list[Use]] = {}
        self._ranges: dict[object, _Union] = {}

    def body(self, body: Sequence[Stmt], promoted: _Promoted) -> list[Statement]:
        program: list[Statement] = []
        for place, statement in enumerate(body):
            if isinstance(statement, DeclStmt) and statement.variable.type == INDEX:
                assert statement.value
                rest = self.body(body[place + 1 :], promoted)
                return program + self._with_value(statement.variable.name, statement.value, 0, rest)
            program += self._statement(statement, promoted)
        return program

    def _statement(self, statement: Stmt, promoted: _Promoted) -> list[Statement]:
        match statement:
            case CopiesStmt(shape, body):
                if id(body) not in self._uses:
                    self._uses[id(body)] = list(uses(body))
                in_memory = (use for use in self._uses[id(body)] if use[0] not in promoted)
                return accesses(in_memory, shape, self._layout)
            case PromoteStmt():
                return self._promoting(statement, statement.body, promoted)
            case ForStmt(counter, first, end, body, step):
                inner = self.body(body, promoted)
                return [Repeat(counter, self._range(counter, first, end), inner, step)] * bool(
                    inner
                )
            case SplitStmt():
                return self._parts(statement, statement.body, promoted)
            case IfStmt(condition, body, otherwise):
                taken = self._when(self._holds(condition), self.body(body, promoted))
                if not otherwise:
                    return taken
                return taken + self._when(self._fails(condition), self.body(otherwise, promoted))
            case ScopeStmt(body):
                return self.body(body, promoted)
            case AssignStmt():
                return accesses(uses([statement]), _SINGLE, self._layout)
        return []

    def _promoting(
        self, own: PromoteStmt, body: Sequence[Stmt], outer: _Promoted
    ) -> list[Statement]:
        # All are passed as loads, since copies that share an element store it once.
        def moving(elements: list[MemRef]) -> list[Statement]:
            return [s for e in elements for s in accesses([(e, False)], own.shape, self._layout)]

        loaded = [each.element for each in own.elements if each.loaded]
        stored = [each.element for each in own.elements if each.stored != "never"]
        loads, inner = moving(loaded), outer + tuple(each.element for each in own.elements)
        return loads + self.body(body, inner) + (loads if stored == loaded else moving(stored))

    def _parts(
        self, loop: SplitStmt, parts: Sequence[Stmt], promoted: _Promoted
    ) -> list[Statement]:
        """A loop that starts off its grid is taken to start on it."""
        counter, values = loop.counter, self._range(loop.counter, loop.first, loop.end)
        program: list[Statement] = []
        after = 0  # the width of the part before
        must_be_short: _Union = [()]
        for part in (part.body[0] if isinstance(part, SumsStmt) else part for part in parts):
            assert isinstance(part, PartStmt)
            width = part.width
            if part.kind in ("shifted", "overlapped"):
                program += self._last_vector(loop, part, values, after, promoted)
                must_be_short = self._ordered(loop.end, 1 - width, loop.first)
                continue
            reach = {"whole": width, "all_but_last": width + 1}.get(part.kind, 1)
            if inner := self.body(part.body, promoted):
                passes = Repeat(counter, values, inner, width, reach, after)
                program += self._when(must_be_short, [passes])
            after = width
        return program

    def _last_vector(
        self, loop: SplitStmt, part: PartStmt, values: _Union, after: int, promoted: _Promoted
    ) -> list[Statement]:
        """An overlapped one is taken to be stored before the parts within it run."""
        others: list[Statement] = []
        match part.body:
            case (PromoteStmt() as promote,) if part.kind == "overlapped":
                own = [each for each in promote.body if not isinstance(each, PartStmt)]
                inner = self._promoting(promote, own, promoted)
                others = self._parts(loop, promote.body[len(own) :], promoted)
            case _:
                inner = self.body(part.body, promoted)
        last = self._with_value(loop.counter, loop.end, -part.width, inner)
        if last and part.kind == "shifted":
            last = [Repeat(loop.counter, values, last, part.width, 1, after)]
        return self._when(self._ordered(loop.first, part.width, loop.end), last + others)

    def _with_value(
        self, name: str, value: Expr, plus: int, body: list[Statement]
    ) -> list[Statement]:
        least = self._at_least_zero(Affine.name(name) - plus, -1, value)
        return [Repeat(name, least, body, step=0)] if body else []

    def _when(self, holds: _Union, body: list[Statement]) -> list[Statement]:
        holds = [tightest(each) for each in holds]
        return [Repeat(_TEST, holds, body, step=0)] if body and all(holds) else body

    def _range(self, counter: str, first: Expr, end: Expr) -> _Union:
        if (key := (counter, id(first), id(end))) not in self._ranges:
            at = Affine.name(counter)
            both = _both(self._at_least_zero(at, -1, first), self._at_least_zero(-at - 1, 1, end))
            self._ranges[key] = [tightest(each) for each in both]
        return self._ranges[key]

    def _ordered(self, low: Expr, gap: int, high: Expr) -> _Union:
        """`low + gap <= high`. Unless one side is affine, that is asked of a value between them."""
        if isinstance(low, Index):
            return self._at_least_zero(-low.form - gap, 1, high)
        if isinstance(high, Index):
            return self._at_least_zero(high.form - gap, -1, low)
        between = Affine.name(_TEST)
        return _both(
            self._at_least_zero(between - gap, -1, low), self._at_least_zero(-between, 1, high)
        )

    def _at_least_zero(self, rest: Affine, sign: int, value: Expr) -> _Union:
        """`rest + sign * value >= 0`."""
        match value:
            case Index(form):
                return [((rest + form if sign > 0 else rest - form).at(self._values),)]
            case Op("min" | "max" as name, operands):
                a, b = (self._at_least_zero(rest, sign, operand) for operand in operands)
                return _both(a, b) if (name == "min") == (sign > 0) else a + b
            case Op("floor_divide", (dividend, Index(Affine((), by)))):
                return self._at_least_zero(rest * by + (by - 1) * (sign < 0), sign, dividend)
        raise AssertionError(f"{value} is no bound")

    def _holds(self, condition: Expr) -> _Union:
        match condition:
            case Op("&&", (left, right)):
                return _both(self._holds(left), self._holds(right))
            case Op("<" | "<=" as test, (low, high)) | Op(">=" as test, (high, low)):
                return self._ordered(low, test == "<", high)
            case Const(number):
                return [()] if number else []
        raise AssertionError(f"{condition} is no test of bounds")

    def _fails(self, condition: Expr) -> _Union:
        match condition:
            case Op("&&", (left, right)):
                return self._fails(left) + self._fails(right)
            case Op("<" | "<=" as test, (low, high)) | Op(">=" as test, (high, low)):
                return self._ordered(high, test != "<", low)
        return [] if self._holds(condition) else [()]
