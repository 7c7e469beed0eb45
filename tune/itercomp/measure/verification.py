"""Checks that a finalist answers as the original does, on every call of the workload's suite."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.builder import Build
from itercomp.measure.inputs.extremes import ExtremeInputs
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement
from itercomp.measure.suites.suite import ComparedBuilds
from itercomp.measure.workloads import suite_of


@dataclass(frozen=True, slots=True)
class Verified:
    program: Path
    sizes: tuple[Arguments, ...]


class Verifier:
    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench = bench
        self._baseline = baseline
        self._suite = suite_of(bench, baseline)

    def verify(self, variant: Variant) -> Verified | BuildFailed | Failure:
        """The cases are the same under any time limit, and the deadline does not stop them."""
        with self._bench.clock.overtime():
            builds = self._build(variant)
            return builds if isinstance(builds, BuildFailed) else self._verify(variant, builds)

    def takes_mild_data(self) -> bool:
        """Whether the original runs on integers of 0 and 1, at the tuned sizes.

        One that asserts its data to be sorted does not. This and the next need made-up inputs.
        """
        case = ExtremeInputs(self._bench, self._baseline).mild
        with self._bench.clock.overtime():
            return not self._suite.sanitizer.fails_assertion(case)

    def agrees_on_mild_data(self, variant: Variant, smaller: bool = False) -> bool:
        """At the tuned sizes or at smaller ones, if the original takes such data."""
        bench, extremes = self._bench, ExtremeInputs(self._bench, self._baseline)
        case = extremes.smaller_and_mild if smaller else extremes.mild
        with bench.clock.overtime():
            reference, original = bench.build(bench.reference(variant), bench.reference(ORIGINAL))
            if not (isinstance(reference, Path) and isinstance(original, Path)):
                return False
            return not (case and self._reference_fault(case, reference, original))

    def _build(self, variant: Variant) -> ComparedBuilds | BuildFailed:
        """The variant must also compile just as the project will compile it."""
        bench, paths = self._bench, []
        builds = (
            Build(variant),
            bench.reference(variant),
            bench.reference(ORIGINAL),
            Build(variant, "object"),
        )
        for result in bench.build(*builds):
            if isinstance(result, BuildFailed):
                return result
            paths.append(result)
        return ComparedBuilds(*paths[:3])

    def _verify(self, variant: Variant, builds: ComparedBuilds) -> Verified | Failure:
        suite = self._suite
        sizes: list[Arguments] = []
        for case in suite.cases(variant, builds):
            if failure := suite.fault(variant, case, builds):
                return located(failure, case)
            if case.args not in sizes and suite.was_compared(case, builds):
                sizes.append(case.args)
        if not sizes:
            return WrongAnswer("at no size could its results be compared with the original's")
        passed = self._passed(suite.unusual_sizes(variant), builds)
        if not isinstance(passed, list):
            return passed
        sizes += (case.args for case in passed if suite.is_valid(builds.original, case))
        passed = self._passed(suite.unusual_data(variant), builds)
        return Verified(builds.program, tuple(sizes)) if isinstance(passed, list) else passed

    def _passed(self, cases: Iterable[Case], builds: ComparedBuilds) -> list[Case] | Failure:
        """A failure is excused where the original itself is undefined."""
        runs = [(builds.original, Placement.AT_END), (builds.reference, Placement.AT_END)]
        passed = []
        for case in self._bench.ahead(cases, runs, self._baseline.timeout):
            failure = self._reference_fault(case, builds.reference, builds.original)
            if failure is None:
                passed.append(case)
            elif not self._suite.sanitizer.objection(case):
                return located(failure, case)
        return passed

    def _reference_fault(self, case: Case, reference: Path, original: Path) -> Failure | None:
        """On unusual data, rounding may change the results of a fused program by any amount."""
        bench, compare = self._bench, self._bench.compare
        if not isinstance(expected := self._suite.original_answer(original, case), Report):
            return None
        actual = bench.check(reference, case, 2 * self._baseline.timeout(case) + 10 * expected.time)
        if not isinstance(actual, Report):
            return actual
        if bench.job.fp == "reassociate":
            tests = [compare.same_bytes, compare.similar]
        else:
            tests = [compare.exact]
        differences = (test(case, expected, actual) for test in tests)
        return next((WrongAnswer(each) for each in differences if each), None)


def located(failure: Failure, case: Case) -> Failure:
    detail = failure.detail + f" at {case.description}" * (case.description not in failure.detail)
    if case.overlaps:
        detail += "; if its arrays never overlap, say so with restrict or no_alias"
    return replace(failure, detail=detail)
