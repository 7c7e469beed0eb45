"""Finds the innermost loops whose passes can be counted at run time, before the first."""

from collections.abc import Sequence
from dataclasses import dataclass

from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Cast,
    Element,
    Expression,
    Type,
    Variable,
    names_in,
    walk,
)
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.nest import certain
from itercomp.compiler.ir.ragged import Row
from itercomp.compiler.ir.ssa import (
    Assign,
    SourceLoop,
    Statement,
    expressions,
    loops_in,
    statements,
)
from itercomp.compiler.ir.sums import is_movable
from itercomp.core.machine import Dialect

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!="}
_LARGEST_STEP = 64


@dataclass(frozen=True, slots=True)
class Stores:
    """What some statements may change. It goes by types, where the flags let the compiler do so."""

    targets: tuple[tuple[Assign, Array | Scalar], ...]
    strict_aliasing: bool

    @staticmethod
    def of(kernel: Kernel, body: Sequence[Statement], dialect: Dialect) -> "Stores":
        found: list[tuple[Assign, Array | Scalar]] = []
        for each in (each for each in statements(body) if isinstance(each, Assign)):
            if isinstance(each.target, Element):
                found.append((each, kernel.arrays[each.target.array]))
            elif (symbol := kernel.symbol(each.target.name)).in_memory:
                found.append((each, symbol))
        has_unions = any(each.may_alias and not each.is_enum for each in kernel.arrays.values())
        return Stores(tuple(found), dialect.semantics.strict_aliasing and not has_unions)

    def reaching(self, symbol: Array | Scalar) -> list[Assign]:
        """Those that may change a scalar, or an array's elements."""
        if isinstance(symbol, Scalar) and (symbol.const or not symbol.in_memory):
            return []
        return [store for store, target in self.targets if self._may_meet(target, symbol)]

    @property
    def reach_pointers(self) -> bool:
        return any(self._is_untyped(target) for _, target in self.targets)

    def _may_meet(self, first: Array | Scalar, second: Array | Scalar) -> bool:
        a, b = _type_of(first), _type_of(second)
        is_alike = (a.size, a.is_float) == (b.size, b.is_float)
        return is_alike or self._is_untyped(first) or self._is_untyped(second)

    def _is_untyped(self, symbol: Array | Scalar) -> bool:
        return not self.strict_aliasing or symbol.may_alias or _type_of(symbol).size == 1


def _type_of(symbol: Array | Scalar) -> Type:
    return symbol.element if isinstance(symbol, Array) else symbol.type


def as_row(kernel: Kernel, loop: SourceLoop, dialect: Dialect) -> Row | None:
    is_plain = loop.tests_first and not (loop.before_test or loop.after_test)
    test = loop.condition
    if not is_plain or any(loops_in(loop.one_pass)):
        return None
    if not isinstance(test, Binary) or test.operator not in _MIRRORED or test.left.type.is_float:
        return None
    mirrored = Binary(_MIRRORED[test.operator], test.right, test.left, test.type)
    rows = (_counted(kernel, loop, each, dialect) for each in (test, mirrored))
    return next(filter(None, rows), None)


def _counted(kernel: Kernel, loop: SourceLoop, test: Binary, dialect: Dialect) -> Row | None:
    counter = test.left.operand if isinstance(test.left, Cast) else test.left
    if not isinstance(counter, Variable) or kernel.scalars[counter.name].in_memory:
        return None
    if counter.type.is_float or not INT.size <= counter.type.size <= test.left.type.size:
        return None
    settings = [each for each in statements(loop.one_pass) if _sets(each, counter)]
    if len(settings) != 1 or not any(each is settings[0] for each in loop.one_pass):
        return None
    (stepping,) = settings
    assert isinstance(stepping, Assign)
    step = _step(stepping.value, counter)
    is_towards = test.operator == "!=" or (step > 0) == test.operator.startswith("<")
    if not 0 < abs(step) <= _LARGEST_STEP or not is_towards:
        return None
    # In another type, a counter that wraps could jump past the bound, or back.
    may_wrap = counter.type.kind != "signed" or dialect.wraps
    if may_wrap and test.left.type != counter.type:
        is_exact = counter.type.kind == "unsigned" and test.left.type.size > counter.type.size
        if not is_exact or abs(step) > 1 or test.operator == "!=":
            return None
    if not _is_fixed(kernel, test.right, loop, dialect):
        return None
    return Row(loop, counter, stepping, step, test, _streams(kernel, loop, counter))


def _streams(kernel: Kernel, loop: SourceLoop, counter: Variable) -> tuple[Element, ...]:
    own = effects(kernel, loop.one_pass)
    changing = own.assigns - {counter.name}
    parts = (p for each in loop.one_pass for root in expressions(each) for p in certain(root))
    return tuple(
        part
        for part in parts
        if isinstance(part, Element) and part.array not in own.declares
        if all(is_movable(index) and not names_in(index) & changing for index in part.indices)
    )


def _sets(statement: Statement, counter: Variable) -> bool:
    target = statement.target if isinstance(statement, Assign) else None
    return isinstance(target, Variable) and target.name == counter.name


def _step(value: Expression, counter: Variable) -> int:
    """0 unless it adds a constant."""
    match value:
        case Binary("+" | "-" as operator, left, right) if left == counter:
            return (evaluate(right, {}) or 0) * (1 if operator == "+" else -1)
    return 0


def _is_fixed(kernel: Kernel, bound: Expression, loop: SourceLoop, dialect: Dialect) -> bool:
    if names_in(bound) & effects(kernel, loop.one_pass).assigns:
        return False
    stores = Stores.of(kernel, loop.one_pass, dialect)
    is_changed = any(stores.reaching(kernel.symbol(name)) for name in names_in(bound))
    return not is_changed and not any(isinstance(part, Call) for part in walk(bound))
