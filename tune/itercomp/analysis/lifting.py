"""From the statements of a loop to steps with affine domains and polynomial subscripts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from itercomp.analysis.integers import MAX_PIECES, InRange, Integers, NotAffine, Sizes
from itercomp.analysis.liveness import assigned, live_after, read_by, variables
from itercomp.analysis.scalars import webs
from itercomp.core.affine import Affine
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.expressions import (
    INT,
    Binary,
    Call,
    Constant,
    Element,
    Expression,
    Position,
    Reference,
    Select,
    Type,
    Unary,
    Variable,
    replaced,
    rewrite,
    walk,
)
from itercomp.core.kernel import Assign, Declare, For, If, Kernel, Opaque, Statement, statements
from itercomp.core.machine import Dialect
from itercomp.core.nest import Constraints, Operation, Step
from itercomp.core.polynomial import Polynomial
from itercomp.polyhedra.sets import coalesce, is_empty, simplify

MAX_OPERATIONS = 96
MAX_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Access:
    """An element of a user's array, before its indices are split into affine subscripts."""

    array: str
    indices: tuple[Polynomial, ...]
    counters: tuple[str, ...]
    domain: Constraints
    location: Location


@dataclass(frozen=True, slots=True)
class Obligation:
    in_range: InRange
    counters: tuple[str, ...]
    domain: Constraints


@dataclass
class Lifted:
    """In `operations`, a reference named `#3` stands for `accesses[3]`."""

    sizes: Sizes = field(default_factory=Sizes)
    operations: list[Operation] = field(default_factory=list)
    accesses: list[Access] = field(default_factory=list)
    obligations: list[Obligation] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Place:
    """Where in the nest a statement stands."""

    counters: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()
    pieces: tuple[Constraints, ...] = ((),)
    predicate: Expression | None = None

    def where(self, pieces: Sequence[Constraints]) -> "_Place":
        both = [outer + inner for outer in self.pieces for inner in pieces]
        return replace(self, pieces=tuple(coalesce(both)))


def refuse(text: str, location: Location | None, remedy: str = "") -> CannotTune:
    return CannotTune(Reason("not-analysable", text, location, remedy))


def lift(kernel: Kernel, loop: For, dialect: Dialect) -> Lifted:
    for statement in statements([loop]):
        if isinstance(statement, Opaque):
            raise refuse(statement.reason, statement.location)
        if isinstance(statement, Declare) and statement.name in kernel.arrays:
            text = f"the array '{kernel.arrays[statement.name].spelling}' is declared in the loop"
            raise refuse(text, statement.location, "declare it before the loop")
    lifter = _Lifter(kernel, loop, dialect)
    lifter.body([loop], _Place(), {})
    return lifter.lifted


