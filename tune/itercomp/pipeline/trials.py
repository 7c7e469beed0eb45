"""Runs a strategy: turns its points into outcomes, from the store or by measuring."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from itercomp.core.job import Measurements, Progress
from itercomp.core.outcome import Outcome, Timed, Trial
from itercomp.core.space import Point, Space
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.candidates import Candidates
from itercomp.measure.clock import OutOfTime
from itercomp.pipeline.search_lines import duration
from itercomp.strategies.exploration import BATCH, Exploration, explore
from itercomp.strategies.registry import STRATEGIES, budget_for

LARGEST_BATCH = 8  # a climb learns nothing within a batch


class Trials:
    def __init__(
        self,
        bench: Bench,
        baseline: Baseline,
        space: Space,
        store: Measurements,
        progress: Progress,
    ) -> None:
        job = bench.job
        cache = job.spec.cache or next(iter(job.machine.caches), None)
        batch = min(max(BATCH, job.machine.cores), LARGEST_BATCH)
        self.state = Exploration(
            space, Random(job.spec.seed), cache.size if cache else None, batch, self._keep_time
        )
        self.variant = lru_cache(maxsize=None)(space.variant)  # generating code is slow
        self.executions = 0
        self.exhausted = False
        self.out_of_time = False
        self._bench = bench
        self._baseline = baseline
        self._store = store
        self._progress = progress
        self._candidates = Candidates(bench, baseline)

    def run(self) -> None:
        job = self._bench.job
        budget = budget_for(job.spec.strategy, job.effort.budget)
        try:
            self.exhausted = explore(STRATEGIES[job.spec.strategy], self.state, self._try, budget)
        except OutOfTime:
            self.out_of_time = True

    def record(self, point: Point, outcome: Outcome) -> None:
        self.state.outcomes[point] = outcome
        self._store.put(self._key(point), outcome)

    def leaders(self) -> list[tuple[Point, float]]:
        """The points that beat the original, or came within the noise of it, fastest first."""
        return [
            (point, outcome.time)
            for point in self.state.ranking()
            if isinstance(outcome := self.state.outcomes[point], Timed)
            if not outcome.cut_short and outcome.time < 1.05 * self._baseline.time
        ]

    def listed(self) -> tuple[Trial, ...]:
        space = self.state.space
        return tuple(
            Trial(space.parameters(point), outcome, space.estimate(point).working_set)
            for point, outcome in self.state.outcomes.items()
        )

    def _try(self, points: Sequence[Point]) -> Iterator[tuple[Point, Outcome]]:
        clock, cores = self._bench.clock, self._bench.job.machine.cores
        waiting = list(points)
        while waiting:
            if (stored := self._store.get(self._key(waiting[0]))) is not None:
                self._candidates.note(stored)
                yield waiting.pop(0), stored
                continue
            # Whatever is built but not timed by the deadline is lost, so late batches are small.
            round_seconds = self._bench.programs.batch_seconds + cores * self._candidates.best
            spare = clock.remaining() - self._reserve()
            if self.state.outcomes and spare < round_seconds:
                raise OutOfTime
            size = len(waiting) if spare > 6 * round_seconds else cores
            batch = [p for p in waiting[:size] if self._store.get(self._key(p)) is None]
            with clock.leaving(self._reserve() * 0.75):
                yield from self._measure(batch, waiting)

    def _measure(self, batch: list[Point], waiting: list[Point]) -> Iterator[tuple[Point, Outcome]]:
        variants = []
        for point in batch:
            if self._bench.clock.remaining() <= 0:
                raise OutOfTime
            variants.append(self.variant(point))
        for point, outcome in zip(batch, self._candidates.measure(variants), strict=True):
            self._store.put(self._key(point), outcome)
            self.executions += 1
            waiting.remove(point)
            best = duration(self._candidates.best)
            self._progress.working(f"{self.executions} run, best {best}")
            yield point, outcome

    def _keep_time(self) -> None:
        if self._bench.clock.remaining() < 0.75 * self._reserve():
            raise OutOfTime

    def _reserve(self) -> float:
        """Seconds for the verification and the race."""
        limit, best = self._bench.clock.limit, self._candidates.best
        is_close = not self._baseline.cut_short and self._baseline.time < 2.5 * best
        runs = 3 * (self._baseline.time + best) if is_close else 2 * best
        needed = 1 + 3 * self._bench.programs.batch_seconds + runs + min(0.08 * limit, 8)
        return min(needed, 0.45 * limit)

    def _key(self, point: Point) -> str:
        parts = [dict(self.state.space.parameters(point)), dict(self._baseline.case.args)]
        return json.dumps(parts, sort_keys=True)
