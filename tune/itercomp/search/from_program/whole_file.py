"""Searches macro values or flags, with one build and one run of the program for each point."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import median

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import Outcome, Timed, Trial, TuningRecord
from itercomp.core.space import Point, Space
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.job import Measurements
from itercomp.measure.clock import OutOfTime
from itercomp.search.from_program.builds import Fault, VariantBuilds
from itercomp.search.from_program.calls import RealCalls
from itercomp.search.from_program.records import why_none_won, with_gain
from itercomp.search.from_program.verdicts import FileVerdicts
from itercomp.search.program.finals import LEAST_GAIN
from itercomp.search.stages import strategy_for
from itercomp.search.strategies.exploration import Batches, Exploration, explore
from itercomp.search.strategies.imported import by_name, imported_points
from itercomp.search.strategies.registry import STRATEGIES

_LEAST_ROUNDS, _MOST_ROUNDS = 3, 15
_OBVIOUS = 1.5  # a gain that needs no further round
_CONTENDING = 1.25  # times the best
_MOST_RETIMED = 4
_LATE_ATTEMPTS = 3  # leaders that get their verification after the deadline too
_SHORT_RUN = 0.2  # seconds: the program is then run twice for each point

Rounds = list[tuple[Timed, Timed]]  # the holder's, and the challenger's


def duel(
    builds: VariantBuilds, calls: RealCalls, holder: Variant, challenger: Variant, seconds: float
) -> Rounds | Fault:
    """In turn, so that a slow spell of the machine falls on both."""
    clock, rounds = calls.bench.clock, Rounds()
    deadline = clock.elapsed() + seconds
    while len(rounds) < _MOST_ROUNDS:
        order = -1 if len(rounds) % 2 else 1
        old, new = [builds.time(each) for each in (holder, challenger)[::order]][::order]
        if not isinstance(new, Timed):
            return new
        if not isinstance(old, Timed):
            text = f"the program does not repeat its results once it is timed: {old.detail}"
            raise CannotTune(Reason("cannot-run", text))
        rounds.append((old, new))
        is_obvious = all(old.time > _OBVIOUS * new.time for old, new in rounds)
        is_late = clock.elapsed() > deadline
        if (is_late and is_obvious) or (len(rounds) >= _LEAST_ROUNDS and (is_late or is_obvious)):
            break
    return rounds


def gain_of(rounds: Rounds) -> float:
    old, new = _best(rounds)
    return old.time / new.time


def _best(rounds: Rounds) -> tuple[Timed, Timed]:
    """Of each side, since noise only adds time."""
    olds, news = zip(*rounds, strict=True)
    return min(olds, key=lambda run: run.time), min(news, key=lambda run: run.time)


def _is_won(rounds: Rounds) -> bool:
    wins = sum(old.time > new.time for old, new in rounds)
    usual = median(old.time / new.time for old, new in rounds)
    return min(gain_of(rounds), usual) > LEAST_GAIN and wins >= 0.8 * len(rounds)


class WholeFileSearch:
    def __init__(
        self,
        calls: RealCalls,
        builds: VariantBuilds,
        verdicts: FileVerdicts,
        store: Measurements,
        space: Space,
        before: TuningRecord,
    ) -> None:
        """`before` has the winner so far, which the space's variants build on."""
        self._calls, self._builds, self._verdicts, self._store = calls, builds, verdicts, store
        self._space, self._before, self._clock = space, before, calls.bench.clock
        job = calls.job
        cache = job.spec.cache or next(iter(job.machine.caches), None)
        self.state = Exploration(
            space,
            Random(job.spec.seed),
            cache.size if cache else None,
            keep_time=self._keep_time,
            spare_time=lambda: self._last_start - self._clock.elapsed(),
            selection=job.spec.selection,
            original_time=before.winner_time or calls.seconds,
        )
        self._executions, self._last_start = 0, math.inf

    def run(self, budget: int | None, seconds: float) -> TuningRecord:
        """With its own trials alone. It has a `reason` unless it clearly improves on `before`."""
        bench, state, is_exhausted = self._calls.bench, self.state, False
        deadline = self._clock.elapsed() + seconds
        self._last_start = deadline - min(5 + 10 * bench.seconds, 0.45 * seconds)
        with suppress(OutOfTime):
            is_exhausted = explore(self._strategy, state, self._try, budget)
        record = self._finals(deadline)
        trials = tuple(
            Trial(self._space.parameters(p), outcome, self._space.estimate(p).working_set)
            for p, outcome in state.outcomes.items()
        )
        return replace(
            record or replace(self._before, reason=why_none_won(trials, self._calls), points=()),
            trials=trials,
            executions=self._executions,
            steps=max(state.steps, len(trials)),
            exhausted=is_exhausted and self._calls.job.imported is None,
        )

    def _strategy(self, state: Exploration) -> Batches:
        job = self._calls.job
        if job.imported is not None:
            return iter([imported_points(self._space, job.imported)])
        return STRATEGIES[strategy_for(self._space, job, self._calls.bench.progress)](state)

    def _keep_time(self) -> None:
        if self.state.outcomes and self._clock.elapsed() > self._last_start:
            raise OutOfTime

    def _try(self, points: Sequence[Point]) -> Iterator[tuple[Point, Outcome]]:
        for point in points:
            if (outcome := self._store.get(self._key(point))) is None:
                self._keep_time()
                outcome = self._time(point, 2 if self._calls.bench.seconds < _SHORT_RUN else 1)
                self._store.put(self._key(point), outcome)
                self._executions += 1
                self._calls.bench.progress.working(f"{self._executions} run")
            yield point, outcome

    def _time(self, point: Point, repeats: int) -> Outcome:
        timed = []
        for _ in range(repeats):
            if not isinstance(outcome := self._builds.time(self._space.variant(point)), Timed):
                return outcome
            timed.append(outcome)
        return min(timed, key=lambda each: each.time)

    def _key(self, point: Point) -> str:
        return json.dumps(dict(self._space.parameters(point)), sort_keys=True)

    def _finals(self, deadline: float) -> TuningRecord | None:
        progress, holder = self._calls.bench.progress, self._before.variant
        for attempt, leader in enumerate(self._leaders(deadline)):
            left = deadline - self._clock.elapsed()
            if attempt >= _LATE_ATTEMPTS and left <= 0:
                break
            progress.working("racing the winner")
            point = self._pruned(leader, deadline - 0.7 * left)
            variant = self._space.variant(point)
            rounds = duel(self._builds, self._calls, holder, variant, min(0.3 * left, 5))
            if isinstance(rounds, list) and not _is_won(rounds):
                return None
            progress.working("verifying the winner")
            verdict = self._verdicts.of(variant) if isinstance(rounds, list) else rounds
            if isinstance(verdict, tuple) and isinstance(rounds, list):
                return self._won(point, rounds, verdict)
            assert not isinstance(verdict, tuple)
            self.state.outcomes[leader] = verdict
            self._store.put(self._key(leader), verdict)
        return None

    def _leaders(self, deadline: float) -> list[Point]:
        """One run says little of those that are close, so they are run again."""
        state, ranking = self.state, self.state.ranking()
        close = [p for p in ranking if state.time(p) < _CONTENDING * state.time(ranking[0])]
        close = close[:_MOST_RETIMED] if len(close) > 1 else []
        times = {point: state.time(point) for point in ranking}
        last_start = (self._clock.elapsed() + deadline) / 2 - 6 * self._calls.bench.seconds
        for point in close * _LEAST_ROUNDS:
            if self._clock.elapsed() < last_start and isinstance(
                new := self._time(point, 1), Timed
            ):
                times[point] = min(times[point], new.time)
        return sorted(times, key=times.__getitem__)

    def _pruned(self, leader: Point, deadline: float) -> Point:
        """Without the flags that do nothing."""
        point, space = leader, self._space
        for axis in reversed(range(len(leader))) if space.is_prunable else ():
            fewer = space.without_one(point, axis)
            if fewer != point and space.canonical(fewer) and self._clock.elapsed() < deadline:
                timed = self._time(fewer, 2)
                if isinstance(timed, Timed) and timed.time < LEAST_GAIN * self.state.time(leader):
                    point = fewer
        return point

    def _won(self, point: Point, rounds: Rounds, sizes: Sequence[Arguments]) -> TuningRecord:
        before, space = self._before, self._space
        old, new = _best(rounds)
        if before.reason:  # Then the holder is the original.
            before = replace(before, original_time=old.time)
        gain = before.speedup * old.time / new.time
        gains = sorted(before.speedup * one.time / other.time for one, other in rounds)
        low, high = gains[len(gains) // 3], gains[-1 - len(gains) // 3]
        earlier = before.speedups or [1.0] * len(before.workloads)
        speedups = [s * a / b for s, a, b in zip(earlier, old.times, new.times, strict=True)]
        return replace(
            with_gain(before, space.variant(point), gain, speedups, sizes),
            parameters=space.parameters(point),
            points=(by_name(space, point),),
            speedup_range=(min(low, gain), max(high, gain)),
            rounds=tuple((before.speedup * one.time, other.time) for one, other in rounds),
        )
