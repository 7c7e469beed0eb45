"""The variants of one function of a program: copies of it, and rewrites of its loops."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from itercomp.compiler.arguments import settable
from itercomp.compiler.calls import Shapes, count_operations
from itercomp.compiler.spaces.copies import copy_candidates
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.space import Point, Space, Value
from itercomp.core.spec import Arguments, FloatMode
from itercomp.core.variant import FunctionCopy, Rewrite, rewrite_key
from itercomp.job.job import Job
from itercomp.measure.analysis_time import analysed_in_time
from itercomp.profile.census import CallGroup
from itercomp.search.program.sites import Site
from itercomp.search.spaces.loops import compiler_options, loops_space
from itercomp.search.strategies.auto import auto
from itercomp.search.strategies.correction import most_promising
from itercomp.search.strategies.exploration import Exploration, Strategy
from itercomp.search.strategies.imported import by_name
from itercomp.search.strategies.neighbours import neighbours
from itercomp.toolchain.compiler import host_tuning

# A constant up to this is apt to be a part of the design, such as a filter's length. A larger one
# is apt to be the size of this input.
_SMALL = 128
_LARGEST = 2**31 - 1
_MOST_SPECIALISED = 3
_SLOW_ANALYSIS = 6.0  # seconds of CPU time, after which a function gets no further space
_BATCH = 8
_COPY_SECONDS = 0.3  # to compile one
_BYTES_A_SECOND = 40_000  # of generated loops, that one core compiles


@dataclass(frozen=True, slots=True)
class Candidate:
    rewrite: Rewrite | None = None  # None is the original
    parameters: Mapping[str, Value] = field(default_factory=dict)
    point: Mapping[str, Value] = field(default_factory=dict)  # by the names of its space's axes
    constants: Mapping[str, int] = field(default_factory=dict)  # that its loops rely on

    @property
    def key(self) -> str:
        return rewrite_key(self.rewrite)

    @property
    def has_loops(self) -> bool:
        return bool(self.rewrite and self.rewrite.replacements)

    @property
    def copies(self) -> tuple[FunctionCopy, ...]:
        return self.rewrite.copies if self.rewrite else ()

    def compile_seconds(self, cores: int) -> float:
        """A guess. The copies of one function are in one file, and so take turns."""
        code = len(self.rewrite.helpers) if self.rewrite else 0
        return _COPY_SECONDS * len(self.copies) + code / _BYTES_A_SECOND / cores

    def with_copies(self, *copies: FunctionCopy) -> "Candidate":
        return replace(self, rewrite=replace(self.rewrite or Rewrite("", ()), copies=copies))


class LoopSearch:
    """A strategy in one space, a batch at a time."""

    def __init__(
        self, space: Space, job: Job, constants: Mapping[str, int], strategy: Strategy = auto
    ) -> None:
        cache = job.spec.cache or next(iter(job.machine.caches), None)
        random, size = Random(job.spec.seed), cache.size if cache else None
        self.state = Exploration(space, random, size, batch=_BATCH, original_time=1.0)
        self.constants, self.batches = constants, 0
        self.state.selection = job.spec.selection
        self._batches, self._is_filled = strategy(self.state), strategy is auto
        self._candidates: dict[Point, Candidate] = {}

    def next_batch(self) -> list[Point]:
        """Empty once the strategy has stopped. The last batch must be in `state.outcomes`."""
        self.batches += 1
        for batch in self._batches:
            if new := [point for point in dict.fromkeys(batch) if self.state.is_new(point)]:
                return [*new, *self._filling(new)]
        return []

    def _filling(self, batch: Sequence[Point]) -> list[Point]:
        """A run of the program costs more than a few variants: the best's neighbours go along."""
        state, room = self.state, _BATCH - len(batch)
        if not self._is_filled or room < _BATCH / 2 or not (ranking := state.ranking()):
            return []
        near = dict.fromkeys(neighbours(state.space, ranking[0], reach=1))
        fresh = [point for point in near if point not in batch and state.is_new(point)]
        return most_promising(state, fresh, room) if fresh else []

    def candidate(self, point: Point) -> Candidate:
        """Generating its code is slow, so it is asked for only when it is to be run."""
        if point not in self._candidates:
            space = self.state.space
            rewrite, names = space.variant(point).rewrite, by_name(space, point)
            self._candidates[point] = Candidate(
                rewrite, space.parameters(point), names, self.constants
            )
        return self._candidates[point]

    @property
    def modelled_cost(self) -> float | None:
        """Of its first start."""
        space = self.state.space
        return next((space.estimate(point).cost for point in space.starts()), None)

    @property
    def best(self) -> float:
        return min(map(self.state.time, self.state.outcomes), default=0.0)


