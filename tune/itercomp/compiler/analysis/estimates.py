"""The values of a kernel's integers in one call. They steer the models, never legality."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from itercomp.compiler.ir.evaluation import convert, evaluate
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    INT,
    Address,
    Binary,
    Cast,
    Constant,
    Distance,
    Expression,
    Pointer,
    Value,
    Variable,
    rewrite,
)
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, If, Phi, Range


class Estimates:
    """`entry` has the values on entry. A loop's middle pass stands for all of them."""

    def __init__(self, kernel: Kernel, entry: Mapping[str, int]) -> None:
        self._entry = entry
        self._integers: dict[Variable, int | None] = {}
        self._pointers: dict[Pointer, tuple[str, int]] = {}  # an array and an index
        self.trips: dict[Variable, float | None] = {}  # by counter; infinite where none ends it
        definitions = kernel.definitions
        for value, definition in definitions.of.items():
            match definition:
                case _ if value.type.is_float:
                    pass
                case Assign():
                    self._set(value, definition.value)
                case Phi():
                    owner = definitions.owner[value]
                    is_second = isinstance(owner, If) and self.of(owner.condition) == 0
                    self._set(value, definition.sources[is_second])
                case Range():
                    self._count(definition)

    def of(self, root: Expression) -> int | None:
        return evaluate(self._with_constants(root), {})

    def largest(self, values: Iterable[Value]) -> int | None:
        known = (self.of(value) for value in values)
        return max((abs(each) for each in known if each is not None), default=None)

    def _with_constants(self, root: Expression) -> Expression:
        def rule(part: Expression) -> Expression | None:
            known = None
            if isinstance(part, Variable):
                known = self._integers.get(part) if part.version else self._entry.get(part.name)
            elif isinstance(part, Distance):
                (array, ahead), (other, behind) = self._place(part.to), self._place(part.origin)
                known = ahead - behind if array == other else None
            return None if known is None else Constant(known, part.type)

        return rewrite(root, rule)

    def _set(self, value: Value, source: Expression) -> None:
        if isinstance(value, Variable):
            self._integers[value] = self.of(source)
        elif isinstance(source, Address):
            array, index = self._place(source.base)
            self._pointers[value] = array, index + (self.of(source.indices[-1]) or 0)
        elif isinstance(source, Pointer):
            self._pointers[value] = self._place(source)

    def _place(self, pointer: Pointer) -> tuple[str, int]:
        return self._pointers.get(pointer, (pointer.name, 0))

    def _count(self, passes: Range) -> None:
        start, trips = self.of(passes.start), None
        if any(self.of(test) == 0 for test in passes.requires):
            trips = math.inf
        elif passes.count is not None:
            trips = self.of(passes.count)
            trips = trips and max(trips, 0)
        elif start is not None:
            trips = _trips(passes, start, self._with_constants(ordered_bound(passes)))
        self.trips[passes.counter] = trips
        if start is not None and trips is not None:
            middle = 0 if trips == math.inf else int(trips) // 2
            self._integers[passes.counter] = start + middle * passes.step


def ordered_bound(passes: Range) -> Expression:
    """The loop's test, with `i != n` as the `i < n` or `i > n` that it amounts to."""

    def ordered(test: Expression) -> Expression:
        if isinstance(test, Binary) and test.operator == "&&":
            return replace(test, left=ordered(test.left), right=ordered(test.right))
        if not (isinstance(test, Binary) and test.operator in {*COMPARISONS, "||"}):
            test = Binary("!=", test, Constant(0, test.type), INT)
        if test.operator == "!=":
            for side, other in (test.left, test.right), (test.right, test.left):
                if (side.operand if isinstance(side, Cast) else side) == passes.counter:
                    return Binary("<" if passes.step > 0 else ">", side, other, INT)
        return test

    return ordered(passes.bound)


def _trips(passes: Range, start: int, condition: Expression) -> float | None:
    counter, step = passes.counter, passes.step

    def runs(trip: int) -> int | None:
        return evaluate(condition, {counter.name: convert(start + trip * step, counter.type)})

    if not (first := runs(0)):
        return first
    least, greatest = counter.type.limits
    low, high = 0, ((greatest if step > 0 else least) - start) // step + 1
    beyond, probe = high, 1
    while high - low > 1:
        probe = min(probe, (low + high) // 2)
        low, high = (probe, high) if runs(probe) else (low, probe)
        probe *= 2
    return math.inf if high == beyond and runs(high) else high
