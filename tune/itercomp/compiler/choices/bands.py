"""What can vary in one statement's own loops (a band), and the plan that a choice means."""

from collections.abc import Mapping
from itertools import permutations
from math import ceil, prod
from random import Random

from itercomp.compiler.codegen.lanes import can_vectorise, vectors_are_exact, widest
from itercomp.compiler.codegen.passes.narrowing import NARROW, can_narrow
from itercomp.compiler.ir.accumulations import reduction_kind
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.dot_products import (
    dot_length,
    is_run_an_element,
    partners,
    runs_of,
    transposed_runs,
)
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.linear_recurrences import linear_recurrences
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.ordered_sums import ordered_sums
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band
from itercomp.compiler.model.code_size import CodeSize
from itercomp.compiler.polyhedra.tuned_sizes import extent
from itercomp.compiler.transform.bands import band_dependences, can_pack, promotions
from itercomp.core.machine import Dialect
from itercomp.core.space import Axis, Value

Choice = Mapping[str, Value]  # by the names of the band's axes

NO_VECTOR = "none"
TILE_SIZES = (4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 2048, 4096)
_JAMS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_MAX_COPIES = 32
_MAX_BLOCK_PARTS = 500  # operators and operands in one block: compile time grows with them
_MAX_LANE_LOADS = 128  # of a block's gathers: gcc takes half a minute for 600
_MAX_JAMMED_LOOPS = 2  # besides the vector loop: each doubles the code for remainders
_PERMUTED_LOOPS = 4
_LEAST_PAIRS = 4  # of shorts, in a vector that one instruction multiplies


def label(name: str) -> str:
    return name.replace("@", "_")


def unique_names(prefix: str, names: list[str]) -> list[str]:
    """Upper-case parameter names, numbered where they would be the same."""
    upper = [f"{prefix}_{label(name).upper()}" for name in names]
    return [n if upper.count(n) == 1 else f"{n}_{index + 1}" for index, n in enumerate(upper)]


