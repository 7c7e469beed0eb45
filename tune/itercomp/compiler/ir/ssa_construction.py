"""The pass `ssa`: gives each assignment a version of its own, and puts phis where ways meet.

    s = 0;                      s.1 = 0
    while (k < n)       ->      loop  s.2 = phi(s.1, s.3);  k.1 = phi(k, k.2)
        s += a[k++];                  s.3 = s.2 + a[k.1];   k.2 = k.1 + 1
    return s;                   s.4 = phi(s.2);  return s.4

Phis that nothing reads are left out, so a loop's results are just what is live after it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.expressions import Element, Expression, Value, rewrite, values_in
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import (
    Assign,
    Body,
    Declare,
    If,
    Opaque,
    Phi,
    SourceLoop,
    Statement,
    expressions,
    statements,
    with_children,
)

Versions = dict[str, Value]  # the current one of each variable, unless that is 0
_V = TypeVar("_V", bound=Value)
_J = TypeVar("_J", bound=Phi | Assign)


def into_ssa(kernel: Kernel) -> Kernel:
    return replace(kernel, body=ssa_form(kernel.body))


def ssa_form(body: Body) -> Body:
    """A label's phis depend on gotos that come later. So at first no label has any, and the
    function is numbered again for as long as a label turns out to need another."""
    at_labels: dict[int, dict[str, Value]] = {}
    while True:
        builder = _Builder(at_labels)
        numbered = builder.body(body)
        if not builder.add_missing_phis():
            completed = builder.with_label_sources(numbered)
            return _pruned(completed, _live(completed))


@dataclass
class _Jumps:
    """The versions at each jump out of one loop's body."""

    breaks: list[Versions] = field(default_factory=list)
    continues: list[Versions] = field(default_factory=list)

    def add(self, other: "_Jumps") -> None:
        self.breaks += other.breaks
        self.continues += other.continues


@dataclass(frozen=True, slots=True)
class _Label:
    name: str | None
    before: Versions
    after: Versions


