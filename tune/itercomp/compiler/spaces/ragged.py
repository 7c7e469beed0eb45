"""The `loops` space of a function that has ragged nests: their plans, beside its other nests'."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import asdict, replace
from itertools import zip_longest
from math import prod
from random import Random
from typing import Any

from itercomp.compiler import driver
from itercomp.compiler.analysis.ragged_nests import find_ragged_nests
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.choices.structures import Values
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.ragged import RaggedNest, RowPlan
from itercomp.compiler.ir.ssa import loops_in
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.spaces.loops import LoopsSpace
from itercomp.compiler.spaces.rewriting import ChosenSchedule, RewritingSpace
from itercomp.core.errors import CannotTune
from itercomp.core.space import Axis, Estimate, Point, UnchangedLoop, Value
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite, Variant

_OFF = RowPlan(unroll=0)
_WIDTH = len(asdict(_OFF))
# For large matrices with rows of 10 to 40 entries, for small ones, and for shorter or longer rows.
_STARTS = (
    RowPlan(4, "loop", 32, "last"),
    RowPlan(4, "halves", 0, "last"),
    RowPlan(8, "loop", 32, "none"),
    RowPlan(4, "halves", 8, "first"),
    RowPlan(4, "loop", 16, "last"),
    RowPlan(1, "loop", 0, "last"),
)


def every_loop_space(
    kernel: Kernel, options: CompilerOptions, args: Arguments, earlier: Sequence[Values] = ()
) -> RewritingSpace:
    """Raises `CannotTune`."""
    try:
        affine = LoopsSpace.of(kernel, options, args, earlier)
    except CannotTune:
        if not (ragged := find_ragged_nests(kernel, options.dialect)):
            raise
        hot = HotNests.of(kernel, options, args, driver.nests(kernel, options, args))
        return RaggedSpace(replace(hot, nests=()), ragged, None)
    ragged = find_ragged_nests(kernel, options.dialect, affine.hot.findings.nests)
    return RaggedSpace(affine.hot, ragged, affine) if ragged else affine


class RaggedSpace(RewritingSpace):
    """A point has a plan for each ragged nest, and then a point of the other nests' space.

    A ragged nest that is rewritten takes the place of the nests within it.
    """

    def __init__(self, hot: HotNests, nests: Sequence[RaggedNest], affine: LoopsSpace | None):
        super().__init__(hot)
        self._nests, self._affine = nests, affine
        self._prefixes = [f"ROWS{n}_" if nests[1:] else "ROWS_" for n in range(1, len(nests) + 1)]
        self._others = affine.starts() if affine else [()]
        others = affine.axes if affine else ()
        first_part = max((axis.part for axis in others), default=0) + 1
        own = [
            replace(axis, name=prefix + axis.name, part=part)
            for part, (prefix, nest) in enumerate(
                zip(self._prefixes, nests, strict=True), first_part
            )
            for axis in _axes(nest)
        ]
        self.axes, self._own = (*own, *others), len(own)
        self.size = prod(len(axis.values) for axis in own) * (affine.size if affine else 1)

    def _plans(self, point: Point) -> list[RowPlan]:
        values: Sequence[Any] = point
        return [RowPlan(*values[at : at + _WIDTH]) for at in range(0, self._own, _WIDTH)]

    def _taken(self, plans: Sequence[RowPlan]) -> set[int]:
        pairs = zip(self._nests, plans, strict=True)
        return {loop for nest, plan in pairs if plan.unroll for loop in nest.loops}

    def _leaves_others(self, plans: Sequence[RowPlan]) -> bool:
        taken = self._taken(plans)
        return any(_lies_outside(nest, taken) for nest, _ in self.hot.nests)

    def _point(self, plans: Sequence[RowPlan], others: Point) -> Point | None:
        plans = [_simplest(plan, nest) for plan, nest in zip(plans, self._nests, strict=True)]
        rest: Point | None = self._others[0]
        if self._affine and self._leaves_others(plans):
            rest = self._affine.canonical(others)
        elif not self._taken(plans):
            return None
        return None if rest is None else (*(v for p in plans for v in asdict(p).values()), *rest)

    def canonical(self, point: Point) -> Point | None:
        return self._point(self._plans(point), point[self._own :])

    def starts(self) -> list[Point]:
        count = len(self._nests)
        ragged = [self._point([plan] * count, self._others[0]) for plan in _STARTS]
        affine = [self._point([_OFF] * count, others) for others in self._others]
        if self._leaves_others([_STARTS[0]] * count):
            ordered = [each for pair in zip_longest(affine, ragged) for each in pair]
        else:
            ordered = [ragged[0], affine[0], *ragged[1:], *affine[1:]]
        return list(dict.fromkeys(filter(None, ordered)))

    def plain_points(self) -> list[Point]:
        plain = self._affine.plain_points() if self._affine else []
        return list(filter(None, (self._point([_OFF] * len(self._nests), p) for p in plain)))

    def sample(self, random: Random) -> Point:
        own = tuple(random.choice(axis.values) for axis in self.axes[: self._own])
        others = self._affine.sample(random) if self._affine else ()
        plans = [_OFF if random.random() < 0.3 else plan for plan in self._plans(own)]
        return self._point(plans, others) or self.starts()[0]

    def live_axes(self, point: Point) -> list[int]:
        plans = self._plans(point)
        live = [at for at in range(self._own) if plans[at // _WIDTH].unroll or at % _WIDTH == 0]
        if self._affine and self._leaves_others(plans):
            live += (self._own + at for at in self._affine.live_axes(point[self._own :]))
        return live

    def estimate(self, point: Point) -> Estimate:
        """Nothing is known of the rows' lengths, so all plans cost as much as the nests within."""
        return self._affine.estimate(point[self._own :]) if self._affine else Estimate(0, 1.0)

    def needs_pool(self, point: Point) -> bool:
        is_used = self._leaves_others(self._plans(point))
        return bool(self._affine and is_used and self._affine.needs_pool(point[self._own :]))

    def without_packs(self, point: Point) -> Point | None:
        others = self._affine.without_packs(point[self._own :]) if self._affine else None
        return others and self._point(self._plans(point), others)

    def parameters(self, point: Point) -> dict[str, Value]:
        plans = self._plans(point)
        shown: dict[str, Value] = {}
        for prefix, plan in zip(self._prefixes, plans, strict=True):
            shown |= {prefix + name: v for name, v in _named(plan).items() if plan.unroll}
        if self._affine and self._leaves_others(plans):
            shown |= self._affine.parameters(point[self._own :])
        return shown

    def paddings(self, point: Point) -> Mapping[str, int]:
        is_used = self._leaves_others(self._plans(point))
        return self._affine.paddings(point[self._own :]) if self._affine and is_used else {}

    def schedules(self, point: Point) -> Iterator[ChosenSchedule]:
        taken = self._taken(self._plans(point))
        chosen = self._affine.schedules(point[self._own :]) if self._affine else ()
        return (each for each in chosen if _lies_outside(each.nest, taken))

    def variant(self, point: Point) -> Variant:
        pairs = zip(self._nests, self._plans(point), strict=True)
        parts = [(n, p, self.comment(n.loop.number, _named(p))) for n, p in pairs if p.unroll]
        if not parts:
            return super().variant(point)
        own = driver.generate_ragged(self.hot.kernel, self.hot.options, parts)
        others = super().variant(point).rewrite if any(self.schedules(point)) else None
        return Variant(own if others is None else _both(others, own))

    def unchanged_loops(self, winner: Rewrite | None) -> list[UnchangedLoop]:
        chosen = {each.first for each in winner.replacements} if winner else None
        nests = (n.loop for n in self._nests if chosen is None or n.loop.number in chosen)
        rewritten = {loop.location for loop in loops_in(list(nests))}
        return [each for each in super().unchanged_loops(winner) if each.location not in rewritten]


def _axes(nest: RaggedNest) -> list[Axis]:
    """One for each field of a plan."""
    return [
        Axis("UNROLL", (0, 1, 2, 4, 8), "unroll"),
        Axis("TAIL", ("loop", "halves"), "choice"),
        Axis("PREFETCH", (0, 8, 16, 32, 64), "number"),
        Axis("FORWARD", ("none", "first", "last") if nest.recurrence else ("none",), "choice"),
    ]


def _lies_outside(nest: Nest, loops: Set[int]) -> bool:
    return loops.isdisjoint((*nest.loops, nest.filtered))


def _simplest(plan: RowPlan, nest: RaggedNest) -> RowPlan:
    plan = plan if plan.unroll > 1 else replace(plan, tail="loop")
    plan = plan if nest.recurrence else replace(plan, forward="none")
    return plan if plan.unroll else _OFF


def _named(plan: RowPlan) -> dict[str, Value]:
    return {name.upper(): value for name, value in asdict(plan).items()}


def _both(first: Rewrite, second: Rewrite) -> Rewrite:
    return replace(
        first,
        helpers=first.helpers + second.helpers,
        replacements=first.replacements + second.replacements,
        names=tuple(sorted({*first.names, *second.names})),
    )