class _Lifter:
    """`known` maps counters, and integers computed from them, to expressions over `Position`s."""

    def __init__(self, kernel: Kernel, loop: For, dialect: Dialect) -> None:
        self.kernel = kernel
        self.dialect = dialect
        self.lifted = Lifted()
        self.varying = {name: kernel.scalars[name].spelling for name in assigned([loop])}
        aliased = frozenset(
            name
            for name, scalar in kernel.scalars.items()
            if scalar.address_taken or scalar.storage in ("global", "static-local")
        )
        own = {s.name for s in statements([loop]) if isinstance(s, Declare)}
        own |= {
            s.counter.name for s in statements([loop]) if isinstance(s, For) and s.declares_counter
        }
        self.webs = webs(loop, live_after(kernel, loop) - own, aliased)
        counters = {s.counter.name for s in statements([loop]) if isinstance(s, For)}
        elsewhere = {
            s.counter.name
            for s in statements(kernel.body)
            if isinstance(s, For) and s.declares_counter
        } - {name for s in statements([loop]) for name in read_by(s)}
        self.other_names = (kernel.scalars.keys() - counters - elsewhere) | kernel.arrays.keys()
        self.ranks = count()

    def body(self, body: Sequence[Statement], place: _Place, known: dict[str, Expression]) -> None:
        if len(place.pieces) > MAX_PIECES:
            raise refuse("its conditions have too many cases", body[0].location if body else None)
        known = dict(known)
        for statement in body:
            match statement:
                case For():
                    changed = assigned([statement])
                    self._loop(
                        statement, place, {n: v for n, v in known.items() if n not in changed}
                    )
                case If():
                    self._branch(statement, statement.condition, place, known)
                case Assign():
                    self._assign(statement, place, known)
            value = _substitute(statement.value, known) if isinstance(statement, Assign) else None
            for name in assigned([statement]):
                known.pop(name, None)
                if value is not None and self._is_index_arithmetic(value):
                    known[name] = value

    def _is_index_arithmetic(self, value: Expression) -> bool:
        return not variables(value) & self.varying.keys() and not any(
            isinstance(part, Element | Call) or part.type.is_float for part in walk(value)
        )

    def _integers(self, place: _Place) -> Integers:
        return Integers(
            self.lifted.sizes,
            self.varying,
            frozenset(place.counters),
            self.dialect.wraps,
            self.dialect.pointer_size,
        )

    def _oblige(self, in_range: Sequence[InRange], place: _Place) -> None:
        self.lifted.obligations += [
            Obligation(value, place.counters, piece) for value in in_range for piece in place.pieces
        ]

    def _split(self, condition: Expression, place: _Place) -> tuple[_Place, _Place] | None:
        """Where an affine condition holds and where it fails; None for any other condition."""
        integers = self._integers(place)
        try:
            holds, fails = (integers.condition(condition, outcome) for outcome in (True, False))
        except NotAffine:
            return None
        self._oblige(integers.in_range, place)
        return place.where(holds), place.where(fails)

    def _cases(
        self, roots: tuple[Expression, ...], place: _Place
    ) -> Iterator[tuple[tuple[Expression, ...], _Place]]:
        """Splits `place` until no `?:` in `roots` chooses by the loop counters."""
        for part in (part for root in roots for part in reversed(list(walk(root)))):
            if (
                isinstance(part, Select)
                and any(isinstance(inner, Position) for inner in walk(part.condition))
                and (places := self._split(part.condition, place))
            ):
                for arm, there in zip((part.if_true, part.if_false), places, strict=True):
                    if there.pieces:
                        yield from self._cases(tuple(replaced(r, part, arm) for r in roots), there)
                return
        yield roots, place

    def _loop(self, loop: For, place: _Place, known: dict[str, Expression]) -> None:
        if len(place.counters) == MAX_DEPTH:
            raise refuse(f"loops are nested more than {MAX_DEPTH} deep", loop.location)
        try:
            inner, value = self._iterations(loop, place, known)
        except NotAffine as error:
            raise refuse(f"the range of this loop {error}", loop.location) from None
        self.body(loop.body, inner, known | {loop.counter.name: Position(value, loop.counter.type)})

    def _counter_name(self, loop: For, place: _Place) -> str:
        name = self.kernel.scalars[loop.counter.name].spelling
        if name in self.other_names or name in place.counters or name in self.lifted.sizes.defined:
            name = f"{loop.counter.name}@loop"
        return name if loop.step == 1 else f"{loop.counter.name}@step"

    def _iterations(
        self, loop: For, place: _Place, known: dict[str, Expression]
    ) -> tuple[_Place, Affine]:
        """The place within the loop, whose counter ascends by 1, and the user's counter there."""
        name = self._counter_name(loop, place)
        counter, kind = Affine.name(name), loop.counter.type
        inside = replace(place, counters=(*place.counters, name))
        starts = []
        for (start,), there in self._cases((_substitute(loop.start, known),), place):
            integers = self._integers(there)
            starts.append((integers.affine(start), there))
            self._oblige(integers.in_range, there)
        if not starts:
            return replace(inside, pieces=()), counter
        if loop.step == 1 or (
            loop.step == -1 and (len(starts) > 1 or starts[0][0].names & set(place.counters))
        ):
            tested = counter * loop.step
        elif len(starts) == 1:
            tested = starts[0][0] + counter * loop.step
        else:
            raise NotAffine("has a step, and a start with several cases")

        condition = _substitute(loop.condition, known | {loop.counter.name: Position(tested, kind)})
        pieces: list[Constraints] = []
        for begin, there in starts:
            first = (begin - tested.without(name)) * loop.step
            pieces += self._passes(condition, name, first, replace(inside, pieces=there.pieces))
        inside = replace(
            inside, ranks=(*place.ranks, next(self.ranks)), pieces=tuple(coalesce(pieces))
        )
        if kind.kind != "signed" or kind.size < INT.size or self.dialect.wraps:
            self._oblige([InRange(Polynomial.lift(tested + loop.step), kind)], inside)
        return inside, tested + loop.step if loop.steps_first else tested

    def _passes(
        self, condition: Expression, name: str, first: Affine, place: _Place
    ) -> list[Constraints]:
        """The values of the counter `name`, from `first` up to where `condition` first fails."""
        counter = Affine.name(name)
        passes: list[Constraints] = []
        for (test,), there in self._cases((condition,), place):
            integers = self._integers(there)
            at_first = replace(there, counters=there.counters[:-1])
            if any(name in c.names for piece in there.pieces for c in piece):
                raise NotAffine("has a condition that changes its form from pass to pass")
            pieces = integers.condition(test)
            if isinstance(test, Binary) and test.operator == "!=":
                # Only the side that the counter starts on is ever reached.
                pieces = [p[-1:] for p in pieces if p[-1][name] == -1]
                for (ahead,) in pieces:
                    gap = Polynomial.lift(ahead.substitute({name: first}) + 1)
                    self._oblige([InRange(gap, Type("", "unsigned", 8))], at_first)
                if not pieces:
                    raise NotAffine("may step over the value that ends it")
            if len(pieces) > 1 or any(c[name] > 0 for piece in pieces for c in piece):
                raise NotAffine("is not an interval")
            if pieces and not any(c[name] for c in pieces[0]):
                raise NotAffine("has no end")
            running = there.where([(counter - first, *piece) for piece in pieces])
            passes += running.pieces
            # The test runs at the first value, and after each pass.
            for value, where in ((first, at_first), (counter + 1, running)):
                lifted = Polynomial.lift(value)
                tested = [
                    replace(r, value=r.value.substitute(name, lifted)) for r in integers.in_range
                ]
                self._oblige(tested, where)
        return passes

    def _branch(
        self, branch: If, condition: Expression, place: _Place, known: dict[str, Expression]
    ) -> None:
        if places := self._split(_substitute(condition, known), place):
            self.body(branch.then, places[0], known)
            self.body(branch.otherwise, places[1], known)
            return
        if (
            isinstance(condition, Binary)
            and condition.operator == "&&"
            and not branch.otherwise
            and (places := self._split(_substitute(condition.left, known), place))
        ):
            self._branch(branch, condition.right, places[0], known)
            return

        test = self._reading(condition, branch, place, known)
        match branch.then, branch.otherwise:
            case (Assign() as only,), ():
                self._assign(only, replace(place, predicate=_both(place.predicate, test)), known)
            case (Assign(target=Element()) as yes,), (Assign() as no,) if yes.target == no.target:
                values = (self._reading(arm.value, arm, place, known) for arm in (yes, no))
                target = self._reading(yes.target, yes, place, known)
                value = Select(test, next(values), next(values), target.type)
                self._step(target, value, place, branch.location)
            case _:
                # The arms may change what the condition reads, so its value is kept.
                subscripts = tuple(map(Affine.name, place.counters))
                flag = Reference(f"taken@{next(self.ranks)}", subscripts, INT)
                truth = _both(place.predicate, Binary("!=", test, Constant(0, test.type), INT))
                self._step(flag, truth, replace(place, predicate=None), branch.location)
                self.body(branch.then, replace(place, predicate=flag), known)
                otherwise = _both(place.predicate, Unary("!", flag, INT))
                self.body(branch.otherwise, replace(place, predicate=otherwise), known)

    def _reading(
        self, root: Expression, statement: Statement, place: _Place, known: dict[str, Expression]
    ) -> Expression:
        def rule(part: Expression) -> Expression | None:
            if isinstance(part, Variable) and part.name in self.varying:
                return known.get(part.name) or self._web(part, statement, "read", place)
            return None

        return rewrite(root, rule)

    def _web(self, scalar: Variable, statement: Statement, role: str, place: _Place) -> Reference:
        web = self.webs[id(statement), scalar.name, role]
        subscripts = tuple(map(Affine.name, place.counters[: web.depth or 0]))
        return Reference(web.name, subscripts, scalar.type)

    def _assign(self, statement: Assign, place: _Place, known: dict[str, Expression]) -> None:
        target = (
            self._web(statement.target, statement, "write", place)
            if isinstance(statement.target, Variable)
            else self._reading(statement.target, statement, place, known)
        )
        value = self._reading(statement.value, statement, place, known)
        self._step(target, value, place, statement.location)

    def _step(self, target: Expression, value: Expression, place: _Place, at: Location) -> None:
        rank = next(self.ranks)
        roots = (target, value) if place.predicate is None else (target, value, place.predicate)
        for case, there in self._cases(roots, place):
            for piece in there.pieces:
                if len(self.lifted.operations) == MAX_OPERATIONS:
                    raise refuse(f"the nest has more than {MAX_OPERATIONS} statements or cases", at)
                if is_empty(piece):
                    continue
                here = replace(there, pieces=(simplify(piece),))
                written, computed, *predicate = (self._accesses(root, here, at) for root in case)
                assert isinstance(written, Reference)
                step = Step(written, computed, predicate[0] if predicate else None, rank, at)
                self.lifted.operations.append(
                    Operation(
                        f"S{len(self.lifted.operations)}",
                        here.counters,
                        here.pieces[0],
                        (step,),
                        here.ranks,
                        tuple(map(Affine.name, here.counters)),
                    )
                )

    def _accesses(self, root: Expression, place: _Place, at: Location) -> Expression:
        def rule(part: Expression) -> Expression | None:
            if not isinstance(part, Element):
                return None
            location = part.location or at
            integers = self._integers(place)
            try:
                indices = tuple(integers.index(index) for index in part.indices)
            except NotAffine as error:
                spelling = self.kernel.arrays[part.array].spelling
                raise refuse(f"the index of '{spelling}' {error}", location) from None
            self._oblige(integers.in_range, place)
            access = Access(part.array, indices, place.counters, place.pieces[0], location)
            self.lifted.accesses.append(access)
            return Reference(f"#{len(self.lifted.accesses) - 1}", (), part.type)

        return rewrite(root, rule)


def _substitute(root: Expression, known: dict[str, Expression]) -> Expression:
    return rewrite(root, lambda part: known.get(part.name) if isinstance(part, Variable) else None)


def _both(first: Expression | None, second: Expression) -> Expression:
    return second if first is None else Binary("&&", first, second, INT)