class _Builder:
    def __init__(self, at_labels: dict[int, dict[str, Value]]) -> None:
        self._current: Versions = {}
        self._numbers: Counter[str] = Counter()
        self._jumps = _Jumps()
        self._at_labels = at_labels  # the variables that need a phi, by the label's position
        self._labels: list[_Label] = []
        self._gotos: list[tuple[str | None, Versions]] = []

    def body(self, body: Sequence[Statement]) -> Body:
        return tuple(map(self._statement, body))

    def _statement(self, statement: Statement) -> Statement:
        match statement:
            case Declare():
                return replace(statement, target=self._define(statement.target))
            case Assign():
                value, target = self._read(statement.value), statement.target
                new = self._read(target) if isinstance(target, Element) else self._define(target)
                assert isinstance(new, Value | Element)
                return Assign(new, value, statement.location)
            case If():
                condition, before = self._read(statement.condition), dict(self._current)
                then = self.body(statement.then)
                after_then, self._current = self._current, before
                otherwise = self.body(statement.otherwise)
                phis = self._merge([after_then, dict(self._current)])
                return If(condition, then, otherwise, statement.location, phis)
            case SourceLoop():
                return self._loop(statement)
        return self._opaque(statement)

    def _loop(self, loop: SourceLoop) -> SourceLoop:
        scope = frozenset(map(self._version, loop.scope))
        before = dict(self._current)
        prologue = self.body(loop.prologue)
        outer, self._jumps = self._jumps, _Jumps()
        initial = [self._version(each) for each in _assigned(loop.one_pass)]
        heads = [self._define(each) for each in initial]
        body = () if loop.tests_first else self._loop_body(loop)
        before_test = self.body(loop.before_test)
        condition = self._read(loop.condition)
        after_test = self.body(loop.after_test)
        at_exit = dict(self._current)
        body = self._loop_body(loop) if loop.tests_first else body
        step, from_step = self._with_jumps(loop.step)
        # Compilers differ on which loop a `break` in `for (;; ({ ... }))` leaves.
        self._jumps.add(from_step)
        outer.add(from_step)
        head = [Phi(h, (first, self._version(h))) for h, first in zip(heads, initial, strict=True)]
        exits, self._jumps = [at_exit, *self._jumps.breaks], outer
        if loop.parallel is not None:
            exits.append(dict(before))  # each thread counts in a copy, and leaves the variable be
        self._current = before
        results = [self._phi(each, exits) for each in _assigned([loop])]
        return replace(
            loop,
            scope=scope,
            prologue=prologue,
            head=tuple(head),
            before_test=before_test,
            condition=condition,
            after_test=after_test,
            body=body,
            step=step,
            results=tuple(results),
        )

    def _loop_body(self, loop: SourceLoop) -> Body:
        body = self.body(loop.body)
        if phis := self._merge([dict(self._current), *self._jumps.continues]):
            return *body, Opaque("label", "it has a 'continue'", loop.location, phis=phis)
        return body

    def _opaque(self, statement: Opaque) -> Opaque:
        before = dict(self._current)
        changed = {each.name: each for each in _assigned([statement])}
        labels = [each for each in statements([statement]) if _is_label(each)]
        for position in range(len(self._labels), len(self._labels) + len(labels)):
            changed |= self._at_labels.get(position, {})
        targets = [self._define(changed[name]) for name in sorted(changed)]
        within = dict(self._current)
        if _is_label(statement):
            self._labels.append(_Label(statement.label, before, within))
        # A `switch` may jump to a label at any depth.
        if statement.kind == "goto" or (labels and statement.body):
            self._gotos.append((statement.label, within))
        elif statement.kind == "label" and statement.label is None:
            self._gotos.append((None, within))
        if statement.kind in ("break", "continue"):
            is_break = statement.kind == "break"
            (self._jumps.breaks if is_break else self._jumps.continues).append(within)
        evaluates = tuple(map(self._read, statement.evaluates))
        reads = tuple(map(self._version, statement.reads))
        body, jumps = self._with_jumps(statement.body)
        # The statement may be the loop or the `switch` that a jump in its body leaves.
        ways, self._current = [before, self._current, *jumps.breaks, *jumps.continues], dict(within)
        self._jumps.add(jumps)
        phis = []
        for target in targets:
            sources = dict.fromkeys(_at(way, target) for way in ways)
            phis.append(Phi(target, tuple(each for each in sources if each != target)))
        return replace(statement, evaluates=evaluates, reads=reads, body=body, phis=tuple(phis))

    def _with_jumps(self, body: Body) -> tuple[Body, _Jumps]:
        outer, self._jumps = self._jumps, _Jumps()
        numbered = self.body(body)
        own, self._jumps = self._jumps, outer
        return numbered, own

    def _arrivals(self, label: _Label) -> list[Versions]:
        """A label or a goto without a name matches any."""
        return [at for name, at in self._gotos if None in (name, label.name) or name == label.name]

    def add_missing_phis(self) -> bool:
        is_missing = False
        for position, label in enumerate(self._labels):
            needed = self._at_labels.setdefault(position, {})
            for value in _differing([label.after, *self._arrivals(label)]):
                is_missing |= value.name not in needed
                needed[value.name] = value
        return is_missing

    def with_label_sources(self, body: Body) -> Body:
        more = {
            value: [_at(arrival, value) for arrival in self._arrivals(label)]
            for label in self._labels
            for value in label.after.values()
            if value != label.before.get(value.name)
        }

        def completed(inner: Body) -> Body:
            return tuple(complete(with_children(each, completed)) for each in inner)

        def complete(each: Statement) -> Statement:
            if not isinstance(each, Opaque):
                return each
            phis = (Phi(p.target, (*p.sources, *more.get(p.target, ()))) for p in each.phis)
            return replace(each, phis=tuple(phis))

        return completed(body) if more else body

    def _merge(self, ways: list[Versions]) -> tuple[Phi, ...]:
        return tuple(self._phi(value, ways) for value in _differing(ways))

    def _phi(self, variable: Value, ways: list[Versions]) -> Phi:
        return Phi(self._define(variable), tuple(_at(way, variable) for way in ways))

    def _define(self, variable: _V) -> _V:
        self._numbers[variable.name] += 1
        new = self._current[variable.name] = replace(variable, version=self._numbers[variable.name])
        return new

    def _version(self, variable: Value) -> Value:
        return _at(self._current, variable)

    def _read(self, root: Expression) -> Expression:
        return rewrite(root, lambda part: self._version(part) if isinstance(part, Value) else None)


def _at(versions: Versions, variable: Value) -> Value:
    return versions.get(variable.name) or replace(variable, version=0)


def _is_label(statement: Statement) -> bool:
    return isinstance(statement, Opaque) and statement.kind == "label"


def _differing(ways: list[Versions]) -> list[Value]:
    """The variables whose version depends on the way. Each version is one object."""
    first, *others = ways
    found: Versions = {}
    for way in others:
        found |= {name: value for name, value in way.items() if first.get(name) is not value}
        found |= {name: first[name] for name in first.keys() - way.keys()}
    return [found[name] for name in sorted(found)]


def _assigned(body: Sequence[Statement]) -> list[Value]:
    found: dict[str, Value] = {}
    for statement in statements(body):
        if isinstance(statement, Declare | Assign) and isinstance(statement.target, Value):
            found[statement.target.name] = statement.target
        elif isinstance(statement, Opaque):
            found |= {each.name: each for each in statement.assigns}
    return [found[name] for name in sorted(found)]


def _live(body: Body) -> set[Value]:
    read = (root for statement in statements(body) for root in expressions(statement))
    return set(values_in(*Definitions(body).behind(read, values_in)))


def _pruned(body: Body, live: set[Value]) -> Body:
    def kept(phis: Iterable[_J]) -> tuple[_J, ...]:
        return tuple(phi for phi in phis if phi.target in live)

    def prune(statement: Statement) -> Statement:
        if isinstance(statement, SourceLoop):
            return replace(statement, head=kept(statement.head), results=kept(statement.results))
        if isinstance(statement, If | Opaque):
            return replace(statement, phis=kept(statement.phis))
        return statement

    return tuple(prune(with_children(each, lambda inner: _pruned(inner, live))) for each in body)
