"""Runs a search strategy: measures each variant that it asks for, unless the cache has it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from itercomp.core.outcome import BuildFailed, Outcome, Timed, Trial
from itercomp.core.progress import Progress
from itercomp.core.space import Point, Space, Value
from itercomp.job.job import Measurements
from itercomp.measure.baseline import original_seconds
from itercomp.measure.clock import OutOfTime
from itercomp.measure.race import OBVIOUS_GAIN, ROUNDS
from itercomp.measure.verification import Verified
from itercomp.measure.workload_mix import WorkloadMix
from itercomp.search.progress import measured
from itercomp.search.spaces.shares import is_worth_keeping
from itercomp.search.strategies.exploration import BATCH, Exploration, explore, in_batches
from itercomp.search.strategies.imported import imported_points
from itercomp.search.strategies.registry import STRATEGIES
from itercomp.search.verdicts.verdicts import Verdicts

LARGEST_BATCH = 8  # a climb learns nothing within a batch
PLAIN_STARTS = 8
MOST_FILTERED = 400  # points that are kept for the report
FINAL_FLASHINGS = 12  # of a board, to verify and race a winner
CLEAR_LEAD = 1.3  # times as fast as the original, for a variant to be verified at once
EARLY_ATTEMPTS = 3
PENALTY = 100  # times the original's score, for a variant that is just too large


class Trials:
    """`outcomes` is what was measured. In `state`, a time is the score that a search minimises."""

    def __init__(
        self,
        mix: WorkloadMix,
        space: Space,
        store: Measurements,
        progress: Progress,
        strategy: str,
        seconds: float,
        for_flags: float = 0,
        verdicts: Verdicts | None = None,
    ) -> None:
        """`seconds` is the part of the time limit that this search and its finals have.

        It may also take the seconds `for_flags`. `verdicts` are those of an earlier stage.
        """
        job = mix.bench.job
        self._name, self._seconds, self._for_flags = strategy, seconds, for_flags
        cache = job.spec.cache or next(iter(job.machine.caches), None)
        self.mix = mix
        self._bench = mix.bench
        self._by_size = job.spec.objective == "size"
        self._original_score = (mix.original_size or 0) if self._by_size else mix.original_time
        largest = LARGEST_BATCH * (1 if strategy == "auto" else mix.machines)
        self.state = Exploration(
            space,
            Random(job.spec.seed),
            cache.size if cache else None,
            batch=min(max(BATCH, job.machine.cores) * mix.machines, largest),
            keep_time=self._keep_time,
            spare_time=self._spare,
            selection=job.spec.selection,
            original_time=self._original_score,
        )
        self.outcomes: dict[Point, Outcome] = {}
        self.variant = lru_cache(maxsize=None)(space.variant)  # generating code is slow
        self.executions = 0
        self.exhausted = False
        self.out_of_time = False
        self.verdicts = verdicts or Verdicts(mix)
        self._early_attempts = 0 if verdicts else EARLY_ATTEMPTS
        self._measuring_seconds = 0.0
        self._needs_standby = False
        self._store = store
        self._progress = progress

    def run(self, budget: int | None) -> None:
        try:
            self.exhausted = explore(self._strategy, self.state, self._try, budget)
        except OutOfTime:
            self.out_of_time = True

    def record(self, point: Point, outcome: Outcome) -> None:
        self.state.outcomes[point] = self._scored(point, outcome)
        self._store.put(self._key(point), outcome)

    def verify(self, point: Point) -> Verified | None:
        """None for a point that fails, which is then out of the search."""
        if isinstance(verdict := self.verdicts.of(self.variant(point)), Verified):
            return verdict
        self.record(point, verdict)
        return None

    def leaders(self) -> list[tuple[Point, float]]:
        """The points that beat the original, or came within the noise of it, fastest first."""
        return [
            (point, outcome.time)
            for point in self.state.ranking()
            if isinstance(outcome := self.outcomes[point], Timed)
            if not outcome.cut_short and outcome.time < 1.05 * self.mix.original_time
        ]

    def kept_for_flags(self) -> float:
        """Seconds. Where they would buy only a few trials of flags, this search has them."""
        pace = self._measuring_seconds / max(self.executions, 1)
        best = sum(candidates.best for candidates in self.mix.candidates)
        has_leader = CLEAR_LEAD * best < sum(
            workload.baseline.time for workload in self.mix.workloads
        )
        is_kept = not has_leader or is_worth_keeping(self._bench.job, self._for_flags, pace)
        return self._for_flags if is_kept else 0

    def excess_sizes(self) -> list[int]:
        """Of the variants that exceed MAX_CODE_SIZE."""
        failed = (each for each in self.outcomes.values() if isinstance(each, BuildFailed))
        return [outcome.code_size for outcome in failed if outcome.code_size]

    def listed(self) -> tuple[Trial, ...]:
        space, hit_rates = self.state.space, self.state.hit_rates
        return tuple(
            Trial(space.parameters(p), outcome, model.working_set, hit_rates.get(p), model.cost)
            for p, outcome in self.outcomes.items()
            if (model := space.estimate(p))
        )

    def filtered(self) -> tuple[Mapping[str, Value], ...]:
        rejected = sorted(self.state.rejected, key=repr)
        shown = Random(0).sample(rejected, min(len(rejected), MOST_FILTERED))
        return tuple(map(self.state.space.parameters, shown))

    def _strategy(self, state: Exploration) -> Iterator[Sequence[Point]]:
        """The models favour large code. Where that will not do, `auto` also starts from small."""
        spec, imported = self._bench.job.spec, self._bench.job.imported
        if imported is not None:
            yield imported_points(state.space, imported)
            return
        if self._name == "auto" and spec.minds_size:
            if not self._by_size:
                yield state.space.starts()[:1]
            if self._by_size or self.excess_sizes():
                yield from in_batches(list(state.space.plain_points())[:PLAIN_STARTS], state.batch)
        yield from STRATEGIES[self._name](state)

    def _scored(self, point: Point, outcome: Outcome) -> Outcome:
        self.outcomes[point] = outcome
        limit = self._bench.job.spec.max_code_size
        if isinstance(outcome, BuildFailed) and outcome.code_size and limit:
            # Worse than all that fit, but on a slope that leads towards them.
            score = PENALTY * self._original_score * outcome.code_size / limit
            return Timed(((score,),), score, cut_short=True)
        if isinstance(outcome, Timed) and self._by_size:
            return replace(outcome, time=outcome.code_size, cut_short=False)
        return outcome

    def _try(self, points: Sequence[Point]) -> Iterator[tuple[Point, Outcome]]:
        clock, cores = self._bench.clock, self._bench.job.machine.cores
        waiting = list(points)
        while waiting:
            if (stored := self._store.get(self._key(waiting[0]))) is not None:
                self.mix.note(stored)
                point = waiting.pop(0)
                yield point, self._scored(point, stored)
                continue
            self._secure_a_winner()
            leading = (self.variant(point).rewrite for point, _ in self.leaders()[:1])
            self._needs_standby = any(rewrite and rewrite.uses_pool for rewrite in leading)
            # Whatever is built but not timed by the deadline is lost, so late batches are small.
            best = sum(candidates.best for candidates in self.mix.candidates)
            round_seconds = self._bench.programs.batch_seconds + cores * best
            spare, start = self._spare(), clock.elapsed()
            if self.outcomes and spare < round_seconds:
                raise OutOfTime
            size = len(waiting) if spare > 6 * round_seconds else cores
            batch = [p for p in waiting[:size] if self._store.get(self._key(p)) is None]
            # With nothing timed yet, there would be no finals to keep time for.
            for_finals = 0.75 * self._reserve() if self.outcomes else 0
            with clock.leaving(for_finals + self.kept_for_flags()):
                yield from self._measure(batch, waiting)
            self._measuring_seconds += clock.elapsed() - start

    def _secure_a_winner(self) -> None:
        """Verifies the first clear leader at once, so that the finals have one to fall back on."""
        if not self._early_attempts or self._by_size:
            return
        for point, time in self.leaders()[:1]:
            if CLEAR_LEAD * time < self.mix.original_time:
                self._progress.working("verifying the first leader")
                self._early_attempts = 0 if self.verify(point) else self._early_attempts - 1

    def _measure(self, batch: list[Point], waiting: list[Point]) -> Iterator[tuple[Point, Outcome]]:
        variants = []
        for point in batch:
            if self._bench.clock.remaining() <= 0:
                raise OutOfTime
            variants.append(self.variant(point))
        first, meter = self.mix.candidates[0], self._bench.job.machine.meter
        repeats = first.repeats
        for point, outcome in zip(batch, self.mix.measure(variants), strict=True):
            self._store.put(self._key(point), outcome)
            # One with the object code of another was not run.
            self.executions += first.repeats == repeats
            repeats = first.repeats
            waiting.remove(point)
            best = ", ".join(measured(each.best, meter) for each in self.mix.candidates)
            self._progress.working(f"{self.executions} run, best {best}")
            yield point, self._scored(point, outcome)

    def _keep_time(self) -> None:
        if self._bench.clock.remaining() < 0.75 * self._reserve() + self.kept_for_flags():
            raise OutOfTime

    def _spare(self) -> float:
        return self._bench.clock.remaining() - self._reserve() - self.kept_for_flags()

    def _reserve(self) -> float:
        """Seconds for the verification and the race."""
        limit, allowed, needed = self._seconds, original_seconds(self._bench.clock), 0.0
        for workload, candidates in zip(self.mix.workloads, self.mix.candidates, strict=True):
            baseline, best = workload.baseline, candidates.best
            is_close = not baseline.cut_short and baseline.time < OBVIOUS_GAIN * best
            runs = min(ROUNDS * (baseline.time + best), allowed * (1 if is_close else 0.6))
            needed += 1 + (3 * best if baseline.cut_short else runs) + min(0.05 * limit, 5)
        programs = self._bench.programs
        needed += max(self.verdicts.seconds, 3 * max(programs.batch_seconds, programs.file_seconds))
        needed += self.verdicts.seconds if self._needs_standby else 0
        needed += FINAL_FLASHINGS * self._bench.latency
        return min(needed, 0.45 * limit)

    def _key(self, point: Point) -> str:
        sizes = (dict(workload.baseline.case.args) for workload in self.mix.workloads)
        return json.dumps([dict(self.state.space.parameters(point)), *sizes], sort_keys=True)