def arguments_of(site: Site, group: CallGroup) -> dict[str, int]:
    """Those of a typical call, by the kernel's names for them."""
    seen = dict(zip(site.values, group.typical.values, strict=True))
    scalars = settable(site.kernel).items()
    known = {name: seen[own.spelling] for name, own in scalars if own.spelling in seen}
    return {name: value for name, value in known.items() if abs(value) <= _LARGEST}


def completed(job: Job, args: Arguments) -> Arguments:
    """With values for what the hook does not show, such as floating-point arguments."""
    with analysed_in_time(job):
        return Shapes(job.kernel, replace(job.spec, args=args)).for_tuning()


def loop_searches(site: Site, job: Job) -> tuple[list[LoopSearch], Reason | None]:
    """With the reason if there is none. Calls of very different sizes get a search each."""
    if job.kernel.frozen:
        return [], job.kernel.frozen
    searches, reason, start = [], None, time.thread_time()
    try:
        for args, constants in _spaces_to_try(site, job):
            try:
                searches.append(LoopSearch(loops_space(job, args, constants), job, constants))
            except CannotTune as refusal:
                reason = reason or refusal.reason
            if time.thread_time() - start > _SLOW_ANALYSIS:
                break
    except CannotTune as refusal:
        reason = reason or refusal.reason
    except UserError as error:
        reason = Reason("not-analysable", error.cause, job.kernel.location)
    return searches, None if searches else reason


def _spaces_to_try(site: Site, job: Job) -> Iterator[tuple[Arguments, Mapping[str, int]]]:
    first, *others = site.groups
    args = completed(job, arguments_of(site, first))
    yield args, {}
    steady = _steady(site)
    scalars = settable(job.kernel).items()
    small = {
        n: steady[s.spelling] for n, s in scalars if abs(steady.get(s.spelling, _LARGEST)) <= _SMALL
    }
    if small:
        yield {**args, **small}, small
    for group in others[:1]:
        other = completed(job, arguments_of(site, group))
        work = sorted(count_operations(job.kernel, each) for each in (args, other))
        if group.share > 0.2 and work[1] > 8 * work[0]:
            yield other, {}


def with_fp(job: Job, fp: FloatMode) -> Job:
    return replace(job, spec=replace(job.spec, fp=fp), fp=fp)


def tuning_of(job: Job) -> tuple[str, ...]:
    """The option that schedules code for this CPU, where the choice of a CPU is left to us."""
    is_chosen = any(word.startswith(("-mtune=", "-march=", "-mcpu=")) for word in job.command.words)
    is_ours = job.machine.is_native and compiler_options(job).helper_dialect.extensions
    name = host_tuning(job.command, job.dialect) if is_ours and not is_chosen else None
    return (f"-mtune={name}",) if name else ()


def plain_copies(job: Job, may_flatten: bool) -> list[FunctionCopy]:
    found = copy_candidates(job.kernel, compiler_options(job), job.command.flags, tuning_of(job))
    return [copy for copy in found if may_flatten or not copy.flatten]


def specialised(site: Site, copy: FunctionCopy) -> Iterator[Sequence[FunctionCopy]]:
    """`copy` for the small steady values, for all steady ones, and for each usual size."""
    if not site.outline.takes_constants:
        return
    steady = _steady(site)
    small = {spelling: value for spelling, value in steady.items() if abs(value) <= _SMALL}
    for constants in (small, steady)[: 1 + (small != steady)]:
        if constants:
            yield [replace(copy, constants=constants)]
    sizes = [
        {site.values[at]: value for at, value in group.values.items() if abs(value) <= _LARGEST}
        for group in site.groups[:_MOST_SPECIALISED]
    ]
    if len(sizes) > 1 and all(sizes):
        yield [replace(copy, constants=steady | each) for each in sizes]


def _steady(site: Site) -> dict[str, int]:
    found = site.census.constants().items()
    return {site.values[at]: value for at, value in found if abs(value) <= _LARGEST}
