"""The stages of a search. Each runs trials and finals, and may improve on the best so far."""

from dataclasses import dataclass, replace

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.sequence import PREDICTORS
from itercomp.core.space import ModelKind, Space
from itercomp.job.job import Job, Measurements
from itercomp.measure.workload_mix import WorkloadMix
from itercomp.search import progress as search_lines
from itercomp.search.finals.confirmation import confirmed
from itercomp.search.finals.flags import FlagFinals
from itercomp.search.finals.single import Finalist, fastest, no_gain, smallest
from itercomp.search.finals.workloads import MixedFinals
from itercomp.search.record import record_of
from itercomp.search.spaces.choice import asks_for_flags, takes_flags
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.search.spaces.shares import flags_follow, kept_for_flags, left_for_flags
from itercomp.search.strategies.registry import BY_WORKING_SET, SEARCHES, budget_for
from itercomp.search.trials import Trials
from itercomp.search.verdicts.verdicts import Verdicts

_NO_WINNER = ("no-gain", "all-failed")


@dataclass(frozen=True, slots=True)
class KernelSearch:
    """What all stages work with."""

    job: Job
    mix: WorkloadMix
    space: Space
    measurements: Measurements
    progress: Progress

    @property
    def budget(self) -> int | None:
        return budget_for(self.job.spec.strategy, self.job.effort.budget)

    def trials(
        self, space: Space, seconds: float, for_flags: float = 0, verdicts: Verdicts | None = None
    ) -> Trials:
        strategy = strategy_for(space, self.job, self.progress)
        return Trials(
            self.mix,
            space,
            self.measurements,
            self.progress,
            strategy,
            seconds,
            for_flags,
            verdicts,
        )


@dataclass(frozen=True, slots=True)
class BestSoFar:
    record: TuningRecord
    winner: Finalist | None = None  # None where the original leads
    verdicts: Verdicts | None = None  # of the winner's stage, so that none is sought twice
    tried: int = 0  # points, which count against the budget
    is_final: bool = False  # no later stage could change it


def search_the_space(search: KernelSearch) -> BestSoFar:
    """The first stage. Raises `CannotTune` if the time ran out before anything was measured."""
    job, mix, space, progress = search.job, search.mix, search.space, search.progress
    clock, budget = mix.bench.clock, search.budget
    kept_trials, kept_seconds = (0, 0.0) if space.sets_flags else kept_for_flags(job, budget)
    if space.refusal and not space.sets_flags and flags_follow(job):
        # Flags reach what a copy cannot, such as a callee that is not inlined.
        kept_trials = max(kept_trials, (budget or 0) * 2 // 3)
    trials = search.trials(space, clock.limit - kept_seconds, kept_seconds)
    if space.rewrites_loops and job.spec.objective == "time" and not mix.fits(mix.original_size):
        # A rewrite holds the original as its fallback, so it would not fit either.
        reason = Reason("code-size", "even the original exceeds MAX_CODE_SIZE")
        return BestSoFar(replace(record_of(trials, reason), exhausted=True), is_final=True)

    _ask_the_predictors(search, trials)
    trials.run(budget and budget - kept_trials)
    with clock.leaving(trials.kept_for_flags()):
        result = _finals(trials, None, progress)
    if not trials.outcomes and isinstance(result, Reason) and result.code == "time-limit":
        raise CannotTune(result)

    if isinstance(result, Reason) and result.code in _NO_WINNER and not takes_flags(job):
        result = space.refusal or result  # which the user can do something about
    record = record_of(trials, result)
    if space.sets_flags and record.variant.flags:
        reason = space.refusal or Reason("no-gain", "its flags do not suit the rest of its file")
        record = replace(record, before_flags=replace(record_of(trials, reason), trials=()))
    progress.say(search_lines.tally(trials.state, record, clock.elapsed()))
    for line in search_lines.rejections(record.trials) if space.reports_failures else ():
        progress.say(line)
    if isinstance(result, Reason):
        return BestSoFar(record, tried=len(trials.outcomes))
    return BestSoFar(record, result, trials.verdicts, len(trials.outcomes))


def add_flags(search: KernelSearch, best: BestSoFar) -> BestSoFar:
    """Searches flags on top of `best`, which stays unless they clearly improve on it."""
    job, clock, before = search.job, search.mix.bench.clock, best.record
    start = clock.elapsed()
    budget = search.budget and search.budget - best.tried
    share = left_for_flags(job, budget, start, is_rewritten=not search.space.refusal)
    if share is None or search.space.sets_flags:
        return best

    space = FlagsSpace(job, before.variant, before.parameters)
    trials = search.trials(space, share.seconds, verdicts=best.verdicts)
    with clock.leaving(max(clock.remaining() - share.seconds, 0)):
        trials.run(share.budget)
        result = _finals(trials, best.winner, search.progress)
    own = record_of(trials, result)
    search.progress.say(f"flags: {search_lines.tally(trials.state, own, clock.elapsed() - start)}")
    record = replace(
        before if own.reason else replace(own, before_flags=replace(before, trials=())),
        trials=before.trials + own.trials,
        executions=before.executions + own.executions,
        steps=before.steps + own.steps,
        points=before.points + own.points,
        filtered=before.filtered,
        exhausted=before.exhausted and (own.exhausted or not asks_for_flags(job.spec)),
    )
    best = replace(best, record=record, tried=best.tried + len(trials.outcomes))
    if isinstance(result, Reason):
        return best
    return replace(best, winner=result, verdicts=trials.verdicts)


def strategy_for(space: Space, job: Job, progress: Progress) -> str:
    """`auto` stands in for one whose model cannot judge `space`."""
    name = job.spec.strategy
    user = job.spec.selection.filter if name in SEARCHES else name
    if user is None or user == "auto":
        return name
    model: ModelKind = "working-set" if user in BY_WORKING_SET else "hit-rate"
    if objection := space.objection_to(user, "predictor" if name in PREDICTORS else model):
        progress.say(objection)
        return "auto"
    return name


def _ask_the_predictors(search: KernelSearch, trials: Trials) -> None:
    job, reader = search.job, search.space.sequence_reader()
    if reader and job.spec.strategy in (*PREDICTORS, "auto") and job.imported is None:
        from itercomp.search.advice import suggestions  # late: it loads numpy

        with search.mix.bench.clock.paused():
            trials.state.suggestions = suggestions(search.mix.largest, reader, search.progress)


def _finals(trials: Trials, base: Finalist | None, progress: Progress) -> Finalist | Reason:
    """The deadline ends the search, but not these: a winner that was found is worth the wait."""
    bench, space = trials.mix.bench, trials.state.space
    with bench.clock.overtime():
        if space.is_prunable:
            winner = FlagFinals(trials, space, base, progress).run()
        elif bench.job.spec.objective == "size":
            winner = smallest(trials, progress)
        elif len(trials.mix.workloads) > 1:
            winner = MixedFinals(trials, progress).run()
        else:
            winner = fastest(trials, progress)
        return confirmed(trials.mix, winner, progress) if winner else no_gain(trials)
