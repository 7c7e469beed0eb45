"""How much code a plan makes, in statements that the C compiler has to optimise.

The time and the memory of a compiler grow faster than the length of a function. This is cheap
enough to ask of every point, before any code is generated.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from math import prod
from operator import mul

from itercomp.compiler.codegen.vectors.math_calls import EXPONENTIALS
from itercomp.compiler.ir.dot_products import dot_length, transposed_runs
from itercomp.compiler.ir.expressions import Call, Reference, operands
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.plan import Plan

_ACCESS = 2  # an address, and a load or a store
_LOOP = 6
_EXPONENTIAL = 70  # on a vector
_PACK = 100  # its loops, as the compiler vectorises them
_VECTORISED = 3  # times an inner loop, where the compiler's vectoriser makes versions of it


@dataclass(frozen=True)
class CodeSize:
    operation: Operation
    _known: dict[object, float] = field(default_factory=dict, init=False)

    def of(self, plan: Plan) -> float:
        """Many plans that are compared differ only in the sizes of their tiles."""
        block = *plan.jams.items(), plan.vector, plan.lanes, plan.unroll
        packs = tuple(map(self.operation.references.index, plan.packs))
        if (key := (plan.order, *plan.tiles, block, packs)) not in self._known:
            self._known[key] = self._size(plan)
        return self._known[key]

    def _size(self, plan: Plan) -> float:
        parts = {counter: self._parts(plan, counter) for counter in plan.order}
        size = self._blocks(plan, parts)
        if plan.unroll > 1:
            size += (plan.unroll - 1) * self._blocks(plan, {c: own[:1] for c, own in parts.items()})
        loops = len(plan.tiles) + sum(accumulate(map(len, parts.values()), mul))
        return size * (1 if plan.vector else _VECTORISED) + _LOOP * loops + _PACK * len(plan.packs)

    def _parts(self, plan: Plan, counter: str) -> list[int]:
        """The copies in a whole block, and in each of its remainders."""
        jam, width = plan.jams.get(counter, 1), plan.width(counter)
        length = self._lengths[counter] if counter not in plan.tiles else 0
        if (length or 1) % width == 0:
            return [jam]
        return [jam, *[1] * (1 + (counter == plan.vector and jam > 1))]

    def _blocks(self, plan: Plan, parts: Mapping[str, list[int]]) -> float:
        blocked = [(c, sum(own), len(own)) for c, own in parts.items() if own != [1]]

        def copies(counters: Collection[str]) -> int:
            return prod([every if c in counters else one for c, every, one in blocked])

        lanes = 1 if transposed_runs(self.operation, plan) else plan.lanes
        each_copy = self._arithmetic + self._dot_products * lanes
        size = (each_copy + self._exponentials * bool(plan.vector)) * copies(plan.order)
        for reference, names, uses in self._uses:
            each = _accesses(reference, plan) if plan.vector in names else 1
            size += _ACCESS * uses * each * copies(names)
        return size

    @cached_property
    def _lengths(self) -> dict[str, int]:
        return {c: len(self.operation.fixed_range(c)) for c in self.operation.counters}

    @cached_property
    def _uses(self) -> list[tuple[Reference, frozenset[str], int]]:
        reads, writes = self.operation.reads, self.operation.writes
        return [(r, r.names, (r in reads) + (r in writes)) for r in self.operation.references]

    @cached_property
    def _arithmetic(self) -> int:
        return sum(bool(operands(part)) for part in self.operation.parts)

    @cached_property
    def _exponentials(self) -> int:
        calls = (part for part in self.operation.parts if isinstance(part, Call))
        return _EXPONENTIAL * sum(call.function in EXPONENTIALS for call in calls)

    @cached_property
    def _dot_products(self) -> float:
        """For each lane."""
        return sum(3 + dot_length(part) / 8 for part in self.operation.parts if dot_length(part))


def _accesses(reference: Reference, plan: Plan) -> float:
    """For one vector. Neighbours are loaded together, if the block has them."""
    if reference in plan.packs:
        return 1
    *rows, column = reference.subscripts
    if not any(plan.vector in row.names for row in rows):
        return min(abs(column[plan.vector or ""]), plan.lanes)
    has_runs = any(abs(column[c]) == 1 and jam % 4 == 0 for c, jam in plan.jams.items())
    return plan.lanes / (2 if has_runs else 1)
