"""Every access of a kernel at given arguments: its subscripts, and when it happens."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from itercomp.compiler.analysis.indexed import indexed
from itercomp.compiler.analysis.integer_facts import ALWAYS, Bounds, Condition, Facts, number
from itercomp.compiler.analysis.integer_values import combined, converted, type_bounds
from itercomp.compiler.analysis.operation_count import loop_condition
from itercomp.compiler.analysis.sizes import integer_values
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    LOGICAL,
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Select,
    Unary,
    Variable,
    operands,
    walk,
)
from itercomp.compiler.ir.kernel import Aim, Assign, For, If, Kernel, Opaque, Statement, statements
from itercomp.core.spec import Arguments

ZERO = number(0)


@dataclass(frozen=True, slots=True)
class Touch:
    element: Element
    subscripts: tuple[Affine, ...]
    flat: Affine  # counted in elements from where the pointer points
    where: Condition


def modified(body: Sequence[Statement]) -> set[str]:
    """The scalars and arrays that the statements may change."""
    names: set[str] = set()
    for statement in statements(body):
        match statement:
            case Assign(target=Variable(name=name) | Element(array=name)):
                names.add(name)
            case For():
                names.add(statement.counter.name)
            case Opaque():
                names |= statement.modifies
    aims = [statement for statement in statements(body) if isinstance(statement, Aim)]
    while behind := {aim.array for aim in aims if aim.pointer in names} - names:
        names |= behind
    return names


class Touches:
    """Runs the kernel on symbols: with its sizes known, even `i * n + j` is affine.

    `ranges` bounds the contents of arrays. The unknown `t<k>` counts the trips of loop k.
    """

    def __init__(self, kernel: Kernel, args: Arguments, ranges: Mapping[str, Bounds]) -> None:
        kernel = indexed(kernel)
        self.facts = Facts()
        self.all: list[Touch] = []
        self._kernel = kernel
        self._written = modified(kernel.body)
        self._ranges = {name: r for name, r in ranges.items() if name not in self._written}
        self._entry = integer_values(kernel, args)
        self._values = {name: number(value) for name, value in self._entry.items()}
        self._loaded: dict[tuple[str, Affine], Affine] = {}
        self._run(kernel.body, ALWAYS)

    def dimensions(self, array: str) -> list[int | None]:
        declared = self._kernel.arrays[array].dimensions
        return [evaluate(each, self._entry) if each else None for each in declared]

    def _run(self, body: Sequence[Statement], where: Condition) -> None:
        for statement in body:
            match statement:
                case Assign(target=Variable(name=name)):
                    self._values[name] = self._value(statement.value, where)
                case Assign():
                    self._value(statement.value, where)
                    self._value(statement.target, where)
                case If():
                    where = self._branch(statement, where)
                case For():
                    self._loop(statement, where)
                case Opaque():
                    self._opaque(statement, where)

    def _branch(self, branch: If, where: Condition) -> Condition:
        """Returns the condition under which the statements after it run."""
        condition = self._truth(branch.condition, where)
        before = dict(self._values)
        self._run(branch.then, where & condition)
        after_then, self._values = self._values, before
        self._run(branch.otherwise, where & ~condition)
        self._values = {
            name: self.facts.choice(condition, after_then[name], value)
            for name, value in self._values.items()
            if name in after_then
        }
        last = branch.then[-1] if branch.then else None
        leaves = isinstance(last, Opaque) and last.kind in ("return", "break", "continue")
        return where & ~condition if leaves else where

    def _loop(self, loop: For, where: Condition) -> None:
        start = self._value(loop.start, where)
        changing = modified([loop])
        self._forget(changing)
        trip = Affine.name(f"t{loop.number}")
        counter = start + trip * loop.step
        begun = where & Condition.compare(trip, ">=", ZERO)
        if loop.counter.type.kind == "unsigned":
            begun &= Condition.compare(counter, ">=", ZERO)

        recorded = len(self.all)
        goes_on = self._test(loop, counter, begun)
        del self.all[recorded:]
        if any(isinstance(part, Element) for part in walk(loop.condition)):
            self._test(loop, start, where)
            self._test(loop, counter + loop.step, begun & goes_on)

        self._values[loop.counter.name] = counter + loop.step if loop.steps_first else counter
        self._run(loop.body, begun & goes_on)
        self._forget(changing)

    def _test(self, loop: For, counter: Affine, where: Condition) -> Condition:
        self._values[loop.counter.name] = counter
        return self._truth(loop_condition(loop), where)

    def _opaque(self, statement: Opaque, where: Condition) -> None:
        changing = modified([statement])
        self._forget(changing)
        for expression in statement.evaluates:
            self._value(expression, where)
        self._run(statement.body, where)
        self._forget(changing)

    def _forget(self, names: Iterable[str]) -> None:
        for name in names:
            self._values.pop(name, None)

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
        scalar = self._kernel.scalars[variable.name]
        if variable.name not in self._values:
            source = f"'{scalar.spelling}', whose values cannot be followed"
            self._values[variable.name] = self.facts.unknown(type_bounds(scalar.type), [source])
        return self._values[variable.name]

    def _load(self, element: Element, where: Condition) -> Affine:
        subscripts = tuple(self._value(index, where) for index in element.indices)
        flat = ZERO
        for subscript, dimension in zip(subscripts, self.dimensions(element.array), strict=True):
            if dimension is None and flat != ZERO:
                flat = self.facts.unknown((0, math.inf), ["a dimension that is not known"])
            flat = flat * (1 if dimension is None else dimension) + subscript
        self.all.append(Touch(element, subscripts, flat, where))

        key = element.array, flat
        if key not in self._loaded or element.array in self._written:
            bounds = self._ranges.get(element.array, type_bounds(element.type))
            source = f"the data in '{self._kernel.arrays[element.array].spelling}'"
            self._loaded[key] = self.facts.unknown(bounds, [source])
        return self._loaded[key]