class BandChoices:
    def __init__(self, band: Band, nest: Nest, dialect: Dialect) -> None:
        self.band = band
        operation, counters = band.operation, band.counters
        self.dependences = band_dependences(band, nest.guard.context)
        own = tuple(c for c in operation.domain if c.names <= {*operation.counters, *nest.sizes})
        self.extents = {counter: extent(own, Affine.name(counter), nest) for counter in counters}
        self.orders = {
            "_".join(map(label, order)): order
            for order in _orders(counters)
            if self.dependences.allows(Plan(order, {}, {}))
        }
        self.element = NARROW if can_narrow(operation, dialect) else widest(operation)
        widths = [b for b in (16, 32, 64) if 2 * self.element <= b <= dialect.vector_bytes]
        has_vectors = widths and can_vectorise(operation) and vectors_are_exact(operation, dialect)
        # A lane without a term adds a zero, which could change a zero's sign when rounding down.
        semantics = dialect.semantics
        is_plain = not (semantics.rounding_math or semantics.signaling_nans)
        self._ordered_sums = ordered_sums(operation) if is_plain else frozenset()
        self.vectors = {label(c): c for c in counters if has_vectors}
        reused = [
            reference
            for reference in operation.reads
            if reference in operation.certain
            and reference not in operation.writes
            and reference.names & set(counters)
            and not reference.names >= set(counters)
        ]
        self._runs = runs_of(operation)
        self.packs = dict(zip(unique_names("PACK", [r.array for r in reused]), reused, strict=True))
        self.tile_axes = dict(zip(counters, unique_names("TILE", list(counters)), strict=True))
        self.jam_axes = dict(zip(counters, unique_names("JAM", list(counters)), strict=True))
        self.axes = {
            axis.name: axis
            for axis in (
                Axis("ORDER", tuple(self.orders), "choice"),
                Axis("VECTOR", (NO_VECTOR, *self.vectors), "choice"),
                Axis("VECTOR_BYTES", tuple(widths or [0]), "number"),
                *(Axis(self.jam_axes[c], self._jams(c), "unroll") for c in counters),
                *(Axis(self.tile_axes[c], self._tiles(c), "tile") for c in counters),
                *(Axis(name, (0, 1), "choice") for name in self.packs),
                Axis("PAD_BYTES", (0, 64) if self.packs else (0,), "number"),
                Axis("PREFETCH", (0, 1) if self.vectors and len(counters) > 2 else (0,), "choice"),
                Axis("UNROLL", (1, 2, 4) if counters else (1,), "number"),
            )
        }
        # The source's order, whole tiles, and nothing else.
        self.plain: Choice = {
            name: axis.values[-1 if axis.role == "tile" or name.endswith("_BYTES") else 0]
            for name, axis in self.axes.items()
        }
        self.code_size = CodeSize(operation).of
        self._plans: dict[tuple[Value, ...], Plan | None] = {}

    def _jams(self, counter: str) -> tuple[int, ...]:
        return tuple(jam for jam in _JAMS if jam <= self.extents[counter])

    def _tiles(self, counter: str) -> tuple[int, ...]:
        """The last is the whole loop. Halves and thirds leave no thin tile at the end."""
        whole = self.extents[counter]
        even = (ceil(whole / parts) for parts in (2, 3) if 128 < whole < TILE_SIZES[-1])
        sizes = {size for size in (*TILE_SIZES, *even) if size < whole and len(self.extents) > 1}
        return *sorted(sizes), whole

    def canonical(self, choice: Choice) -> Choice:
        """Of the tile sizes that round up to the same whole blocks, the least stands for all."""
        same = dict(choice)
        if choice["VECTOR"] == NO_VECTOR:
            same["VECTOR_BYTES"] = self.plain["VECTOR_BYTES"]
        plan = self._plan(choice)
        if all(len(pack.names & set(plan.order)) < 2 for pack in plan.packs):  # none has rows
            same["PAD_BYTES"] = self.plain["PAD_BYTES"]
        same |= {axis: int(reference in plan.packs) for axis, reference in self.packs.items()}
        same["PREFETCH"] = int(plan.prefetch)
        for counter, size in plan.tiles.items():
            axis = self.axes[self.tile_axes[counter]]
            same[axis.name] = next(v for v in axis.values if int(v) > size - plan.width(counter))
        return same

    def plan(self, choice: Choice) -> Plan | None:
        """None where the choice is illegal, or absurd."""
        key = tuple(choice[name] for name in self.axes)
        if key not in self._plans:
            plan = self._plan(choice)
            self._plans[key] = plan if self._is_sensible(plan) and self._is_legal(plan) else None
        return self._plans[key]

    def _plan(self, choice: Choice) -> Plan:
        vector = self.vectors.get(str(choice["VECTOR"]))
        lanes = int(choice["VECTOR_BYTES"]) // self.element if vector else 1
        jams = {c: jam for c, axis in self.jam_axes.items() if (jam := int(choice[axis])) > 1}
        packs = self._packed(choice, vector)
        tiles = {}
        for counter, axis in self.tile_axes.items():
            size, width = (
                int(choice[axis]),
                jams.get(counter, 1) * (lanes if counter == vector else 1),
            )
            if size < self.extents[counter] or any(counter in pack.names for pack in packs):
                tiles[counter] = ceil(size / width) * width
        order = self.orders[str(choice["ORDER"])]
        return Plan(
            order,
            tiles,
            jams,
            vector,
            lanes,
            packs,
            int(choice["UNROLL"]),
            int(choice["PAD_BYTES"]),
            bool(choice["PREFETCH"] and vector and self._keeps_results(order[-1])),
        )

    def _packed(self, choice: Choice, vector: str | None) -> tuple[Reference, ...]:
        """The runs of dot products are packed all together, if one that follows the lanes is."""
        chosen = [reference for axis, reference in self.packs.items() if choice[axis]]
        has_runs = any(each in self._runs and vector in each.names for each in chosen)
        others = (each for each in chosen if each not in self._runs)
        return (*(self._runs if has_runs else ()), *others)

    def _keeps_results(self, inner: str) -> bool:
        return any(inner not in write.names for write in self.band.operation.writes)

    def _is_sensible(self, plan: Plan) -> bool:
        copies = prod(plan.jams.values())
        lane_loads = copies * plan.unroll * plan.lanes * len(self.band.operation.gathers)
        operation = self.band.operation
        # Unless it is packed, a dot product is a few statements for each lane.
        dots = 0 if transposed_runs(operation, plan) else sum(map(dot_length, operation.parts))
        parts = copies * plan.unroll * (len(operation.parts) + 2 * dots)
        return (
            copies * max(1, plan.unroll // 2) <= _MAX_COPIES
            and (copies * plan.unroll == 1 or parts <= _MAX_BLOCK_PARTS)
            and (copies * plan.unroll == 1 or lane_loads <= _MAX_LANE_LOADS)
            and len(plan.jams.keys() - {plan.vector}) <= _MAX_JAMMED_LOOPS
            and all(plan.width(counter) <= self.extents[counter] for counter in plan.order)
            and not any(pack.names >= set(plan.inside) for pack in plan.packs)
        )

    def _is_legal(self, plan: Plan) -> bool:
        return (
            self.dependences.allows(plan)
            and all(can_pack(self.band, plan, pack, self.dependences) for pack in plan.packs)
            and self._can_sum_lanes(plan)
            and self._can_pack_runs(plan)
        )

    def _can_pack_runs(self, plan: Plan) -> bool:
        """Each dot product then has one run in a panel, and one that all lanes share."""
        operation = self.band.operation
        if not transposed_runs(operation, plan):
            return True
        reached = {c.names & set(plan.order) for c in operation.domain if c[plan.vector or ""]}
        return (
            plan.lanes >= _LEAST_PAIRS
            and plan.vector != plan.order[-1]
            and not is_run_an_element(operation)
            and reached == {frozenset([plan.vector])}
            and all(
                run in self.packs.values()
                and (plan.vector in run.names) != (plan.vector in other.names)
                for run in self._runs
                for other in partners(operation, run)
            )
        )

    def _can_sum_lanes(self, plan: Plan) -> bool:
        """Lanes that write one element each keep a sum, which is added up after the loop."""
        operation = self.band.operation
        totals = [w for w in operation.writes if plan.vector and plan.vector not in w.names]
        if not totals:
            return True
        held = promotions(self.band, plan, self.dependences)
        around = {r for position, refs in held.items() if position < len(plan.inside) for r in refs}
        states = linear_recurrences(operation, plan.vector or "").keys()
        steps = [step for step in operation.steps if step.target in totals - states]
        return (
            plan.vector == plan.order[-1]
            and set(totals) <= around
            and not (states and plan.packs)
            and all(
                reduction_kind(step) == "sum"
                if step.reorderable
                else step.target in self._ordered_sums
                for step in steps
            )
        )

    def jammed(self, choice: Choice, jam: int) -> Choice:
        """With the loop around the innermost unrolled and jammed, where that is possible."""
        for counter in self.orders[str(choice["ORDER"])][-2:-1]:
            changed = {**choice, self.jam_axes[counter]: jam}
            if jam in self._jams(counter) and self.plan(changed):
                return changed
        return choice

    def sample(self, random: Random) -> Choice:
        """Most loops get no jam, and most arrays no copy: few other draws would be legal."""
        for _ in range(200):
            choice = {name: random.choice(axis.values) for name, axis in self.axes.items()}
            for name in (*self.jam_axes.values(), *self.packs):
                if random.random() > 2 / len(self.jam_axes):
                    choice[name] = self.plain[name]
            plan = self.plan(choice)
            if plan and prod(plan.jams.values()) * plan.unroll <= _MAX_COPIES:
                return self.canonical(choice)
        return self.plain

    def parameters(self, choice: Choice) -> dict[str, Value]:
        """Tiles as they are generated: rounded to whole blocks, and 0 for none."""
        plan = self.plan(choice)
        assert plan
        tiles = {axis: plan.tiles.get(counter, 0) for counter, axis in self.tile_axes.items()}
        shown = {**choice, **tiles, "VECTOR_BYTES": choice["VECTOR_BYTES"] if plan.vector else 0}
        shown["PAD_BYTES"] = plan.padding if plan.packs else 0
        return {name: shown[name] for name, axis in self.axes.items() if len(axis.values) > 1}


def _orders(counters: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The source's first. Of a deep nest, only the inner loops are chosen freely."""
    inner = len(counters) if len(counters) <= _PERMUTED_LOOPS else _PERMUTED_LOOPS - 1
    chosen = permutations(counters, inner)
    return [counters, *((*(c for c in counters if c not in last), *last) for last in chosen)]
