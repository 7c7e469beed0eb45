"""Prepares a search: picks the workloads' sizes, times the original, and makes the space."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from itercomp.compiler.calls import count_operations, slice_of
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.progress import Progress
from itercomp.core.space import Space
from itercomp.core.spec import Arguments
from itercomp.job.job import Job
from itercomp.measure.baseline import DURATION, Baseline, original_seconds
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.builder import Build
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.code_size import code_size
from itercomp.measure.forecast import forecast, rounded, trial_seconds
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.report import Report
from itercomp.measure.request import Timing
from itercomp.measure.workload_mix import TimedWorkload, WorkloadMix
from itercomp.measure.workloads import measure_baseline, open_benches
from itercomp.search import progress as search_lines
from itercomp.search.finals.single import out_of_time
from itercomp.search.left_alone import first_obstacle
from itercomp.search.spaces.copies import copies_space
from itercomp.target.connection import connected
from itercomp.target.runner import Runner

LIKELY_TO_FINISH = 0.8  # of the time that it is allowed, for the forecast of an original

SpaceAt = Callable[[Job, Arguments], Space]


@contextmanager
def prepared(
    job: Job, work_dir: Path, progress: Progress, space_at: SpaceAt
) -> Iterator[tuple[WorkloadMix, Space]]:
    """The runner stays open within. If it fails there, that ends with `CannotTune`."""
    with connected(job.runner, job.machine) as runner:
        yield _prepare(job, work_dir, runner, progress, space_at)


def _prepare(
    job: Job, work_dir: Path, runner: Runner, progress: Progress, space_at: SpaceAt
) -> tuple[WorkloadMix, Space]:
    """The space is that of the largest workload, whose tiles also cover the smaller ones."""
    clock, kernel = Clock(job.effort.time_limit, job), job.kernel
    try:
        benches, sizes = open_benches(job, work_dir, runner, clock)
    except CannotTune as obstacle:
        raise first_obstacle(job, obstacle, space_at) from None
    largest = max(sizes, key=lambda args: count_operations(kernel, args))
    space = _first_space(job, largest, space_at)
    picked = dict.fromkeys(name for bench in benches for name in bench.shapes.picked)
    shown = [job.inputs.shown_arguments(b.job.spec, a) for b, a in zip(benches, sizes, strict=True)]
    progress.say(search_lines.opening(job.machine, shown, picked))

    weights = [workload.weight for workload in job.spec.workloads] or [1]
    try:
        workloads = [
            _workload(bench, args, weight, space, progress)
            for bench, args, weight in zip(benches, sizes, weights, strict=True)
        ]
        mix = WorkloadMix(workloads, code_size(benches[0], ORIGINAL))
    except OutOfTime:
        raise CannotTune(out_of_time(clock.limit, "the original was timed")) from None
    if job.spec.minds_size and mix.original_size is None:
        text = "its code size cannot be read from the object file, which must be ELF"
        remedy = "leave out MAX_CODE_SIZE and OBJECTIVE size"
        raise CannotTune(Reason("no-code-size", text, kernel.location, remedy))
    if mix.largest.baseline.case.scalars != largest:
        space = _first_space(job, mix.largest.baseline.case.scalars, space_at)
    return mix, space


def _first_space(job: Job, args: Arguments, space_at: SpaceAt) -> Space:
    """Loops that cannot be rewritten may still gain from the host's instructions."""
    try:
        space = space_at(job, args)
    except CannotTune as refusal:
        if copies := copies_space(job, refusal.reason):
            return copies
        raise
    return (space.refusal and copies_space(job, space.refusal)) or space


def _workload(
    bench: Bench, args: Arguments, weight: int | float, space: Space, progress: Progress
) -> TimedWorkload:
    """At `args`, unless even a good variant would be too slow there to search."""
    progress.working("timing the original")
    if (whole := forecast(bench, args)) is None:
        return TimedWorkload(bench, measure_baseline(bench, args), weight)
    allowed, affordable, part = original_seconds(bench.clock), trial_seconds(bench), whole.slice
    program, time = _favourite(bench, space, part)
    if program and time * whole.operations / part.case.operations < affordable:
        case = make_case(bench.job.kernel, bench.job.spec, args, part.style)
        if isinstance(bench.time(program, case, Timing(affordable)), Report):
            is_hopeless = whole.seconds > LIKELY_TO_FINISH * allowed
            return TimedWorkload(
                bench, measure_baseline(bench, args, whole.lower_bound * is_hopeless), weight
            )

    # The faster the variants, the larger the slice can be, and the more it is like the whole.
    growth = min(affordable / 4 / time, allowed / 4 / part.time)
    operations = rounded(whole.operations, min(growth * part.case.operations, whole.operations / 2))
    if growth >= 2 and (larger := slice_of(bench.shapes, args, operations)):
        with suppress(CannotTune):
            ran = measure_baseline(bench, larger)
            part = part if ran.cut_short else ran
    progress.say(f"one run takes too much of the time limit: tuning at {part.case.description}")
    return TimedWorkload(bench, part, weight, whole)


def _favourite(bench: Bench, space: Space, baseline: Baseline) -> tuple[Path | None, float]:
    """The models' first choice and its time, or else the original's time."""
    for program in bench.build(
        *(Build(space.variant(point), "trial") for point in space.starts()[:1])
    ):
        if isinstance(program, Path):
            report = bench.time(program, baseline.case, Timing(1 + baseline.time, DURATION))
            if isinstance(report, Report) and report.time < baseline.time:
                return program, report.time
    return None, baseline.time
