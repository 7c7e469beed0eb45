"""A rough model of the cycles that one run of an operation takes under a plan.

It only ranks plans, to give the search good starting points. Its constants are those of a common
out-of-order core: two arithmetic operations, two loads and one store a cycle.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, log2, prod

from itercomp.compiler.analysis.band_shape import BandShape
from itercomp.compiler.analysis.packed_values import packed_value
from itercomp.compiler.codegen.lowering.prefetching import LEAST_BLOCK_WIDTH, is_window
from itercomp.compiler.codegen.vectors.neighbours import MOST_CHANNELS, run_length
from itercomp.compiler.ir.dot_products import transposed_runs
from itercomp.compiler.ir.expressions import Expression, Position, walk
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.pairing import paired_counter
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.model.gathers import gather_loads, lane_additions
from itercomp.compiler.model.instruction_counts import JOINT_SUMS, goes_by_lanes, instructions
from itercomp.compiler.model.traffic import CacheTraffic, tile_trips
from itercomp.compiler.model.working_set import Stream, working_set
from itercomp.core.machine import Cache

_LATENCY = 4
_THROUGH_MEMORY = 12  # for a sum that is stored and loaded again
_CHECKED_STORE = 3  # one that happens only where the value changed
_STORE_WAIT = 50  # of the next loads, for the addresses of narrow lanes that have changed
_LOOP_ENTRY = 20  # setting up, and the mispredicted exit
_NEW_ROW = 1.0
_FAR_ROW = 3  # times that, where it misses the caches and the TLB
_SHUFFLE = 0.7  # of an arithmetic instruction, since some cores have more units for them
_MOST_ROWS = 8  # of a large matrix, that a core fetches side by side at full speed
_CROWDING = 1.4  # for more, for an inner loop that goes from row to row, and for short runs
_SHORT_COPY, _LONG_COPY = 0.002, 0.03  # the share of the time that one more copy must save
_TALL_WINDOW = 5  # rows
_LONG_BODY = 16  # instructions
_PAIR_LOAD = 1.5  # loads: those of a packed dot product hold up its multiplications
_LANE_SUM = 2  # cycles to add up the lanes of a vector


@dataclass(frozen=True)
class CostModel:
    operation: Operation
    streams: list[Stream]
    shape: BandShape
    caches: Sequence[Cache]
    registers: int
    compiler_lanes: Mapping[str, int]  # what the compiler's vectoriser makes of each inner loop
    recurrent: frozenset[str]  # loops whose iterations wait for each other when they are innermost
    pairing_lanes: frozenset[int]  # at which two narrow products take one instruction
    fuses: bool = field(default=True, kw_only=True)  # a multiplication and an addition are one
    shuffles: bool = field(default=False, kw_only=True)  # they are quick enough to transpose with
    vector_calls: frozenset[str] = field(default=frozenset(), kw_only=True)  # that take vectors
    _known_blocks: dict[object, float] = field(default_factory=dict, init=False)
    _known_work: dict[object, list[tuple[float, frozenset[str]]]] = field(
        default_factory=dict, init=False
    )

    def cycles(self, plan: Plan) -> float:
        if not plan.order:
            return self._arithmetic + 1
        core, memory = self._core(plan), self._traffic.cycles(plan)
        core *= _CROWDING if self._traffic.cuts_streams(plan) else 1
        return max(core, memory) + 0.3 * min(core, memory) + self._packing(plan)

    def core_cycles(self, plan: Plan) -> float:
        return self._core(plan) if plan.order else self._arithmetic + 1

    def tile_working_set(self, plan: Plan) -> int:
        box = {c: 1 if c in plan.outside else self.shape.trips[c] for c in plan.order}
        box |= {counter: min(size, box[counter]) for counter, size in plan.tiles.items()}
        return working_set(self.streams, box)

    @cached_property
    def _traffic(self) -> CacheTraffic:
        return CacheTraffic(self.streams, self.shape, self.caches)

    def _trip(self, plan: Plan, counter: str) -> int:
        return tile_trips(self.shape, plan, counter)

    def _code_price(self, plan: Plan) -> float:
        """Copies of a long body gain little, and nor do rows that have nothing in common."""
        is_long = self._arithmetic > _LONG_BODY and not transposed_runs(self.operation, plan)
        is_long = is_long and not any(self._shares_far_rows(s, plan) for s in self.streams)
        price = _LONG_COPY if is_long else _SHORT_COPY
        apart = (
            jam - 1
            for counter, jam in plan.jams.items()
            if counter not in (plan.vector, plan.order[-1]) and jam < self.shape.trips[counter]
            if not self.recurrent and not any(s.is_shared_along(counter) for s in self.streams)
        )
        return price * prod(plan.jams.values()) + _LONG_COPY * sum(apart)

    def _shares_far_rows(self, stream: Stream, plan: Plan) -> bool:
        """Whether copies share the rows of a tall window, which the first cache cannot hold."""
        if len(plan.order) != 2 or len(stream.spreads) != 2 or not self.caches:
            return False
        rows, across = stream.spreads[0] + 1, ((plan.order[0], 1),)
        is_tall = rows == len(stream.references) >= _TALL_WINDOW and stream.factors[0] == across
        return is_tall and plan.order[0] in plan.jams and rows * stream.pitch > self.caches[0].size

    @cached_property
    def _is_conditional(self) -> bool:
        return any(step.predicate for step in self.operation.steps)

    @cached_property
    def _instructions(self) -> dict[Expression, tuple[float, frozenset[str]]]:
        return instructions(self.operation, self.fuses, self.vector_calls)

    @cached_property
    def _arithmetic(self) -> float:
        return sum(count for count, _ in self._instructions.values())

    def _block_arithmetic(self, plan: Plan) -> float:
        """Copies compute a shared value once, and none computes what a packed copy holds."""
        key = self._packed(plan), plan.vector, paired_counter(self.operation, plan.jams)
        if key not in self._known_work:
            values = (packed_value(self.operation, r, plan) for r in plan.packs)
            packed = {part for value in values for part in walk(value)}
            self._known_work[key] = [w for p, w in self._instructions.items() if p not in packed]
        return sum(
            count * prod(jam for counter, jam in plan.jams.items() if counter in counters)
            for count, counters in self._known_work[key]
        )

    def _core(self, plan: Plan) -> float:
        """Most plans that are compared differ only in their outer loops."""
        inner = plan.order[-1]
        block = (*plan.jams.items(), plan.vector, plan.lanes, plan.unroll, self._packed(plan))
        if (key := (inner, self._trip(plan, inner), block)) not in self._known_blocks:
            self._known_blocks[key] = self._in_block(plan)
        return self._known_blocks[key]

    def _packed(self, plan: Plan) -> tuple[int, ...]:
        return tuple(map(self.operation.references.index, plan.packs))

    def _in_block(self, plan: Plan) -> float:
        inner = plan.order[-1]
        vector, lanes = plan.vector, plan.lanes
        if vector is None and inner not in plan.jams and self._is_dense(plan, inner):
            vector, lanes = inner, self.compiler_lanes.get(inner, 1)
        copies = prod(plan.jams.values())

        loads = stores = kept = entry = jumps = shuffles = 0.0
        is_flat, crowding, overlap = self._is_flat(plan), 1.0, 1
        chain, shared = 0, []
        for stream in self.streams:
            count = self._distinct(stream, plan, vector)
            if stream.run and stream.references[0] in plan.packs:
                loads += count * stream.run / 2 * _PAIR_LOAD
                shared += [count] * (count < copies)
                continue
            if stream.run:
                # Each vector of a run is loaded and widened once for all copies.
                runs = count * (lanes if vector in stream.steps else 1)
                loads, shuffles = loads + runs * stream.run / 16, shuffles + runs * stream.run / 32
                jumps += 2 * runs * (abs(stream.steps.get(inner, 0)) > stream.run)
                continue
            gathers = (
                vector in stream.steps and lanes > 1 and not self._is_unit(stream, plan, vector)
            )
            is_written = any(r in self.operation.writes for r in stream.references)
            accesses = count * (1.5 * lanes if gathers and not is_flat else 1)
            if gathers and not is_flat and not is_written and (run := self._run(stream, plan)):
                accesses = count * lanes / run
                shuffles += _SHUFFLE * count * (log2(run) + lanes / run - 1)
                shared += [run * plan.jams.get(vector or "", 1) - 2, copies]
                is_tall = plan.width(vector or "") > _MOST_ROWS
                if self._traffic.is_large(stream):
                    crowding = _CROWDING ** (is_tall + (inner == vector))
                elif self._is_window(stream):
                    width = stream.element * plan.jams.get(inner, 1)
                    # A taller block has too many lines to prefetch.
                    is_unfetched = inner == vector or width < LEAST_BLOCK_WIDTH
                    crowding = _CROWDING ** (is_unfetched + is_tall)
                    overlap = 2  # The sums are short, so the next block's start before they end.
            elif gathers and not is_flat and self._has_all_channels(stream, plan):
                accesses = count
                shuffles += _SHUFFLE * count * stream.steps[vector or ""] * (1 + is_written)
            if inner not in stream.steps:
                kept += count
                entry += accesses * (1 + is_written)
                if is_written and lanes > 1 and vector not in stream.steps:
                    # A compiler's own vectoriser adds up each vector by itself.
                    entry += count * _LANE_SUM / 2 * (1 if plan.vector and count > 1 else 3)
                if is_written:
                    chain = max(chain, _LATENCY * copies // count)
                continue
            loads += accesses * any(r in self.operation.reads for r in stream.references)
            stores += accesses * is_written * (_CHECKED_STORE if self._is_conditional else 1)
            has_channels = gathers and (is_flat or self._has_all_channels(stream, plan))
            is_near = self._is_unit(stream, plan, inner)
            if (has_channels and abs(stream.steps[inner]) > MOST_CHANNELS) or not (
                gathers or is_near
            ):
                # Each pass opens a new row, which no prefetcher foresees.
                rows = count / (plan.jams.get(vector or "", 1) if vector in stream.steps else 1)
                jumps += rows * (_FAR_ROW if self._traffic.is_far(stream) else 1)
            if count < copies:
                shared.append(count)
        loads += gather_loads(self.operation, plan)
        if in_turn := lane_additions(self.operation, plan):
            chain, shuffles = chain * lanes, shuffles + 2 * in_turn * copies * (lanes - 1)
        if inner in self.recurrent:
            chain = max(chain, round(_LATENCY * (1 + self._arithmetic) * plan.jams.get(inner, 1)))
        # All but the most numerous operand stay in registers while that one streams by.
        arithmetic = self._block_arithmetic(plan)
        needed = kept + sum(sorted(shared)[:-1]) + 2 + (arithmetic > copies)
        spills = max(0, needed - self.registers)
        if packed := [s.run for s in self.streams if s.run and s.references[0] in plan.packs]:
            # Their sums stay in their own lanes, and in registers for each pair of a run.
            arithmetic -= JOINT_SUMS * copies * len(packed) / 2
            spills = max(0, copies + min(shared, default=0) + 3 - self.registers) * max(packed)
        # A transposed block that is added to memory holds both, which soon outgrows max_stack.
        is_update = stores and not set(self.operation.writes).isdisjoint(self.operation.reads)
        if shuffles and is_update and copies > self.registers:
            crowding *= _CROWDING**2
        if chain and kept + 2 > self.registers:
            chain += _THROUGH_MEMORY
        if paired := self._paired(plan):
            # A multiplication and an addition a pair; 64 bits take a negation and a widening too.
            arithmetic = copies * sum(w.type.size / 4 for w in self.operation.writes)
            for stream in (s for s in self.streams if paired in s.steps):
                count = self._distinct(stream, plan, vector)
                if self._loads_pairs(stream, plan, paired):
                    loads -= count / 2 * (inner in stream.steps)
                else:
                    arithmetic += count * (2.5 - (stream.references[0] in plan.packs))
            chain = 0
        if any(goes_by_lanes(part, self.vector_calls) for part in self.operation.parts):
            arithmetic *= lanes / 2 + 0.5
        arithmetic += shuffles
        loads, stores = loads + spills, stores + (spills if chain else 0)
        issued = (arithmetic + loads + stores + 2 / plan.unroll) / 4.5
        one_pass = max(arithmetic / 2, loads / 2, stores, chain / overlap, issued) + 0.05 * (
            loads + 2
        )
        one_pass += _NEW_ROW * jumps + self._store_wait(plan)

        width = plan.jams.get(inner, 1) * (lanes if inner == vector else 1)
        one_pass += (2 * entry + _LOOP_ENTRY) / max(1.0, self._trip(plan, inner) / width)
        cycles = one_pass / (copies * lanes) * crowding * (1.1 if vector != plan.vector else 1)
        # Larger code is slower to build and to fetch, so it must earn its place.
        cycles *= 1 + self._code_price(plan) + 0.03 * len(plan.jams.keys() - {vector}) ** 2
        is_waiting = chain > 1.5 * max(arithmetic / 2, loads / 2, issued)
        wastes = (self._waste(plan, c, lanes if c == vector else 1, is_waiting) for c in plan.order)
        return cycles * prod(wastes)

    def _is_window(self, stream: Stream) -> bool:
        """It is then prefetched, which works best if a block takes its rows from end to end."""
        columns = stream.extents(self.shape.trips)[-1]
        rows = round(self.shape.runs / columns)  # of all strips
        is_read_once = len(stream.steps) == len(self.shape.trips)
        return is_read_once and is_window(rows, columns * stream.element, stream.pitch)

    def _store_wait(self, plan: Plan) -> float:
        """Twice where a row of the block ends in a part of a register. More rows would spread it
        too, but take much more code."""
        steps = (step for step in self.operation.steps if step.predicate)
        sizes = [write.type.size for step in steps for write in step.writes if write.type.size < 4]
        if not (sizes and plan.vector and self.shuffles):
            return 0
        rows = prod(jam for counter, jam in plan.jams.items() if counter != plan.vector)
        return _STORE_WAIT * rows * (1 + bool(plan.width(plan.vector) * sizes[0] % 32))

    def _run(self, stream: Stream, plan: Plan) -> int:
        """How many neighbours the block loads at once from each lane's row, to transpose them."""
        length = run_length(stream.element, plan.lanes) if self.shuffles else 0
        jams = (jam for counter, jam in plan.jams.items() if stream.steps.get(counter) in (1, -1))
        return length if length and any(jam % length == 0 for jam in jams) else 0

    def _has_all_channels(self, stream: Stream, plan: Plan) -> bool:
        """Whether the block touches all of `p[3 * x]`, `p[3 * x + 1]` and `p[3 * x + 2]`."""
        jams = (jam for counter, jam in plan.jams.items() if stream.steps.get(counter) == 1)
        touched = max(jams, default=len(stream.references))
        step = stream.steps.get(plan.vector or "", 0)
        return self.shuffles and 1 < step <= min(touched, MOST_CHANNELS)

    def _is_flat(self, plan: Plan) -> bool:
        """Whether the lanes and the copies of a short loop lie side by side, as in `3 * x + c`."""

        def is_channel(counter: str, count: int, stream: Stream) -> bool:
            along, across = (stream.steps.get(c or "") for c in (plan.vector, counter))
            is_own_row = stream.is_private and stream.factors[-2:-1] == (((plan.vector, 1),),)
            return (across == 1 and (along == count or is_own_row)) or along is across is None

        return not plan.packs and any(
            plan.vector not in (None, counter)
            and count == self.shape.trips[counter]
            and all(is_channel(counter, count, stream) for stream in self.streams)
            and not any(isinstance(part, Position) for part in self.operation.parts)
            for counter, count in plan.jams.items()
        )

    def _paired(self, plan: Plan) -> str | None:
        can_pair = plan.lanes in self.pairing_lanes
        return paired_counter(self.operation, plan.jams) if can_pair else None

    def _loads_pairs(self, stream: Stream, plan: Plan, paired: str) -> bool:
        """Otherwise each pair is put together from two elements."""
        is_packed = stream.references[0] in plan.packs
        if plan.vector == paired:
            return stream.steps[paired] == 1 and not is_packed
        is_dense = paired == plan.order[-1] if is_packed else stream.steps[paired] == 1
        return is_dense and plan.vector not in stream.steps and (is_packed or stream.element == 2)

    def _distinct(self, stream: Stream, plan: Plan, vector: str | None) -> int:
        """How many different registers' worth the copies of a block read."""
        count = prod(jam for counter, jam in plan.jams.items() if counter in stream.steps)
        if len(stream.references) == 1:
            return count
        shifts = max((plan.jams.get(c, 1) for c in stream.steps if c != vector), default=1)
        return ceil(count * len(stream.references) * (0.7 + 0.3 / shifts))

    def _is_unit(self, stream: Stream, plan: Plan, counter: str | None) -> bool:
        return stream.references[0] in plan.packs or stream.steps.get(counter or "") in (1, -1)

    def _is_dense(self, plan: Plan, counter: str) -> bool:
        return all(self._is_unit(s, plan, counter) for s in self.streams if counter in s.steps)

    def _waste(self, plan: Plan, counter: str, lanes: int, is_waiting: bool = False) -> float:
        """The remainder runs in smaller blocks, each of which costs a good part of a whole one."""
        jam = plan.jams.get(counter, 1)
        width, trip = jam * lanes, self.shape.trips[counter]
        if width == 1:
            return 1
        left = min(trip, width // 2) if counter in self.shape.ragged else trip % width
        in_one_vector = trip >= lanes and (
            counter != plan.order[-1] or all(counter in w.names for w in self.operation.writes)
        )
        in_one_vector |= trip >= lanes and lane_additions(self.operation, plan) > 0
        if in_one_vector and counter != plan.order[-1] and 0 < left == trip - width < lanes:
            return (width + lanes * (not is_waiting)) / trip  # the last vector joins the only block
        scalars = min(1, left % lanes) if in_one_vector else left % lanes
        return (trip - left + (left // lanes + scalars) * width * max(0.6, 1 / jam)) / trip

    def _packing(self, plan: Plan) -> float:
        cycles = 0.0
        for stream in self.streams:
            for reference in set(stream.references) & set(plan.packs):
                last = max(
                    plan.tile_order.index(c) for c in plan.tile_order if c in reference.names
                )
                reuse = prod(
                    self._trip(plan, c) if c in plan.tile_order[:last] else self.shape.trips[c]
                    for c in plan.inside
                    if c not in reference.names
                )
                each = 0.6 if stream.steps.get(plan.vector or "") == 1 else 1.2
                if stream.run:
                    each = stream.run / (5 if plan.vector in reference.names else 12)
                cycles += each / reuse
        return cycles
