"""Whether a candidate of the search answers as the original does."""

from pathlib import Path

from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.comparison import REORDERED
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement
from itercomp.measure.slowdowns import Slowdowns
from itercomp.measure.verification import located
from itercomp.measure.workloads import suite_of

CONTENDING = 1.25  # times the best


class Judge:
    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench = bench
        self._baseline = baseline
        self._suite = suite_of(bench, baseline)
        self._slowdowns = Slowdowns(bench, baseline)
        self._best = baseline.expected.time  # of those that passed

    def fault(self, variant: Variant, program: Path, actual: Report) -> Failure | None:
        """`actual` is what `program` answered where the baseline was checked."""
        bench, baseline = self._bench, self._baseline
        if failure := self._differs(variant, baseline.checked, baseline.expected, actual):
            self._suite.check_repeatable()
            return failure
        failure = self.fault_at_other_sizes(variant, program)
        if failure or bench.job.spec.objective == "size" or actual.time > CONTENDING * self._best:
            return failure
        # One that does the work that the original skips would otherwise lead the search astray.
        if failure := self._slowdowns.on_other_branches(program, guarding_only=True):
            return failure
        self._best = min(self._best, actual.time)
        return None

    def fault_at_other_sizes(self, variant: Variant, program: Path) -> Failure | None:
        """A macro that skips edges or narrows a sum is fast, and would lead the search astray."""
        bench, baseline, job = self._bench, self._baseline, self._bench.job
        cases = self._suite.screening_cases(variant)
        runs = [(baseline.program, Placement.AT_END), (program, Placement.AT_END)]
        for case in bench.ahead(cases, runs, baseline.timeout):
            if not isinstance(expected := self._answer(baseline.program, case), Report):
                continue
            actual = bench.check(program, case, 2 * baseline.timeout(case) + 10 * expected.time)
            if not isinstance(actual, Report):
                failure: Failure | None = actual
            elif job.fp == "reassociate" and case.overlaps:
                continue  # Feedback magnifies rounding, which the finals allow for.
            else:
                failure = self._differs(variant, case, expected, actual)
            if failure and not self._suite.sanitizer.objection(case):
                return located(failure, case)
        return None

    def _differs(
        self, variant: Variant, case: Case, expected: Report, actual: Report
    ) -> Failure | None:
        bench, compare = self._bench, self._bench.compare
        if (unequal := compare.exact(case, expected, actual)) is None:
            return None
        if difference := self._suite.strict_difference(case, expected, actual):
            return WrongAnswer(difference)
        difference = compare.close(case, expected, actual)
        wrong = WrongAnswer(difference or unequal + REORDERED * bool(variant.macros))
        if bench.job.fp == "exact":
            return wrong
        # Our own rewrites and flags keep the order of sums. The user's macros may not.
        if not difference and not (variant.macros and bench.has_unfused_builds):
            return None
        if not bench.has_unfused_builds:
            return wrong

        # Fused multiply-adds may explain a difference of any size: unfused builds decide.
        original, unfused = bench.build(bench.reference(ORIGINAL), bench.reference(variant))
        if isinstance(original, BuildFailed) or isinstance(unfused, BuildFailed):
            return wrong
        result = bench.check(unfused, case, self._baseline.timeout(case))
        if not isinstance(result, Report):
            return result
        answer = self._answer(original, case)
        if isinstance(answer, Report) and not compare.exact(case, answer, result):
            return None
        return wrong

    def _answer(self, original: Path, case: Case) -> Report | Failure:
        return self._bench.answer(original, case, self._baseline.timeout(case))
