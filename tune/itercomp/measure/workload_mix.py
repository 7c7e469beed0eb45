"""Measures variants at every workload, and weighs their times."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.outcome import BuildFailed, Outcome, Timed
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.builder import Build
from itercomp.measure.candidates import Candidates
from itercomp.measure.code_size import code_sizes
from itercomp.measure.forecast import Forecast


@dataclass(frozen=True, slots=True)
class TimedWorkload:
    """One workload, ready to run. The benches of a mix share their programs and their clock."""

    bench: Bench
    baseline: Baseline
    weight: int | float
    whole: Forecast | None = None  # the user's sizes, where the baseline is a slice of them


class WorkloadMix:
    def __init__(self, workloads: Sequence[TimedWorkload], original_size: int | None) -> None:
        self.workloads = workloads
        self.machines = 1  # that share a batch
        self.largest = max(workloads, key=lambda workload: workload.baseline.case.operations)
        self.bench = self.largest.bench
        self.original_size = original_size
        self.original_time = self.mean([workload.baseline.time for workload in workloads])
        self.cut_short = any(workload.baseline.cut_short for workload in workloads)
        self.candidates = [Candidates(workload.bench, workload.baseline) for workload in workloads]

    def mean(self, values: Sequence[float]) -> float:
        return statistics.fmean(values, [workload.weight for workload in self.workloads])

    def ratios(self, times: Sequence[float]) -> list[float]:
        return [
            time / workload.baseline.time
            for time, workload in zip(times, self.workloads, strict=True)
        ]

    def weighted_time(self, times: Sequence[float]) -> float:
        """The mean of the ratios, scaled so that it is in seconds, as one workload's time is."""
        return self.original_time * self.mean(self.ratios(times))

    def fits(self, size: int | None) -> bool:
        limit = self.bench.job.spec.max_code_size
        return limit is None or (size is not None and size <= limit)

    def note(self, outcome: Outcome) -> None:
        """Takes in a stored outcome, as `Candidates.note` does."""
        if isinstance(outcome, Timed):
            for candidates, samples in zip(self.candidates, outcome.samples, strict=True):
                candidates.note(Timed((samples,), min(samples), outcome.cut_short))

    def measure(self, variants: Sequence[Variant]) -> Iterator[Outcome]:
        """One that is too large is not run: it cannot win, and must not set the time-outs."""
        sizes: Sequence[int | BuildFailed | None] = [None] * len(variants)
        if self.bench.job.spec.minds_size:
            sizes = code_sizes(self.bench, variants)
        pairs = list(zip(variants, sizes, strict=True))
        built = self.bench.programs.build(
            [
                Build(v, "trial")
                for v, size in pairs
                if not isinstance(size, BuildFailed) and self.fits(size)
            ]
        )
        for candidates in self.candidates:
            candidates.run_ahead([program for program in built if isinstance(program, Path)])
        for variant, size in pairs:
            if isinstance(size, BuildFailed):
                yield size
            elif self.fits(size):
                yield self._time(variant, size)
            else:
                yield BuildFailed(f"its {size:,} bytes exceed MAX_CODE_SIZE", size)

    def _time(self, variant: Variant, size: int | None) -> Outcome:
        parts = []
        for candidates in self.candidates:
            (outcome,) = candidates.measure([variant])
            if not isinstance(outcome, Timed):
                return outcome
            parts.append(outcome)
        time = self.weighted_time([part.time for part in parts])
        samples = tuple(part.samples[0] for part in parts)
        return Timed(
            samples, time, any(part.cut_short for part in parts), size, parts[0].object_size
        )
