"""The space of Kisuki, Knijnenburg and O'Boyle: one tile size by one unroll factor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.choices.band_starts import cost_model
from itercomp.compiler.choices.bands import BandChoices
from itercomp.compiler.codegen.workspace import buffer_bytes
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band, Schedule, Tile, nodes, paths
from itercomp.compiler.model.cost import CostModel
from itercomp.compiler.transform.bands import apply, with_bands
from itercomp.compiler.transform.structures import structures
from itercomp.compiler.transform.tiling import with_sizes
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.space import Axis, Estimate, Point, Value
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.search.spaces.rewriter import Ground, Part, find_ground

TILES = tuple(range(1, 101))
UNROLLS = tuple(range(1, 21))
_STARTS = 8


@dataclass(frozen=True, slots=True)
class _Band:
    choices: BandChoices
    model: CostModel
    tiled: tuple[str, ...]
    unrolled: str | None  # the loop around the innermost: what can be tiled can be jammed

    def plan(self, tile: int, unroll: int) -> Plan:
        jams = {self.unrolled: unroll} if self.unrolled and unroll > 1 else {}
        return Plan(self.choices.band.counters, dict.fromkeys(self.tiled, tile), jams)


@dataclass(frozen=True, slots=True)
class _Nest:
    nest: Nest
    schedule: Schedule
    bands: Sequence[_Band]

    def build(self, tile: int, unroll: int) -> Schedule:
        arranged = [
            apply(band.choices.band, band.plan(tile, unroll), band.choices.dependences)
            for band in self.bands
        ]
        return with_sizes(with_bands(self.schedule, arranged), _shared(self.schedule, tile))


def _shared(schedule: Schedule, size: int) -> dict[str, int]:
    return {name: size for n in nodes(schedule) if isinstance(n, Tile) for name in n.size.names}


def tile_unroll_space(job: Job, args: Arguments) -> "TileUnrollSpace":
    ground = find_ground(job, args)
    serial = [nest for nest, _ in ground.nests if not nest.is_parallel or job.spec.threads == 1]
    nests = [found for nest in serial if (found := _tileable(nest, ground))]
    if not nests:
        text = "the dependences let no two of its loops be tiled together"
        text = text if serial else "tile-unroll would make its parallel loops serial"
        remedy = "try SPACE loops; 'itercomp explain' shows the dependences"
        raise CannotTune(Reason("no-variants", text, ground.nests[0][0].location, remedy))
    return TileUnrollSpace(ground, nests)


def _tileable(nest: Nest, ground: Ground) -> _Nest | None:
    """The nest split into bands, of which the deepest are tiled and unrolled."""
    target = ground.target
    schedule = structures(nest, ground.job.fp == "reassociate")["split"]
    found = [node for node in nodes(schedule) if isinstance(node, Band)]
    depth = max(len(band.operation.counters) for band in found)
    sized = paths(with_sizes(schedule, _shared(schedule, TILES[-1])))
    bands = []
    for band, (_, around) in zip(found, sized, strict=True):
        choices = BandChoices(band, nest, target.dialect)
        assert isinstance(around[-1], Band)
        shape = band_shape(around[-1], around, nest)
        model = cost_model(choices, shape, nest, target)
        tiled = _tiled(choices) if len(band.operation.counters) == depth else ()
        bands.append(_Band(choices, model, tiled, tiled[-2] if tiled else None))
    return _Nest(nest, schedule, bands) if any(band.tiled for band in bands) else None


def _tiled(choices: BandChoices) -> tuple[str, ...]:
    """As many of the inner loops as can be tiled together, if that is two or more."""
    counters = choices.band.counters
    inner = (counters[first:] for first in range(len(counters) - 1))
    legal = (
        c for c in inner if choices.dependences.allows(Plan(counters, dict.fromkeys(c, 2), {}))
    )
    return next(legal, ())


class TileUnrollSpace:
    axes = (Axis("TILE", TILES, "tile"), Axis("UNROLL", UNROLLS, "unroll"))
    size = len(TILES) * len(UNROLLS)

    def __init__(self, ground: Ground, nests: Sequence[_Nest]) -> None:
        self._ground, self._nests = ground, nests
        # Expanded scalars take a buffer the size of a tile.
        self._tiles = [tile for tile in TILES if self._fits(tile)]

    def _fits(self, tile: int) -> bool:
        sized = ((n.nest, with_sizes(n.schedule, _shared(n.schedule, tile))) for n in self._nests)
        return all(buffer_bytes(*pair) <= self._ground.target.memory for pair in sized)

    def live_axes(self, point: Point) -> Sequence[int]:
        return range(len(self.axes))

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

    def hit_rate(self, point: Point) -> float | None:
        return self._ground.hit_rate(self.schedules(point))

    def original_hit_rate(self) -> float | None:
        return self._ground.original_hit_rate

    def parameters(self, point: Point) -> dict[str, Value]:
        return {axis.name: value for axis, value in zip(self.axes, point, strict=True)}

    def schedules(self, point: Point) -> Iterator[Part]:
        for nest in self._nests:
            yield nest.nest, nest.build(*map(int, point)), self.parameters(point)

    def variant(self, point: Point) -> Variant:
        return self._ground.variant(self.schedules(point))
