"""The working-set model: how much data a box of iterations touches."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import prod

from itercomp.compiler.ir.dot_products import runs_of
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Nest, Operation


@dataclass(frozen=True, slots=True)
class Stream:
    """References to one array that differ only by constants, and so touch the same data."""

    references: tuple[Reference, ...]
    element: int  # bytes
    factors: tuple[tuple[tuple[str, int], ...], ...]  # of the counters, in each subscript
    spreads: tuple[int, ...]  # between the references, in each subscript
    pitch: int  # bytes between rows; 0 where there are none
    steps: Mapping[str, int]  # elements between the iterations of each counter
    is_private: bool = False  # its rows are then as long as a tile makes them
    run: int = 0  # the elements that each reference stands for in a dot product

    def is_shared_along(self, counter: str) -> bool:
        """Whether neighbouring values of `counter` touch some of the same elements."""
        own = [
            spread > 0 or len(factors) > 1
            for factors, spread in zip(self.factors, self.spreads, strict=True)
            if counter in dict(factors)
        ]
        return bool(self.steps) and all(own)

    def extents(self, box: Mapping[str, int]) -> list[int]:
        """How many values each subscript takes."""
        extents = []
        for factors, spread in zip(self.factors, self.spreads, strict=True):
            reach, combinations = spread + 1, spread + 1
            for counter, factor in factors:
                reach += factor * (box[counter] - 1)
                combinations *= box[counter]
            extents.append(min(reach, combinations))
        return extents or [1]


def streams(operation: Operation, counters: tuple[str, ...], nest: Nest) -> list[Stream]:
    groups = defaultdict(list)
    for reference in operation.references:
        groups[reference.array, tuple(s.terms for s in reference.subscripts)].append(reference)
    found, runs = [], runs_of(operation)
    for first, *others in groups.values():
        storage = nest.storage[first.array]
        # A private buffer is small, and dense along its last subscript.
        private = [64] * (len(first.subscripts) - 1) + [1]
        strides = [stride.evaluate(nest.values) for stride in storage.strides] or private
        constants = zip(
            *([s.constant for s in r.subscripts] for r in (first, *others)), strict=True
        )
        spreads = [max(column) - min(column) for column in constants]
        if run := runs.get(first, 0):
            spreads[-1] += run - 1
        found.append(
            Stream(
                (first, *others),
                first.type.size,
                tuple(tuple((c, abs(s[c])) for c in counters if s[c]) for s in first.subscripts),
                tuple(spreads),
                strides[-2] * first.type.size if storage.source and len(strides) > 1 else 0,
                {
                    counter: sum(
                        s[counter] * by for s, by in zip(first.subscripts, strides, strict=False)
                    )
                    for counter in counters
                    if counter in first.names
                },
                is_private=storage.source is None,
                run=run,
            )
        )
    return found


def working_set(found: list[Stream], box: Mapping[str, int]) -> int:
    """In bytes."""
    return sum(prod(stream.extents(box)) * stream.element for stream in found)
