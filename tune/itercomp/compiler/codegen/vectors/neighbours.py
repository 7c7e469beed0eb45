"""Loads and stores neighbouring elements together, in place of one element for each lane.

Where the lanes follow rows, a short run of each row is loaded, and the runs are transposed. So a
sum along a row keeps its order:

    {w[i][k], w[i + 1][k], ...}, ..., {w[i][k + 3], w[i + 1][k + 3], ...}

Where they follow pixels or complex numbers, whole vectors are loaded, and the channels picked out:

    {p[3 * x], p[3 * x + 3], ...}, {p[3 * x + 1], ...}, {p[3 * x + 2], ...}

Where they run backwards, as in `x[n - i]`, a whole vector is loaded and reversed.

Only elements that the block touches anyway are touched.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, picked, reversed_lanes, transposed
from itercomp.compiler.codegen.vectors.transfers import Transfers, element_at
from itercomp.compiler.ir.lowered.statements import AssignStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of, size_of
from itercomp.compiler.ir.lowered.values import MemRef, Var

MOST_CHANNELS = 4


def run_length(element_size: int, lanes: int) -> int:
    """How many neighbours a block must read from each row to transpose them; 0 for no number."""
    length = SEGMENT // element_size
    return length if length > 1 and lanes % length == 0 else 0


@dataclass(frozen=True, slots=True)
class Neighbours:
    transfers: Transfers

    def load(self, element: MemRef, read: Collection[MemRef]) -> dict[MemRef, Var]:
        """The vectors of `element` and its neighbours in `read`; none where it has too few."""
        shape, builder = self.transfers.shape, self.transfers.builder
        if shape.edge == "masked" or not self._is_gathered(element):
            return {}
        if self._runs_backwards(element):
            forwards = builder.declare(element.array, self._up_to(element))
            return {element: builder.declare(element.array, reversed_lanes(forwards))}
        if run := run_around(element, run_length(size_of(element.type), shape.lanes), read):
            kind = VectorType(element_of(element.type), len(run))
            rows = [element_at(run[0], {shape.vector: n}).as_type(kind) for n in range(shape.lanes)]
            return dict(zip(run, transposed(rows, element.array, builder), strict=True))
        run = run_around(element, channels_of(element, shape.vector), read)
        whole = [builder.declare(element.array, each) for each in self._vectors(run)]
        places = range(len(run) * shape.lanes)
        return {
            each: builder.declare(element.array, picked(whole, places[n :: len(run)], builder))
            for n, each in enumerate(run)
        }

    def store(self, values: Mapping[MemRef, Var]) -> set[MemRef]:
        """Stores those that have all their channels there, and returns them."""
        shape, builder = self.transfers.shape, self.transfers.builder
        left = {each for each in values if not shape.edge and self._is_gathered(each)}
        stored: set[MemRef] = set()
        for element in values:
            if element in left and self._runs_backwards(element):
                builder.add(AssignStmt(self._up_to(element), reversed_lanes(values[element])))
                stored.add(element)
            run = run_around(element, channels_of(element, shape.vector), left)
            places = [n * shape.lanes + at for at in range(shape.lanes) for n in range(len(run))]
            for number, target in enumerate(self._vectors(run)):
                own = places[number * shape.lanes :][: shape.lanes]
                builder.add(AssignStmt(target, picked([values[e] for e in run], own, builder)))
            left.difference_update(run)
            stored.update(run)
        return stored

    def _is_gathered(self, element: MemRef) -> bool:
        is_scattered = not element.panel and not element.is_contiguous(self.transfers.shape.vector)
        return is_scattered and self.transfers.is_vector(element)

    def _runs_backwards(self, element: MemRef) -> bool:
        return _step(element, self.transfers.shape.vector) == -1

    def _up_to(self, last: MemRef) -> MemRef:
        lanes = self.transfers.shape.lanes
        return shifted(last, 1 - lanes).as_type(VectorType(element_of(last.type), lanes))

    def _vectors(self, channels: Sequence[MemRef]) -> list[MemRef]:
        """The memory that they cover."""
        lanes = self.transfers.shape.lanes
        return [
            shifted(channels[0], n * lanes).as_type(VectorType(element_of(each.type), lanes))
            for n, each in enumerate(channels)
        ]


def channels_of(element: MemRef, vector: str) -> int:
    """The elements from one lane to the next, if they are few; else 0."""
    step = _step(element, vector)
    return step if 1 < step <= MOST_CHANNELS else 0


def _step(element: MemRef, vector: str) -> int:
    is_in_row = not element.panel and not any(row[vector] for row, _ in element.rows)
    return element.offset[vector] if is_in_row else 0


def run_around(element: MemRef, length: int, among: Collection[MemRef]) -> list[MemRef]:
    """So many in a row, around `element`. The last run of a row may overlap the one before it."""
    if not length or element not in among:
        return []
    before = after = 0
    while shifted(element, -before - 1) in among:
        before += 1
    while shifted(element, after + 1) in among:
        after += 1
    start = -max(before % length, length - 1 - after)
    return [shifted(element, start + n) for n in range(length)] if -start <= before else []


def shifted(element: MemRef, by: int) -> MemRef:
    return replace(element, offset=element.offset + by)
