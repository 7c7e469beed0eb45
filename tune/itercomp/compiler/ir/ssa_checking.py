"""What a function must satisfy, before it is in SSA form and after."""

from collections.abc import Iterable, Sequence

from itercomp.compiler.ir.checking import require
from itercomp.compiler.ir.definitions import defined_by
from itercomp.compiler.ir.expression_text import show_expression
from itercomp.compiler.ir.expressions import (
    LOGICAL,
    Address,
    Binary,
    Element,
    Expression,
    Pointer,
    Select,
    Value,
    Variable,
    values_in,
    walk,
)
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    If,
    Opaque,
    Phi,
    SourceLoop,
    Statement,
    expressions,
    joins,
    loops_in,
    statements,
)


def check_types(kernel: Kernel) -> None:
    numbers = [loop.number for loop in loops_in(kernel.body)]
    require(len(numbers) == len(set(numbers)), "two loops have one number")
    counters = {loop.range.counter for loop in loops_in(kernel.body) if loop.range}
    for statement in statements(kernel.body):
        roots = list(expressions(statement))
        for each in (statement, *joins(statement)):
            if isinstance(each, Assign):
                text = f"{show_expression(each.target)} gets a value of another type"
                require(each.target.type == each.value.type, text)
                roots += each.target, each.value
        for part in (part for root in roots for part in walk(root) if part not in counters):
            require(_is_well_typed(part, kernel), f"{show_expression(part)} is ill typed")


def _is_well_typed(part: Expression, kernel: Kernel) -> bool:
    match part:
        case Variable():
            return part.name in kernel.scalars and kernel.scalars[part.name].type == part.type
        case Pointer():
            return part.name in kernel.arrays
        case Element() | Address() if array := kernel.arrays.get(part.base.name):
            if isinstance(part, Address):
                return len(part.indices) <= len(array.dimensions)
            return (len(part.indices), part.type) == (len(array.dimensions), array.element)
        case Binary() if part.operator not in {*LOGICAL, "<<", ">>"}:
            return part.left.type == part.right.type
        case Select():
            return part.if_true.type == part.if_false.type == part.type
    return True


def check_ssa(kernel: Kernel) -> None:
    """Each value has one definition, which every way to a use of it passes."""
    check_types(kernel)
    defined: set[Value] = set()
    for value, _ in (pair for each in statements(kernel.body) for pair in defined_by(each)):
        text = f"{show_expression(value)} does not have exactly one definition"
        require(value.version and value not in defined, text)
        defined.add(value)
    _Dominance(defined).run(kernel.body, set())


class _Dominance:
    def __init__(self, defined: set[Value]) -> None:
        self._defined = defined

    def run(self, body: Sequence[Statement | Phi], known: set[Value]) -> set[Value]:
        """Returns the values that are known after `body`."""
        known = set(known)
        for statement in body:
            match statement:
                case If():
                    self._read([statement.condition], known)
                    arms = self.run(statement.then, known), self.run(statement.otherwise, known)
                    for phi in statement.phis:
                        for source, arm in zip(phi.sources, arms, strict=True):
                            self._read([source], arm)
                    known = self.run(statement.phis, known)
                case SourceLoop():
                    known = self._loop(statement, known)
                case Opaque():
                    known = self.run(statement.phis, known)
                    self._read(expressions(statement), known)
                    self.run(statement.body, known)
                case Phi():
                    self._read(statement.sources, self._defined)  # a jump may bring any
                    text = f"{show_expression(statement.target)} merges several variables"
                    require({s.name for s in statement.sources} == {statement.target.name}, text)
                    known.add(statement.target)
                case Assign() | Declare():
                    self._read(expressions(statement), known)
                    known.update(value for value, _ in defined_by(statement))
        return known

    def _loop(self, loop: SourceLoop, known: set[Value]) -> set[Value]:
        before = within = self.run(loop.prologue, known)
        if passes := loop.range:
            self._read([passes.start, *passes.requires, *filter(None, [passes.count])], before)
            within = before | {passes.counter}
        within = self.run(loop.head, within)
        at_end = self.run(loop.one_pass, within)
        self._read([loop.condition, *([passes.condition] if passes else [])], at_end)
        for phi in (each for each in loop.head if isinstance(each, Phi)):
            self._read(phi.sources[:1], before)
            self._read(phi.sources[1:], at_end)
        after = self.run(loop.results, before)
        return known | (after - before)

    def _read(self, roots: Iterable[Expression], known: set[Value]) -> None:
        for value in values_in(*roots):
            text = f"{show_expression(value)} is read where it may not be defined"
            require(value in known or not value.version, text)
