"""Bounds the elements that a gather reads, so that the guard can keep them apart from the stores.

The bound is the array's declared size, or else comes from each index: from its type, or from a
scan that computes it for all iterations, ahead of the loops.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from itercomp.compiler.analysis.integers import NotAffine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Constant,
    Expression,
    Gather,
    Position,
    Reference,
    Select,
    Unary,
    operands,
    rewrite,
    rounded,
    walk,
)
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import IndexScan, Operation, Storage
from itercomp.compiler.polyhedra.sets import implies, is_empty, projection

_FEW_VALUES = 1 << 8  # so many elements seldom reach another array that the data does not
_SOME_VALUES = 1 << 16
_MOST_DEFINITIONS = 64  # of scalars that one scan repeats

_Conditions = tuple[Expression, ...]


def declared_length(array: Array) -> int | None:
    """Of an object of its own. A struct's last member may be longer than it says."""
    lengths = [(each and evaluate(each, {})) or 0 for each in array.dimensions]
    return None if array.is_pointer or array.storage == "field" else prod(lengths) or None


def gathers_of(operation: Operation) -> Iterator[tuple[Gather, _Conditions]]:
    """With the conditions under which each runs. One comes after those that it depends on."""
    for step in operation.steps:
        if step.predicate:
            yield from _gathers_in(step.predicate, ())
        yield from _gathers_in(step.value, (step.predicate,) if step.predicate else ())


def _gathers_in(part: Expression, where: _Conditions) -> Iterator[tuple[Gather, _Conditions]]:
    match part:
        case Select(test, if_true, if_false):
            inner = [(test, ()), (if_true, (test,)), (if_false, (Unary("!", test, INT),))]
        case Binary("&&" | "||" as operator, left, right):
            inner = [(left, ()), (right, (left if operator == "&&" else Unary("!", left, INT),))]
        case _:
            inner = [(operand, ()) for operand in operands(part)]
    for operand, conditions in inner:
        yield from _gathers_in(operand, where + conditions)
    if isinstance(part, Gather):
        yield part, where


class _Unscannable(Exception):
    pass


@dataclass
class IndexRanges:
    """For the gathers of `operations[place]`. Each operation has one step."""

    operations: Sequence[Operation]
    storage: Mapping[str, Storage]
    place: int
    _definitions: int = 0

    def of(self, index: Expression, where: _Conditions) -> IndexScan | range:
        """Raises `NotAffine`."""
        low, high = _limits(index)
        if high - low < _FEW_VALUES:
            return range(low, high + 1)
        try:
            return self._scan(index, where)
        except _Unscannable:
            if high - low < _SOME_VALUES:
                return range(low, high + 1)
            raise NotAffine("depends on data that the loop changes") from None

    def _scan(self, index: Expression, where: _Conditions) -> IndexScan:
        """It computes nothing that the loops do not."""
        self._definitions, operation = 0, self.operations[self.place]
        value = self._inlined(index, self.place)
        for test in () if self._is_private(index) else reversed(where):
            test = self._inlined(test, self.place)
            value = Select(test, value, Constant(0, value.type), value.type)
        names = {name for part in walk(value) for name in _names(part)}
        idle = frozenset(operation.counters) - names
        domain, is_exact = projection(operation.domain, idle)
        if not is_exact:
            return IndexScan(value, operation.counters, operation.domain)
        return IndexScan(value, tuple(c for c in operation.counters if c in names), domain)

    def _is_private(self, part: Expression) -> bool:
        return isinstance(part, Reference) and self.storage[part.array].source is None

    def _inlined(self, root: Expression, place: int) -> Expression:
        """Its value in that operation, in terms of memory that the nest does not write."""

        def rule(part: Expression) -> Expression | None:
            if not isinstance(part, Reference):
                return None
            writers = [op for op in self.operations if op.writes[0].array == part.array]
            if not writers and not self._is_private(part):
                return part
            if not self._is_private(part) or any(
                len(op.counters) != len(part.subscripts) for op in writers
            ):
                raise _Unscannable
            return self._last_value(part, place)

        return rewrite(root, rule)

    def _last_value(self, scalar: Reference, place: int) -> Expression:
        """Of one that lives for an iteration. It is 0 where no statement has set it."""
        domain = self.operations[self.place].domain
        for earlier, operation in reversed(list(enumerate(self.operations[:place]))):
            (step,) = operation.steps
            if step.target != scalar or is_empty(domain + operation.domain):
                continue
            self._definitions += 1
            covers = all(implies(domain, constraint) for constraint in operation.domain)
            if not covers or self._definitions > _MOST_DEFINITIONS:
                raise _Unscannable
            value = rounded(self._inlined(step.value, earlier))
            if step.predicate is None:
                return value
            test = self._inlined(step.predicate, earlier)
            return Select(test, value, self._last_value(scalar, earlier), scalar.type)
        return Constant(0, scalar.type)


def _names(part: Expression) -> frozenset[str]:
    if isinstance(part, Position):
        return part.value.names
    return part.names if isinstance(part, Reference) else frozenset()


def _limits(index: Expression) -> tuple[int, int]:
    match index:
        case Binary("&", _, right) if (mask := evaluate(right, {})) is not None and mask >= 0:
            return 0, mask
    return index.type.limits
