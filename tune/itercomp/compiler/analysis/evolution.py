"""The pass `evolve`, scalar evolution: gives loops a range, and induction variables closed forms.

    while (n--)                for t in 0..n
        *y++ = *x++;     ->        x.1 = &x[t];  y.1 = &y[t];  y.1[0] = x.1[0]
                               x.3 = &x[n];  y.3 = &y[n]

Only definitions change, never uses. So each loop stays in terms of the values that variables hold
where it starts, which is where a rewrite is called. Inner loops come first: the results of one
may be a step of the loop around it.
"""

from dataclasses import replace

from itercomp.compiler.analysis.expansion import Expansion
from itercomp.compiler.analysis.trips import NoClosedForm, count_trips
from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.evaluation import convert
from itercomp.compiler.ir.expressions import (
    INT,
    Address,
    Binary,
    Cast,
    Constant,
    Element,
    Expression,
    Pointer,
    Type,
    Value,
    Variable,
    names_in,
    values_in,
    walk,
)
from itercomp.compiler.ir.kernel import Kernel, Scalar
from itercomp.compiler.ir.ssa import (
    Assign,
    Body,
    Phi,
    Range,
    SourceLoop,
    expressions,
    loops_in,
    statements,
    with_children,
)
from itercomp.compiler.ir.substitution import Known, start_of, substitute
from itercomp.compiler.ir.sums import as_type, is_movable, product, simplified, total


def evolve(kernel: Kernel) -> Kernel:
    indices = _index_variables(kernel)

    def evolved(body: Body) -> Body:
        inner_first = (with_children(statement, evolved) for statement in body)
        return tuple(
            _Evolution(kernel, each, indices).loop() if isinstance(each, SourceLoop) else each
            for each in inner_first
        )

    return replace(kernel, body=evolved(kernel.body))


