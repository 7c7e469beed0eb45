"""Forward substitution: integers and pointers in terms of loop counters and fixed values."""

from collections.abc import Callable, Mapping, Set

from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.expressions import (
    Address,
    Call,
    Element,
    Expression,
    Pointer,
    Select,
    Type,
    Value,
    Variable,
    operands,
    rewrite,
    values_in,
    walk,
)
from itercomp.compiler.ir.ssa import Assign, If, Phi, SourceLoop
from itercomp.compiler.ir.substitution import Known, start_of, substitute
from itercomp.compiler.ir.sums import as_type, is_movable, simplified

_LARGEST = 2000  # parts of an expression, in which a value is repeated at each use
_DEEPEST = 150  # later passes recurse through it


class Expansion:
    """Of the values that `inside` defines. `counters` stay, and `outer` may give the others.

    k.1 = i.1 * n; p.1 = &a[k.1]; p.1[j.1]    ->    a[i.1 * n + j.1]

    One of `indices` that an `if` sets becomes a `?:`, by which the nest is then split:

    k = i - 1; if (k < 0) k = 0; a[k]      ->    a[i - 1 < 0 ? 0 : i - 1]

    An index may also be in terms of data that `is_settled`: it is the same wherever that is used.

    j = near[i]; p = &a[3 * j]; p[1]       ->    a[3 * j + 1]
    """

    def __init__(
        self,
        inside: Definitions,
        counters: Set[Value],
        wide: Type,
        outer: Known = lambda _: None,
        indices: Set[Value] = frozenset(),
        arrays: Set[str] = frozenset(),
        is_settled: Callable[[Value | Element], bool] | None = None,
        fixed: Mapping[Expression, Variable] | None = None,
    ) -> None:
        self._indices, self._is_settled = indices, is_settled
        self._fixed = fixed or {}  # the elements that are read before the loops
        self._arrays = arrays  # they count as declared outside
        self._inside, self._counters, self._wide, self._outer = inside, counters, wide, outer
        self._known: dict[Value, Expression | None] = {}
        for value in inside.of:
            self._known[value] = None if value in counters else self._expanded(value)

    def of(self, root: Expression) -> Expression:
        """A value without an expansion stays."""
        return substitute(self._with_fixed(root), self.known, self._wide)

    def known(self, value: Value) -> Expression | None:
        return self._known.get(value) if value in self._inside else self._outer(value)

    def is_closed(self, expanded: Expression) -> bool:
        """Whether nothing but counters changes it."""
        return all(v in self._counters or v not in self._inside for v in values_in(expanded))

    def _with_fixed(self, root: Expression) -> Expression:
        return rewrite(root, self._fixed.get) if self._fixed else root

    def _expanded(self, value: Value) -> Expression | None:
        definition, owner = self._inside.of[value], self._inside.owner[value]
        if value.name in self._arrays:
            return start_of(Pointer(value.name), self._wide)
        if isinstance(definition, Assign):
            # What a loop leaves behind is computed outside the helper, where no data may be.
            is_result = isinstance(owner, SourceLoop) and definition in owner.results
            is_index = (isinstance(value, Pointer) or value in self._indices) and not is_result
            return self._index(definition.value) or (
                self._by_data(definition) if is_index else None
            )
        if isinstance(definition, Phi) and isinstance(owner, If):
            first, second = map(self._index, definition.sources)
            if first == second:
                return first
            if value in self._indices and first and second:
                return self._choice(owner.condition, first, second)
        return None

    def _choice(
        self, condition: Expression, first: Expression, second: Expression
    ) -> Expression | None:
        if (test := self._index(condition)) is None:
            return None
        chosen: Expression = Select(test, first, second, first.type)
        if isinstance(first, Address) and isinstance(second, Address):
            if (first.base, first.indices[:-1]) != (second.base, second.indices[:-1]):
                return None
            ends = (as_type(each.indices[-1], self._wide) for each in (first, second))
            offset = Select(test, next(ends), next(ends), self._wide)
            chosen = Address(first.base, (*first.indices[:-1], offset))
        return None if _is_too_large(chosen) else chosen

    def _index(self, root: Expression) -> Expression | None:
        """It may divide, since it only moves to where the source has computed it already."""
        if _has_data(self._with_fixed(root)):
            return None
        expanded = self.of(root)
        if _is_too_large(expanded) or _has_data(expanded) or not self.is_closed(expanded):
            return None
        return simplified(expanded, self._wide) if is_movable(expanded) else expanded

    def _by_data(self, setting: Assign) -> Expression | None:
        """A number that is loaded or rounded stays in its variable. A pointer cannot."""
        is_pointer = isinstance(setting.target, Pointer)
        if not self._is_settled or _is_too_large(expanded := self.of(setting.value)):
            return None
        for part in walk(expanded):
            is_data = isinstance(part, Element) or part.type.is_float
            if isinstance(part, Call) or (is_data and not is_pointer):
                return None
            is_open = isinstance(part, Element) or not self.is_closed(part)
            if isinstance(part, Value | Element) and is_open and not self._is_settled(part):
                return None
        return expanded


def _has_data(root: Expression) -> bool:
    return any(isinstance(part, Element | Call) or part.type.is_float for part in walk(root))


def _is_too_large(root: Expression) -> bool:
    level, size = [root], 0
    for _ in range(_DEEPEST):
        size += len(level)
        if not level or size > _LARGEST:
            return size > _LARGEST
        level = [operand for part in level for operand in operands(part)]
    return True
