"""The way of one kernel, from its sizes to a verified winner."""

from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job, Measurements, Progress
from itercomp.core.outcome import TuningRecord
from itercomp.core.variant import Variant
from itercomp.measure.clock import OutOfTime
from itercomp.pipeline import search_lines
from itercomp.pipeline.finals import Winner, fastest, no_gain, out_of_time, smallest
from itercomp.pipeline.mixed_finals import MixedFinals
from itercomp.pipeline.preparation import SpaceAt, prepare
from itercomp.pipeline.trials import Trials
from itercomp.spaces.choice import choose_space


def search(
    job: Job,
    work_dir: Path,
    measurements: Measurements,
    progress: Progress,
    space_at: SpaceAt = choose_space,
) -> TuningRecord:
    """Raises `CannotTune` if nothing could be measured. Where the original won, has a `reason`."""
    mix, space = prepare(job, work_dir, progress, space_at)
    trials = Trials(mix, space, measurements, progress)
    # A faster variant holds the original as its fallback, so it would not fit either.
    if job.spec.objective == "time" and not mix.fits(mix.original_size):
        reason = Reason("code-size", "even the original exceeds MAX_CODE_SIZE")
        progress.say(search_lines.original_stays(reason))
        return replace(_record(trials, reason), exhausted=True)

    trials.run()
    result = _finals(trials, progress)
    if not trials.outcomes and isinstance(result, Reason) and result.code == "time-limit":
        raise CannotTune(result)

    record = _record(trials, result)
    progress.say(search_lines.tally(trials.state, record, mix.bench.clock.elapsed()))
    if record.reason:
        progress.say(search_lines.original_stays(record.reason))
    else:
        for line in search_lines.verdict(record, job.spec.minds_size):
            progress.say(line)
    return record


def _finals(trials: Trials, progress: Progress) -> Winner | Reason:
    bench = trials.mix.bench
    try:
        if bench.job.spec.objective == "size":
            winner = smallest(trials, progress)
        elif len(trials.mix.loads) > 1:
            winner = MixedFinals(trials, progress).run()
        else:
            winner = fastest(trials, progress)
    except OutOfTime:
        trials.exhausted = False
        return out_of_time(bench.clock.limit, "a variant was verified")
    return winner or no_gain(trials)


def _record(trials: Trials, result: Winner | Reason) -> TuningRecord:
    mix, job = trials.mix, trials.mix.bench.job
    record = TuningRecord(
        variant=Variant(),
        parameters={},
        reason=None,
        strategy=job.spec.strategy,
        effort=job.effort,
        workloads=tuple(load.baseline.case.args for load in mix.loads),
        weights=tuple(load.weight for load in mix.loads),
        trials=trials.listed(),
        executions=trials.executions,
        steps=max(trials.state.steps, len(trials.outcomes)),
        exhausted=trials.exhausted,
        original_time=mix.original_time,
        original_cut_short=mix.cut_short,
        code_size=mix.original_size,
        original_code_size=mix.original_size,
    )
    if isinstance(result, Reason):
        return replace(record, reason=result)
    original_time = mix.mean([race.original for race in result.races])
    ratio = mix.mean([race.winner / race.original for race in result.races])
    return replace(
        record,
        variant=result.variant,
        parameters=trials.state.space.parameters(result.point),
        speedup=1 / ratio,
        speedups=tuple(race.original / race.winner for race in result.races),
        original_time=original_time,
        winner_time=original_time * ratio,
        verified_sizes=result.verified_sizes,
        code_size=result.code_size,
        dispatch=result.dispatch,
    )
