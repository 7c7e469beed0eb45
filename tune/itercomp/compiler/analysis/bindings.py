"""Runs statements on symbols, and puts what is known of integers and pointers in their place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from itercomp.compiler.analysis.liveness import names_in, variables
from itercomp.compiler.analysis.sums import may_trap, total
from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Distance,
    Element,
    Expression,
    Type,
    Variable,
    rewrite,
    walk,
)
from itercomp.compiler.ir.kernel import Aim, Assign, Declare, For, If, Opaque, Statement, statements


class NoClosedForm(Exception):
    """The message completes "left as it is: ..."."""


@dataclass(frozen=True, slots=True)
class Target:
    """What a pointer points at."""

    array: str
    indices: tuple[Expression, ...]


def changed_by(body: Sequence[Statement]) -> frozenset[str]:
    """Scalars and pointers. An array whose elements change is not among them."""
    names: set[str] = set()
    for statement in statements(body):
        match statement:
            case Assign(target=Variable(name=name)) | For(counter=Variable(name=name)):
                names.add(name)
            case Aim():
                names.add(statement.pointer)
            case Opaque():
                names |= statement.assigns
    return frozenset(names)


def is_movable(value: Expression) -> bool:
    """Whether it may be computed earlier, later or more often than the source does."""
    return not any(
        isinstance(part, Element | Call) or part.type.is_float or may_trap(part)
        for part in walk(value)
    )


@dataclass
class Bindings:
    """A name within a value stands for what it held before the statements ran."""

    wide: Type
    followed: frozenset[str]  # the names that get values
    changing: frozenset[str]  # those that mean nothing without one
    values: dict[str, Expression | Target] = field(default_factory=dict)
    dropped: frozenset[str] = frozenset()  # their assignments go, so their values must stay known

    def of(self, root: Expression) -> Expression:
        return rewrite(root, self._rule)

    def target(self, array: str, indices: Sequence[Expression]) -> Target:
        known = self.values.get(array)
        if not isinstance(known, Target):
            return Target(array, tuple(map(self.of, indices)))
        last = total(self.wide, known.indices[-1], *map(self.of, indices))
        return Target(known.array, (*known.indices[:-1], last))

    def _rule(self, part: Expression) -> Expression | None:
        if isinstance(part, Variable):
            known = self.values.get(part.name)
            return None if isinstance(known, Target) else known
        if isinstance(part, Element):
            target = self.target(part.array, part.indices)
            return replace(part, array=target.array, indices=target.indices)
        if isinstance(part, Distance):
            to, origin = (self.target(name, [total(self.wide)]) for name in (part.to, part.origin))
            ahead = total(self.wide, to.indices[-1], (origin.indices[-1], -1))
            if (to.array, to.indices[:-1]) == (origin.array, origin.indices[:-1]):
                return ahead
            if to.indices[1:] or origin.indices[1:]:
                raise NoClosedForm("it compares pointers into different rows")
            return total(self.wide, Distance(to.array, origin.array, self.wide), ahead)
        if isinstance(part, Binary) and part.operator in ("+", "-") and self._is_index(part):
            sign = 1 if part.operator == "+" else -1
            return total(self.wide, self.of(part.left), (self.of(part.right), sign))
        return None

    def _is_index(self, part: Expression) -> bool:
        """Data keeps the order of its terms: another might overflow."""
        if part.type != self.wide or not is_movable(part):
            return False
        return all("@" in name for name in (variables(part) & self.changing) - self.followed)

    def run(self, body: Sequence[Statement]) -> tuple[Statement, ...]:
        """`body` has no `While`."""
        return tuple(new for statement in body for new in self._run(statement))

    def _run(self, statement: Statement) -> Iterator[Statement]:
        match statement:
            case Declare():
                self._forget([statement.name])
                yield statement
            case Assign(target=Variable(name=name)):
                value = self.of(statement.value)
                self._bind(name, value, names_in(statement.value), is_movable(value))
                if name not in self.dropped:
                    yield replace(statement, value=value)
            case Assign():
                element = self.of(statement.target)
                assert isinstance(element, Element)
                yield replace(statement, target=element, value=self.of(statement.value))
            case Aim():
                target = self.target(statement.array, statement.indices)
                read = names_in(*statement.indices) | {statement.array}
                self._bind(statement.pointer, target, read, all(map(is_movable, target.indices)))
                if statement.pointer not in self.dropped:
                    yield replace(statement, array=target.array, indices=target.indices)
            case If():
                yield self._branch(statement)
            case For():
                start = self.of(statement.start)
                requires = tuple(map(self.of, statement.requires))
                self._forget(changed_by([statement]))
                condition, body = self.of(statement.condition), self._copy().run(statement.body)
                yield replace(
                    statement, start=start, condition=condition, body=body, requires=requires
                )
            case Opaque():
                self._forget(changed_by([statement]))
                evaluates = tuple(map(self.of, statement.evaluates))
                known = map(self.values.get, statement.mentions)
                mentions = statement.mentions | {k.array for k in known if isinstance(k, Target)}
                body = self._copy().run(statement.body)
                yield replace(statement, evaluates=evaluates, mentions=mentions, body=body)

    def _branch(self, branch: If) -> If:
        first, second = self._copy(), self._copy()
        then, otherwise = first.run(branch.then), second.run(branch.otherwise)
        condition = self.of(branch.condition)
        self.values = first.values
        self._forget([n for n, value in first.values.items() if second.values.get(n) != value])
        return If(condition, then, otherwise, branch.location)

    def _bind(
        self, name: str, value: Expression | Target, read: frozenset[str], movable: bool
    ) -> None:
        if movable and name in self.followed and read & self.changing <= self.values.keys():
            self.values[name] = value
        else:
            self._forget([name])

    def _forget(self, names: Iterable[str]) -> None:
        for name in sorted(names):
            if name in self.dropped:
                raise NoClosedForm(f"'{name}' does not step by a fixed amount")
            self.values.pop(name, None)

    def _copy(self) -> Bindings:
        return replace(self, values=dict(self.values))
