"""Holds a finalist to the original's answers, between guard pages, at awkward sizes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.driven import check_repeatable
from itercomp.measure.inputs.branches import branch_cases
from itercomp.measure.inputs.driver_sizes import odd_cases
from itercomp.measure.inputs.edge_cases import edge_cases
from itercomp.measure.inputs.extremes import ExtremeInputs
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.programs import Build
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement
from itercomp.measure.sanitizer import Sanitizer

CASE_SECONDS = 0.2  # for one run of the original
LEAST_OPERATIONS = 1e6


@dataclass(frozen=True, slots=True)
class Verified:
    program: Path
    sizes: tuple[Arguments, ...]


class Verifier:
    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench = bench
        self._baseline = baseline
        self._extremes = ExtremeInputs(bench, baseline)
        self._without_verdict: set[tuple[Path, str]] = set()

    def verify(self, variant: Variant) -> Verified | BuildFailed | Failure:
        """The cases are the same under any time limit, and the deadline does not stop them."""
        with self._bench.clock.overtime():
            return self._verify(variant)

    def _verify(self, variant: Variant) -> Verified | BuildFailed | Failure:
        bench = self._bench
        builds = (
            Build(variant),
            bench.reference(variant),
            bench.reference(ORIGINAL),
            Build(variant, "object"),
        )
        paths = []
        for result in bench.build(*builds):
            if isinstance(result, BuildFailed):
                return result
            paths.append(result)
        program, twin, original, _ = paths

        sizes: list[Arguments] = []
        check = self._check_driven if bench.job.driver else self._check
        for case in self._cases(variant, program, twin, original):
            if failure := check(case, program, twin, original):
                if self._is_undefined(variant, case):
                    continue
                return located(failure, case)
            if case.args not in sizes and (twin, case.description) not in self._without_verdict:
                sizes.append(case.args)
        if not sizes:
            return WrongAnswer("at no size could its results be compared with the original's")
        runs = [(original, Placement.AT_END), (twin, Placement.AT_END)]
        for case in bench.ahead(self._unusual_data(variant), runs, self._baseline.timeout):
            failure = self._check_twin(case, twin, original)
            if failure and not self._sanitizer.objection(case):
                return located(failure, case)
            if bench.job.driver and not failure and self._is_valid(original, case):
                sizes.append(case.args)
        return Verified(program, tuple(sizes))

    def takes_mild_data(self) -> bool:
        """False where the original fails on it, as one does that asserts its data to be sorted."""
        bench, case = self._bench, self._extremes.mild
        with bench.clock.overtime():
            return not self._sanitizer.fails_assertion(case)

    def agrees_on_mild_data(self, variant: Variant, smaller: bool = False) -> bool:
        """At the tuned sizes or at smaller ones, if the original takes such data."""
        bench, extremes = self._bench, self._extremes
        case = extremes.smaller_and_mild if smaller else extremes.mild
        with bench.clock.overtime():
            twin, original = bench.build(bench.reference(variant), bench.reference(ORIGINAL))
            if not (isinstance(twin, Path) and isinstance(original, Path)):
                return False
            return not (case and self._check_twin(case, twin, original))

    @property
    def _sanitizer(self) -> Sanitizer:
        if self._bench.job.driver:
            return Sanitizer(self._bench, self._baseline, self._baseline.checked)
        return self._extremes.sanitizer

    def _is_undefined(self, variant: Variant, case: Case) -> bool:
        """A rewrite that fails is faulty or miscompiled, which no input excuses."""
        may_excuse = variant.is_unproved and not self._bench.job.driver
        return may_excuse and self._sanitizer.objection(case) is not None

    def _unusual_data(self, variant: Variant) -> Iterator[Case]:
        bench, baseline, extremes = self._bench, self._baseline, self._extremes
        if bench.job.driver:
            yield from odd_cases(bench, baseline) if variant.macros else ()
            return
        if variant.is_unproved:
            yield from (*extremes.integers, *extremes.floats, *extremes.scalars)
        if variant.macros:
            yield from extremes.long_calls
        if bench.job.fp != "reassociate" and baseline.predict(extremes.ordinary) < CASE_SECONDS:
            yield from branch_cases(bench.shapes, extremes.ordinary.args, baseline.style)

    def _check_twin(self, case: Case, twin: Path, original: Path) -> Failure | None:
        """On such data, rounding may change the results of a fused program by any amount."""
        bench, compare = self._bench, self._bench.compare
        if not isinstance(expected := self._original(original, case, Placement.AT_END), Report):
            return None
        actual = bench.check(twin, case, 2 * self._baseline.timeout(case) + 10 * expected.time)
        if not isinstance(actual, Report):
            return actual
        if bench.job.fp == "reassociate":
            tests = [compare.same_bytes, compare.similar]
        else:
            tests = [compare.exact]
        differences = (test(case, expected, actual) for test in tests)
        return next((WrongAnswer(each) for each in differences if each), None)

    def _cases(self, variant: Variant, program: Path, twin: Path, original: Path) -> Iterator[Case]:
        """Those at which the original itself finishes cleanly."""
        bench, baseline = self._bench, self._baseline
        kernel, spec, checked = bench.job.kernel, bench.job.spec, baseline.checked
        operations = max(baseline.operations_in(CASE_SECONDS), LEAST_OPERATIONS)
        if bench.job.driver:
            yield checked
            return

        is_quick, has_worked = baseline.expected.time <= 3 * CASE_SECONDS, False
        if is_quick and self._is_valid(original, checked):
            has_worked = True
            yield checked
        edges = edge_cases(bench.shapes, checked.args, variant.block_sizes, operations)
        made = (make_case(kernel, spec, args, baseline.style, overlap) for args, overlap in edges)
        runs = [(original, Placement.AT_END), *_runs(program, twin)]
        for case in bench.ahead(made, runs, baseline.timeout):
            if self._is_valid(original, case):
                has_worked |= not case.overlaps and case.operations >= 1000
                yield case
        if not has_worked and self._is_valid(original, checked):
            yield checked

    def _is_valid(self, original: Path, case: Case) -> bool:
        return isinstance(self._original(original, case, Placement.AT_END), Report)

    def _original(self, original: Path, case: Case, placement: Placement) -> Report | Failure:
        return self._bench.answer(original, case, self._baseline.timeout(case), placement)

    def _check(self, case: Case, program: Path, twin: Path, original: Path) -> Failure | None:
        bench, patience = self._bench, 2 * self._baseline.timeout(case)
        expected = self._original(original, case, Placement.AT_END)
        assert isinstance(expected, Report)
        for path, placement in _runs(program, twin):
            actual = bench.check(path, case, patience, placement)
            if not isinstance(actual, Report):
                is_ours = isinstance(self._original(original, case, placement), Report)
                return actual if is_ours else None
            if difference := self._difference(case, expected, actual, is_twin=path == twin):
                is_exact = path == twin and bench.job.fp != "reassociate"
                if is_exact or not self._is_ill_conditioned(case):
                    return WrongAnswer(difference)
                self._without_verdict.add((path, case.description))
        return None

    def _is_ill_conditioned(self, case: Case) -> bool:
        """Whether the original itself answers differently with and without fused arithmetic.

        An orthogonalisation of more vectors than dimensions, say, gives rounding noise alone.
        """
        bench, (unfused,) = self._bench, self._bench.build(Build(ORIGINAL, "unfused"))
        if isinstance(unfused, BuildFailed):
            return False
        first, second = (
            self._original(path, case, Placement.AT_END)
            for path in (unfused, self._baseline.program)
        )
        # Without twins nothing else vouches for the variant, so the doubt must be gross.
        differs = bench.compare.close if bench.has_unfused_builds else bench.compare.similar
        return (
            isinstance(first, Report)
            and isinstance(second, Report)
            and differs(case, first, second) is not None
        )

    def _check_driven(
        self, case: Case, program: Path, twin: Path, original: Path
    ) -> Failure | None:
        bench, baseline, compare = self._bench, self._baseline, self._bench.compare
        actual = bench.check(program, case, 2 * baseline.timeout(case))
        if not isinstance(actual, Report):
            return actual
        difference = compare.same_bytes(case, baseline.expected, actual) or self._difference(
            case, baseline.expected, actual, is_twin=not bench.has_unfused_builds
        )
        if not difference and bench.has_unfused_builds:
            reports = []
            for path in original, twin:
                result = bench.check(path, case, 2 * baseline.timeout(case))
                if not isinstance(result, Report):
                    return result
                reports.append(result)
            difference = compare.exact(case, *reports)
        if difference:
            check_repeatable(bench, baseline.program, case, baseline.expected)
        return WrongAnswer(difference) if difference else None

    def _difference(
        self, case: Case, expected: Report, actual: Report, is_twin: bool
    ) -> str | None:
        compare, may_reorder = self._bench.compare, self._bench.job.fp == "reassociate"
        if is_twin and not may_reorder:
            return compare.exact(case, expected, actual)
        if not case.overlaps:
            return (compare.close if is_twin else compare.similar)(case, expected, actual)
        # Results that feed back into their inputs magnify rounding, at worst until they overflow.
        is_tame = all(not o.abnormal and o.squares < 1e12 for o in expected.outputs.values())
        return compare.similar(case, expected, actual) if is_twin and is_tame else None


def _runs(program: Path, twin: Path) -> list[tuple[Path, Placement]]:
    runs = (twin, Placement.AT_END), (program, Placement.AT_END), (program, Placement.AT_START)
    return list(dict.fromkeys(runs))


def located(failure: Failure, case: Case) -> Failure:
    detail = failure.detail + f" at {case.description}" * (case.description not in failure.detail)
    if case.overlaps:
        detail += "; if its arrays never overlap, say so with restrict or no_alias"
    return replace(failure, detail=detail)
