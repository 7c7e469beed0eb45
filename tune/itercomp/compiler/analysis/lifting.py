"""Puts a loop nest in polyhedral form: assignments with affine domains, and their subscripts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from itercomp.compiler.analysis.gathers import as_gather, comes_from_data
from itercomp.compiler.analysis.integers import MAX_PIECES, NotAffine, Sizes
from itercomp.compiler.analysis.iterations import iterations
from itercomp.compiler.analysis.places import Conditions, Obligation, Place
from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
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
from itercomp.compiler.ir.nest import Constraints, Operation, SourceCounter, Step
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    If,
    Opaque,
    Phi,
    Range,
    SourceLoop,
    Statement,
    expressions,
    loops_in,
    statements,
)
from itercomp.compiler.ir.sums import modular_closed_forms
from itercomp.compiler.polyhedra.sets import is_empty, simplify
from itercomp.core.errors import Location
from itercomp.core.machine import Dialect

MAX_OPERATIONS = 96
MAX_DEPTH = 8


@dataclass(frozen=True, slots=True)
class ElementAccess:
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
    accesses: list[ElementAccess] = field(default_factory=list)
    obligations: list[Obligation] = field(default_factory=list)
    counters: dict[tuple[int, ...], SourceCounter] = field(default_factory=dict)  # by ranks
    private: set[str] = field(default_factory=set)  # scalars that nothing reads after the nest


def lift(region: Region, dialect: Dialect) -> Lifted:
    lifter = _Lifter(region, dialect)
    lifter.body(region.loops, Place())
    return lifter.lifted


class _Lifter:
    def __init__(self, region: Region, dialect: Dialect) -> None:
        self.region = region
        private = {web.name for web in region.webs.values() if web.depth is not None}
        self.lifted = Lifted(Sizes(tuned=region.values), private=private)
        self.conditions = Conditions(self.lifted.sizes, dialect, self.lifted.obligations)
        self.positions: dict[Variable, Position] = {}  # by counter
        self.other_names = _names_of_other_things(region)
        self.ranks = count()

    def body(self, body: Sequence[Statement | Phi], place: Place) -> None:
        needed = self._needed(body)
        if len(place.pieces) > MAX_PIECES:
            at = needed[0].location if needed else None
            raise refuse("its conditions have too many cases", at)
        for statement in needed:
            match statement:
                case SourceLoop():
                    self.body(statement.prologue, place)
                    self._loop(statement, place)
                    self.body(statement.results, place)
                case If():
                    self._branch(statement, statement.condition, place)
                case Assign():
                    self._assign(statement, place)
                case Opaque():
                    if place.predicate is not None:
                        text = f"{statement.reason} that bounds and counters do not decide"
                        remedy = "build with NDEBUG" if "assertion" in text else ""
                        raise refuse(text, statement.location, remedy)
                    self.conditions.forbid(place)

    def _needed(self, body: Sequence[Statement | Phi]) -> list[Assign | If | SourceLoop | Opaque]:
        """An assignment goes where its value has been put at its uses."""
        return [
            each
            for each in body
            if isinstance(each, Assign | If | SourceLoop | Opaque)
            if not isinstance(each, Assign)
            or isinstance(each.target, Element)
            or each.target in self.region.webs
        ]

    def _loop(self, loop: SourceLoop, place: Place) -> None:
        if len(place.counters) == MAX_DEPTH:
            raise refuse(f"loops are nested more than {MAX_DEPTH} deep", loop.location)
        passes, outer = self.region.range(loop), self.region.location
        # An inner loop may be rewritten alone, so it is the outer one that is refused.
        which = f"the loop at line {loop.location.line}" if place.counters else "this loop"
        which = f"a loop in '{loop.inlined_from}'" if loop.inlined_from else which
        start, condition = (self._read(e, place) for e in (passes.start, passes.condition))
        for test in passes.requires:
            if not self.conditions.require(self._read(test, place), place):
                raise refuse(f"{which} may miss the value that ends it", outer)
        passes = replace(passes, start=start, condition=condition)
        try:
            inner, value = iterations(self.conditions, passes, self._name(passes, place), place)
        except NotAffine as error:
            raise refuse(f"the range of {which} {error}", outer) from None
        inner = replace(inner, ranks=(*place.ranks, next(self.ranks)))
        own = None if passes.count else passes.counter.name
        shown = value + passes.step if own and loop.after_test else value
        self.lifted.counters[inner.ranks] = SourceCounter(own, loop.location, shown)
        self.positions[passes.counter] = Position(value, passes.counter.type)
        self.body((*loop.head, *loop.one_pass), inner)

    def _name(self, passes: Range, place: Place) -> str:
        name, unique = passes.spelling, passes.counter.name
        if name in self.other_names or name in place.counters or name in self.lifted.sizes.defined:
            name = unique if passes.count else f"{unique}@loop"
        return name if passes.step == 1 else f"{unique}@step"

    def _branch(self, branch: If, condition: Expression, place: Place) -> None:
        test = self._read(condition, place)
        if places := self.conditions.split(test, place):
            self.body(branch.then, places[0])
            self.body(branch.otherwise, places[1])
            return
        then, otherwise = self._needed(branch.then), self._needed(branch.otherwise)
        if (
            isinstance(condition, Binary)
            and condition.operator == "&&"
            and not otherwise
            and (places := self.conditions.split(self._read(condition.left, place), place))
        ):
            self._branch(branch, condition.right, places[0])
            return

        match then, otherwise:
            case [Assign() as only], []:
                self._assign(only, replace(place, predicate=_both(place.predicate, test)))
            case [Assign(target=Element()) as yes], [Assign() as no] if self._read(
                yes.target, place
            ) == self._read(no.target, place):
                target = self._read(yes.target, place)
                values = (self._read(arm.value, place) for arm in (yes, no))
                value = Select(test, next(values), next(values), target.type)
                self._step(target, value, place, branch.location)
            case _:
                # The arms may change what the condition reads, so its value is kept.
                subscripts = tuple(map(Affine.name, place.counters))
                flag = Reference(f"taken@{next(self.ranks)}", subscripts, INT)
                self.lifted.private.add(flag.array)
                truth = _both(place.predicate, Binary("!=", test, Constant(0, test.type), INT))
                self._step(flag, truth, replace(place, predicate=None), branch.location)
                self.body(then, replace(place, predicate=flag))
                fails = _both(place.predicate, Unary("!", flag, INT))
                self.body(otherwise, replace(place, predicate=fails))

    def _read(self, root: Expression, place: Place) -> Expression:
        def rule(part: Expression) -> Expression | None:
            if not isinstance(part, Variable):
                return None
            return self._web(part, place) if part in self.region.webs else self.positions.get(part)

        return rewrite(self.region.local(root), rule)

    def _web(self, scalar: Variable, place: Place) -> Reference:
        web = self.region.webs[scalar]
        subscripts = tuple(map(Affine.name, place.counters[: web.depth or 0]))
        return Reference(web.name, subscripts, scalar.type)

    def _assign(self, statement: Assign, place: Place) -> None:
        given, is_local = statement.target, False
        if isinstance(given, Variable):
            is_local = self.region.scalars[given.name].storage == "local"
        target = (
            self._web(given, place) if isinstance(given, Variable) else self._read(given, place)
        )
        self._step(target, self._read(statement.value, place), place, statement.location, is_local)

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
        kernel = self.region.kernel
        wide = kernel.pointer_difference

        def rule(part: Expression) -> Expression | None:
            if not isinstance(part, Element):
                return None
            location = part.location or at
            integers = self.conditions.integers(place)
            try:
                # Where the loops write the array, nothing could tell which iterations meet.
                if any(map(comes_from_data, part.indices)) and self.region.only_reads(part):
                    array = kernel.arrays[part.array]
                    gather = as_gather(part, array, integers, wide, lambda e: rewrite(e, rule))
                    self.conditions.oblige(integers.in_range, place)
                    return gather
                indices = tuple(integers.index(index) for index in part.indices)
            except NotAffine as error:
                raise refuse(f"the index of '{self._as_written(part)}' {error}", location) from None
            self.conditions.oblige(integers.in_range, place)
            access = ElementAccess(part.array, indices, place.counters, place.pieces[0], location)
            self.lifted.accesses.append(access)
            return Reference(f"#{len(self.lifted.accesses) - 1}", (), part.type)

        return modular_closed_forms(rewrite(root, rule), wide)

    def _as_written(self, element: Element) -> str:
        """The pointer that the source names, which may since have been seen through."""
        roots = (root for each in statements(self.region.loops) for root in expressions(each))
        parts = (part for root in roots for part in walk(root) if isinstance(part, Element))
        return next((p for p in parts if p.location == element.location), element).array


def _both(first: Expression | None, second: Expression) -> Expression:
    return second if first is None else Binary("&&", first, second, INT)


def _names_of_other_things(region: Region) -> set[str]:
    """A counter may have the name of another loop's, unless the helper is given that variable."""
    kernel = region.kernel
    free = {counter.name for counter in region.counters}
    free.update(
        statement.target.name
        for loop in loops_in(kernel.body)
        for statement in loop.prologue
        if isinstance(statement, Declare) and statement.target.name == loop.stepped
    )
    return (kernel.scalars.keys() - free) | kernel.arrays.keys() | region.passed_names()
