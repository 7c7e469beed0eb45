"""Times sequences as Park et al. do: five runs, with the caches flushed before each."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from itercomp.core.outcome import BuildFailed, Outcome, Timed
from itercomp.core.progress import Progress
from itercomp.core.space import Point
from itercomp.core.variant import Variant
from itercomp.job.job import Measurements
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.builder import Build
from itercomp.measure.judge import Judge
from itercomp.measure.report import Report
from itercomp.measure.request import Timing
from itercomp.search.spaces.sequences import SequencesSpace

_BATCH = 60
_ROUNDS = 2
_HOPELESS = 2  # the harness runs only once what takes twice this many times the original
_LEAST_CUTOFF = 0.02  # seconds: a shorter first run may be slow by chance


class ColdTimer:
    """Its times are the runs of one build, in seconds; none for one that failed."""

    def __init__(
        self, bench: Bench, baseline: Baseline, space: SequencesSpace, store: Measurements
    ) -> None:
        self._bench, self._baseline, self._space, self._store = bench, baseline, space, store
        self._judge = Judge(bench, baseline)
        self._by_code: dict[str, Outcome] = {}
        self.executions = 0
        sweep = max((cache.size * 3 // 2 for cache in bench.job.machine.caches), default=0)
        flush = 0 if bench.job.machine.bare_metal else sweep or 1 << 20
        cutoff = max(_HOPELESS * baseline.time, _LEAST_CUTOFF)
        self._timing = Timing(1 + 20 * baseline.time, cutoff=cutoff, flush=flush)

    def times(self, points: Sequence[Point], progress: Progress) -> list[list[float]]:
        sizes, space = dict(self._baseline.case.args), self._space
        keys = [json.dumps(["train", space.parameters(p), sizes], sort_keys=True) for p in points]
        pairs = dict(zip(keys, points, strict=True)).items()
        waiting = {key: point for key, point in pairs if self._store.get(key) is None}

        def next_batch() -> dict[str, Variant | BuildFailed]:
            return {key: self._written(waiting.pop(key)) for key in list(waiting)[:_BATCH]}

        batch = next_batch()
        while batch:
            progress.working(f"{len(waiting) + len(batch)} sequences are left")
            variants = {key: each for key, each in batch.items() if isinstance(each, Variant)}
            # Code is written while the compilers run, and never while a program is timed.
            with ThreadPoolExecutor(1) as pool:
                following = pool.submit(next_batch)
                built = self._bench.build(*map(Build, variants.values()))
            programs = dict(zip(variants, built, strict=True))
            for key, each in batch.items():
                if isinstance(each, BuildFailed):
                    progress.say(each.detail)
                    self._store.put(key, each)
                else:
                    self._store.put(key, self._once(each, programs[key]))
            batch = following.result()
        return [_runs(self._store.get(key)) for key in keys]

    def unchecked(self, variants: Sequence[Variant]) -> list[list[float]]:
        """Afresh and in turn, for a few rounds. Each keeps its best."""
        programs = self._bench.build(*map(Build, variants))
        distinct = [each for each in dict.fromkeys(programs) if isinstance(each, Path)]
        rounds = [{p: _runs(self._run(p, None)) for p in distinct} for _ in range(_ROUNDS)]
        return [
            least_disturbed(*(r[p] for r in rounds)) if isinstance(p, Path) else []
            for p in programs
        ]

    def _written(self, point: Point) -> Variant | BuildFailed:
        """A fault of ours at one point must not stop hours of recording."""
        try:
            return self._space.variant(point)
        except Exception as fault:
            return BuildFailed(f"please report {fault!r} at {self._space.parameters(point)}")

    def _once(self, variant: Variant, program: Path | BuildFailed) -> Outcome:
        if isinstance(program, BuildFailed):
            return program
        digest = self._bench.programs.code_digest(program)
        if digest not in self._by_code:
            self._by_code[digest] = self._run(program, variant)
            self.executions += 1
        return self._by_code[digest]

    def _run(self, program: Path, checked: Variant | None) -> Outcome:
        report = self._bench.time(program, self._baseline.case, self._timing, bool(checked))
        if not isinstance(report, Report):
            return report
        if checked and (fault := self._judge.fault(checked, program, report)):
            return fault
        # The first call follows the filling of the inputs, and not a flush.
        return Timed((report.samples[1:] or report.samples,), report.time)


def least_disturbed(*timings: list[float]) -> list[float]:
    """Other work on the machine only ever slows a program."""
    return min(filter(None, timings), key=median, default=[])


def _runs(outcome: Outcome | None) -> list[float]:
    return [float(f"{run:.4g}") for run in outcome.samples[0]] if isinstance(outcome, Timed) else []
