"""Calls that a user's driver makes. Only its ARGS can be varied."""

from collections.abc import Sequence
from pathlib import Path

from itercomp.compiler.calls import Shapes
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import WrongAnswer
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite, Variant
from itercomp.job.job import Job
from itercomp.measure.baseline import DURATION, Baseline, original_seconds
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.inputs.branches import conditions
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case
from itercomp.measure.suites import driver_runs, driver_sizes
from itercomp.measure.suites.suite import ComparedBuilds, Suite
from itercomp.target.runner import Runner


class DriverSuite(Suite):
    @classmethod
    def open_benches(
        cls, job: Job, shapes: Sequence[Shapes], folder: Path, runner: Runner, clock: Clock
    ) -> tuple[list[Bench], list[Arguments]]:
        shared = Bench(job, shapes[0], {}, folder, runner, clock)
        for each in shapes:
            each.picked = ()
        benches = [shared.at(each) for each in shapes]
        try:
            driver_runs.build_original(shared)
            with clock.costing_at_most(original_seconds(clock)):
                return benches, [driver_runs.observe(bench) for bench in benches]
        except OutOfTime:
            text = f"the time limit of {clock.limit:g} s ran out before the driver had run"
            raise CannotTune(Reason("time-limit", text, remedy="raise TIME_LIMIT")) from None

    @classmethod
    def run_original(cls, bench: Bench, args: Arguments, at_least: float) -> Baseline:
        original = driver_runs.build_original(bench)
        with bench.clock.costing_at_most(original_seconds(bench.clock)):
            only, expected = driver_runs.first_runs(bench, original, args, DURATION)
        return Baseline(original, "signed", only, expected.time, False, only, expected)

    def strict_difference(self, case: Case, expected: Report, actual: Report) -> str | None:
        return self._bench.compare.same_bytes(case, expected, actual)

    def check_repeatable(self) -> None:
        baseline = self._baseline
        driver_runs.check_repeatable(
            self._bench, baseline.program, baseline.checked, baseline.expected
        )

    def cases(self, variant: Variant, builds: ComparedBuilds) -> list[Case]:
        return [self._baseline.checked]

    def fault(self, variant: Variant, case: Case, builds: ComparedBuilds) -> Failure | None:
        bench, expected = self._bench, self._baseline.expected
        timeout = 2 * self._baseline.timeout(case)
        actual = bench.check(builds.program, case, timeout)
        if not isinstance(actual, Report):
            return actual
        difference = self.strict_difference(case, expected, actual) or self._difference(
            case, expected, actual, is_reference=not bench.has_unfused_builds
        )
        if not difference and bench.has_unfused_builds:
            reports = []
            for path in builds.original, builds.reference:
                result = bench.check(path, case, timeout)
                if not isinstance(result, Report):
                    return result
                reports.append(result)
            difference = bench.compare.exact(case, *reports)
        if difference:
            self.check_repeatable()
        return WrongAnswer(difference) if difference else None

    def unusual_sizes(self, variant: Variant) -> list[Case]:
        return driver_sizes.odd_cases(self._bench, self._baseline) if variant.macros else []

    def small_cases(self, sizes: Sequence[int]) -> list[Case]:
        return driver_sizes.small_cases(self._bench, self._baseline, sizes)

    def misses_shortcut(self, rewrite: Rewrite) -> bool:
        kernel = self._bench.job.kernel
        guards = (each for each in conditions(kernel, rewrite) if each.guards_work)
        return any(not guard.inputs.isdisjoint(kernel.arrays) for guard in guards)
