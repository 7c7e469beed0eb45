"""Searches a kernel inside its program: its macros or its loops, and then its flags."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.meter import counted
from itercomp.core.outcome import Outcome, Timed, TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.space import Space
from itercomp.core.variant import Variant
from itercomp.job.job import Job, Measurements
from itercomp.search import progress as search_lines
from itercomp.search.from_program.builds import VariantBuilds
from itercomp.search.from_program.calls import RealCalls, real_calls
from itercomp.search.from_program.records import bare_record
from itercomp.search.from_program.rewrites import RewriteSearch
from itercomp.search.from_program.verdicts import FileVerdicts
from itercomp.search.from_program.whole_file import WholeFileSearch, duel, gain_of
from itercomp.search.program.candidates import arguments_of
from itercomp.search.spaces.choice import asks_for_flags, asks_for_loops, takes_flags
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.search.spaces.params import ParamsSpace
from itercomp.search.spaces.shares import kept_for_flags, left_for_flags
from itercomp.search.strategies.registry import budget_for
from itercomp.target.connection import connected


def search_in_program(
    job: Job, work_dir: Path, measurements: Measurements, progress: Progress
) -> TuningRecord:
    """Raises `CannotTune` if nothing could be measured. Where the original won, has a `reason`."""
    with _opened(job, work_dir, progress) as (calls, builds, verdicts):
        progress.say(_opening(calls))
        progress.say(search_lines.opening(job.machine, calls.workloads, ()))
        record = counted(_Stages(calls, builds, verdicts, measurements).run(), job.machine.meter)
    if record.reason:
        progress.say(search_lines.original_stays(record.reason))
    else:
        for line in search_lines.verdict(record, False, job.inputs, False):
            progress.say(line)
    return record


def try_flags_in_program(
    job: Job, variant: Variant, workloads: int, work_dir: Path, progress: Progress
) -> Outcome | None:
    """As `try_flags`. All `workloads` of the kernel's record get the ratio of its whole time."""
    progress.say(f"trying another kernel's flags: {' '.join(variant.flags)}")
    try:
        with _opened(job, work_dir, progress) as (calls, builds, verdicts):
            if not isinstance(verdict := verdicts.of(variant), tuple):
                return verdict
            plain = replace(variant, flags=())
            rounds = duel(builds, calls, plain, variant, job.effort.time_limit / 10)
    except CannotTune:
        return None
    finally:
        shutil.rmtree(work_dir, ignore_errors=True)
    if not isinstance(rounds, list):
        return rounds
    return Timed(((1 / gain_of(rounds),),) * workloads, 1 / gain_of(rounds))


@contextmanager
def _opened(
    job: Job, folder: Path, progress: Progress
) -> Iterator[tuple[RealCalls, VariantBuilds, FileVerdicts]]:
    with real_calls(job, folder, progress) as calls, connected(job.runner, job.machine) as runner:
        builds = VariantBuilds(calls)
        yield calls, builds, FileVerdicts(calls, builds, runner)


def _opening(calls: RealCalls) -> str:
    census, name = calls.site.census, calls.bench.job.call.target
    times = "once" if census.calls == 1 else f"{census.calls:,} times"
    if not census.is_whole:
        return f"{name} calls it {times} in its first seconds"
    share = f"about {calls.site.share:.0%}" if calls.site.share >= 0.01 else "under 1%"
    return f"{name} calls it {times}, for {share} of its time"


@dataclass(frozen=True, slots=True)
class _Stages:
    calls: RealCalls
    builds: VariantBuilds
    verdicts: FileVerdicts
    store: Measurements

    def run(self) -> TuningRecord:
        job, clock, record = self.calls.job, self.calls.bench.clock, bare_record(self.calls)
        budget = budget_for(job.spec.strategy, job.effort.budget)
        kept_trials, kept_seconds = kept_for_flags(job, budget)
        # However long the program took to build and run, the search gets a fair part.
        seconds = max(clock.spare() - kept_seconds, clock.limit / 3)
        if job.spec.params:
            record = self._macros(record, budget and budget - kept_trials, seconds)
        elif not asks_for_loops(job.spec):
            return self._flags(record, budget, seconds + kept_seconds, is_alone=True)
        else:
            try:
                record = self._rewrites(record, budget and budget - kept_trials, seconds)
            except CannotTune as refusal:
                if not takes_flags(job) or refusal.reason.code == "cannot-run":
                    raise
                self._say(f"tuning its flags alone, as its loops stay as they are: {refusal}")
                return self._flags(record, budget, seconds + kept_seconds, is_alone=True)
        share = left_for_flags(job, budget and budget - len(record.trials), clock.elapsed())
        return self._flags(record, share.budget, share.seconds) if share else record

    def _rewrites(self, record: TuningRecord, budget: int | None, seconds: float) -> TuningRecord:
        search = RewriteSearch(self.calls, self.builds, self.store, seconds)
        record = search.run(budget, record)
        if (refusal := search.search.refusal) and not record.reason:
            self._say(f"its loops stay as they are: {refusal}")
        reused = len(record.trials) - record.executions
        counts = f"{record.executions} run" + f", {reused} reused" * bool(reused)
        self._say(f"{counts}, in {self.calls.bench.clock.elapsed():.0f} s")
        return record

    def _macros(self, record: TuningRecord, budget: int | None, seconds: float) -> TuningRecord:
        """Constraints must hold for every call that was seen."""
        job, site = self.calls.job, self.calls.site
        seen = {call.values: call for call in site.census.samples}.values()
        sizes = [arguments_of(site, replace(site.groups[0], calls=(call,))) for call in seen]
        record = self._searched(ParamsSpace(job.name, job.spec, sizes), record, budget, seconds)
        for line in search_lines.rejections(record.trials):
            self._say(line)
        return record

    def _flags(
        self, before: TuningRecord, budget: int | None, seconds: float, is_alone: bool = False
    ) -> TuningRecord:
        """`before` stays unless they clearly improve on it."""
        job = self.calls.job
        space = FlagsSpace(job, before.variant, before.parameters)
        own = self._searched(space, before, budget, seconds)
        if is_alone:
            unsuited = Reason("no-gain", "its flags do not suit the rest of its file")
            before = replace(before, reason=own.reason or unsuited)
        return replace(
            before if own.reason else replace(own, before_flags=replace(before, trials=())),
            trials=before.trials + own.trials,
            executions=before.executions + own.executions,
            steps=before.steps + own.steps,
            points=before.points + own.points,
            exhausted=before.exhausted
            and (own.exhausted or not (is_alone or asks_for_flags(job.spec))),
        )

    def _searched(
        self, space: Space, before: TuningRecord, budget: int | None, seconds: float
    ) -> TuningRecord:
        clock = self.calls.bench.clock
        start = clock.elapsed()
        search = WholeFileSearch(self.calls, self.builds, self.verdicts, self.store, space, before)
        record = search.run(budget, seconds)
        tally = search_lines.tally(search.state, record, clock.elapsed() - start)
        self._say("flags: " * space.sets_flags + tally)
        return record

    def _say(self, line: str) -> None:
        self.calls.bench.progress.say(line)
