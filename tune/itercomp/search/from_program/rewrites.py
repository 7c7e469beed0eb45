"""Searches rewritten loops and copies of the kernel, by replaying the program's calls."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import Outcome, Timed, TimedOut, Trial, TuningRecord, WrongAnswer
from itercomp.core.space import Value
from itercomp.core.variant import Variant
from itercomp.job.job import Measurements
from itercomp.measure.clock import OutOfTime
from itercomp.search.from_program.builds import VariantBuilds
from itercomp.search.from_program.calls import RealCalls
from itercomp.search.from_program.records import why_none_won, with_gain
from itercomp.search.program.candidates import Candidate, LoopSearch, arguments_of, completed
from itercomp.search.program.finals import run_finals
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.made_up import MadeUpCheck, served_sizes
from itercomp.search.program.measuring import Measured, Ratios
from itercomp.search.program.results import described
from itercomp.search.spaces.loops import loops_space, tile_unroll_space
from itercomp.search.stages import strategy_for
from itercomp.search.strategies.imported import imported_points
from itercomp.search.strategies.registry import STRATEGIES, budget_for

_COPY = "COPY"  # the parameter that describes a winner's copies
_LEAST_HOPE = 0.004  # of its time, that another batch of `auto` must be expected to save
_FIRST_BATCH, _LARGEST_BATCH = 4, 24
_MOST_VERIFIED = 3


class KernelVariants(FunctionSearch):
    """A function's search, under a kernel's SPACE and STRATEGY."""

    def __init__(self, calls: RealCalls, last_start: float) -> None:
        super().__init__(calls.site, calls.job)
        spec, self._bench, self._last_start = calls.job.spec, calls.bench, last_start
        self._is_classic = "tile-unroll" in spec.space and "loops" not in spec.space
        # Any other strategy was named for one space, and gets all of the budget.
        self.is_ours = spec.strategy == "auto" and not self._is_classic
        self.copies = self.copies if self.is_ours else []

    def _all_steps(self) -> Iterator[Iterable[Candidate]]:
        if not self.is_ours:
            yield from self._steps_of_strategy()
            return
        steps = super()._all_steps()
        first = next(steps)
        if (imported := self.job.imported) is not None:
            yield self._imported(imported)
            yield first if any(_COPY in point for point in imported) else ()
            return
        # The least budget is best spent on loops.
        starts = (map(s.candidate, s.state.space.starts()[:1]) for s in self.loops[:1])
        yield chain(*starts, first)
        yield from steps

    def _imported(self, named: Sequence[Mapping[str, Value]]) -> Iterator[Candidate]:
        for search in self.loops:
            yield from map(search.candidate, imported_points(search.state.space, named))

    def _steps_of_strategy(self) -> Iterator[Iterable[Candidate]]:
        job, site = self.job, self.site
        try:
            if job.kernel.frozen:
                raise CannotTune(job.kernel.frozen)
            args = completed(job, arguments_of(site, site.groups[0]))
            space = tile_unroll_space(job, args) if self._is_classic else loops_space(job, args)
        except CannotTune as refusal:
            self.refusal = refusal.reason
            return
        strategy = STRATEGIES[strategy_for(space, job, self._bench.progress)]
        self.loops = [search := LoopSearch(space, job, {}, strategy)]
        search.state.budget = budget_for(job.spec.strategy, job.effort.budget)
        search.state.keep_time = self._keep_time
        if job.imported is not None:
            yield self._imported(job.imported)
            return
        while batch := search.next_batch():
            yield map(search.candidate, batch)
            self._tell(search, batch)

    def _keep_time(self) -> None:
        if self._bench.clock.elapsed() > self._last_start:
            raise OutOfTime


class RewriteSearch:
    def __init__(
        self, calls: RealCalls, builds: VariantBuilds, store: Measurements, seconds: float
    ) -> None:
        self._calls, self._builds, self._store = calls, builds, store
        self._clock = calls.bench.clock
        self._deadline = self._clock.elapsed() + seconds
        self._last_start = self._deadline - min(6 + 6 * calls.bench.seconds, 0.45 * seconds)
        self.search = KernelVariants(calls, self._last_start)
        self._tried: list[Candidate] = []  # as the search's trials
        self._executions = 0

    def run(self, budget: int | None, record: TuningRecord) -> TuningRecord:
        """Raises `CannotTune` if there was nothing to try, or no way to try it."""
        search, is_exhausted = self.search, False
        with suppress(OutOfTime):
            is_exhausted = self._explore(budget)
        if not search.trials and search.refusal:
            raise CannotTune(search.refusal)
        winner = self._finals(record)
        trials = tuple(map(self._listed, self._tried, search.trials))
        reason = why_none_won(trials, self._calls)
        if refusal := search.refusal:
            reason = replace(refusal, text=f"{refusal.text}, and a copy for this CPU is no faster")
        return replace(
            winner or replace(record, reason=reason),
            trials=trials,
            executions=self._executions,
            steps=max([len(trials), *(each.state.steps for each in search.loops)]),
            exhausted=is_exhausted and search.job.imported is None,
        )

    def _explore(self, budget: int | None) -> bool:
        """True if it stopped by itself."""
        search, clock, size = self.search, self._clock, _FIRST_BATCH
        while not search.is_exhausted and not (search.is_ours and search.hope < _LEAST_HOPE):
            start = clock.elapsed()
            if len(search.trials) == budget or (search.trials and start > self._last_start):
                return False
            if batch := self._next_batch(size, budget):
                self._measure(batch)
                pace = (clock.elapsed() - start) / len(batch)
                room = min(self._last_start - clock.elapsed(), clock.limit / 7) / pace
                size = max(min(int(room), _LARGEST_BATCH), 1)
        return True

    def _next_batch(self, size: int, budget: int | None) -> list[Candidate]:
        """What an earlier search has measured is noted on the way."""
        search, batch = self.search, []
        for candidate in search.candidates():
            if (stored := self._store.get(self._key(candidate))) is None:
                batch.append(candidate)
            else:
                self._note([candidate], [self._against_reference(stored)])
            if len(batch) == size or len(batch) + len(search.trials) == budget:
                break
        return batch

    def _against_reference(self, stored: Outcome) -> Measured:
        if isinstance(stored, Timed):
            others = self.search.ratios(self.search.reference)
            return tuple(own / other for own, other in zip(stored.times, others, strict=True))
        return WrongAnswer(stored.detail) if isinstance(stored, TimedOut) else stored

    def _measure(self, batch: Sequence[Candidate]) -> None:
        search = self.search
        (results,) = self._calls.measurer.measure([search.batch_of(batch)])
        if results is None and not search.trials:
            text = "its calls cannot be replayed, and the program's output varies too much"
            raise CannotTune(Reason("cannot-run", f"{text} to check its variants"))
        if results is None:
            raise OutOfTime
        self._note(batch, results[1:])
        self._executions += len(batch)
        for candidate, result in zip(batch, results[1:], strict=True):
            self._store.put(self._key(candidate), self._outcome(candidate, result, 1))
        gain = 1 / search.score(search.leader)
        self._calls.bench.progress.working(f"{self._executions} run, {gain:.2f}x so far")

    def _note(self, batch: Sequence[Candidate], results: Sequence[Measured]) -> None:
        self.search.note(batch, [(), *results])
        self._tried += batch

    def _outcome(self, candidate: Candidate, result: Ratios | Outcome, unit: float) -> Outcome:
        """Its times are `unit` times those over the original's."""
        if not isinstance(result, tuple | Timed):
            return result
        samples = tuple((unit * ratio,) for ratio in self.search.ratios(candidate))
        return Timed(samples, unit * self.search.score(candidate))

    def _listed(self, candidate: Candidate, trial: Trial) -> Trial:
        outcome = self._outcome(candidate, trial.outcome, self._calls.seconds)
        return Trial(_parameters(candidate), outcome)

    def _key(self, candidate: Candidate) -> str:
        groups = [dict(group.values) for group in self._calls.site.groups]
        return hashlib.sha256(f"{candidate.key}{groups}".encode()).hexdigest()

    def _finals(self, record: TuningRecord) -> TuningRecord | None:
        calls, search = self._calls, self.search
        calls.bench.progress.working("racing the best variants")
        seconds = max((self._deadline - self._clock.elapsed()) / 3, self._clock.limit / 12)
        if not (standing := run_finals(calls.measurer, [search], seconds)[search]):
            return None
        calls.bench.progress.working("verifying the winner")
        with MadeUpCheck.of(calls.site, calls.job, calls.bench.folder) as check:
            for candidate, ratios in standing[:_MOST_VERIFIED]:
                assert candidate.rewrite
                checked = check.checked(candidate.rewrite, served_sizes(calls.site, ratios))
                if isinstance(checked, str):
                    self._reject(candidate, WrongAnswer(checked))
                elif fault := self._builds.fault(variant := Variant(checked.rewrite)):
                    self._reject(candidate, fault)
                else:
                    gain, gains = 1 / search.site.weighted(ratios), [1 / ratio for ratio in ratios]
                    points = (candidate.point, {_COPY: 1} if candidate.copies else {})
                    return replace(
                        with_gain(record, variant, gain, gains, checked.sizes),
                        parameters=_parameters(candidate),
                        points=tuple(filter(None, points)),
                    )
        return None

    def _reject(self, candidate: Candidate, fault: Outcome) -> None:
        """A finalist may be a blend of variants, which is no trial of its own."""
        trials = self.search.trials
        if candidate in self._tried:
            trials[self._tried.index(candidate)] = Trial(candidate.parameters, fault)
        assert not isinstance(fault, Timed)
        self._calls.bench.progress.say(f"a faster variant is rejected: {fault.detail}")


def _parameters(candidate: Candidate) -> dict[str, Value]:
    if not (candidate.rewrite and candidate.copies):
        return dict(candidate.parameters)
    return {**candidate.parameters, _COPY: described(replace(candidate.rewrite, replacements=()))}
