"""From the statements of a loop to steps with affine domains and polynomial subscripts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from itercomp.compiler.analysis.integers import MAX_PIECES, NotAffine, Sizes
from itercomp.compiler.analysis.iterations import iterations
from itercomp.compiler.analysis.liveness import assigned, read_by, variables
from itercomp.compiler.analysis.places import Conditions, Obligation, Place, substituted
from itercomp.compiler.analysis.scalars import webs
from itercomp.compiler.analysis.sums import modular_closed_forms
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Constant,
    Element,
    Expression,
    Position,
    Reference,
    Select,
    Unary,
    Variable,
    rewrite,
    walk,
)
from itercomp.compiler.ir.kernel import (
    Assign,
    Declare,
    For,
    If,
    Kernel,
    Opaque,
    Statement,
    statements,
)
from itercomp.compiler.ir.nest import Constraints, Operation, SourceCounter, Step
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.polyhedra.sets import is_empty, simplify
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.machine import Dialect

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


@dataclass
class Lifted:
    """In `operations`, a reference named `#3` stands for `accesses[3]`."""

    sizes: Sizes = field(default_factory=Sizes)
    operations: list[Operation] = field(default_factory=list)
    accesses: list[Access] = field(default_factory=list)
    obligations: list[Obligation] = field(default_factory=list)
    counters: dict[tuple[int, ...], SourceCounter] = field(default_factory=dict)  # by ranks


def refuse(text: str, location: Location | None, remedy: str = "") -> CannotTune:
    return CannotTune(Reason("not-analysable", text, location, remedy))


def lift(kernel: Kernel, loop: For, live: frozenset[str], dialect: Dialect) -> Lifted:
    """`live` has the scalars that may be read after the loop."""
    for statement in statements([loop]):
        if isinstance(statement, Opaque):
            raise refuse(statement.reason, statement.location)
        if isinstance(statement, Declare) and statement.name in kernel.arrays:
            text = f"the array '{kernel.arrays[statement.name].spelling}' is declared in the loop"
            raise refuse(text, statement.location, "declare it before the loop")
    lifter = _Lifter(kernel, loop, live, dialect)
    lifter.body([loop], Place(), {})
    return lifter.lifted


class _Lifter:
    """`known` maps counters, and integers computed from them, to expressions over `Position`s."""

    def __init__(self, kernel: Kernel, loop: For, live: frozenset[str], dialect: Dialect) -> None:
        self.kernel = kernel
        self.lifted = Lifted()
        self.varying = {name: kernel.scalars[name].spelling for name in assigned([loop])}
        self.conditions = Conditions(
            self.lifted.sizes, self.varying, dialect, self.lifted.obligations
        )
        aliased = frozenset(
            name
            for name, scalar in kernel.scalars.items()
            if scalar.address_taken or scalar.storage in ("global", "static-local")
        )
        own = {s.name for s in statements([loop]) if isinstance(s, Declare)}
        own |= {
            s.counter.name for s in statements([loop]) if isinstance(s, For) and s.declares_counter
        }
        self.webs = webs(loop, live - own, aliased - own)
        counters = {s.counter.name for s in statements([loop]) if isinstance(s, For)}
        elsewhere = {
            s.counter.name
            for s in statements(kernel.body)
            if isinstance(s, For) and s.declares_counter
        } - {name for s in statements([loop]) for name in read_by(s)}
        self.other_names = (kernel.scalars.keys() - counters - elsewhere) | kernel.arrays.keys()
        self.ranks = count()

    def body(self, body: Sequence[Statement], place: Place, known: dict[str, Expression]) -> None:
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
            value = substituted(statement.value, known) if isinstance(statement, Assign) else None
            for name in assigned([statement]):
                known.pop(name, None)
                if value is not None and self._is_index_arithmetic(value):
                    known[name] = value

    def _is_index_arithmetic(self, value: Expression) -> bool:
        return not variables(value) & self.varying.keys() and not any(
            isinstance(part, Element | Call) or part.type.is_float for part in walk(value)
        )

    def _loop(self, loop: For, place: Place, known: dict[str, Expression]) -> None:
        if len(place.counters) == MAX_DEPTH:
            raise refuse(f"loops are nested more than {MAX_DEPTH} deep", loop.location)
        for condition in loop.requires:
            if not self.conditions.require(substituted(condition, known), place):
                raise refuse("this loop may miss the value that ends it", loop.location)
        try:
            inner, value = iterations(
                self.conditions, loop, self._counter_name(loop, place), place, known
            )
        except NotAffine as error:
            raise refuse(f"the range of this loop {error}", loop.location) from None
        inner = replace(inner, ranks=(*place.ranks, next(self.ranks)))
        own = None if loop.counter.is_temporary else loop.counter.name
        self.lifted.counters[inner.ranks] = SourceCounter(own, loop.location, value)
        self.body(loop.body, inner, known | {loop.counter.name: Position(value, loop.counter.type)})

    def _counter_name(self, loop: For, place: Place) -> str:
        name = self.kernel.scalars[loop.counter.name].spelling
        if name in self.other_names or name in place.counters or name in self.lifted.sizes.defined:
            name = loop.counter.name if "@" in loop.counter.name else f"{loop.counter.name}@loop"
        return name if loop.step == 1 else f"{loop.counter.name}@step"

    def _branch(
        self, branch: If, condition: Expression, place: Place, known: dict[str, Expression]
    ) -> None:
        if places := self.conditions.split(substituted(condition, known), place):
            self.body(branch.then, places[0], known)
            self.body(branch.otherwise, places[1], known)
            return
        if (
            isinstance(condition, Binary)
            and condition.operator == "&&"
            and not branch.otherwise
            and (places := self.conditions.split(substituted(condition.left, known), place))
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
        self, root: Expression, statement: Statement, place: Place, known: dict[str, Expression]
    ) -> Expression:
        def rule(part: Expression) -> Expression | None:
            if isinstance(part, Variable) and part.name in self.varying:
                return known.get(part.name) or self._web(part, statement, "read", place)
            return None

        return rewrite(root, rule)

    def _web(self, scalar: Variable, statement: Statement, role: str, place: Place) -> Reference:
        web = self.webs[id(statement), scalar.name, role]
        subscripts = tuple(map(Affine.name, place.counters[: web.depth or 0]))
        return Reference(web.name, subscripts, scalar.type)

    def _assign(self, statement: Assign, place: Place, known: dict[str, Expression]) -> None:
        target = (
            self._web(statement.target, statement, "write", place)
            if isinstance(statement.target, Variable)
            else self._reading(statement.target, statement, place, known)
        )
        value = self._reading(statement.value, statement, place, known)
        is_local = isinstance(statement.target, Variable) and (
            self.kernel.scalars[statement.target.name].storage == "local"
        )
        self._step(target, value, place, statement.location, is_local)

    def _step(
        self,
        target: Expression,
        value: Expression,
        place: Place,
        at: Location,
        is_local: bool = False,
    ) -> None:
        rank = next(self.ranks)
        roots = (target, value) if place.predicate is None else (target, value, place.predicate)
        for case, there in self.conditions.cases(roots, place):
            for piece in there.pieces:
                if len(self.lifted.operations) == MAX_OPERATIONS:
                    raise refuse(f"the nest has more than {MAX_OPERATIONS} statements or cases", at)
                if is_empty(piece):
                    continue
                here = replace(there, pieces=(simplify(piece),))
                written, computed, *predicate = (self._accesses(root, here, at) for root in case)
                assert isinstance(written, Reference)
                condition = predicate[0] if predicate else None
                step = Step(written, computed, condition, rank, at, target_exists=is_local)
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

    def _accesses(self, root: Expression, place: Place, at: Location) -> Expression:
        def rule(part: Expression) -> Expression | None:
            if not isinstance(part, Element):
                return None
            location = part.location or at
            integers = self.conditions.integers(place)
            try:
                indices = tuple(integers.index(index) for index in part.indices)
            except NotAffine as error:
                spelling = self.kernel.arrays[part.array].spelling
                raise refuse(f"the index of '{spelling}' {error}", location) from None
            self.conditions.oblige(integers.in_range, place)
            access = Access(part.array, indices, place.counters, place.pieces[0], location)
            self.lifted.accesses.append(access)
            return Reference(f"#{len(self.lifted.accesses) - 1}", (), part.type)

        return modular_closed_forms(rewrite(root, rule), self.kernel.pointer_difference)


def _both(first: Expression | None, second: Expression) -> Expression:
    return second if first is None else Binary("&&", first, second, INT)
