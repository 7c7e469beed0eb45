"""Measures a study's variants in batches: it builds hundreds, and then times them."""

import math
import os
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from itercomp.compiler.calls import Shapes
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import BuildFailed, Outcome, Timed, WrongAnswer
from itercomp.core.progress import Progress
from itercomp.core.space import Point, Space
from itercomp.job.job import Job, Measurements
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.builder import Build
from itercomp.measure.clock import NO_DEADLINE, Clock
from itercomp.measure.race import interleave
from itercomp.measure.report import Report
from itercomp.measure.request import Timing
from itercomp.measure.workloads import measure_baseline
from itercomp.studies.replay import Execution
from itercomp.target.local import LocalRunner
from itercomp.target.machine import timing_cpus

BATCH = 250
LEAST_DURATION = 0.004
ROUNDS = 7


class Laboratory:
    def __init__(self, job: Job, space: Space, store: Measurements, progress: Progress) -> None:
        self._job, self._space, self._store, self._progress = job, space, store, progress
        self._shapes = Shapes(job.kernel, job.spec)
        self._best = math.inf

    @cached_property
    def original_time(self) -> float:
        """Stored, so that a resumed search makes the same choices."""
        if isinstance(stored := self._store.get("study original"), Timed):
            return stored.time
        self._store.put("study original", Timed((), self._baseline.time))
        return self._baseline.time

    def stored(self, point: Point) -> Execution | None:
        outcome, cost = (self._store.get(key) for key in _keys(point))
        if outcome is None or not isinstance(cost, Timed):
            return None
        return self._note(Execution(outcome, cost.time))

    def execute(self, points: Sequence[Point]) -> dict[Point, Execution]:
        done: dict[Point, Execution] = {}
        batches = math.ceil(len(points) / BATCH)
        for batch in (points[first::batches] for first in range(batches)):
            for point, execution in zip(batch, self._execute_batch(batch), strict=True):
                outcome_key, cost_key = _keys(point)
                self._store.put(outcome_key, execution.outcome)
                self._store.put(cost_key, Timed((), execution.seconds))
                done[point] = execution
        return done

    def retime(self, points: Sequence[Point]) -> list[float]:
        """Afresh and interleaved. The empty point is the original."""
        # Times compare only within one sitting, so the key names all who took part.
        key = f"study finals {list(points)}"
        stored = self._store.get(key)
        if not isinstance(stored, Timed):
            self._progress.say(f"timing {len(points)} winners again")
            stored = Timed(self._rounds(points), 0.0)
            self._store.put(key, stored)
        return [statistics.fmean(sorted(times)[:3]) for times in stored.samples]

    def _rounds(self, points: Sequence[Point]) -> tuple[tuple[float, ...], ...]:
        case, timing = self._baseline.case, self._timing()
        with self._bench() as bench:
            built = self._build(bench, points)
            programs = [program for program in built if isinstance(program, Path)]
            times = interleave(bench, programs, case, timing, ROUNDS, NO_DEADLINE)
        if len(programs) < len(points) or any(sorted(each)[2] == math.inf for each in times):
            text = f"a winner of {self._job.name} failed when it was built and run again"
            raise CannotTune(Reason("cannot-run", text, remedy="repeat the command to resume"))
        return tuple(map(tuple, times))

    def _execute_batch(self, points: Sequence[Point]) -> list[Execution]:
        self._note(Execution(Timed((), self._baseline.time), 0.0))
        self._progress.working(f"building {len(points)} variants")
        with self._bench() as bench:
            before = _processor_seconds()
            programs = self._build(bench, points)
            # Processor time, unlike the clock's, does not depend on the cores or on other work.
            build = (_processor_seconds() - before) / len(points)
            with bench.clock.alone():
                executions = [self._run(bench, program, build) for program in programs]
        run = statistics.fmean(execution.seconds for execution in executions) - build
        self._progress.say(
            f"{len(points)} variants, each built in {build * 1e3:.0f} ms and run in"
            f" {run * 1e3:.0f} ms; best {self.original_time / self._best:.2f}x"
        )
        return executions

    def _run(self, bench: Bench, program: Path | BuildFailed, build_seconds: float) -> Execution:
        start = time.monotonic()
        outcome = program if isinstance(program, BuildFailed) else self._time(bench, program)
        return self._note(Execution(outcome, build_seconds + time.monotonic() - start))

    def _time(self, bench: Bench, program: Path) -> Outcome:
        baseline = self._baseline
        report = bench.time(program, baseline.case, self._timing(), outputs=True)
        if not isinstance(report, Report):
            return report
        if difference := bench.compare.close(baseline.case, baseline.expected, report):
            return WrongAnswer(difference)
        return Timed((tuple(sorted(report.samples)[:4]),), report.time)

    def _timing(self) -> Timing:
        """Whatever comes within twice the best time runs at least twice."""
        best = min(self._best, self._baseline.time)
        return Timing(1 + 50 * self._baseline.time, max(2 * best, LEAST_DURATION))

    def _note(self, execution: Execution) -> Execution:
        if isinstance(execution.outcome, Timed):
            self._best = min(self._best, execution.outcome.time)
        return execution

    def _build(self, bench: Bench, points: Sequence[Point]) -> list[Path | BuildFailed]:
        return bench.build(*(Build(self._space.variant(p) if p else ORIGINAL) for p in points))

    @cached_property
    def _baseline(self) -> Baseline:
        with self._bench() as bench:
            return measure_baseline(bench, self._job.spec.args)

    @contextmanager
    def _bench(self) -> Iterator[Bench]:
        """Its programs go with it."""
        with tempfile.TemporaryDirectory(prefix="itercomp-study-") as folder:
            runner, clock = LocalRunner(timing_cpus()), Clock(NO_DEADLINE)
            yield Bench(self._job, self._shapes, self._job.spec.args, Path(folder), runner, clock)


def _keys(point: Point) -> tuple[str, str]:
    return f"study {point}", f"study cost {point}"


def _processor_seconds() -> float:
    return sum(os.times()[:4])
