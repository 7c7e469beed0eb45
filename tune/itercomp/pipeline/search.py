"""The way of one kernel, from its sizes to a verified winner."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from itercomp.analysis.shapes import Shapes
from itercomp.analysis.sizes import check_arguments, describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job, Measurements, Progress
from itercomp.core.outcome import TuningRecord
from itercomp.core.space import Space
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline, is_out_of_reach, measure_baseline
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.obstacles import measurable_arguments
from itercomp.pipeline import search_lines
from itercomp.pipeline.finals import Winner, out_of_time, run_finals
from itercomp.pipeline.trials import Trials
from itercomp.spaces.choice import choose_space
from itercomp.target.local import LocalRunner
from itercomp.target.machine import timing_cpus

REDUCED_SHARE = 0.01  # of the time limit, for one run of the original at reduced sizes


def search(
    job: Job,
    work_dir: Path,
    measurements: Measurements,
    progress: Progress,
    space_at: Callable[[Job, Arguments], Space] = choose_space,
) -> TuningRecord:
    """Raises `CannotTune` if nothing could be measured. Where the original won, has a `reason`."""
    clock = Clock(job.effort.time_limit)
    check_arguments(job.kernel, job.spec)
    shapes = Shapes(job.kernel, job.spec)
    args = measurable_arguments(job, shapes)
    space = space_at(job, args)
    progress.say(search_lines.opening(job.machine, args, shapes.picked))

    bench = Bench(job, shapes, args, work_dir, LocalRunner(timing_cpus()), clock)
    baseline = _baseline(bench, args, space, progress)
    if baseline.case.args != args:
        space = space_at(job, baseline.case.args)

    trials = Trials(bench, baseline, space, measurements, progress)
    trials.run()
    result = run_finals(bench, baseline, trials, progress)
    if not trials.state.outcomes and isinstance(result, Reason) and result.code == "time-limit":
        raise CannotTune(result)

    record = _record(job, baseline, trials, result)
    progress.say(search_lines.tally(trials.state, trials.executions, clock.elapsed()))
    if record.reason is None:
        progress.say(search_lines.verdict(record))
    return record


def _baseline(bench: Bench, args: Arguments, space: Space, progress: Progress) -> Baseline:
    """At `args`, unless even a good variant would be too slow there to search."""
    progress.working("timing the original")
    try:
        baseline = measure_baseline(bench, args)
        favourite = space.starts()[:1] if baseline.cut_short else ()
        if not any(is_out_of_reach(bench, baseline, space.variant(p)) for p in favourite):
            return baseline
        operations = baseline.operations_in(REDUCED_SHARE * bench.clock.limit)
        operations = min(operations, baseline.case.operations / 16)
        smaller = bench.shapes.shrunk(args, operations) or baseline.checked.args
        progress.say(f"one run takes too much of the time limit: tuning at {describe(smaller)}")
        return measure_baseline(bench, smaller)
    except OutOfTime:
        raise CannotTune(out_of_time(bench.clock.limit, "the original was timed")) from None


def _record(job: Job, baseline: Baseline, trials: Trials, result: Winner | Reason) -> TuningRecord:
    record = TuningRecord(
        variant=Variant(),
        parameters={},
        reason=None,
        strategy=job.spec.strategy,
        effort=job.effort,
        workloads=(baseline.case.args,),
        trials=trials.listed(),
        executions=trials.executions,
        steps=max(trials.state.steps, len(trials.state.outcomes)),
        exhausted=trials.exhausted,
        original_time=baseline.time,
        original_cut_short=baseline.cut_short,
    )
    if isinstance(result, Reason):
        return replace(record, reason=result)
    return replace(
        record,
        variant=result.variant,
        parameters=trials.state.space.parameters(result.point),
        speedup=result.race.original / result.race.winner,
        original_time=result.race.original,
        winner_time=result.race.winner,
        verified_sizes=result.verified_sizes,
    )
