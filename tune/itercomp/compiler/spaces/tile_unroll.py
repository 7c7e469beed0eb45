"""The space of Kisuki, Knijnenburg and O'Boyle: one tile size by one unroll factor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from itercomp.compiler import driver
from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.choices.band_starts import cost_model
from itercomp.compiler.choices.bands import BandChoices
from itercomp.compiler.choices.hot_nests import HotNests, find_hot_nests
from itercomp.compiler.codegen.workspace import buffer_bytes
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band, Schedule, ScheduledNest, Tile, nodes, paths
from itercomp.compiler.model.cost import CostModel
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.spaces.rewriting import ChosenSchedule, RewritingSpace
from itercomp.compiler.transform.tiling import with_sizes
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.space import Axis, Estimate, Point
from itercomp.core.spec import Arguments

TILES = tuple(range(1, 101))
UNROLLS = tuple(range(1, 21))
_STARTS = 8


@dataclass(frozen=True, slots=True)
class _TiledBand:
    choices: BandChoices
    model: CostModel
    tiled: tuple[str, ...]
    unrolled: str | None  # the loop around the innermost: what can be tiled can be jammed

    def plan(self, tile: int, unroll: int) -> Plan:
        jams = {self.unrolled: unroll} if self.unrolled and unroll > 1 else {}
        return Plan(self.choices.band.counters, dict.fromkeys(self.tiled, tile), jams)


@dataclass(frozen=True, slots=True)
class _TiledNest:
    split: ScheduledNest
    bands: Sequence[_TiledBand]

    def build(self, tile: int, unroll: int) -> ScheduledNest:
        plans = [band.plan(tile, unroll) for band in self.bands]
        return driver.schedule(self.split, Directives(plans, _shared(self.split.schedule, tile)))

    def buffer_bytes(self, tile: int) -> int:
        """Expanded scalars take a buffer the size of a tile."""
        schedule = self.split.schedule
        return buffer_bytes(self.split.nest, with_sizes(schedule, _shared(schedule, tile)))


def _shared(schedule: Schedule, size: int) -> dict[str, int]:
    return {name: size for n in nodes(schedule) if isinstance(n, Tile) for name in n.size.names}


def _tileable(nest: Nest, hot: HotNests) -> _TiledNest | None:
    """The nest split into bands, of which the deepest are tiled and unrolled."""
    split = driver.structures(nest, hot.options)["split"]
    schedule = split.schedule
    found = [node for node in nodes(schedule) if isinstance(node, Band)]
    depth = max(len(band.operation.counters) for band in found)
    sized = paths(with_sizes(schedule, _shared(schedule, TILES[-1])))
    bands = []
    for band, (_, around) in zip(found, sized, strict=True):
        choices = BandChoices(band, nest, hot.options.helper_dialect)
        assert isinstance(around[-1], Band)
        shape = band_shape(around[-1], around, nest)
        model = cost_model(choices, shape, nest, hot)
        tiled = _tiled(choices) if len(band.operation.counters) == depth else ()
        bands.append(_TiledBand(choices, model, tiled, tiled[-2] if tiled else None))
    return _TiledNest(split, bands) if any(band.tiled for band in bands) else None


def _tiled(choices: BandChoices) -> tuple[str, ...]:
    """As many of the inner loops as can be tiled together, if that is two or more."""
    counters = choices.band.counters
    inner = (counters[first:] for first in range(len(counters) - 1))
    legal = (
        c for c in inner if choices.dependences.allows(Plan(counters, dict.fromkeys(c, 2), {}))
    )
    return next(legal, ())


class TileUnrollSpace(RewritingSpace):
    axes = (Axis("TILE", TILES, "tile"), Axis("UNROLL", UNROLLS, "unroll"))
    size = len(TILES) * len(UNROLLS)

    def __init__(self, hot: HotNests, nests: Sequence[_TiledNest]) -> None:
        super().__init__(hot)
        self._nests = nests
        self._tiles = [t for t in TILES if all(n.buffer_bytes(t) <= hot.memory for n in nests)]

    @staticmethod
    def of(kernel: Kernel, options: CompilerOptions, args: Arguments) -> "TileUnrollSpace":
        hot = find_hot_nests(kernel, options, args)
        serial = [nest for nest, _ in hot.nests if not nest.is_parallel or options.threads == 1]
        nests = [found for nest in serial if (found := _tileable(nest, hot))]
        if not nests:
            text = "the dependences let no two of its loops be tiled together"
            text = text if serial else "tile-unroll would make its parallel loops serial"
            remedy = "try SPACE loops; 'itercomp explain' shows the dependences"
            raise CannotTune(Reason("no-variants", text, hot.nests[0][0].location, remedy))
        return TileUnrollSpace(hot, nests)

    def canonical(self, point: Point) -> Point | None:
        return point if point[0] in self._tiles else None

    def sample(self, random: Random) -> Point:
        return random.choice(self._tiles), random.choice(UNROLLS)

    def starts(self) -> list[Point]:
        """The model's best tile for each of its best unroll factors."""

        def cost(point: Point) -> float:
            return self.estimate(point).cost or 0

        best: list[Point] = [min(((t, u) for t in self._tiles), key=cost) for u in UNROLLS]
        return sorted(best, key=cost)[:_STARTS]

    def plain_points(self) -> list[Point]:
        return [(self._tiles[-1], unroll) for unroll in UNROLLS[:4]]

    def estimate(self, point: Point) -> Estimate:
        tile, unroll = map(int, point)
        bands = [band for nest in self._nests for band in nest.bands]
        heaviest = max((band for band in bands if band.tiled), key=lambda b: b.model.shape.runs)
        return Estimate(
            heaviest.model.tile_working_set(heaviest.plan(tile, unroll)),
            sum(b.model.shape.runs * b.model.cycles(b.plan(tile, unroll)) for b in bands),
        )

    def schedules(self, point: Point) -> Iterator[ChosenSchedule]:
        for nest in self._nests:
            built = nest.build(*map(int, point))
            yield ChosenSchedule(built.nest, built.schedule, self.parameters(point))
