"""Calls on made-up data, whose sizes, values and addresses are ours to choose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import ClassVar

from itercomp.compiler.arguments import describe
from itercomp.compiler.calls import Shapes, data_bytes, infer_extents, slice_of
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite, Variant
from itercomp.job.hidden_state import hidden_global
from itercomp.job.job import Job
from itercomp.job.macro_reach import unseen_fortran_call
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import EDGE_CASE_BYTES, ORIGINAL, Bench
from itercomp.measure.builder import Build
from itercomp.measure.clock import Clock
from itercomp.measure.driver_skeleton import needs_driver
from itercomp.measure.inputs.branches import branch_cases, conditions
from itercomp.measure.inputs.changing_globals import without_changing_globals
from itercomp.measure.inputs.edge_cases import edge_cases
from itercomp.measure.inputs.extremes import ExtremeInputs
from itercomp.measure.inputs.made_up import Style, make_case
from itercomp.measure.obstacles import measurable_arguments
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement
from itercomp.measure.sanitizer import Sanitizer
from itercomp.measure.suites import made_up_runs
from itercomp.measure.suites.suite import ComparedBuilds, Suite
from itercomp.target.machine import memory_bytes
from itercomp.target.runner import Runner
from itercomp.toolchain.language import language_of

SCREENED_SIZES = 5
SCREENED_EXTREMES = 2
CASE_SECONDS = 0.2  # for one run of the original, in verification
LEAST_OPERATIONS = 1e6
BRANCH_SECONDS = 0.02  # for one run of the original, where its branches are timed
LEAST_BRANCH_OPERATIONS = 2e6


class MadeUpSuite(Suite):
    _more_styles: ClassVar[tuple[Style, ...]] = ()

    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        super().__init__(bench, baseline)
        self._extremes = ExtremeInputs(bench, baseline)
        self._inconclusive: set[tuple[Path, str]] = set()

    @classmethod
    def for_all_macros(cls, job: Job) -> Job:
        if language_of(job.command) == "fortran":
            if name := unseen_fortran_call(job):
                raise needs_driver(job, f"it calls '{name}', whose results we cannot compare")
        elif name := cls._unset_global(job):
            text = f"it uses the global '{name}', which we cannot set up or compare"
            raise needs_driver(job, text)
        return without_changing_globals(job)

    @classmethod
    def _unset_global(cls, job: Job) -> str | None:
        return hidden_global(job)

    @classmethod
    def open_benches(
        cls, job: Job, shapes: Sequence[Shapes], folder: Path, runner: Runner, clock: Clock
    ) -> tuple[list[Bench], list[Arguments]]:
        kernel = job.kernel
        sizes = [measurable_arguments(replace(job, spec=each.spec), each) for each in shapes]
        needs = [data_bytes(kernel, infer_extents(kernel, job.spec, args)) for args in sizes]
        roomiest = sizes[needs.index(max(needs))]
        if not job.runner.device and max(needs) > (room := memory_bytes() // 2):
            text = f"its arrays take {max(needs) / 1e9:,.1f} GB at {describe(roomiest)}"
            text += f", and half of this machine's memory is {room / 1e9:,.1f} GB"
            remedy = "tune at smaller sizes with ARGS: the winner serves all sizes"
            raise CannotTune(Reason("cannot-run", text, kernel.location, remedy))
        shared = Bench(job, shapes[0], roomiest, folder, runner, clock)
        return [shared.at(each) for each in shapes], sizes

    @classmethod
    def run_original(cls, bench: Bench, args: Arguments, at_least: float) -> Baseline:
        return made_up_runs.run_original(bench, args, at_least, cls._more_styles)

    @classmethod
    def shrunk(cls, bench: Bench, args: Arguments, operations: float) -> Arguments | None:
        return bench.shapes.shrunk(args, operations)

    @classmethod
    def sliced(cls, bench: Bench, args: Arguments, operations: float) -> Arguments | None:
        return slice_of(bench.shapes, args, operations)

    def screening_cases(self, variant: Variant) -> list[Case]:
        if not variant.macros:
            return []
        edges = islice(self._edge_cases(variant, LEAST_OPERATIONS), SCREENED_SIZES)
        return [*edges, *self._extremes.integers[:SCREENED_EXTREMES]]

    def check_repeatable(self) -> None:
        """The harness makes the same data from the same seed."""

    def cases(self, variant: Variant, builds: ComparedBuilds) -> Iterator[Case]:
        baseline, original, checked = self._baseline, builds.original, self._baseline.checked
        operations = max(baseline.operations_in(CASE_SECONDS), LEAST_OPERATIONS)
        is_quick, has_worked = baseline.expected.time <= 3 * CASE_SECONDS, False
        if is_quick and self.is_valid(original, checked):
            has_worked = True
            yield checked
        runs = [(original, Placement.AT_END), *_runs(builds)]
        for case in self._bench.ahead(
            self._edge_cases(variant, operations), runs, baseline.timeout
        ):
            if self.is_valid(original, case):
                has_worked |= not case.overlaps and case.operations >= 1000
                yield case
        if not has_worked and self.is_valid(original, checked):
            yield checked

    def fault(self, variant: Variant, case: Case, builds: ComparedBuilds) -> Failure | None:
        """A rewrite that fails is faulty or miscompiled, unless the original reads astray."""
        failure = self._failure(case, builds)
        excuse = self.sanitizer.objection if variant.is_unproved else self.sanitizer.stray_index
        if failure and excuse(case):
            self._inconclusive.add((builds.reference, case.description))
            return None
        return failure

    def was_compared(self, case: Case, builds: ComparedBuilds) -> bool:
        return (builds.reference, case.description) not in self._inconclusive

    def unusual_data(self, variant: Variant) -> Iterator[Case]:
        bench, baseline, extremes = self._bench, self._baseline, self._extremes
        if variant.is_unproved:
            yield from (*extremes.integers, *extremes.floats, *extremes.scalars)
        if variant.macros:
            yield from extremes.long_calls
        if bench.job.fp != "reassociate" and baseline.predict(extremes.ordinary) < CASE_SECONDS:
            yield from branch_cases(bench.shapes, extremes.ordinary.args, baseline.style)

    @property
    def sanitizer(self) -> Sanitizer:
        return self._extremes.sanitizer

    def small_cases(self, sizes: Sequence[int]) -> list[Case]:
        shapes, tuned, cases = self._bench.shapes, self._baseline.case.args, {}
        for size in sizes:
            capped = {name: min(size, int(tuned[name])) for name in shapes.roles.sizes}
            args = shapes.at(capped)
            is_smaller = args and any(args[name] < tuned[name] for name in capped)
            if args and is_smaller and shapes.is_valid(args, EDGE_CASE_BYTES):
                case = self._case_at(args)
                cases[case.description] = case
        return list(cases.values())

    def branch_cases(self, guarding_only: bool) -> list[tuple[Case, Case]]:
        usual, style = self._usual_branches, self._baseline.style
        cases = branch_cases(self._bench.shapes, usual.args, style, guarding_only)
        return [(case, usual) for case in cases]

    def misses_shortcut(self, rewrite: Rewrite) -> bool:
        return False

    @property
    def other_placements(self) -> Sequence[Placement]:
        return () if self._bench.job.machine.bare_metal else (Placement.HUGE_PAGES,)

    @cached_property
    def _usual_branches(self) -> Case:
        bench, baseline, operations = self._bench, self._baseline, LEAST_BRANCH_OPERATIONS
        # What skipping saves grows with the sizes. What a predictable branch saves does not.
        if any(condition.guards_work for condition in conditions(bench.job.kernel)):
            operations = max(baseline.operations_in(BRANCH_SECONDS), operations)
        args = baseline.checked.args
        return self._case_at(bench.shapes.shrunk(args, operations) or args)

    def _case_at(self, args: Arguments) -> Case:
        job = self._bench.job
        return make_case(job.kernel, job.spec, args, self._baseline.style)

    def _edge_cases(self, variant: Variant, operations: float) -> Iterator[Case]:
        job, shapes, baseline = self._bench.job, self._bench.shapes, self._baseline
        edges = edge_cases(shapes, baseline.checked.args, variant.block_sizes, operations)
        for args, overlap in edges:
            yield make_case(job.kernel, job.spec, args, baseline.style, overlap)

    def _failure(self, case: Case, builds: ComparedBuilds) -> Failure | None:
        bench, timeout = self._bench, 2 * self._baseline.timeout(case)
        expected = self.original_answer(builds.original, case)
        assert isinstance(expected, Report)
        for path, placement in _runs(builds):
            actual = bench.check(path, case, timeout, placement)
            if not isinstance(actual, Report):
                is_ours = isinstance(self.original_answer(builds.original, case, placement), Report)
                return actual if is_ours else None
            is_reference = path == builds.reference
            if difference := self._difference(case, expected, actual, is_reference):
                is_exact = is_reference and bench.job.fp != "reassociate"
                if is_exact or not self._is_ill_conditioned(case):
                    return WrongAnswer(difference)
                self._inconclusive.add((path, case.description))
        return None

    def _is_ill_conditioned(self, case: Case) -> bool:
        """Whether the original itself answers differently with and without fused arithmetic.

        An orthogonalisation of more vectors than dimensions, say, gives rounding noise alone.
        """
        bench, (unfused,) = self._bench, self._bench.build(Build(ORIGINAL, "unfused"))
        if isinstance(unfused, BuildFailed):
            return False
        first, second = (
            self.original_answer(path, case) for path in (unfused, self._baseline.program)
        )
        # Without reference builds nothing else vouches for the variant, so the doubt must be gross.
        differs = bench.compare.close if bench.has_unfused_builds else bench.compare.similar
        return (
            isinstance(first, Report)
            and isinstance(second, Report)
            and differs(case, first, second) is not None
        )


class AfterSetUpSuite(MadeUpSuite):
    """A driver's set-up has filled the globals. The kernel may assert something of its data."""

    _more_styles = ("ascending", "zero")

    @classmethod
    def _unset_global(cls, job: Job) -> None:
        return None


def _runs(builds: ComparedBuilds) -> list[tuple[Path, Placement]]:
    runs = [(builds.reference, Placement.AT_END)]
    runs += [(builds.program, Placement.AT_END), (builds.program, Placement.AT_START)]
    return list(dict.fromkeys(runs))
