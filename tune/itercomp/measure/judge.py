"""Whether a candidate of the search answers as the original does."""

import itertools
from pathlib import Path

from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.comparison import REORDERED
from itercomp.measure.driven import check_repeatable
from itercomp.measure.edge_cases import edge_cases
from itercomp.measure.inputs import make_case
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement

OTHER_SIZES = 4
OPERATIONS = 1e6


class Judge:
    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench = bench
        self._baseline = baseline
        self._answers: dict[tuple[Path, str], Report | Failure] = {}

    def fault(self, variant: Variant, program: Path, actual: Report) -> Failure | None:
        """`actual` is what `program` answered where the baseline was checked."""
        bench, baseline = self._bench, self._baseline
        failure = self._differs(variant, baseline.checked, baseline.expected, actual)
        if bench.job.driver:
            if failure:
                check_repeatable(bench, baseline.program, baseline.checked, baseline.expected)
            return failure
        return failure or self.fault_at_other_sizes(variant, program)

    def fault_at_other_sizes(self, variant: Variant, program: Path) -> Failure | None:
        """A macro that skips the edges is fast, and would lead the whole search astray."""
        bench, baseline = self._bench, self._baseline
        job, blocks = bench.job, variant.block_sizes
        if job.driver or not variant.macros:
            return None
        edges = edge_cases(bench.shapes, baseline.checked.args, blocks, OPERATIONS, False)
        cases = (make_case(job.kernel, job.spec, args, baseline.style) for args, _ in edges)
        runs = [(baseline.program, Placement.AT_END), (program, Placement.AT_END)]
        for case in bench.ahead(itertools.islice(cases, OTHER_SIZES), runs, baseline.patience):
            if not isinstance(expected := self._answer(baseline.program, case), Report):
                continue
            actual = bench.check(program, case, 2 * baseline.patience(case))
            if not isinstance(actual, Report):
                return type(actual)(f"{actual.detail} at {case.description}")
            if failure := self._differs(variant, case, expected, actual):
                return failure
        return None

    def _differs(
        self, variant: Variant, case: Case, expected: Report, actual: Report
    ) -> Failure | None:
        bench, compare = self._bench, self._bench.compare
        if (unequal := compare.exact(case, expected, actual)) is None:
            return None
        if bench.job.driver and (difference := compare.same_bytes(case, expected, actual)):
            return WrongAnswer(difference)
        difference = compare.close(case, expected, actual)
        wrong = WrongAnswer(difference or unequal + REORDERED * bool(variant.macros))
        if bench.job.fp == "exact":
            return wrong
        # Our own rewrites and flags keep the order of sums. The user's macros may not.
        if not difference and not (variant.macros and bench.has_twins):
            return None
        if not bench.has_twins:
            return wrong

        # Fused multiply-adds may explain a difference of any size: the twins decide.
        original, twin = bench.build(bench.twin(ORIGINAL), bench.twin(variant))
        if isinstance(original, BuildFailed) or isinstance(twin, BuildFailed):
            return wrong
        result = bench.check(twin, case, self._baseline.patience(case))
        if not isinstance(result, Report):
            return result
        answer = self._answer(original, case)
        if isinstance(answer, Report) and not compare.exact(case, answer, result):
            return None
        return wrong

    def _answer(self, original: Path, case: Case) -> Report | Failure:
        key = original, case.description
        if key not in self._answers:
            self._answers[key] = self._bench.check(original, case, self._baseline.patience(case))
        return self._answers[key]
