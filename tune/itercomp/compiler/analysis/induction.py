"""Gives loops a counter, and closed forms for the integers and pointers that step in them.

    while (n--)               for (t = 0; 0 < n - t; t++)
        *y++ = *x++;    ->        y[t] = x[t];
                              trips = n; n -= trips + 1; x += trips; y += trips;

Inner loops come first, so what follows one of them is a step of the loop around it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from itercomp.compiler.analysis.bindings import (
    Bindings,
    NoClosedForm,
    Target,
    changed_by,
    is_movable,
)
from itercomp.compiler.analysis.liveness import live_after, names_in, variables
from itercomp.compiler.analysis.sums import as_type, product, total
from itercomp.compiler.analysis.trips import count_trips
from itercomp.compiler.ir.evaluation import convert
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Cast,
    Constant,
    Element,
    Expression,
    Variable,
)
from itercomp.compiler.ir.expressions import walk as parts_of
from itercomp.compiler.ir.kernel import (
    Aim,
    Assign,
    Declare,
    For,
    If,
    Kernel,
    Opaque,
    Scalar,
    Statement,
    While,
    expressions,
    statements,
)

Steps = Mapping[str, Expression]


class Closer:
    """With `by_count` a test becomes `t < trips`, which says nothing of values that wrap."""

    def __init__(self, kernel: Kernel, by_count: bool) -> None:
        self.scalars = dict(kernel.scalars)  # with those that we make up
        self.followed = _index_variables(kernel) | frozenset(kernel.arrays)
        self._kernel = kernel
        self._wide = kernel.pointer_difference
        self._by_count = by_count

    def body(self, body: Sequence[Statement]) -> tuple[Statement, ...]:
        """The same statements without a `While`."""
        return tuple(new for statement in body for new in self._statement(statement))

    def _statement(self, statement: Statement) -> Sequence[Statement]:
        match statement:
            case If():
                then, otherwise = self.body(statement.then), self.body(statement.otherwise)
                return [replace(statement, then=then, otherwise=otherwise)]
            case Opaque():
                return [replace(statement, body=self.body(statement.body))]
            case For():
                return self._for(statement)
            case While():
                body = self.body(statement.body)
                try:
                    return self._counted(statement, body)
                except NoClosedForm as error:
                    return [*statement.initial, _uncounted(statement, body, str(error))]
        return [statement]

    def _for(self, loop: For) -> Sequence[Statement]:
        body, counter = self.body(loop.body), loop.counter
        try:
            is_carried = not loop.declares_counter and (
                counter.name in variables(loop.start) | live_after(self._kernel, loop)
            )
            if is_carried or self._steps(body, frozenset([counter.name])):
                return self._counted(self._as_while(loop), body)
        except NoClosedForm:
            pass
        if body == loop.body and not any(isinstance(s, Aim) for s in statements(body)):
            return [loop]
        try:
            known = self._bindings(changed_by(body))
            return [replace(loop, body=known.run(body))]
        except NoClosedForm:
            return [replace(loop, body=body)]

    def _as_while(self, loop: For) -> While:
        counter, at = loop.counter, loop.location
        stepped = total(self._wide, counter, Constant(loop.step, self._wide))
        step = (Assign(counter, as_type(stepped, counter.type), at),)
        declared = [Declare(counter.name, at)] if loop.declares_counter else []
        return While(
            loop.number,
            loop.condition,
            loop.body,
            at,
            loop.span,
            initial=(*declared, Assign(counter, loop.start, at)),
            after_test=step if loop.steps_first else (),
            step=() if loop.steps_first else step,
        )

    def _bindings(self, changing: frozenset[str]) -> Bindings:
        return Bindings(self._wide, self.followed, changing)

    def _steps(self, body: Sequence[Statement], varying: frozenset[str] = frozenset()) -> Steps:
        """What one run of `body` adds to each variable, where that is the same in every run."""
        changing = changed_by(body) | varying
        known = self._bindings(changing)
        zero = total(self._wide)
        known.values = {n: self._value(n, zero) for n in sorted(changing & self.followed)}
        known.run(body)
        steps = {}
        for name, value in known.values.items():
            if isinstance(value, Target):
                step = value.indices[0] if value.array == name else None
            else:
                step = self._added(value, Variable(name, value.type))
            if step is not None and name not in varying and not names_in(step) & changing:
                steps[name] = step
        return steps

    def _added(self, value: Expression, variable: Variable) -> Expression | None:
        """The `d` of `variable + d`, modulo the size of the variable."""
        if value == variable:
            return total(self._wide)
        if value.type.size < variable.type.size or value.type.kind == "bool":
            return None
        if isinstance(value, Cast):
            return self._added(value.operand, variable)
        if isinstance(value, Binary) and value.operator in ("+", "-"):
            sign = 1 if value.operator == "+" else -1
            orders = [(value.left, value.right), (value.right, value.left)][: 1 + (sign > 0)]
            for side, other in orders:
                if (earlier := self._added(side, variable)) is not None:
                    step = total(self._wide, earlier, (other, sign))
                    if isinstance(step, Constant):
                        signed = replace(variable.type, kind="signed")
                        return Constant(convert(int(step.value), signed), self._wide)
                    return step
        return None

    def _value(self, name: str, ahead: Expression) -> Expression | Target:
        if name not in self.scalars:
            return Target(name, (ahead,))
        variable = Variable(name, self.scalars[name].type)
        return as_type(total(self._wide, variable, ahead), variable.type)

    def _counted(self, loop: While, body: tuple[Statement, ...]) -> list[Statement]:
        wide, at = self._wide, loop.location
        jumps = {s.kind: s.reason for s in statements(body) if isinstance(s, Opaque)}
        if reason := jumps.get("continue") or jumps.get("goto"):
            raise NoClosedForm(reason)
        test = (*loop.before_test, *loop.after_test)
        cycle = (*test, *body, *loop.step) if loop.tests_first else (*body, *test)
        steps, changing = self._steps(cycle), changed_by(cycle)
        tested = sorted((names_in(loop.condition) | changed_by(test)) & changing)
        before, after = self._steps(loop.before_test), self._steps(loop.after_test)
        if not is_movable(loop.condition):
            raise NoClosedForm("the loop's test depends on data, a call or a division")
        if not tested:
            raise NoClosedForm("the loop has no counter")
        for name in tested:
            if name not in steps or name in changed_by(test) - before.keys() - after.keys():
                raise NoClosedForm(f"'{name}' does not step by a fixed amount")

        def after_passes(passes: Expression, *extra: tuple[Steps, int]) -> Bindings:
            known = self._bindings(changing)
            for name, step in steps.items():
                more = ((each[name], sign) for each, sign in extra if name in each)
                ahead = total(wide, product(wide, passes, step), *more)
                known.values[name] = self._value(name, ahead)
            return known

        trip = self._made_up(f"{tested[0]}@trip", changing)
        at_test = after_passes(trip, (before, 1) if loop.tests_first else (after, -1))
        trips = count_trips(at_test.of(loop.condition), trip)
        requires = trips.requires + (() if self._by_count else trips.unwrapped)
        counted = For(
            loop.number,
            trip,
            total(wide),
            Binary("<", trip, trips.count, INT) if self._by_count else trips.condition,
            1,
            False,
            replace(after_passes(trip), dropped=frozenset(steps)).run(cycle),
            at,
            loop.span,
            declares_counter=True,
            requires=requires + (() if loop.tests_first else (self._enters(trips.count),)),
        )
        if "break" in jumps:
            lost = frozenset(steps)
            return [*loop.initial, counted, Opaque("other", jumps["break"], at, assigns=lost)]
        count = self._made_up(f"trips@{loop.number}", frozenset())
        self.followed |= {count.name}
        final = after_passes(count, *([(before, 1), (after, 1)] if loop.tests_first else []))
        ending: list[Statement] = [Declare(count.name, at), Assign(count, trips.count, at)]
        return [*loop.initial, counted, *ending, *self._assignments(final, loop)]

    def _enters(self, count: Expression) -> Expression:
        """A `do` loop is a `while` loop only where that one would make a pass."""
        return Binary(">", count, total(self._wide), INT)

    def _assignments(self, final: Bindings, loop: While) -> Iterator[Statement]:
        for name, value in final.values.items():
            if isinstance(value, Target):
                yield Aim(name, name, value.indices, loop.location)
            else:
                yield Assign(Variable(name, value.type), value, loop.location)

    def _made_up(self, name: str, taken: frozenset[str]) -> Variable:
        while name in taken:
            name = name.replace("@", "_outer@", 1)
        self.scalars[name] = Scalar(name, name.partition("@")[0], self._wide, "local")
        return Variable(name, self._wide)


def _uncounted(loop: While, body: tuple[Statement, ...], reason: str) -> Opaque:
    body = (*loop.before_test, *loop.after_test, *body, *loop.step)
    mentions = variables(loop.condition)
    return Opaque("loop", reason, loop.location, (loop.condition,), mentions, body=body)


def _index_variables(kernel: Kernel) -> frozenset[str]:
    """The local integers that subscripts and loops depend on. Others are data."""
    body = list(statements(kernel.body))
    names: set[str] = set()
    for statement in body:
        roots = expressions(statement)
        if isinstance(statement, For | While | Aim):
            names |= variables(*roots)
        names |= variables(*(p for root in roots for p in parts_of(root) if isinstance(p, Element)))
    definitions = [
        (s.target.name, variables(s.value))
        for s in body
        if isinstance(s, Assign) and isinstance(s.target, Variable)
    ]
    while more := {n for name, read in definitions if name in names for n in read} - names:
        names |= more
    return frozenset(
        scalar.name
        for scalar in map(kernel.scalars.__getitem__, names)
        if scalar.storage in ("local", "parameter")
        and not scalar.address_taken
        and scalar.type.kind in ("signed", "unsigned")
        and scalar.type.size <= kernel.pointer_difference.size
    )
