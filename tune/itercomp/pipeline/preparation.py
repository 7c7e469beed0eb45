"""What comes before a search: each workload's arguments, the original's times, and the space."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from itercomp.analysis.operation_count import count_operations
from itercomp.analysis.sizes import describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job, Progress
from itercomp.core.space import Space
from itercomp.core.spec import Arguments
from itercomp.measure.baseline import Baseline, is_out_of_reach, measure_baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.code_size import code_size
from itercomp.measure.mix import Load, Mix
from itercomp.measure.workloads import open_benches
from itercomp.pipeline import search_lines
from itercomp.pipeline.finals import out_of_time
from itercomp.target.connection import connected
from itercomp.target.runner import Runner

REDUCED_SHARE = 0.01  # of the time limit, for one run of the original at reduced sizes

SpaceAt = Callable[[Job, Arguments], Space]


@contextmanager
def prepared(
    job: Job, work_dir: Path, progress: Progress, space_at: SpaceAt
) -> Iterator[tuple[Mix, Space]]:
    """The runner stays open within. If it fails there, that ends with `CannotTune`."""
    with connected(job.runner, job.machine) as runner:
        yield _prepare(job, work_dir, runner, progress, space_at)


def _prepare(
    job: Job, work_dir: Path, runner: Runner, progress: Progress, space_at: SpaceAt
) -> tuple[Mix, Space]:
    """The space is that of the largest workload, whose tiles also cover the smaller ones."""
    clock, kernel = Clock(job.effort.time_limit, job), job.kernel
    benches, sizes = open_benches(job, work_dir, runner, clock)
    largest = max(sizes, key=lambda args: count_operations(kernel, args))
    space = space_at(job, largest)
    picked = dict.fromkeys(name for bench in benches for name in bench.shapes.picked)
    shown = [bench.job.spec.args for bench in benches] if job.driver else sizes
    progress.say(search_lines.opening(job.machine, shown, picked))

    weights = [workload.weight for workload in job.spec.workloads] or [1]
    try:
        loads = [
            Load(bench, _baseline(bench, args, space, progress), weight)
            for bench, args, weight in zip(benches, sizes, weights, strict=True)
        ]
        mix = Mix(loads, code_size(benches[0], ORIGINAL))
    except OutOfTime:
        raise CannotTune(out_of_time(clock.limit, "the original was timed")) from None
    if job.spec.minds_size and mix.original_size is None:
        text = "its code size cannot be read from the object file, which must be ELF"
        remedy = "leave out MAX_CODE_SIZE and OBJECTIVE size"
        raise CannotTune(Reason("no-code-size", text, kernel.location, remedy))
    if mix.largest.baseline.case.scalars != largest:
        space = space_at(job, mix.largest.baseline.case.scalars)
    return mix, space


def _baseline(bench: Bench, args: Arguments, space: Space, progress: Progress) -> Baseline:
    """At `args`, unless even a good variant would be too slow there to search."""
    progress.working("timing the original")
    baseline = measure_baseline(bench, args)
    favourite = space.starts()[:1] if baseline.cut_short else ()
    if not any(is_out_of_reach(bench, baseline, space.variant(p)) for p in favourite):
        return baseline
    operations = baseline.operations_in(REDUCED_SHARE * bench.clock.limit)
    operations = min(operations, baseline.case.operations / 16)
    smaller = bench.shapes.shrunk(args, operations) or baseline.checked.args
    progress.say(f"one run takes too much of the time limit: tuning at {describe(smaller)}")
    return measure_baseline(bench, smaller)
