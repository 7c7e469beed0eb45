"""The `loops` space: for each nest, how it is split into bands, and how each band is arranged."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from math import prod
from random import Random

from itercomp.compiler.choices.fusion import fused_nests
from itercomp.compiler.choices.padding import PaddingChoices
from itercomp.compiler.choices.structures import StructureChoices, Values
from itercomp.compiler.choices.threads import ThreadChoices
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.transform.padding import padded
from itercomp.compiler.transform.structures import scratch_structures, structures
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.space import Axis, Estimate, Point, Value
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.search.spaces.rewriter import Ground, Part, find_ground
from itercomp.search.spaces.warm_starts import adopted

ORIGINAL = "original"
_UNCHANGED: list[tuple[str, Values]] = [(ORIGINAL, {})]
_PACK = re.compile(r"^(?:(?!JAM_|TILE_)[A-Z\d]+_)*PACK_")  # the axes that copy an operand
_MAX_STARTS = 14
_FUSED_STARTS = 3
_WARM_STARTS = 2
_WARM_COST = 2  # times the model's best: a winner that costs more was for another kind of kernel


@dataclass(frozen=True, slots=True)
class _NestChoices:
    """Its axes are `STRUCTURE`, and those of every structure. Only the chosen one's count."""

    nest: Nest
    prefix: str
    structures: Mapping[str, StructureChoices]
    work: float

    def axis(self, structure: str, name: str) -> str:
        return f"{self.prefix}{structure.upper()}_{name}"

    @property
    def is_fused(self) -> bool:
        """It takes the place of several nests, unless its structure is `original`."""
        return self.nest.last_loop is not None


def loops_space(job: Job, args: Arguments) -> "LoopsSpace":
    ground = find_ground(job, args)

    def choices(nest: Nest, prefix: str, runs: float) -> _NestChoices:
        reassociate = job.fp == "reassociate"
        found = [(name, nest, schedule) for name, schedule in structures(nest, reassociate).items()]
        found += scratch_structures(nest, reassociate) if nest.last_loop is None else ()
        own = {
            name: StructureChoices(name, schedule, of, ground.target, ThreadChoices(job, of))
            for name, of, schedule in found
        }
        return _NestChoices(nest, prefix, own, runs)

    nests = [
        choices(nest, f"NEST{number}_" if len(ground.nests) > 1 else "", runs)
        for number, (nest, runs) in enumerate(ground.nests, 1)
    ]
    nests += [
        choices(nest, f"GROUP{number}_", 0)
        for number, nest in enumerate(fused_nests(ground, args), 1)
    ]
    space = LoopsSpace(ground, nests)
    if not space.starts():
        text = "its loops cannot be rewritten within max_stack"
        remedy = "raise max_stack or max_static in the spec"
        if any(each.nest.is_parallel for each in nests):
            text, remedy = "no rewrite of its OpenMP loop would stay parallel here", ""
        raise CannotTune(Reason("no-variants", text, job.kernel.location, remedy))
    return space


