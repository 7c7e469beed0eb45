"""A nest's bounds and subscripts, written with the variables of the source.

The analysis counts every loop upwards by 1, names what does not change in the nest, and splits a
flat index into rows. This undoes all three:

    x[1][i@step], 0 <= i@step <= size@1 - 1      ->      x[i + n / 2], 0 <= i <= n / 2 - 1
"""

from collections import defaultdict
from collections.abc import Sequence
from math import gcd

from itercomp.compiler.analysis.source_names import spelling
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    Binary,
    Cast,
    Constant,
    Expression,
    Reference,
    Select,
    Unary,
    Variable,
)
from itercomp.compiler.ir.kernel import Array, Kernel
from itercomp.compiler.ir.nest import Nest, Operation, SourceCounter
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.polyhedra.sets import project

_MIRROR = {"==": "==", ">=": "<=", ">": "<"}


def verbatim(text: str) -> Affine:
    """A name that is shown as `text`."""
    return Affine.name(f"`{text}")


class SourceTerms:
    def __init__(self, kernel: Kernel, nest: Nest) -> None:
        self._kernel, self._nest = kernel, nest
        self._spellings = {s.name: s.label or s.spelling for s in (*nest.inputs, *nest.watched)}
        self.legend: dict[str, str] = {}  # the names that the source lacks, and their meanings

    def name(self, name: str) -> str:
        if name in self._spellings:
            return self._spellings[name]
        if name.startswith("taken@") and (line := self._line_of_condition(name)):
            return f"(the condition at line {line})"
        return spelling(self._kernel, name)

    def counter(self, operation: Operation, counter: str) -> str:
        loop = self._source(operation, counter)
        if loop.name:
            return self.name(loop.name)
        line, column = loop.location.line, loop.location.column
        name = f"pass_{line}"
        meaning = f"counts the passes of the loop at line {line}, column {column}, from 0"
        taken = {*self._kernel.scalars, *self._kernel.arrays}
        while name in taken or self.legend.setdefault(name, meaning) != meaning:
            name += "_"
        return name

    def value(self, operation: Operation, counter: str) -> Affine:
        """Of the source's counter."""
        return self._source(operation, counter).value

    def range(self, operation: Operation, counter: str) -> str:
        value = self.value(operation, counter)
        step, sides = value[counter], defaultdict(list)
        for bound in _bounds(operation, counter):
            factor = bound[counter]
            # The source's counter where `bound` is 0, times the factor.
            end = value.without(counter) * factor - bound.without(counter) * step
            common = gcd(factor, end.constant, *(c for _, c in end.terms)) * (factor // abs(factor))
            end = Affine.of({name: c // common for name, c in end.terms}, end.constant // common)
            text, divisor = self.affine(end, operation), factor // common
            sides[factor * step > 0].append(
                f"{_grouped(text)} / {divisor}" if divisor > 1 else text
            )
        low, high = (" and ".join(sides[side]) for side in (True, False))
        text = " <= ".join(part for part in (low, self.counter(operation, counter), high) if part)
        return text if step == 1 else f"{text} by {step}"

    def reference(self, operation: Operation, reference: Reference) -> str:
        storage = self._nest.storage.get(reference.array)
        if not storage or not isinstance(storage.source, Array):
            return self.name(reference.array)
        indices = [Polynomial.lift(subscript) for subscript in reference.subscripts]
        if len(storage.source.dimensions) == 1:
            pairs = zip(indices, storage.strides, strict=True)
            indices = [sum((i * Polynomial.lift(stride) for i, stride in pairs), Polynomial())]
        subscripts = "".join(f"[{self._polynomial(index, operation)}]" for index in indices)
        return (storage.source.label or storage.source.spelling) + subscripts

    def affine(self, value: Affine, operation: Operation | None = None) -> str:
        return self._polynomial(Polynomial.lift(value), operation)

    def conditions(self, constraints: Sequence[Affine], operation: Operation | None = None) -> str:
        """As comparisons: `k < j` for j - k - 1 >= 0, and `j == k` for a pair."""
        texts = []
        for number, constraint in enumerate(constraints):
            if -constraint in constraints[:number]:
                continue
            more = Affine.of({name: c for name, c in constraint.terms if c > 0})
            less, operator = more - constraint, "==" if -constraint in constraints else ">="
            if operator == ">=" and less.terms and less.constant > 0:
                less, operator = less - 1, ">"
            innermost = [c for c in (operation.counters if operation else ()) if constraint[c]][-1:]
            if not more.terms or less.names.intersection(innermost):
                more, less, operator = less - less.constant, more - less.constant, _MIRROR[operator]
            texts.append(
                f"{self.affine(more, operation)} {operator} {self.affine(less, operation)}"
            )
        return " and ".join(texts)

    def _source(self, operation: Operation, counter: str) -> SourceCounter:
        return self._nest.counters[operation.ranks[: operation.counters.index(counter) + 1]]

    def _line_of_condition(self, flag: str) -> int | None:
        steps = (step for operation in self._nest.operations for step in operation.steps)
        return next((s.location.line for s in steps for w in s.writes if w.array == flag), None)

    def _polynomial(self, value: Polynomial, operation: Operation | None) -> str:
        """Each name becomes the text that shows it, after a ` that keeps it from ours."""

        def shown(text: str) -> Polynomial:
            return Polynomial.lift(verbatim(text))

        counters = operation.counters if operation else ()
        for counter in reversed(counters):
            assert operation
            own = self.value(operation, counter)
            step, start = own[counter], Polynomial.lift(own.without(counter))
            travelled = shown(self.counter(operation, counter)) - start
            if all(c % step ** names.count(counter) == 0 for names, c in value.terms):
                terms = ((names, c // step ** names.count(counter)) for names, c in value.terms)
                value = Polynomial.of(terms).substitute(counter, travelled)
            else:
                passes = self._polynomial(travelled * (1 if step > 0 else -1), operation)
                value = value.substitute(counter, shown(f"{_grouped(passes)} / {abs(step)}"))
        while ours := [name for name in value.names if not name.startswith("`")]:
            size = self._nest.sizes.get(ours[0])
            if not isinstance(size, Polynomial):
                size = shown(self._expression(size) if size else self.name(ours[0]))
            value = value.substitute(ours[0], size)
        order = [f"`{self.counter(operation, c)}" for c in counters] if operation else []
        return _sum(value, order)

    def _expression(self, value: Expression) -> str:
        def operand(part: Expression) -> str:
            return _grouped(self._expression(part))

        match value:
            case Constant():
                return str(value.value)
            case Variable():
                return self.name(value.name)
            case Cast():
                return self._expression(value.operand)
            case Unary():
                return f"{value.operator}{operand(value.operand)}"
            case Binary():
                return f"{operand(value.left)} {value.operator} {operand(value.right)}"
            case Select():
                arms = f"{operand(value.if_true)} : {operand(value.if_false)}"
                return f"{operand(value.condition)} ? {arms}"
        raise AssertionError("a size is computed from scalars alone")


def _bounds(operation: Operation, counter: str) -> list[Affine]:
    """A domain leaves out a bound that those of the inner loops imply."""
    inner = operation.counters[operation.counters.index(counter) + 1 :]
    stated = [c for c in operation.domain if c[counter] and c.names.isdisjoint(inner)]
    sides = {bound[counter] > 0 for bound in stated}
    implied = (c for c in project(operation.domain, inner) if c[counter])
    return stated + [bound for bound in implied if (bound[counter] > 0) not in sides]


def _grouped(text: str) -> str:
    return f"({text})" if " " in text else text


def _sum(value: Polynomial, counters: list[str]) -> str:
    """Terms that are added come first, and among those products, as in i * n + j."""

    def rank(name: str) -> int:
        return counters.index(name) if name in counters else len(counters)

    def place(term: tuple[tuple[str, ...], int]) -> tuple[bool, int, int]:
        names, coefficient = term
        return coefficient < 0, -len(names), min(map(rank, names), default=0)

    text = ""
    for names, coefficient in sorted(value.terms, key=place):
        factors = [name[1:] for name in sorted(names, key=rank)]
        factors[:0] = [str(abs(coefficient))] if abs(coefficient) != 1 or not names else []
        is_quotient = len(factors) == 1 and factors[0].split()[-2:-1] == ["/"]
        is_whole = len(factors) == 1 == len(value.terms) and coefficient > 0
        product = " * ".join(factors if is_quotient or is_whole else map(_grouped, factors))
        text += f" {'-' if coefficient < 0 else '+'} {product}"
    return (text[3:] if text[1] == "+" else f"-{text[3:]}") if text else "0"
