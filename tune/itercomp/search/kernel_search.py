"""The way of one kernel, from its sizes to a verified winner."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.meter import counted
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.sequence import PREDICTORS
from itercomp.core.space import Point, Space
from itercomp.core.variant import Variant
from itercomp.job.job import Job, Measurements
from itercomp.measure.weighted import WorkloadMix
from itercomp.measure.workloads import with_fair_inputs
from itercomp.search import progress as search_lines
from itercomp.search.finals.confirmation import confirmed
from itercomp.search.finals.flags import FlagFinals
from itercomp.search.finals.single import Finalist, fastest, no_gain, smallest
from itercomp.search.finals.workloads import MixedFinals
from itercomp.search.hardware_hints import unused_hardware
from itercomp.search.left_alone import left_alone
from itercomp.search.preparation import SpaceAt, prepared
from itercomp.search.spaces.choice import choose_space
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.search.spaces.params import ParamsSpace
from itercomp.search.spaces.sequences import SequencesSpace
from itercomp.search.spaces.shares import Share, kept_for_flags, left_for_flags
from itercomp.search.strategies.imported import by_name
from itercomp.search.strategies.registry import BY_WORKING_SET, SEARCHES, budget_for
from itercomp.search.trials import Trials


def search(
    job: Job,
    work_dir: Path,
    measurements: Measurements,
    progress: Progress,
    space_at: SpaceAt = choose_space,
    spread: Callable[[WorkloadMix], WorkloadMix] = lambda mix: mix,
) -> TuningRecord:
    """Raises `CannotTune` if nothing could be measured. Where the original won, has a `reason`."""
    job = with_fair_inputs(job)
    with prepared(job, work_dir, progress, space_at) as (mix, space):
        return _search(job, spread(mix), space, measurements, progress)


def _search(
    job: Job, mix: WorkloadMix, space: Space, measurements: Measurements, progress: Progress
) -> TuningRecord:
    clock, budget = mix.bench.clock, budget_for(job.spec.strategy, job.effort.budget)
    is_flags = isinstance(space, FlagsSpace)
    kept_trials, kept_seconds = (0, 0.0) if is_flags else kept_for_flags(job, budget)
    if isinstance(space, FlagsSpace | SequencesSpace) and space.refusal:
        progress.say(f"tuning its flags alone, as its loops stay as they are: {space.refusal}")
    for line in () if is_flags or job.spec.params else unused_hardware(job):
        progress.say(line)
    strategy = _strategy_for(space, job, progress)
    seconds = clock.limit - kept_seconds
    trials = Trials(mix, space, measurements, progress, strategy, seconds, kept_seconds)
    takes_advice = job.spec.strategy in (*PREDICTORS, "auto") and job.imported is None
    if takes_advice and isinstance(space, SequencesSpace):
        from itercomp.search.advice import suggestions  # late: it loads numpy

        with clock.paused():
            trials.state.suggestions = suggestions(mix.largest, space, progress)
    # A faster variant holds the original as its fallback, so it would not fit either.
    may_shrink = is_flags or job.spec.params
    if job.spec.objective == "time" and not mix.fits(mix.original_size) and not may_shrink:
        reason = Reason("code-size", "even the original exceeds MAX_CODE_SIZE")
        progress.say(search_lines.original_stays(reason))
        return replace(_record(trials, reason), exhausted=True)

    trials.run(budget and budget - kept_trials)
    with clock.leaving(trials.kept_for_flags()):
        result = _finals(trials, None, progress)
    if not trials.outcomes and isinstance(result, Reason) and result.code == "time-limit":
        raise CannotTune(result)

    record = _record(trials, result)
    if isinstance(space, FlagsSpace | SequencesSpace) and record.variant.flags:
        reason = space.refusal or Reason("no-gain", "its flags do not suit the rest of its file")
        record = replace(record, before_flags=replace(_record(trials, reason), trials=()))
    progress.say(search_lines.tally(trials.state, record, clock.elapsed()))
    for line in search_lines.rejections(record.trials) if job.spec.params else ():
        progress.say(line)

    share = left_for_flags(job, budget and budget - len(trials.outcomes), clock.elapsed())
    if share and not is_flags:
        base = result if isinstance(result, Finalist) else None
        record = _with_flags(record, base, trials, share, measurements, progress)
    if not is_flags and not (isinstance(space, SequencesSpace) and space.refusal):
        for line in left_alone(job, mix.largest.baseline.case.scalars, record.variant.rewrite):
            progress.say(line)
    if record.reason:
        progress.say(search_lines.original_stays(record.reason))
    else:
        is_slice = any(workload.whole for workload in mix.workloads)
        for line in search_lines.verdict(record, job.spec.minds_size, job.inputs, is_slice):
            progress.say(line)
    return record


def _with_flags(
    record: TuningRecord,
    base: Finalist | None,
    first: Trials,
    share: Share,
    measurements: Measurements,
    progress: Progress,
) -> TuningRecord:
    """The second stage. It keeps the winner of `record` unless flags clearly improve on it."""
    mix, verdicts = first.mix, first.verdicts if base else None
    job, clock = mix.bench.job, mix.bench.clock
    start = clock.elapsed()
    space = FlagsSpace(job, record.variant, record.parameters)
    strategy = _strategy_for(space, job, progress)
    trials = Trials(mix, space, measurements, progress, strategy, share.seconds, 0, verdicts)
    with clock.leaving(max(clock.remaining() - share.seconds, 0)):
        trials.run(share.budget)
        result = _finals(trials, base, progress)
    own = _record(trials, result)
    progress.say(f"flags: {search_lines.tally(trials.state, own, clock.elapsed() - start)}")
    return replace(
        record if own.reason else replace(own, before_flags=replace(record, trials=())),
        trials=record.trials + own.trials,
        executions=record.executions + own.executions,
        steps=record.steps + own.steps,
        points=record.points + own.points,
        filtered=record.filtered,
        exhausted=record.exhausted and (own.exhausted or "flags" not in job.spec.space),
    )


def _strategy_for(space: Space, job: Job, progress: Progress) -> str:
    """`auto` stands in for one whose model cannot judge `space`."""
    name = job.spec.strategy
    model = job.spec.selection.filter if name in SEARCHES else name
    if model in (None, "auto"):
        return name
    if name in PREDICTORS:
        if isinstance(space, SequencesSpace):
            return name
        progress.say("the predictors say nothing of macros, which are searched with auto")
    elif isinstance(space, FlagsSpace):
        progress.say("the cache models say nothing of flags, which are searched with auto")
    elif not isinstance(space, ParamsSpace) or (model in BY_WORKING_SET and job.spec.working_set):
        return name
    elif model in BY_WORKING_SET:
        progress.say(f"{model} needs a working_set in the spec, so macros are searched with auto")
    else:
        progress.say("the cache simulator says nothing of macros, which are searched with auto")
    return "auto"


def _finals(trials: Trials, base: Finalist | None, progress: Progress) -> Finalist | Reason:
    """The deadline ends the search, but not these: a winner that was found is worth the wait."""
    bench, space = trials.mix.bench, trials.state.space
    with bench.clock.overtime():
        if isinstance(space, FlagsSpace):
            winner = FlagFinals(trials, space, base, progress).run()
        elif bench.job.spec.objective == "size":
            winner = smallest(trials, progress)
        elif len(trials.mix.workloads) > 1:
            winner = MixedFinals(trials, progress).run()
        else:
            winner = fastest(trials, progress)
        return confirmed(trials.mix, winner, progress) if winner else no_gain(trials)


def _winning(trials: Trials, winner: Finalist) -> list[Point]:
    branches = [branch.parameters for branch in winner.dispatch]
    others = (
        p for p in trials.outcomes if branches and trials.state.space.parameters(p) in branches
    )
    return list(dict.fromkeys([winner.point, *others]))


def _record(trials: Trials, result: Finalist | Reason) -> TuningRecord:
    mix, job = trials.mix, trials.mix.bench.job
    record = TuningRecord(
        variant=Variant(),
        parameters={},
        reason=None,
        strategy=job.spec.strategy,
        effort=job.effort,
        workloads=tuple(workload.baseline.case.args for workload in mix.workloads),
        weights=tuple(workload.weight for workload in mix.workloads),
        trials=trials.listed(),
        executions=trials.executions,
        steps=max(trials.state.steps, len(trials.outcomes)),
        exhausted=trials.exhausted and job.imported is None,
        filtered=trials.filtered(),
        original_time=mix.original_time,
        original_cut_short=mix.cut_short,
        code_size=mix.original_size,
        original_code_size=mix.original_size,
    )
    if isinstance(result, Reason):
        return counted(replace(record, reason=result), job.machine.meter)
    original_time = mix.mean([race.original for race in result.races])
    ratio = mix.mean([race.winner / race.original for race in result.races])
    lows, highs = zip(*(race.gain_range for race in result.races), strict=True)
    low, high = (1 / mix.mean([1 / gain for gain in gains]) for gains in (lows, highs))
    record = replace(
        record,
        variant=result.variant,
        parameters=trials.state.space.parameters(result.point),
        speedup=1 / ratio,
        speedup_range=(low, high),
        speedups=tuple(race.gain for race in result.races),
        original_time=original_time,
        winner_time=original_time * ratio,
        verified_sizes=result.verified_sizes,
        code_size=result.code_size,
        dispatch=result.dispatch,
        points=tuple(by_name(trials.state.space, point) for point in _winning(trials, result)),
        rounds=result.races[0].rounds if len(mix.workloads) == 1 else (),
    )
    return counted(record, job.machine.meter)