class LoopsSpace:
    def __init__(self, ground: Ground, nests: Sequence[_NestChoices]) -> None:
        self._ground, self._nests = ground, nests
        self._padding = PaddingChoices(ground, part=0)
        self.axes = (*self._axes(), *self._padding.axes)
        self._defaults = {axis.name: axis.values[0] for axis in self.axes}
        self._names = {
            choices: [axis.name for axis, _ in choices.axes()]
            for nest in nests
            for choices in nest.structures.values()
        }

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self._padding.axes) * prod(
            sum(prod(len(a.values) for a, _ in one.axes()) for one in nest.structures.values()) + 1
            for nest in self._nests
        )

    def _axes(self) -> Iterator[Axis]:
        parts: dict[tuple[str, str, int], int] = {}
        numbers = count(1)
        for nest in self._nests:
            names = (*nest.structures, *([ORIGINAL] if len(self._nests) > 1 else []))
            yield Axis(f"{nest.prefix}STRUCTURE", names, "choice", shared := next(numbers))
            for name, choices in nest.structures.items():
                for axis, band in choices.axes():
                    part = (
                        parts.setdefault((nest.prefix, name, band), next(numbers))
                        if band
                        else shared
                    )
                    yield replace(axis, name=nest.axis(name, axis.name), part=part)

    @cached_property
    def _starts(self) -> list[list[tuple[str, Values]]]:
        """For each nest: the best of each structure and size of shared tiles, then the rest."""
        found = []
        for nest in self._nests:
            ranked = [
                (rank > 0, choices.estimate(values)[0], name, values)
                for name, choices in nest.structures.items()
                for favoured in choices.starts()
                for rank, values in enumerate(favoured)
            ]
            best = min((cost for _, cost, _, _ in ranked), default=0)
            ranked.sort(key=lambda entry: (entry[1] > 4 * best, *entry[:2]))
            own = [(name, values) for _, _, name, values in ranked]
            warm = islice(self._warm(nest, own, _WARM_COST * best), _WARM_STARTS)
            found.append([*own[:1], *warm, *own[1:_MAX_STARTS]] or _UNCHANGED)
        return found

    def _warm(
        self, nest: _NestChoices, starts: Sequence[tuple[str, Values]], most_cost: float
    ) -> Iterator[tuple[str, Values]]:
        for winner in self._ground.job.earlier:
            prefix = nest.prefix if f"{nest.prefix}STRUCTURE" in winner else ""
            own = {n.removeprefix(prefix): v for n, v in winner.items() if n.startswith(prefix)}
            for name, start in [each for each in starts if each[0] == own.get("STRUCTURE")][:1]:
                values = adopted(nest.structures[name], start, own)
                if values and nest.structures[name].estimate(values)[0] <= most_cost:
                    yield name, values

    def starts(self) -> list[Point]:
        pairs, padding = list(zip(self._nests, self._starts, strict=True)), self._padding.favoured()
        apart = self._in_turn([_UNCHANGED if n.is_fused else own for n, own in pairs], padding)
        fused = self._in_turn([own if n.is_fused else own[:1] for n, own in pairs], padding)
        return list(dict.fromkeys([*apart[:2], *fused[:_FUSED_STARTS], *apart[2:]]))

    def picked(
        self, pick: Callable[[Mapping[str, StructureChoices]], tuple[str, Values] | None]
    ) -> Point | None:
        """A nest for which nothing is picked stays as it is."""
        chosen = [pick(nest.structures) or _UNCHANGED[0] for nest in self._nests]
        return self._point(chosen, self._padding.favoured())

    def plain_points(self) -> list[Point]:
        splits = (nest.structures.get("split") for nest in self._nests)
        plain = ([("split", values) for values in one.plain()] if one else [] for one in splits)
        return self._in_turn([options or _UNCHANGED for options in plain], {})

    def _in_turn(self, options: Sequence[list[tuple[str, Values]]], padding: Values) -> list[Point]:
        """The first option of every nest, then the second, and so on."""
        points = (
            self._point([(own[rank:] or own)[0] for own in options], padding)
            for rank in range(max(map(len, options)))
        )
        return list(dict.fromkeys(point for point in points if point))

    def _point(self, chosen: Sequence[tuple[str, Values]], padding: Values) -> Point | None:
        named = {**self._defaults, **padding}
        replaced = self._replaced([name for name, _ in chosen])
        for index, (nest, own) in enumerate(zip(self._nests, chosen, strict=True)):
            # One that is fused with others waits at its best, in case they part again.
            structure, values = self._starts[index][0] if index in replaced else own
            named[f"{nest.prefix}STRUCTURE"] = structure
            named |= {nest.axis(structure, name): value for name, value in values.items()}
        is_original = all(name == ORIGINAL for name, _ in chosen)
        return None if is_original or not self._padding.fits(named) else tuple(named.values())

    def _replaced(self, structures: Sequence[object]) -> set[int]:
        """The positions of the nests that a fused one stands for."""
        pairs = zip(self._nests, structures, strict=True)
        loops = {
            n for own, name in pairs if own.is_fused and name != ORIGINAL for n in own.nest.loops
        }
        return {
            i for i, own in enumerate(self._nests) if not own.is_fused and own.nest.loop in loops
        }

    def _in_use(
        self, point: Point
    ) -> Iterator[tuple[_NestChoices, StructureChoices | None, Values]]:
        chosen = list(self._chosen(point))
        replaced = self._replaced(
            [choices.name if choices else ORIGINAL for _, choices, _ in chosen]
        )
        return (each for index, each in enumerate(chosen) if index not in replaced)

    def _padding_of(self, point: Point) -> Values:
        first = len(point) - len(self._padding.axes)
        return {a.name: value for a, value in zip(self._padding.axes, point[first:], strict=True)}

    def _chosen(
        self, point: Point
    ) -> Iterator[tuple[_NestChoices, StructureChoices | None, Values]]:
        named = dict(zip(self._defaults, point, strict=True))
        for nest in self._nests:
            choices = nest.structures.get(str(named[f"{nest.prefix}STRUCTURE"]))
            if choices is None:
                yield nest, None, {}
            else:
                yield (
                    nest,
                    choices,
                    {n: named[nest.axis(choices.name, n)] for n in self._names[choices]},
                )

    def live_axes(self, point: Point) -> list[int]:
        live = {axis.name for axis in self._padding.axes}
        for nest, choices, values in self._in_use(point):
            live.add(f"{nest.prefix}STRUCTURE")
            live |= {nest.axis(choices.name, name) for name in values if choices}
        return [index for index, axis in enumerate(self.axes) if axis.name in live]

    def canonical(self, point: Point) -> Point | None:
        chosen: list[tuple[str, Values]] = []
        for (_, choices, values), starts in zip(self._chosen(point), self._starts, strict=True):
            if choices is None:
                chosen.append((ORIGINAL, {}))
                continue
            if all(
                value == axis.values[0]
                for value, (axis, _) in zip(values.values(), choices.axes(), strict=True)
            ):
                # Another structure was just chosen, and its axes are idle: begin at its best.
                values = next((start for name, start in starts if name == choices.name), values)
            if (legal := choices.canonical(values)) is None:
                return None
            chosen.append((choices.name, legal))
        return self._point(chosen, self._padding_of(point))

    def needs_pool(self, point: Point) -> bool:
        sizes = (Workspace.of(nest, own).array_bytes for nest, own, _ in self.schedules(point))
        return any(map(self._ground.limits.is_pooled, sizes))

    def without_packs(self, point: Point) -> Point | None:
        """The same loops, reading their operands in place."""
        pairs = zip(self.axes, point, strict=True)
        return self.canonical(tuple(0 if _PACK.search(a.name) else value for a, value in pairs))

    def sample(self, random: Random) -> Point:
        chosen = []
        for nest, starts in zip(self._nests, self._starts, strict=True):
            draws = (random.choice(list(nest.structures.values())) for _ in range(200))
            legal: Iterator[tuple[str, Values | None]]
            legal = ((choices.name, choices.canonical(choices.sample(random))) for choices in draws)
            if nest.is_fused and random.random() < 0.5:
                legal = iter(_UNCHANGED)
            chosen.append(
                next(((name, values) for name, values in legal if values is not None), starts[0])
            )
        padding = {axis.name: random.choice(axis.values) for axis in self._padding.axes}
        point = self._point(chosen, padding) or self._point(chosen, {})
        return (point and self.canonical(point)) or self.starts()[0]

    def estimate(self, point: Point) -> Estimate:
        cost, heaviest = 0.0, (0.0, 0)
        for nest, choices, values in self._in_use(point):
            if choices is None:
                cost += 4 * nest.work
            else:
                cycles, runs, working_set = choices.estimate(values)
                cost, heaviest = cost + cycles, max(heaviest, (runs, working_set))
        return Estimate(heaviest[1], cost)

    def parameters(self, point: Point) -> dict[str, Value]:
        shown: dict[str, Value] = {}
        for nest, choices, values in self._in_use(point):
            own = self._parameters(choices, values)
            shown |= {nest.prefix + name: value for name, value in own.items()}
        return shown | dict(self._padding_of(point))

    def _parameters(self, choices: StructureChoices | None, values: Values) -> dict[str, Value]:
        if choices is None:
            return {"STRUCTURE": ORIGINAL}
        return {"STRUCTURE": choices.name, **choices.parameters(values)}

    def schedules(self, point: Point) -> Iterator[Part]:
        paddings = self._padding.paddings(self._padding_of(point))
        for _, choices, values in self._in_use(point):
            if choices:
                parameters = self._parameters(choices, values)
                yield padded(choices.nest, paddings), choices.build(values), parameters

    def hit_rate(self, point: Point) -> float | None:
        return self._ground.hit_rate(self.schedules(point))

    def original_hit_rate(self) -> float | None:
        return self._ground.original_hit_rate

    def variant(self, point: Point) -> Variant:
        paddings = self._padding.paddings(self._padding_of(point))
        return self._ground.variant(self.schedules(point), paddings)
