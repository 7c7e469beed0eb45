"""The `loops` space: for each nest, how it is split into bands, and how each band is arranged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from math import prod
from random import Random

from itercomp.analysis.band_shape import band_shape
from itercomp.analysis.nests import find_nests
from itercomp.codegen.functions import Rewritten, generate
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job
from itercomp.core.machine import Cache
from itercomp.core.nest import Nest
from itercomp.core.schedule import Band, Schedule
from itercomp.core.space import Axis, Estimate, Point, Value
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.spaces.structure_choices import StructureChoices, Target, Values
from itercomp.toolchain.compiler import optimisation_level
from itercomp.transform.legality import violation
from itercomp.transform.structures import structures

ORIGINAL = "original"
_MAX_HEAP = 8 << 20
_MAX_STACK_BUFFERS = 32 << 10  # threads may have small stacks
_FRAME_SHARE = 4  # a quarter of the stack limit is left for spilled registers
_NEGLIGIBLE_SHARE = 0.002  # of the function's work: such a nest is left as it is
_MAX_STARTS = 14
_USUAL_CACHES = (Cache(32 << 10, 8, 64), Cache(512 << 10, 8, 64))


@dataclass(frozen=True, slots=True)
class _NestChoices:
    """Its axes are `STRUCTURE`, and those of every structure. Only the chosen one's count."""

    nest: Nest
    prefix: str
    structures: Mapping[str, StructureChoices]
    work: float

    def axis(self, structure: str, name: str) -> str:
        return f"{self.prefix}{structure.upper()}_{name}"


def loops_space(job: Job, args: Arguments) -> "LoopsSpace":
    findings = find_nests(job.kernel, job.dialect, args, job.spec.no_alias)
    work = [_work(nest) for nest in findings.nests]
    if not any(work):
        idle = Reason(
            "no-loops", "it has no loop that does anything at these sizes", job.kernel.location
        )
        raise CannotTune(next(iter(findings.refusals), idle))

    stack = min(_MAX_STACK_BUFFERS, job.spec.max_stack - job.spec.max_stack // _FRAME_SHARE)
    caches = job.machine.caches or _USUAL_CACHES
    level = optimisation_level(job.command.flags)
    target = Target(
        job.dialect,
        (job.spec.cache, *caches[1:]) if job.spec.cache else caches,
        level in ("3", "fast") or (level == "2" and job.dialect.family == "clang"),
        _MAX_HEAP if job.spec.heap else stack,
        sum(work),
    )
    worthwhile = [
        pair
        for pair in zip(findings.nests, work, strict=True)
        if pair[1] > _NEGLIGIBLE_SHARE * target.work
    ]
    nests = [
        _NestChoices(
            nest,
            f"NEST{number}_" if len(worthwhile) > 1 else "",
            {
                name: StructureChoices(name, schedule, nest, target)
                for name, schedule in structures(nest, job.fp == "reassociate").items()
            },
            runs,
        )
        for number, (nest, runs) in enumerate(worthwhile, 1)
    ]
    space = LoopsSpace(job, nests, stack)
    if not space.starts():
        text = "its loops cannot be rewritten within max_stack"
        raise CannotTune(
            Reason("no-variants", text, job.kernel.location, "raise max_stack, or allow the heap")
        )
    return space


def _work(nest: Nest) -> float:
    return sum(band_shape(Band(op, op.counters), (), nest).runs for op in nest.operations)


class LoopsSpace:
    def __init__(self, job: Job, nests: Sequence[_NestChoices], stack: int) -> None:
        self._job, self._nests, self._stack = job, nests, stack
        self.axes = tuple(self._axes())
        self._defaults = {axis.name: axis.values[0] for axis in self.axes}
        self._names = {
            choices: [axis.name for axis, _ in choices.axes()]
            for nest in nests
            for choices in nest.structures.values()
        }

    @property
    def size(self) -> int:
        return prod(
            sum(prod(len(a.values) for a, _ in one.axes()) for one in nest.structures.values()) + 1
            for nest in self._nests
        )

    def _axes(self) -> Iterator[Axis]:
        parts: dict[tuple[str, str, int], int] = {}
        numbers = count()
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
            found.append(
                [(name, values) for _, _, name, values in ranked[:_MAX_STARTS]] or [(ORIGINAL, {})]
            )
        return found

    def starts(self) -> list[Point]:
        points = (
            self._point([(options[rank:] or options)[0] for options in self._starts])
            for rank in range(max(map(len, self._starts)))
        )
        return list(dict.fromkeys(point for point in points if point))

    def _point(self, chosen: Sequence[tuple[str, Values]]) -> Point | None:
        named = dict(self._defaults)
        for nest, (structure, values) in zip(self._nests, chosen, strict=True):
            named[f"{nest.prefix}STRUCTURE"] = structure
            named |= {nest.axis(structure, name): value for name, value in values.items()}
        return None if all(name == ORIGINAL for name, _ in chosen) else tuple(named.values())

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
        live = set()
        for nest, choices, values in self._chosen(point):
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
        return self._point(chosen)

    def sample(self, random: Random) -> Point:
        chosen = []
        for nest, starts in zip(self._nests, self._starts, strict=True):
            draws = (random.choice(list(nest.structures.values())) for _ in range(200))
            legal = ((choices.name, choices.canonical(choices.sample(random))) for choices in draws)
            chosen.append(
                next(((name, values) for name, values in legal if values is not None), starts[0])
            )
        point = self._point(chosen)
        return (point and self.canonical(point)) or self.starts()[0]

    def estimate(self, point: Point) -> Estimate:
        cost, heaviest = 0.0, (0.0, 0)
        for nest, choices, values in self._chosen(point):
            if choices is None:
                cost += 4 * nest.work
            else:
                cycles, runs, working_set = choices.estimate(values)
                cost, heaviest = cost + cycles, max(heaviest, (runs, working_set))
        return Estimate(heaviest[1], cost)

    def parameters(self, point: Point) -> dict[str, Value]:
        shown: dict[str, Value] = {}
        for nest, choices, values in self._chosen(point):
            own = self._parameters(choices, values)
            shown |= {nest.prefix + name: value for name, value in own.items()}
        return shown

    def _parameters(self, choices: StructureChoices | None, values: Values) -> dict[str, Value]:
        if choices is None:
            return {"STRUCTURE": ORIGINAL}
        return {"STRUCTURE": choices.name, **choices.parameters(values)}

    def schedules(self, point: Point) -> Iterator[tuple[Nest, Schedule, dict[str, Value]]]:
        for nest, choices, values in self._chosen(point):
            if choices:
                yield nest.nest, choices.build(values), self._parameters(choices, values)

    def variant(self, point: Point) -> Variant:
        parts = []
        for nest, schedule, parameters in self.schedules(point):
            broken = violation(schedule, nest.guard.context)
            assert broken is None, (
                f"an illegal schedule for the loop at {nest.location}: {parameters}"
            )
            settings = ", ".join(f"{name}={value}" for name, value in parameters.items())
            summary = (
                f"Loop {nest.loop + 1} of {self._job.kernel.function}, by itercomp: {settings}."
            )
            parts.append(Rewritten(nest, schedule, summary))
        return Variant(generate(self._job.kernel, self._job.dialect, parts, self._stack))
