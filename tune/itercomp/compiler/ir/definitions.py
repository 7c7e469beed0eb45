"""Where each value of the SSA form is defined, and what it is computed from."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from itercomp.compiler.ir.expressions import Address, Element, Expression, Pointer, Value, values_in
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    Opaque,
    Phi,
    Range,
    SourceLoop,
    Statement,
    children,
    expressions,
    joins,
    statements,
)

Definition = Declare | Assign | Phi | Range


class Definitions:
    """Of the values that some statements define. Any other is fixed while they run."""

    def __init__(self, body: Sequence[Statement]) -> None:
        self.of: dict[Value, Definition] = {}  # in the order in which they first run
        self.owner: dict[Value, Statement] = {}  # the statement that is or has the definition
        self._body = body
        self._arrays: dict[Pointer, list[str]] = {}
        self._add(body)

    def _add(self, body: Sequence[Statement]) -> None:
        for statement in body:
            own = dict(defined_by(statement))
            self.owner |= dict.fromkeys(own, statement)
            if isinstance(statement, SourceLoop):
                self._add(statement.prologue)
                results = [result.target for result in statement.results]
                self.of |= {value: own[value] for value in own if value not in results}
                self._add(statement.one_pass)
            elif isinstance(statement, Opaque):
                self.of |= own
                self._add(statement.body)
            else:
                self._add(children(statement))
            self.of |= own

    def __contains__(self, value: Value) -> bool:
        return value in self.of

    @cached_property
    def uses(self) -> Counter[Value]:
        """How many statements and definitions read each value."""
        roots: list[Expression] = []
        for statement in statements(self._body):
            roots += expressions(statement)
            for join in joins(statement):
                roots += join.sources if isinstance(join, Phi) else [join.value]
            if isinstance(statement, SourceLoop) and statement.range:
                roots += statement.range.start, statement.range.condition
        return Counter(value for root in roots for value in values_in(root))

    @cached_property
    def settings(self) -> Counter[str]:
        """How many versions of each variable have a value. That of a `Declare` has none."""
        return Counter(v.name for v, each in self.of.items() if not isinstance(each, Declare))

    def operands(self, value: Value) -> tuple[Expression, ...]:
        match definition := self.of.get(value):
            case Assign():
                return (definition.value,)
            case Phi():
                return definition.sources
        return ()

    def behind(
        self, roots: Iterable[Expression], parts: Callable[[Expression], Iterable[Expression]]
    ) -> list[Expression]:
        """The `parts` of the roots, of what the values among those are computed from, and so on."""
        found: list[Expression] = []
        seen: set[Value] = set()
        pending = [part for root in roots for part in parts(root)][::-1]
        while pending:
            found.append(part := pending.pop())
            if isinstance(part, Value) and part not in seen:
                seen.add(part)
                pending += [inner for each in self.operands(part) for inner in parts(each)][::-1]
        return found

    def arrays(self, pointer: Pointer) -> list[str]:
        """Those that it may point into. One that an opaque statement sets is an array itself."""
        copies = []  # so that a thousand `p++` in a row are followed once
        while pointer not in self._arrays:
            match self.of.get(pointer):
                case Assign(value=Address(base=base)):
                    copies.append(pointer)
                    pointer = base
                case _:
                    self._arrays[pointer] = self._origins(pointer)
        self._arrays |= dict.fromkeys(copies, self._arrays[pointer])
        return self._arrays[pointer]

    def _origins(self, pointer: Pointer) -> list[str]:
        def bases(root: Expression) -> list[Value]:
            return values_in(root.base if isinstance(root, Address) else root)

        found = [part for part in self.behind([pointer], bases) if isinstance(part, Pointer)]
        origins = [each for each in found if not self.operands(each)]
        given = {p.name for p in origins if not isinstance(self.of.get(p), Declare)}
        # A pointer that is declared and then set was never anywhere else.
        assigned = {p.name for p in found if isinstance(self.of.get(p), Assign)}
        given |= {p.name for p in origins} - assigned
        for each in found:
            owner = self.owner.get(each)
            if isinstance(owner, Opaque) and any(v.name == each.name for v in owner.assigns):
                given.add(each.name)
        return sorted(given) or [pointer.name]


def defined_by(statement: Statement) -> Iterator[tuple[Value, Definition]]:
    """By the statement itself, its children aside."""
    if isinstance(statement, SourceLoop) and statement.range:
        yield statement.range.counter, statement.range
    own = (statement,) if isinstance(statement, Declare | Assign) else joins(statement)
    for definition in own:
        if not isinstance(definition.target, Element):
            yield definition.target, definition
