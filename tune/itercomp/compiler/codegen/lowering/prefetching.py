"""Fetches the next rows of a matrix while a block sums along several of them at once.

    for i step 8:                      for i step 8:
        for k step 4:            ->        for k step 4:
            sum w[i..i+8][k..k+4]              prefetch 32 elements from w[i + 8][8 * k] on
                                               sum w[i..i+8][k..k+4]

A CPU follows one long stream by itself, but not many short ones. The next rows lie end to end, so
they are fetched as one stream, at the rate at which the block uses its own.

Nor does it follow a narrow window of a wide matrix, whose short rows lie far apart:

    for t:                             for t:
        y[0..48] += v[t][0..48]  ->        prefetch v[t + 16][0..48]
                                           y[0..48] += v[t][0..48]
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product
from math import ceil, prod

from itercomp.compiler.codegen.memory import ALIGNMENT
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.dot_products import runs_of
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.lowered.statements import BlockShape
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import (
    Loop,
    Node,
    Schedule,
    Tile,
    outside_tiles,
    paths,
    tile_origins,
)
from itercomp.compiler.polyhedra.tuned_sizes import extent, without_size_tests

_LEAST_BYTES = 32 << 10  # of matrices that are unlikely to wait in the first cache
_LEAST_ROWS = 4  # a CPU follows fewer by itself
_FARTHEST = 64  # rows
_MOST_LINES = 16  # in one pass
_LEAST_DENSITY = 0.8  # the share of a row's pitch that is read
_WIDEST_WINDOW = 512  # bytes of a row, which is also the least pitch
_WINDOW_DISTANCE = 16  # rows
LEAST_BLOCK_WIDTH = 32  # bytes of a window's row: a narrower block would fetch a line too often


def is_window(rows: int, width: int, pitch: int) -> bool:
    """Whether many short rows lie far apart. `width` and `pitch` are in bytes."""
    is_tall = rows >= 2 * _WINDOW_DISTANCE and rows * pitch >= _LEAST_BYTES
    return is_tall and width <= _WIDEST_WINDOW <= pitch and 2 * width <= pitch


@dataclass(frozen=True)
class RowPrefetcher:
    operation: Operation
    nest: Nest
    schedule: Schedule

    def ahead(self, shape: BlockShape) -> Iterator[tuple[Reference, Reference]]:
        """For one pass of a block: a reference that it reads, and an element to fetch for it."""
        yield from self._next_rows(shape)
        for reference, row, column in self._windows:
            for element in _later_in_window(reference, shape.width(row), shape.width(column)):
                yield reference, element

    def _next_rows(self, shape: BlockShape) -> Iterator[tuple[Reference, Reference]]:
        for reference, row in self._matrices if shape.jams else ():
            place = next(n for n, each in enumerate(reference.subscripts) if each[row])
            if (rows := shape.width(row)) < _LEAST_ROWS:
                continue
            # Under a loop along the rows, all the rows of a tile are in use at once.
            within = reference.subscripts[place + 1 :]
            outside = self._loops[: self._loops.index(row)]
            is_crossed = any(each[counter] for each in within for counter in outside)
            whole_tile = self._tiles.get(row, _FARTHEST + 1)
            distance = max(rows, whole_tile) if is_crossed else rows
            elements = prod(map(shape.width, reference.names)) * self._runs.get(reference, 1)
            lines = ceil(elements * reference.type.size / ALIGNMENT)
            if distance > _FARTHEST or lines > _MOST_LINES:
                continue
            *outer, own = reference.subscripts[: place + 1]
            *inner, last = (each * rows for each in within)
            for line in range(lines):
                column = last + line * ALIGNMENT // reference.type.size
                yield (
                    reference,
                    replace(reference, subscripts=(*outer, own + distance, *inner, column)),
                )

    @cached_property
    def _runs(self) -> Mapping[Reference, int]:
        return runs_of(self.operation)

    @cached_property
    def _around(self) -> tuple[Node, ...]:
        return next(path for each, path in paths(self.schedule) if each is self.operation)

    @cached_property
    def _loops(self) -> list[str]:
        return [node.counter for node in self._around if isinstance(node, Loop)]

    @cached_property
    def _tiles(self) -> dict[str, int]:
        """The sizes of the innermost tiles around the operation, by their counters."""
        tiles = (node for node in self._around if isinstance(node, Tile))
        return {str(tile.position(self.operation)): tile.size.constant for tile in tiles}

    @cached_property
    def _matrices(self) -> list[tuple[Reference, str]]:
        """Those that it reads whole and sums along, each with the counter of its rows."""
        operation = self.operation
        kept = {name for write in operation.writes for name in write.names}
        written = {write.array for write in operation.writes}
        found = {
            (reference, row): self._streamed_bytes(reference, place)
            for reference in operation.reads
            if self.nest.storage[reference.array].source and reference.array not in written
            for place, subscript in enumerate(reference.subscripts[:-1])
            for row in kept.intersection(operation.counters)
            if subscript == Affine.name(row)
            if any(each.names - kept for each in reference.subscripts[place + 1 :])
        }
        is_large = sum(found.values()) >= _LEAST_BYTES
        return [matrix for matrix, size in found.items() if size and is_large]

    @cached_property
    def _windows(self) -> list[tuple[Reference, str, str]]:
        """Each is read just once. With it go the counters of its rows and of its columns."""
        operation = self.operation
        written = {write.array for write in operation.writes}
        return [
            (reference, row, column)
            for reference in operation.reads
            if self.nest.storage[reference.array].source and reference.array not in written
            if reference.names >= set(operation.counters)
            for row, column in permutations(operation.counters, 2)
            if [*map(self._steps, reference.subscripts[-2:])] == [{row: 1}, {column: 1}]
            if self._is_narrow(reference)
        ]

    def _steps(self, subscript: Affine) -> dict[str, int]:
        return {c: subscript[c] for c in self.operation.counters if subscript[c]}

    def _is_narrow(self, reference: Reference) -> bool:
        domain = outside_tiles(self.operation, tile_origins(self.schedule))
        rows, columns = (extent(domain, each, self.nest) for each in reference.subscripts[-2:])
        stride = self.nest.storage[reference.array].strides[-2].evaluate(self.nest.values)
        return is_window(rows, columns * reference.type.size, stride * reference.type.size)

    def _streamed_bytes(self, reference: Reference, place: int) -> int:
        """0 unless it is read just once, each row from its start up to the next."""
        tested = outside_tiles(self.operation, tile_origins(self.schedule))
        domain = without_size_tests(tested, self.nest)
        rows, *within = (extent(domain, s, self.nest) for s in reference.subscripts[place:])
        pitch = self.nest.storage[reference.array].strides[place].evaluate(self.nest.values)
        pairs = zip(reference.subscripts[place + 1 :], within, strict=True)
        others = (Affine.name(c) for c in self.operation.counters if c not in reference.names)
        is_streamed = (
            all(extent(tested, counter, self.nest) == 1 for counter in others)
            and prod(within) * self._runs.get(reference, 1) >= _LEAST_DENSITY * pitch
            and all(self._tiles.get(str(subscript), whole) >= whole for subscript, whole in pairs)
        )
        return rows * pitch * reference.type.size if is_streamed else 0


def _later_in_window(reference: Reference, rows: int, columns: int) -> Iterator[Reference]:
    """An element of each line that a block reads."""
    *outer, row, column = reference.subscripts
    step = ALIGNMENT // reference.type.size
    offsets = range(columns - 1, -1, -step)
    if columns * reference.type.size >= LEAST_BLOCK_WIDTH and rows * len(offsets) <= _MOST_LINES:
        for later, offset in product(range(rows), offsets):
            subscripts = (*outer, row + _WINDOW_DISTANCE + later, column + offset)
            yield replace(reference, subscripts=subscripts)