class _Evolution:
    """Of one loop. An induction variable is a phi of its head that gains the same in each pass."""

    def __init__(self, kernel: Kernel, loop: SourceLoop, indices: frozenset[str]) -> None:
        self._kernel, self._loop, self._wide = kernel, loop, kernel.pointer_difference
        self._phis = {phi.target.name: phi for phi in loop.head if isinstance(phi, Phi)}
        self._inside = Definitions([replace(loop, prologue=())])
        heads = {phi.target for phi in self._phis.values()}
        self._expansion = Expansion(self._inside, heads, self._wide)
        gains = {n: self._gain(phi.sources[1]) for n, phi in self._phis.items() if n in indices}
        self._steps = {name: gain for name, gain in gains.items() if gain is not None}

    def loop(self) -> SourceLoop:
        """The source's counter stays if nothing else needs one that starts at 0."""
        own = self._own_range()
        loop = replace(self._loop, stepped=own.counter.name if own else None)
        obstacle = ""
        if own is None or self._steps.keys() - {own.counter.name} or self._is_carried(own):
            try:
                return self._counted(loop)
            except NoClosedForm as error:
                obstacle = str(error)
        if own is None:
            return replace(loop, obstacle=obstacle)
        head = tuple(phi for phi in loop.head if phi.target != own.counter)
        return replace(loop, range=own, head=head, results=self._results(lambda _: None))

    def _own_range(self) -> Range | None:
        """As in `for (...; i < n; i += 2)` and `for (...; k-- > 0;)`."""
        loop = self._loop
        header = (*loop.after_test, *loop.step)
        if len(header) != 1 or loop.before_test or not loop.tests_first:
            return None
        match header[0]:
            case Assign(target=Variable(name=name) as stepped, value=value) if name in self._phis:
                phi = self._phis[name]
            case _:
                return None
        counter = phi.target
        if phi.sources[1] != stepped or counter not in values_in(value):
            return None
        assert isinstance(counter, Variable)
        if not _is_private_integer(self._kernel.scalars[name]):
            return None
        signed = replace(counter.type, kind="signed")
        step = _added(value, counter, max(self._wide, signed, key=lambda type_: type_.size))
        if not isinstance(step, Constant) or not step.value:
            return None
        spelling = self._kernel.scalars[name].spelling
        return Range(counter, spelling, phi.sources[0], loop.condition, int(step.value))

    def _is_carried(self, own: Range) -> bool:
        """Whether the counter comes from before the loop, or is read after it."""
        start = Definitions(self._loop.prologue).of.get(self._phis[own.counter.name].sources[0])
        is_set = isinstance(start, Assign) and own.counter.name not in names_in(start.value)
        results = values_in(*(result.target for result in self._loop.results))
        return not is_set or any(value.name == own.counter.name for value in results)

    def _gain(self, value: Value) -> Expression | None:
        """What it has gained since the head of the loop, if that is the same in each pass."""
        head = self._phis[value.name].target
        expanded = self._expansion.of(value)
        if isinstance(expanded, Address):
            gain = expanded.indices[0] if expanded.base == head else None
        else:
            gain = _added(expanded, head, self._wide)
        is_fixed = gain and not any(each in self._inside for each in values_in(gain))
        return gain if gain and is_fixed and is_movable(gain) else None

    def _closed_form(self, value: Value, passes: Expression, back: int = 0) -> Expression | None:
        """Of a version of an induction variable, after `passes - back` whole passes."""
        if value.name not in self._steps or (gain := self._gain(value)) is None:
            return None
        wide, step = self._wide, self._steps[value.name]
        initial = self._phis[value.name].sources[0]
        ahead = total(wide, product(wide, passes, step), gain, (step, -back))
        if isinstance(initial, Pointer):
            return Address(initial, (ahead,))
        return as_type(total(wide, initial, ahead), initial.type)

    def _at_test(self, value: Value, passes: Expression) -> Expression | None:
        """At the test that follows that many passes. In a `do` loop it ends the last of them."""
        return self._closed_form(value, passes, back=0 if self._loop.tests_first else 1)

    def _counted(self, loop: SourceLoop) -> SourceLoop:
        wide = self._wide
        if not is_movable(loop.condition):
            raise NoClosedForm("the loop's test depends on data, a call or a division")
        tested = [value for value in values_in(loop.condition) if value in self._inside]
        tested += Definitions(loop.before_test + loop.after_test).of
        if not tested:
            raise NoClosedForm("the loop has no counter")
        spelling = self._trip_name(min(value.name for value in tested))
        trip = Variable(f"{spelling}@trip", wide, version=loop.number + 1)
        at_test = {value: self._at_test(value, trip) for value in tested}
        if lost := sorted(value.name for value in tested if at_test[value] is None):
            raise NoClosedForm(f"'{lost[0]}' does not step by a fixed amount")
        trips = count_trips(simplified(substitute(loop.condition, at_test.get, wide), wide), trip)
        # A `do` loop is a `while` loop only where that one would make a pass.
        enters = () if loop.tests_first else (Binary(">", trips.count, total(wide), INT),)
        requires = trips.requires + enters
        head = (
            self._closed(phi, self._closed_form(phi.target, trip)) for phi in self._phis.values()
        )
        return replace(
            loop,
            range=Range(
                trip,
                spelling,
                total(wide),
                trips.condition,
                1,
                trips.count,
                requires,
                trips.unwrapped,
            ),
            head=tuple(head),
            results=self._results(lambda value: self._at_test(value, trips.count)),
        )

    def _results(self, at_exit: Known) -> tuple[Phi | Assign, ...]:
        """A `break` leaves them as they are, but for what only the prologue sets."""

        def closed(phi: Phi) -> Expression | None:
            first, *others = phi.sources
            if not any(source in self._inside for source in phi.sources):
                return start_of(first, self._wide) if isinstance(first, Pointer) else first
            return None if others else at_exit(first)

        phis = (result for result in self._loop.results if isinstance(result, Phi))
        return tuple(self._closed(phi, closed(phi)) for phi in phis)

    def _closed(self, phi: Phi, value: Expression | None) -> Phi | Assign:
        return phi if value is None else Assign(phi.target, value, self._loop.location)

    def _trip_name(self, tested: str) -> str:
        """After the variable that the loop tests, unless an inner loop has taken that name."""
        ranges = filter(None, (each.range for each in loops_in(self._loop.one_pass)))
        taken = {each.spelling for each in ranges if each.count}
        while tested in taken:
            tested += "_outer"
        return tested


def _added(value: Expression, variable: Value, wide: Type) -> Expression | None:
    """The `d` of `variable + d`, modulo the size of the variable."""
    if value == variable:
        return total(wide)
    if value.type.size < variable.type.size or value.type.kind in ("bool", "float"):
        return None
    if isinstance(value, Cast):
        return _added(value.operand, variable, wide)
    if isinstance(value, Binary) and value.operator in ("+", "-"):
        sign = 1 if value.operator == "+" else -1
        orders = [(value.left, value.right), (value.right, value.left)][: 1 + (sign > 0)]
        for side, other in orders:
            if (earlier := _added(side, variable, wide)) is not None:
                step = total(wide, earlier, (other, sign))
                if isinstance(step, Constant):
                    signed = replace(variable.type, kind="signed")
                    return Constant(convert(int(step.value), signed), wide)
                return step
    return None


def _is_private_integer(scalar: Scalar) -> bool:
    return not scalar.in_memory and scalar.type.kind in ("signed", "unsigned")


def _index_variables(kernel: Kernel) -> frozenset[str]:
    """Pointers, and the private integers that subscripts and loops depend on. Others are data."""
    roots = [root for statement in statements(kernel.body) for root in expressions(statement)]
    parts = (part for root in roots for part in walk(root))
    steering: list[Expression] = [part for part in parts if isinstance(part, Element | Address)]
    steering += (loop.condition for loop in loops_in(kernel.body))
    names = names_in(*kernel.definitions.behind(steering, values_in))
    return frozenset(kernel.arrays).union(
        name
        for name, scalar in kernel.scalars.items()
        if name in names
        and _is_private_integer(scalar)
        and scalar.type.size <= kernel.pointer_difference.size
    )
