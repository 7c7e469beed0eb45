"""The part of the cost model that counts the lines which a plan fetches into each cache."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, gcd, prod

from itercomp.compiler.analysis.band_shape import BandShape
from itercomp.compiler.ir.dot_products import SHORT
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.model.working_set import Stream, working_set
from itercomp.core.machine import Cache

_PAGE = 4096
_MAPPED_PAGES = 1024  # that a TLB holds
_USABLE_SHARE = 0.7  # of a cache
_LINE_CYCLES = (0.8, 3.0, 7.0)  # to fetch a line that missed L1, L2 or L3, within a stream
_NEW_STREAM_LINES = 2  # lines that a row loses before the prefetcher follows it


def tile_trips(shape: BandShape, plan: Plan, counter: str) -> int:
    """The mean length of the loop within a tile."""
    whole = shape.trips[counter]
    return ceil(whole / ceil(whole / plan.tiles.get(counter, whole)))


@dataclass(frozen=True)
class CacheTraffic:
    streams: Sequence[Stream]
    shape: BandShape
    caches: Sequence[Cache]
    _known_rows: dict[object, list[tuple[int, int, int]]] = field(default_factory=dict, init=False)

    def is_large(self, stream: Stream) -> bool:
        """Whether it outgrows the core's own caches."""
        size = working_set([stream], self.shape.trips)
        return all(size > cache.size for cache in self.caches[:2])

    def is_far(self, stream: Stream) -> bool:
        """Whether its many rows have a page each, and are touched just once."""
        rows = prod(stream.extents(self.shape.trips)[:-1])
        is_read_once = len(stream.steps) == len(self.shape.trips)
        return is_read_once and stream.pitch >= _PAGE and rows > _MAPPED_PAGES

    def _levels(self, plan: Plan) -> Iterator[dict[str, int]]:
        """The box of iterations that each loop covers, from the inside out."""
        box = {
            counter: min(plan.width(counter), self.shape.trips[counter]) for counter in plan.order
        }
        for counter in reversed(plan.inside):
            box = box | {counter: tile_trips(self.shape, plan, counter)}
            yield box
        for counter in reversed(plan.outside + plan.tile_order):
            box = box | {counter: self.shape.trips[counter]}
            yield box

    def cycles(self, plan: Plan) -> float:
        """A loop whose single passes fit a cache fetches what it touches once."""
        cycles, caches = 0.0, list(zip(self.caches, _LINE_CYCLES, strict=False))
        packed = tuple(stream.references[0] in plan.packs for stream in self.streams)
        for box in self._levels(plan):
            if not caches:
                break
            if (key := (packed, *map(box.get, self.shape.trips))) not in self._known_rows:
                self._known_rows[key] = [self._rows(stream, plan, box) for stream in self.streams]
            rows = self._known_rows[key]
            while caches and self._occupied(rows, caches[0][0]) > _USABLE_SHARE * caches[0][0].size:
                cache, line_cycles = caches.pop(0)
                lines = sum(
                    count * (ceil(length / cache.line) + _NEW_STREAM_LINES * bool(pitch))
                    for count, length, pitch in rows
                )
                cycles += line_cycles * lines / prod(box.values())
        return cycles

    def cuts_streams(self, plan: Plan) -> bool:
        """Whether tiles end the runs of a pass over large arrays before a prefetcher has paid."""
        inner, moving = plan.order[-1], [stream for stream in self.streams if stream.steps]
        length = tile_trips(self.shape, plan, inner)
        return (
            length < self.shape.trips[inner]
            and all(len(s.steps) == len(plan.order) and abs(s.steps[inner]) == 1 for s in moving)
            and any(length * s.element <= _PAGE and self.is_large(s) for s in moving)
        )

    def _rows(self, stream: Stream, plan: Plan, box: Mapping[str, int]) -> tuple[int, int, int]:
        """How many runs of memory the stream touches, their bytes, and the bytes between them."""
        *outer, last = stream.extents(box)
        count, length = prod(outer), last * stream.element
        if stream.run and stream.references[0] in plan.packs:
            length = last * SHORT.size
        if stream.references[0] in plan.packs or not stream.pitch or length >= stream.pitch:
            return 1, count * length, 0
        return count, length, stream.pitch

    def _occupied(self, rows: Sequence[tuple[int, int, int]], cache: Cache) -> int:
        """Rows whose pitch is a multiple of a large power of two can use only some of the sets."""
        way = min(cache.size // cache.ways, _PAGE)
        return sum(
            count
            * max(length + cache.line // 2, gcd(pitch, way) if pitch and count > cache.ways else 0)
            for count, length, pitch in rows
        )
