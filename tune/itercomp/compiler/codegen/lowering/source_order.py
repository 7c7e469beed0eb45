"""The source's statements as lowered ones, one for one, with loads and stores in their order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import prod

from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.lowering.guard import table_parameter
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    INT,
    Address,
    Binary,
    Cast,
    Element,
    Expression,
    Pointer,
    Variable,
    names_in,
)
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.gathers import GatherParts
from itercomp.compiler.ir.lowered.statements import AssignStmt, BlockShape, CopiesStmt, WhileStmt
from itercomp.compiler.ir.lowered.types import INDEX, PointerType
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Var,
    binary,
    convert,
    service,
    unary,
)
from itercomp.compiler.ir.ragged import RaggedNest
from itercomp.compiler.ir.ssa import Assign, If, SourceLoop, Statement, statements

_LARGEST_FACTOR = 1 << 20
_ONE = Const(1, INT)


def variable_of(symbol: Scalar | Array) -> Var:
    if isinstance(symbol, Scalar):
        return Var(symbol.name, symbol.type)
    return Var(symbol.name, PointerType(symbol.element, symbol.const, may_alias=symbol.may_alias))


@dataclass
class SourceLowering:
    """Versions are dropped, which undoes SSA form since no pass has moved a use."""

    kernel: Kernel
    nest: RaggedNest
    wraps: bool  # signed arithmetic does
    builder: StmtBuilder
    special: Callable[[Statement], bool]  # whether the caller has lowered it in its own way
    counters: dict[str, Affine] = field(default_factory=dict)  # that are held as indices for now
    held: dict[Expression, Expr] = field(default_factory=dict)  # elements that need no load
    _conditions: int = 0

    def body(self, body: Sequence[Statement]) -> None:
        for statement in body:
            if self.special(statement):
                continue
            match statement:
                case Assign():
                    self.assign(statement, self.target(statement))
                case If():
                    self._conditions += 1
                    with self.builder.either(self.value(statement.condition)) as otherwise:
                        self.body(statement.then)
                        otherwise()
                        self.body(statement.otherwise)
                    self._conditions -= 1
                case SourceLoop():
                    self.body(statement.prologue)
                    self.passes(statement)

    def passes(self, loop: SourceLoop) -> None:
        builder = self.builder
        if loop.tests_first and not (loop.before_test or loop.after_test):
            with builder.within(lambda body: WhileStmt(self.value(loop.condition), body)):
                self.body(loop.one_pass)
            return
        goes_on = builder.declare("goes_on", _ONE, "")
        with builder.within(lambda body: WhileStmt(goes_on, body)):
            self.body((*(() if loop.tests_first else loop.body), *loop.before_test))
            builder.add(AssignStmt(goes_on, unary("!", unary("!", self.value(loop.condition)))))
            self.body(loop.after_test)
            if loop.tests_first:
                with builder.when(goes_on):
                    self.body(loop.body + loop.step)

    def target(self, statement: Assign) -> Expr:
        match target := statement.target:
            case Element():
                return MemRef(target.array, self.position(target), target.type)
            case Pointer():
                return variable_of(self.kernel.arrays[target.name])
        return self.value(target)

    def assign(self, statement: Assign, target: Expr) -> None:
        """As a block of one copy, which is where the passes look for what compilers may change."""
        rank = next(n for n, each in enumerate(statements([self.nest.loop])) if each is statement)
        where = _ONE if self._conditions else None
        lowered = AssignStmt(target, self.value(statement.value), where=where, source=(rank,))
        self.builder.add(CopiesStmt(BlockShape(), (lowered,)))

    def value(self, root: Expression) -> Expr:
        return lower_value(root, self._known)

    def position(self, element: Element) -> Affine:
        """It is computed here, if that takes more than the counters."""
        parts = self.parts(element)
        if not parts.terms:
            return parts.offset
        terms = parts.position(term for term, _ in parts.terms)
        return parts.offset + Affine.name(self.builder.declare("at", terms).name)

    def parts(self, element: Element | Address) -> GatherParts:
        array = self.kernel.arrays[element.base.name]
        lengths = [(each and evaluate(each, {})) or 0 for each in array.dimensions[1:]]
        terms: list[tuple[Expr, Affine]] = []
        offset = Affine()
        for dimension, index in enumerate(element.indices):
            offset += self._split(index, prod(lengths[dimension:]), terms)
        return GatherParts(array.name, array.element, offset, tuple(terms))

    def _split(self, part: Expression, factor: int, terms: list[tuple[Expr, Affine]]) -> Affine:
        """Takes the counters out of a subscript, as far as nothing in it can wrap."""
        if (number := evaluate(part, {})) is not None and abs(number) <= _LARGEST_FACTOR:
            return Affine(constant=number * factor)
        is_wide = part.type.size >= INDEX.size
        is_exact = is_wide or (part.type.kind == "signed" and not self.wraps)
        if names_in(part) & self.counters.keys() and abs(factor) <= _LARGEST_FACTOR:
            match part:
                case Variable():
                    return self.counters[part.name] * factor
                case Cast(operand) if is_wide and not operand.type.is_float:
                    return self._split(operand, factor, terms)
                case Binary("+" | "-" as operator, left, right) if is_exact:
                    signed = factor if operator == "+" else -factor
                    return self._split(left, factor, terms) + self._split(right, signed, terms)
                case Binary("*", left, right) if is_exact:
                    for side, other in (left, right), (right, left):
                        if 0 < abs(number := evaluate(other, {}) or 0) <= _LARGEST_FACTOR:
                            return self._split(side, factor * number, terms)
        terms.append((self.value(part), Affine(constant=factor)))
        return Affine()

    def _known(self, part: Expression) -> Expr | None:
        match part:
            case Element() if part in self.held:
                return self.held[part]
            case Element():
                parts = self.parts(part)
                return parts.load() if parts.terms else MemRef(part.array, parts.offset, part.type)
            case Address(Pointer(name), (row, at)) if self.kernel.arrays[name].row_entry:
                array, number = self.kernel.arrays[name], convert(self.value(row), INDEX)
                size = Index(Affine(constant=array.row_entry))
                start = service("row", table_parameter(name), size, number)
                return binary("+", convert(start, variable_of(array).type), self.value(at))
            case Address():
                parts, base = self.parts(part), variable_of(self.kernel.arrays[part.base.name])
                terms = parts.position(term for term, _ in parts.terms)
                return binary("+", base, binary("+", terms, Index(parts.offset)))
            case Variable() if part.name in self.counters:
                return convert(Index(self.counters[part.name]), part.type)
            case Variable() if part.name in self.nest.call.storage:
                return MemRef(part.name, Affine(), part.type)
        return None
