"""Runs the original: on which inputs it behaves, what it answers, and how long it takes."""

from dataclasses import dataclass
from pathlib import Path

from itercomp.analysis.extents import hidden_use_error, hidden_uses
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import BuildFailed, TimedOut
from itercomp.core.spec import Arguments, ArraySpec
from itercomp.core.variant import Variant
from itercomp.measure import driven
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.board_memory import does_not_fit
from itercomp.measure.inputs import Style, make_case, styles
from itercomp.measure.obstacles import unknown_extent
from itercomp.measure.programs import Build
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Timing
from itercomp.measure.skeleton import needs_driver
from itercomp.target.frames import OUT_OF_MEMORY
from itercomp.toolchain.language import language_of

ORIGINAL_SHARE = 0.15  # of the time limit, for one run of the original
FIXED_SIZE_SHARE = 0.3  # where there is no smaller size to verify at
QUICK_OPERATIONS = 3e6
DURATION = 0.04


@dataclass(frozen=True, slots=True)
class Baseline:
    program: Path
    style: Style
    case: Case
    time: float
    cut_short: bool  # `time` is a lower bound
    checked: Case  # where `expected` comes from: `case`, or a smaller one if that was cut short
    expected: Report

    def predict(self, case: Case) -> float:
        """About how long the original takes on another case."""
        return self.expected.time * case.operations / max(self.checked.operations, 1)

    def operations_in(self, seconds: float) -> float:
        return self.checked.operations * seconds / self.expected.time

    def patience(self, case: Case) -> float:
        """How long any correct variant may take there, on a busy machine too."""
        return 0.5 + 10 * self.predict(case)


def measure_baseline(bench: Bench, args: Arguments) -> Baseline:
    """`args` are the kernel's own. A driver chooses them, and has been seen to pass these."""
    if bench.job.driver:
        original = driven.build_original(bench)
        only, expected = driven.first_runs(bench, original, args, DURATION)
        return Baseline(original, "signed", only, expected.time, False, only, expected)
    program, link_error = _build_original(bench)
    kernel, spec = bench.job.kernel, bench.job.spec
    small_args = bench.shapes.shrunk(args, QUICK_OPERATIONS)
    patience = bench.clock.limit * (FIXED_SIZE_SHARE if small_args is None else ORIGINAL_SHARE)

    failures: list[Failure] = []
    tainted: list[Baseline] = []
    for style in styles(kernel, bench.job.fp == "reassociate"):
        case, small, quick = make_case(kernel, spec, args, style), None, None
        if small_args is not None and small_args != args:
            small = make_case(kernel, spec, small_args, style)
            quick = bench.check(program, small, patience)
        result = bench.time(program, case, Timing(patience, DURATION), outputs=True)
        if isinstance(result, Report):
            baseline = Baseline(program, style, case, result.time, False, case, result)
        elif isinstance(result, TimedOut) and small and isinstance(quick, Report):
            baseline = Baseline(program, style, case, patience, True, small, quick)
        elif result.detail == OUT_OF_MEMORY:
            raise does_not_fit(bench.job, "its arrays and the static data take too much", args)
        else:
            failures.append(result)
            if isinstance(result, TimedOut):
                break
            continue
        if _abnormal_share(baseline) == 0:
            return baseline
        tainted.append(baseline)
        if bench.clock.remaining() < bench.clock.limit / 2 + baseline.time:
            break

    if not tainted:
        raise _explain(bench, case, failures[0], link_error)
    # Some kernels store an infinity on purpose. But NaN against NaN everywhere proves nothing.
    if _abnormal_share(best := min(tainted, key=_abnormal_share)) <= 0.5:
        return best
    text = f"its results are not finite on any inputs that we made up, at {case.description}"
    remedy = f"describe its inputs in {bench.job.spec_path}:  arrays: {{<name>: {{range: [1, 2]}}}}"
    raise CannotTune(Reason("cannot-run", text, kernel.location, remedy))


def is_out_of_reach(bench: Bench, baseline: Baseline, variant: Variant) -> bool:
    """Whether `variant` fails to come well under the bound of an original that was cut short."""
    (program,) = bench.build(Build(variant))
    if isinstance(program, BuildFailed):
        return False
    return isinstance(bench.time(program, baseline.case, Timing(baseline.time / 2)), TimedOut)


def _build_original(bench: Bench) -> tuple[Path, str]:
    """The program, and the linker's complaint if it lacks a function."""
    (program,) = bench.build(Build(ORIGINAL))
    complaint = ""
    # Fortran keeps its helpers and constants in modules, which are files of their own.
    if driven.is_unlinked(program) and language_of(bench.job.command) == "fortran":
        bench.programs.linker.add_rest_of_target()
        (program,) = bench.build(Build(ORIGINAL))
    if isinstance(program, BuildFailed) and "undefined" in program.detail.lower():
        complaint = program.detail
        bench.programs.linker.allow_missing_functions()
        (program,) = bench.build(Build(ORIGINAL))
    if isinstance(program, BuildFailed) and "overflowed by" in program.detail:
        need = f"with our harness, {program.detail.rpartition(': ')[2]}"
        raise does_not_fit(bench.job, need, bench.job.spec.args)
    if isinstance(program, BuildFailed):
        text = f"the original does not build with our harness: {program.detail}"
        raise CannotTune(Reason("cannot-run", text, bench.job.kernel.location))
    return program, complaint


def _abnormal_share(baseline: Baseline) -> float:
    changed = {slot: output for slot, output in baseline.expected.outputs.items() if output.changed}
    elements = sum(baseline.checked.slots[slot].count for slot in changed)
    return sum(output.abnormal for output in changed.values()) / max(elements, 1)


def _explain(bench: Bench, case: Case, failure: Failure, link_error: str) -> CannotTune:
    job, kernel = bench.job, bench.job.kernel
    text = f"the original failed at {case.description}: {failure.detail}"
    if isinstance(failure, TimedOut):
        text = f"the original {failure.detail} at {case.description}"
        remedy = "raise TIME_LIMIT, or tune at smaller sizes"
        return CannotTune(Reason("time-limit", text, kernel.location, remedy))
    if link_error:
        return needs_driver(job, f"it needs code from another file ({link_error})")
    for name, statement in hidden_uses(kernel).items():
        array = kernel.arrays[name]
        is_sized = array.dimensions[0] is not None or job.spec.arrays.get(name, ArraySpec()).size
        if array.storage in ("parameter", "global") and not is_sized:
            return unknown_extent(job, hidden_use_error(array, statement))
    remedy = f"say what inputs it takes, with 'args', 'assume' and 'arrays' in {job.spec_path}"
    return CannotTune(Reason("cannot-run", text, kernel.location, remedy))
