"""The `loops` space: for each nest, how it is split into bands, and how each band is arranged."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from math import prod
from random import Random

from itercomp.compiler.choices.hot_nests import HotNests, find_hot_nests
from itercomp.compiler.choices.nests import NestChoices, Pick, nest_choices
from itercomp.compiler.choices.padding import PaddingChoices
from itercomp.compiler.choices.sequence_loops import as_asked
from itercomp.compiler.choices.structures import StructureChoices, Values
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.spaces.rewriting import ChosenSchedule, RewritingSpace
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.sequence import Settings
from itercomp.core.space import Axis, Estimate, Point, Value
from itercomp.core.spec import Arguments

ORIGINAL = "original"
_UNCHANGED: list[Pick] = [(ORIGINAL, {})]
_PACK = re.compile(r"^(?:(?!JAM_|TILE_)[A-Z\d]+_)*PACK_")  # the axes that copy an operand
_FUSED_STARTS = 3


class LoopsSpace(RewritingSpace):
    def __init__(self, hot: HotNests, earlier: Sequence[Values]) -> None:
        super().__init__(hot)
        self._nests, self._earlier = list(nest_choices(hot)), earlier
        self._padding = PaddingChoices(hot, part=0)
        self.axes = (*self._axes(), *self._padding.axes)
        self._defaults = {axis.name: axis.values[0] for axis in self.axes}
        self._names = {
            choices: [axis.name for axis, _ in choices.axes()]
            for nest in self._nests
            for choices in nest.structures.values()
        }
        self.size = prod(len(axis.values) for axis in self._padding.axes) * prod(
            sum(prod(len(a.values) for a, _ in one.axes()) for one in nest.structures.values()) + 1
            for nest in self._nests
        )

    @staticmethod
    def of(
        kernel: Kernel, options: CompilerOptions, args: Arguments, earlier: Sequence[Values] = ()
    ) -> "LoopsSpace":
        """`earlier` has the parameters of other kernels' winners. Raises `CannotTune`."""
        hot = find_hot_nests(kernel, options, args)
        if (space := LoopsSpace(hot, earlier)).starts():
            return space
        text = "its loops cannot be rewritten within max_stack"
        remedy = "raise max_stack or max_static in the spec"
        if any(nest.is_parallel for nest, _ in hot.nests):
            text, remedy = "no rewrite of its OpenMP loop would stay parallel here", ""
        raise CannotTune(Reason("no-variants", text, kernel.location, remedy))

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
    def _starts(self) -> list[list[Pick]]:
        return [nest.starts(self._earlier) or _UNCHANGED for nest in self._nests]

    def starts(self) -> list[Point]:
        pairs, padding = list(zip(self._nests, self._starts, strict=True)), self._padding.favoured()
        apart = self._in_turn([_UNCHANGED if n.is_fused else own for n, own in pairs], padding)
        fused = self._in_turn([own if n.is_fused else own[:1] for n, own in pairs], padding)
        return list(dict.fromkeys([*apart[:2], *fused[:_FUSED_STARTS], *apart[2:]]))

    def point_for(self, sequence: Settings) -> Point | None:
        """What an optimisation sequence means here. A nest that it does not suit stays as it is."""
        chosen = [as_asked(sequence, nest.structures) or _UNCHANGED[0] for nest in self._nests]
        return self._point(chosen, self._padding.favoured())

    def plain_points(self) -> list[Point]:
        splits = (nest.structures.get("split") for nest in self._nests)
        plain = ([("split", values) for values in one.plain()] if one else [] for one in splits)
        return self._in_turn([options or _UNCHANGED for options in plain], {})

    def _in_turn(self, options: Sequence[list[Pick]], padding: Values) -> list[Point]:
        """The first option of every nest, then the second, and so on."""
        points = (
            self._point([(own[rank:] or own)[0] for own in options], padding)
            for rank in range(max(map(len, options)))
        )
        return list(dict.fromkeys(point for point in points if point))

    def _point(self, chosen: Sequence[Pick], padding: Values) -> Point | None:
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
    ) -> Iterator[tuple[NestChoices, StructureChoices | None, Values]]:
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
    ) -> Iterator[tuple[NestChoices, StructureChoices | None, Values]]:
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
        chosen: list[Pick] = []
        for index, (_, choices, values) in enumerate(self._chosen(point)):
            if choices is None:
                chosen.append((ORIGINAL, {}))
                continue
            if all(
                value == axis.values[0]
                for value, (axis, _) in zip(values.values(), choices.axes(), strict=True)
            ):
                # Another structure was just chosen, and its axes are idle: begin at its best.
                starts = self._starts[index]
                values = next((start for name, start in starts if name == choices.name), values)
            if (legal := choices.canonical(values)) is None:
                return None
            chosen.append((choices.name, legal))
        return self._point(chosen, self._padding_of(point))

    def needs_pool(self, point: Point) -> bool:
        sizes = (Workspace.of(nest, own).array_bytes for nest, own, _ in self.schedules(point))
        return any(map(self._hot.options.memory.is_pooled, sizes))

    def without_packs(self, point: Point) -> Point | None:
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

    def paddings(self, point: Point) -> dict[str, int]:
        return self._padding.paddings(self._padding_of(point))

    def schedules(self, point: Point) -> Iterator[ChosenSchedule]:
        for _, choices, values in self._in_use(point):
            if choices:
                built = choices.build(values, self.paddings(point))
                yield ChosenSchedule(built.nest, built.schedule, self._parameters(choices, values))
