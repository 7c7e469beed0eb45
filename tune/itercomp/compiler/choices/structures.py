"""What can vary in one structure of a nest: its shared tiles, its threads, and its bands."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import prod
from random import Random

from itercomp.compiler import driver
from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.choices.band_starts import (
    cost_model,
    favoured_choices,
    simple_choice,
)
from itercomp.compiler.choices.bands import NO_VECTOR, TILE_SIZES, BandChoices, Choice, label
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.choices.threads import ThreadChoices
from itercomp.compiler.codegen.workspace import buffer_bytes
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.dot_products import runs_of
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import (
    Band,
    ScheduledNest,
    Tile,
    nodes,
    operations,
    paths,
)
from itercomp.compiler.model.cost import CostModel
from itercomp.compiler.polyhedra.tuned_sizes import extent
from itercomp.compiler.transform.structures import KINDS
from itercomp.compiler.transform.tiling import with_sizes
from itercomp.core.space import Axis, Value

Values = Mapping[str, Value]  # by the names of the structure's axes

_MINOR_SHARE = 0.01  # of the function's work: such a band gets no axes
_MOST_MINOR_PARTS = 40  # operators and operands of such a band: more are not worth vectors' code
_MAX_TUNED_BANDS = 8
_MOST_CODE = 2600  # by `CodeSize`: gcc takes about 2 s and 100 MB for it
_LEAST_GROWTH = 1.5  # times the simplest code, which any structure may take
_LEAST_CODE_SHARE = 0.1  # of what is left for the bands' first choices


class StructureChoices:
    def __init__(self, name: str, structure: ScheduledNest, hot: HotNests) -> None:
        self.name, self._structure, self._hot = name, structure, hot
        self.nest, self.schedule = structure.nest, structure.schedule
        self.threads = ThreadChoices(hot.options, self.nest)
        self.bands = [
            BandChoices(node, self.nest, hot.options.helper_dialect)
            for node in nodes(self.schedule)
            if isinstance(node, Band)
        ]
        self.shared = dict(self._shared_tiles())
        self._canonical: dict[frozenset[tuple[str, Value]], Values | None] = {}
        self._models: dict[tuple[int, ...], list[CostModel]] = {}
        self._sizes_near = cache(self._nearest_sizes)

        models = self.models(self._first_sizes[0])
        by_work = sorted(range(len(self.bands)), key=lambda n: -models[n].shape.runs)
        tuned = sorted(
            n
            for n in by_work[:_MAX_TUNED_BANDS]
            if self.bands[n].band.counters and models[n].shape.runs >= _MINOR_SHARE * hot.work
        )
        self.prefixes = {n: f"B{n + 1}_" if len(tuned) > 1 else "" for n in tuned}
        self.settled = {
            n: simple_choice(band, models[n], len(band.band.operation.parts) > _MOST_MINOR_PARTS)
            for n, band in enumerate(self.bands)
            if n not in tuned
        }

    def _shared_tiles(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        for tile in (node for node in nodes(self.schedule) if isinstance(node, Tile)):
            whole = max(
                extent(
                    tuple(c for c in op.domain if c.names <= {*op.counters, *self.nest.sizes}),
                    tile.position(op),
                    self.nest,
                )
                for op in operations([tile])
            )
            sizes = [size for size in (1, 2, *TILE_SIZES) if size < whole]
            (name,) = tile.size.names
            yield name, (*sizes, min(whole, 2 * TILE_SIZES[-1]))

    def axes(self) -> Iterator[tuple[Axis, int]]:
        """Each with the number of its band, or 0 for a shared tile."""
        for name, values in self.shared.items():
            yield Axis(_axis_name(name), values, "tile"), 0
        yield from ((axis, 0) for axis in self.threads.axes)
        for n, prefix in self.prefixes.items():
            for axis in self.bands[n].axes.values():
                yield Axis(prefix + axis.name, axis.values, axis.role), n + 1

    def _sizes(self, values: Values) -> dict[str, int]:
        return {name: int(values[_axis_name(name)]) for name in self.shared}

    def _choices(self, values: Values) -> list[Choice]:
        return [
            self.settled.get(n) or {name: values[self.prefixes[n] + name] for name in band.axes}
            for n, band in enumerate(self.bands)
        ]

    def _values(self, sizes: Mapping[str, int], choices: Mapping[int, Choice]) -> Values:
        shared: dict[str, Value] = {_axis_name(name): size for name, size in sizes.items()}
        return (
            shared
            | self.threads.first
            | {
                prefix + name: value
                for n, prefix in self.prefixes.items()
                for name, value in self.bands[n].canonical(choices[n]).items()
            }
        )

    def _plans(self, values: Values) -> list[Plan]:
        plans = (
            band.plan(choice)
            for band, choice in zip(self.bands, self._choices(values), strict=True)
        )
        return [plan for plan in plans if plan]

    def canonical(self, values: Values) -> Values | None:
        # Moves in other nests leave this one's values as they are, and building it is slow.
        if (key := frozenset(values.items())) not in self._canonical:
            self._canonical[key] = self._checked(values)
        return self._canonical[key]

    def _checked(self, values: Values) -> Values | None:
        if len(plans := self._plans(values)) < len(self.bands):
            return None
        code = sum(band.code_size(plan) for band, plan in zip(self.bands, plans, strict=True))
        if code > _MOST_CODE and code > _LEAST_GROWTH * sum(self._simple_code):
            return None
        built = self.build(values, paddings={}).schedule
        if buffer_bytes(self.nest, built) > self._hot.memory or not self.threads.allows(built):
            return None
        own = self._values(self._sizes(values), dict(enumerate(self._choices(values))))
        return {**own, **self.threads.canonical(values)}

    @cached_property
    def _simple_code(self) -> list[float]:
        """Of each band, with a good order and vectors."""
        pairs = enumerate(zip(self.bands, self.models(self._first_sizes[0]), strict=True))
        plans = (b.plan(self.settled.get(n) or simple_choice(b, model)) for n, (b, model) in pairs)
        return [b.code_size(plan) if plan else 0 for b, plan in zip(self.bands, plans, strict=True)]

    def _code_shares(self, models: Sequence[CostModel]) -> dict[int, float]:
        """What each band's first choice may take. Those that do more of the work get more."""
        simple, runs = sum(self._simple_code), sum(models[n].shape.runs for n in self.prefixes)
        spare = max(_MOST_CODE, _LEAST_GROWTH * simple) - simple
        weights = {n: models[n].shape.runs + _LEAST_CODE_SHARE * runs or 1 for n in self.prefixes}
        return {
            n: self._simple_code[n] + spare * weight / sum(weights.values())
            for n, weight in weights.items()
        }

    def build(self, values: Values, paddings: Mapping[str, int]) -> ScheduledNest:
        threading = self.threads.threading(values)
        directives = Directives(self._plans(values), self._sizes(values), threading, paddings)
        return driver.schedule(self._structure, directives)

    def parameters(self, values: Values) -> dict[str, Value]:
        choices = self._choices(values)
        shared: dict[str, Value] = {_axis_name(n): size for n, size in self._sizes(values).items()}
        return (
            shared
            | self.threads.canonical(values)
            | {
                prefix + name: value
                for n, prefix in self.prefixes.items()
                for name, value in self.bands[n].parameters(choices[n]).items()
            }
        )

    def models(self, sizes: Mapping[str, int]) -> list[CostModel]:
        key = tuple(sizes.values())
        if key not in self._models:
            self._models[key] = []
            sized = paths(with_sizes(self.schedule, sizes))
            for choices, (_, around) in zip(self.bands, sized, strict=True):
                assert isinstance(around[-1], Band)
                shape = band_shape(around[-1], around, self.nest)
                self._models[key].append(cost_model(choices, shape, self.nest, self._hot))
        return self._models[key]

    def estimate(self, values: Values) -> tuple[float, float, int]:
        """Cycles in all; and of the band that does most, its runs and its working set."""
        pairs = list(zip(self.models(self._sizes(values)), self._plans(values), strict=True))
        model, plan = max(pairs, key=lambda pair: pair[0].shape.runs)
        cycles = sum(model.shape.runs * model.cycles(plan) for model, plan in pairs)
        return cycles, model.shape.runs, model.tile_working_set(plan)

    def plain(self) -> list[Values]:
        """Good loop orders and nothing else; then with vectors, and with a small block too."""
        sizes = self._first_sizes[0]
        simple = {n: simple_choice(self.bands[n], self.models(sizes)[n]) for n in self.prefixes}
        found: list[dict[int, Choice]] = [
            {n: {**c, "VECTOR": NO_VECTOR} for n, c in simple.items()}
        ]
        found.append(simple)
        for jam in (2, 4):
            found.append({n: self.bands[n].jammed(choice, jam) for n, choice in simple.items()})
        legal = (self.canonical(self._values(sizes, choices)) for choices in found)
        return [values for values in legal if values is not None]

    def sample(self, random: Random) -> Values:
        sizes = {name: random.choice(values) for name, values in self.shared.items()}
        own = self._values(sizes, {n: self.bands[n].sample(random) for n in self.prefixes})
        return {**own, **{axis.name: random.choice(axis.values) for axis in self.threads.axes}}

    @cached_property
    def _first_sizes(self) -> list[dict[str, int]]:
        found = []
        for outer, inner in KINDS[self.name].first_sizes:
            is_alone = len(self.shared) == 1 and (outer <= 8 or self.name == "fused")
            sizes = self._sizes_near(outer, outer if is_alone else inner)
            found += [sizes] if sizes not in found else []
        return found

    def _nearest_sizes(self, outer: int, inner: int) -> dict[str, int]:
        wanted = dict.fromkeys(self.shared, outer) | dict.fromkeys(list(self.shared)[-1:], inner)
        sizes = {n: min(self.shared[n], key=lambda v: abs(v - wanted[n])) for n in self.shared}
        while prod(sizes.values()) > 1 and self._private_bytes(sizes) > self._hot.memory // 2:
            largest = max(sizes, key=lambda name: sizes[name])
            sizes[largest] = self.shared[largest][self.shared[largest].index(sizes[largest]) - 1]
        return sizes

    def _private_bytes(self, sizes: Mapping[str, int]) -> int:
        return buffer_bytes(self.nest, with_sizes(self.schedule, sizes))

    @cached_property
    def _favoured(self) -> list[dict[int, list[Choice]]]:
        """For each first size of the shared tiles, and each band that has axes."""
        found = []
        runs = {r: n for op in operations(self.schedule) for r, n in runs_of(op).items()}
        for sizes in self._first_sizes:
            models = self.models(sizes)
            room = (self._hot.memory - self._private_bytes(sizes)) / max(1, len(self.prefixes))

            def fits(plan: Plan, room: float = room) -> bool:
                tiles = {r: prod(plan.tiles.get(c, 1) for c in r.names) for r in plan.packs}
                return sum(n * (10 + 2 * runs.get(r, 0)) for r, n in tiles.items()) <= room

            shares = self._code_shares(models).items()
            found.append(
                {n: favoured_choices(self.bands[n], models[n], fits, c) for n, c in shares}
            )
        return found

    def starts(self) -> list[list[Values]]:
        """For each first size of the shared tiles, the favoured values, best first."""
        found = []
        for sizes, favoured in zip(self._first_sizes, self._favoured, strict=True):
            ranked = (
                self.canonical(
                    self._values(
                        sizes, {n: (kinds[rank:] or kinds)[0] for n, kinds in favoured.items()}
                    )
                )
                for rank in range(max(map(len, favoured.values()), default=1))
            )
            found.append([values for values in ranked if values is not None])
        return [ranked for ranked in found if ranked]

    def derived(
        self, outer: int, inner: int, arrange: Callable[[BandChoices, list[Choice]], Choice]
    ) -> Values | None:
        """With shared tiles near these sizes, and what `arrange` makes of a band's favourites."""
        sizes = self._sizes_near(outer, inner if len(self.shared) > 1 else outer)
        choices = {n: arrange(self.bands[n], kinds) for n, kinds in self._favoured[0].items()}
        return self.canonical(self._values(sizes, choices))


def _axis_name(size: str) -> str:
    return label(size.removesuffix("@size")).upper()
