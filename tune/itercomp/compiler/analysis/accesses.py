"""Every access of a kernel at given arguments: its subscripts, and when it happens."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.analysis.counts import greatest_gain
from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.analysis.estimates import ordered_bound
from itercomp.compiler.analysis.integer_facts import ALWAYS, Bounds, Condition, Facts, number
from itercomp.compiler.analysis.integer_values import combined, converted, type_bounds
from itercomp.compiler.analysis.sizes import integer_values
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    LOGICAL,
    Address,
    Binary,
    Call,
    Cast,
    Constant,
    Distance,
    Element,
    Expression,
    Pointer,
    Select,
    Type,
    Unary,
    Variable,
    operands,
    walk,
)
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, Declare, If, Opaque, Phi, Range, SourceLoop, Statement
from itercomp.core.errors import Location
from itercomp.core.spec import Arguments

ZERO = number(0)


@dataclass(frozen=True, slots=True)
class Access:
    array: str
    subscripts: tuple[Affine, ...]  # none where a pointer may walk from row to row
    flat: Affine  # counted in elements from where the array starts
    where: Condition
    location: Location | None


@dataclass(frozen=True, slots=True)
class _Pointee:
    array: str
    subscripts: tuple[Affine, ...]
    walks: bool = False


class Accesses:
    """Runs the kernel on symbols: with its sizes known, even `i * n + j` is affine.

    `ranges` bounds the contents of arrays. The unknown `t<k>` counts the trips of loop k.
    """

    def __init__(self, kernel: Kernel, args: Arguments, ranges: Mapping[str, Bounds]) -> None:
        self.facts = Facts()
        self.all: list[Access] = []
        self.loaded_from: dict[str, str] = {}  # the array of each unknown that is an element
        self._kernel, self._definitions = kernel, kernel.definitions
        self._written = effects(kernel).stores
        self._ranges = {name: r for name, r in ranges.items() if name not in self._written}
        self._entry = integer_values(kernel, args)
        self._values: dict[Variable, Affine] = {}
        self._pointees: dict[Pointer, list[_Pointee]] = {}  # all that it may point at
        given = self._definitions.of.items()
        self._settings = Counter(value.name for value, each in given if isinstance(each, Assign))
        self._loaded: dict[tuple[str, Affine], Affine] = {}
        self._run(kernel.body, ALWAYS)

    def dimensions(self, array: str) -> list[int | None]:
        declared = self._kernel.arrays[array].dimensions
        return [evaluate(each, self._entry) if each else None for each in declared]

    def _run(self, body: Sequence[Statement | Phi], where: Condition) -> None:
        for statement in body:
            match statement:
                case Assign(target=Variable() as target):
                    self._values[target] = self._value(statement.value, where)
                case Assign(target=Pointer() as target, value=Address() as address):
                    places = self._places(address, where)
                    # `&a[0][0]` is how a whole array is given to code that takes it for flat.
                    is_flat = all(set(place.subscripts) == {ZERO} for place in places)
                    is_flat &= len(self._kernel.arrays[target.name].dimensions) == 1
                    walks = is_flat or self._settings[target.name] > 1
                    self._pointees[target] = [replace(p, walks=p.walks or walks) for p in places]
                case Assign():
                    self._value(statement.value, where)
                    self._value(statement.target, where)
                case If():
                    where = self._branch(statement, where)
                case SourceLoop():
                    self._loop(statement, where)
                case Opaque():
                    for expression in statement.evaluates:
                        self._value(expression, where)
                    self._run(statement.body, where)

    def _branch(self, branch: If, where: Condition) -> Condition:
        """Returns the condition under which the statements after it run."""
        condition = self._truth(branch.condition, where)
        self._run(branch.then, where & condition)
        self._run(branch.otherwise, where & ~condition)
        for phi in branch.phis:
            self._choose(phi, condition)
        last = branch.then[-1] if branch.then else None
        leaves = isinstance(last, Opaque) and last.kind in ("return", "break", "continue")
        return where & ~condition if leaves else where

    def _choose(self, phi: Phi, condition: Condition) -> None:
        given = [s for s in phi.sources if not isinstance(self._definitions.of.get(s), Declare)]
        if not given:
            return
        match phi.target, given[0], given[-1]:
            case Variable() as target, Variable() as yes, Variable() as no:
                arms = self._variable(yes), self._variable(no)
                self._values[target] = self.facts.choice(condition, *arms)
            case Pointer() as target, Pointer() as yes, Pointer() as no:
                one, *others = dict.fromkeys(self._pointee(yes) + self._pointee(no))
                other = others[0] if others else one
                if not others[1:] and (one.array, len(one.subscripts)) == (
                    other.array,
                    len(other.subscripts),
                ):
                    pairs = zip(one.subscripts, other.subscripts, strict=True)
                    subscripts = tuple(self.facts.choice(condition, *pair) for pair in pairs)
                    self._pointees[target] = [_Pointee(one.array, subscripts, walks=True)]

    def _loop(self, loop: SourceLoop, where: Condition) -> None:
        self._run(loop.prologue, where)
        if loop.range:
            within = self._passes(loop.range, Affine.name(f"t{loop.number}"), where)
            within &= self._counts(loop, Affine.name(f"t{loop.number}"))
        else:
            within = where
        self._run((*loop.head, *loop.one_pass), within)
        if not loop.range:
            self._value(loop.condition, where)
        self._run(loop.results, where)

    def _counts(self, loop: SourceLoop, trip: Affine) -> Condition:
        """An integer that some passes add to is no further than if all had."""
        known = ALWAYS
        for phi in loop.head:
            match phi:
                case Phi(Variable() as count, (Variable() as first, _)) if not count.type.is_float:
                    if gain := greatest_gain(phi, self._definitions):
                        gained = self._variable(count) - self._variable(first)
                        known &= Condition.compare(gained, ">=", ZERO)
                        known &= Condition.compare(gained, "<=", trip * gain)
        return known

    def _passes(self, passes: Range, trip: Affine, where: Condition) -> Condition:
        """Gives the counter its value, and returns the condition under which the body runs."""
        start = self._value(passes.start, where)
        counter = start + trip * passes.step
        begun = where & Condition.compare(trip, ">=", ZERO)
        if passes.counter.type.kind == "unsigned":
            begun &= Condition.compare(counter, ">=", ZERO)

        def test(value: Affine, there: Condition) -> Condition:
            self._values[passes.counter] = value
            return self._truth(ordered_bound(passes), there)

        recorded = len(self.all)
        goes_on = begun & test(counter, begun)
        del self.all[recorded:]
        if any(isinstance(part, Element) for part in walk(passes.condition)):
            test(start, where)
            test(counter + passes.step, goes_on)
        self._values[passes.counter] = counter
        return goes_on

    def _truth(self, expression: Expression, where: Condition) -> Condition:
        match expression:
            case Unary(operator="!"):
                return ~self._truth(expression.operand, where)
            case Binary(operator="&&"):
                left = self._truth(expression.left, where)
                return left & self._truth(expression.right, where & left)
            case Binary(operator="||"):
                left = self._truth(expression.left, where)
                return left | self._truth(expression.right, where & ~left)
            case Binary() if expression.operator in COMPARISONS:
                first, second = (self._value(side, where) for side in operands(expression))
                return Condition.compare(first, expression.operator, second)
        return Condition.compare(self._value(expression, where), "!=", ZERO)

    def _value(self, expression: Expression, where: Condition) -> Affine:
        facts = self.facts
        match expression:
            case Element():
                return self._load(expression, where)
            case Distance():
                return self._distance(expression)
            case Select():
                condition = self._truth(expression.condition, where)
                if_true = self._value(expression.if_true, where & condition)
                if_false = self._value(expression.if_false, where & ~condition)
                return facts.choice(condition, if_true, if_false)
            case Unary() | Binary() if expression.operator in {"!", *COMPARISONS, *LOGICAL}:
                return facts.choice(self._truth(expression, where), number(1), ZERO)
            case Cast() if expression.type.kind == "bool":
                return facts.choice(self._truth(expression.operand, where), number(1), ZERO)

        values = [self._value(operand, where) for operand in operands(expression)]
        match expression:
            case _ if expression.type.is_float:
                sources = facts.sources(name for value in values for name in value.names)
                return facts.unknown(sources=sources[:1] or ["a floating-point value"])
            case Constant():
                return number(int(expression.value))
            case Variable():
                return self._variable(expression)
            case Cast():
                value = values[0]
            case Unary():
                value = -values[0] if expression.operator == "-" else -values[0] - 1
            case Binary():
                value = combined(facts, expression.operator, values[0], values[1], where)
            case Call(function="abs" | "labs" | "llabs"):
                value = facts.choice(Condition.compare(values[0], "<", ZERO), -values[0], values[0])
            case _:
                value = facts.unknown(sources=["the result of a call"])
        return converted(facts, value, expression.type, where)

    def _variable(self, variable: Variable) -> Affine:
        if not variable.version and variable.name in self._entry:
            return number(self._entry[variable.name])
        if variable not in self._values:
            self._values[variable] = self._unknown(variable.name, variable.type)
        return self._values[variable]

    def _unknown(self, name: str, type_: Type) -> Affine:
        source = f"'{self._kernel.symbol(name).spelling}', whose values cannot be followed"
        return self.facts.unknown(type_bounds(type_), [source])

    def _pointee(self, pointer: Pointer) -> list[_Pointee]:
        """One that may be in either of two arrays may be anywhere in both."""
        if pointer not in self._pointees:
            if not (self._settings[pointer.name] and self._definitions.operands(pointer)):
                return [_Pointee(pointer.name, (ZERO,))]
            offset = self._unknown(pointer.name, self._kernel.pointer_difference)
            arrays, rank = self._kernel.arrays, len(self._kernel.arrays[pointer.name].dimensions)
            self._pointees[pointer] = [
                _Pointee(name, (*[ZERO] * (len(arrays[name].dimensions) - rank), offset), True)
                for name in self._definitions.arrays(pointer)
            ]
        return self._pointees[pointer]

    def _places(self, part: Address | Element, where: Condition) -> list[_Pointee]:
        first, *rest = (self._value(index, where) for index in part.indices)
        return [
            replace(each, subscripts=(*each.subscripts[:-1], each.subscripts[-1] + first, *rest))
            for each in self._pointee(part.base)
        ]

    def _distance(self, distance: Distance) -> Affine:
        match self._pointee(distance.to), self._pointee(distance.origin):
            case [to], [origin] if to.array == origin.array:
                return self._flat(to) - self._flat(origin)
        return self.facts.unknown(type_bounds(distance.type), ["the distance of two arrays"])

    def _flat(self, place: _Pointee) -> Affine:
        flat = ZERO
        for subscript, dimension in zip(
            place.subscripts, self.dimensions(place.array), strict=True
        ):
            if dimension is None and flat != ZERO:
                flat = self.facts.unknown((0, math.inf), ["a dimension that is not known"])
            flat = flat * (1 if dimension is None else dimension) + subscript
        return flat

    def _load(self, element: Element, where: Condition) -> Affine:
        places = self._places(element, where)
        for place in places:
            flat = self._flat(place)
            subscripts = () if place.walks and place.subscripts[1:] else place.subscripts
            self.all.append(Access(place.array, subscripts, flat, where, element.location))

        array = places[-1].array
        key, is_certain = (array, flat), len(places) == 1
        if key not in self._loaded or array in self._written or not is_certain:
            bounds = (self._ranges.get(array) if is_certain else None) or type_bounds(element.type)
            source = f"the data in '{self._kernel.arrays[array].spelling}'"
            self._loaded[key] = self.facts.unknown(bounds, [source])
            self.loaded_from |= dict.fromkeys(self._loaded[key].names, array)
        return self._loaded[key]
