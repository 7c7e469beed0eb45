"""Runs many searches on one table of measurements, and measures what it lacks in batches."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from itercomp.core.outcome import Outcome, TimedOut
from itercomp.core.space import Point, Space
from itercomp.search.strategies.exploration import BATCH, Exploration, explore
from itercomp.search.strategies.registry import STRATEGIES
from itercomp.studies.metered_space import MeteredSpace
from itercomp.studies.runs import Result, SearchRun

ORIGINAL: Point = ()
# How many unmeasured points a search may pass, as if they were losers, to learn what it will ask
# for. The others never look at a time. Pre-SIM does only when it finds a new best.
LOOK_AHEAD = {"pre-sim": 60, "genetic": BATCH, "annealing": 1, "pyramid": BATCH, "window": BATCH}


@dataclass(frozen=True, slots=True)
class Execution:
    outcome: Outcome
    seconds: float  # to generate, build and run it


class Source(Protocol):
    """Of one case's measurements."""

    @property
    def original_time(self) -> float: ...

    def stored(self, point: Point) -> Execution | None: ...

    def execute(self, points: Sequence[Point]) -> Mapping[Point, Execution]: ...

    def retime(self, points: Sequence[Point]) -> Sequence[float]: ...


class _FarEnough(Exception):
    pass


class Replay:
    def __init__(self, space: Space, cache_size: int, source: Source) -> None:
        self.executions: dict[Point, Execution] = {}
        self._space, self._cache_size, self._source = MeteredSpace(space), cache_size, source

    def results(self, runs: Sequence[SearchRun]) -> tuple[float, list[Result]]:
        """The original's time and each run's result, both from a second timing.

        The least of many noisy times is too low, which would flatter the longer searches.
        """
        # These come first because the others then find most of their points measured.
        found = self._complete([run for run in runs if run.series == "optimum"])
        found += self._complete([run for run in runs if run.series == "reference"])
        found += self._complete([run for run in runs if run.series not in ("optimum", "reference")])
        winners = sorted({ORIGINAL, *(result.winner for result in found)})
        times = dict(zip(winners, self._source.retime(winners), strict=True))
        return times[ORIGINAL], [replace(result, time=times[result.winner]) for result in found]

    def _complete(self, runs: Sequence[SearchRun]) -> list[Result]:
        done: dict[SearchRun, Result] = {}
        while len(done) < len(runs):
            wanted: set[Point] = set()
            for run in (run for run in runs if run not in done):
                result, lacking = self._play(run)
                wanted.update(lacking)
                if not lacking:
                    done[run] = result
            if wanted:
                # A slow spell of the machine must not fall on one region of the space.
                points = Random(0).sample(sorted(wanted), len(wanted))
                self.executions |= self._source.execute(points)
        return [done[run] for run in runs]

    def _play(self, run: SearchRun) -> tuple[Result, list[Point]]:
        """The result holds only if no point was lacking."""
        lacking: list[Point] = []

        def evaluate(points: Sequence[Point]) -> Iterator[tuple[Point, Outcome]]:
            for point in points:
                if execution := self.executions.get(point) or self._source.stored(point):
                    self.executions[point] = execution
                else:
                    lacking.append(point)
                if len(lacking) == LOOK_AHEAD.get(run.strategy):
                    raise _FarEnough
                yield point, execution.outcome if execution else TimedOut("not measured yet")

        original = self._source.original_time
        state = Exploration(
            self._space,
            Random(run.seed),
            self._cache_size,
            selection=run.selection,
            original_time=original,
        )
        with suppress(_FarEnough):
            explore(STRATEGIES[run.strategy], state, evaluate, run.budget)
        winner = next((p for p in state.ranking() if state.time(p) < original), ORIGINAL)
        executed = [self.executions[point] for point in state.outcomes if point not in lacking]
        result = Result(
            run.series,
            run.label,
            run.budget,
            run.seed,
            winner,
            executions=len(executed),
            steps=max(state.steps, len(executed)),
            execution_seconds=sum(execution.seconds for execution in executed),
            model_seconds=self._space.settle(),
            searched_time=min(state.time(winner), original),
        )
        return result, lacking
