"""Finds made-up data on which the original function behaves, and times it there."""

from collections.abc import Sequence
from pathlib import Path

from itercomp.compiler.calls import hidden_use_error, hidden_uses
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import BuildFailed, Crashed, TimedOut
from itercomp.core.spec import Arguments, ArraySpec
from itercomp.measure.baseline import DURATION, QUICK_OPERATIONS, Baseline, original_seconds
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.build_errors import is_unlinked
from itercomp.measure.builder import Build
from itercomp.measure.driver_skeleton import needs_driver
from itercomp.measure.inputs.board_memory import does_not_fit
from itercomp.measure.inputs.made_up import Style, make_case, styles
from itercomp.measure.obstacles import unknown_extent
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement, Timing
from itercomp.measure.sanitizer import Sanitizer
from itercomp.target.frames import OUT_OF_MEMORY
from itercomp.toolchain.language import language_of

FIXED_SIZE_SHARE = 0.5  # of the time limit, for a run where there is no smaller size to verify at


def run_original(
    bench: Bench, args: Arguments, at_least: float, more_styles: Sequence[Style]
) -> Baseline:
    """`more_styles` of data are tried after the usual ones."""
    clock, allowed = bench.clock, original_seconds(bench.clock)
    program, link_error = _build_original(bench)
    kernel, spec = bench.job.kernel, bench.job.spec
    small_args = bench.shapes.shrunk(args, QUICK_OPERATIONS)

    failures: list[Failure] = []
    tainted: list[Baseline] = []
    for style in (*styles(kernel, bench.job.fp == "reassociate"), *more_styles):
        case, small, quick = make_case(kernel, spec, args, style), None, None
        if small_args is not None and small_args != args:
            small = make_case(kernel, spec, small_args, style)
            quick = bench.check(program, small, allowed)
        can_cut = isinstance(quick, Report)
        timeout = allowed if can_cut else FIXED_SIZE_SHARE * clock.limit
        result = TimedOut("") if at_least and can_cut else _first_run(bench, program, case, timeout)
        if isinstance(result, Report):
            baseline = Baseline(program, style, case, result.time, False, case, result)
        elif isinstance(result, TimedOut) and small and isinstance(quick, Report):
            at_least = at_least or timeout
            baseline = Baseline(program, style, case, at_least, True, small, quick)
        elif result.detail == OUT_OF_MEMORY:
            raise does_not_fit(bench.job, "its arrays and the static data take too much", args)
        else:
            failures.append(result)
            if isinstance(result, TimedOut):
                break
            continue
        if stray := Sanitizer(bench, baseline, baseline.checked).stray_index(baseline.checked):
            failures.append(stray)
            continue
        if _abnormal_share(baseline) == 0:
            return baseline
        tainted.append(baseline)
        if not at_least and clock.remaining() < clock.limit / 2 + baseline.time:
            break

    if not tainted:
        raise _explain(bench, case, failures[0], link_error)
    # Some kernels store an infinity on purpose. But NaN against NaN everywhere proves nothing.
    if _abnormal_share(best := min(tainted, key=_abnormal_share)) <= 0.5:
        return best
    text = f"its results are not finite on any inputs that we made up, at {case.description}"
    remedy = f"describe its inputs in {bench.job.spec_path}:  arrays: {{<name>: {{range: [1, 2]}}}}"
    raise CannotTune(Reason("cannot-run", text, kernel.location, remedy))


def _first_run(bench: Bench, program: Path, case: Case, timeout: float) -> Report | Failure:
    timing = Timing(timeout, DURATION)
    with bench.clock.costing_at_most(original_seconds(bench.clock)):
        result = bench.time(program, case, timing, outputs=True)
        # A kernel may rely on more alignment than malloc gives, and then its callers provide it.
        if isinstance(result, Crashed) and bench.placement == Placement.HEAP:
            aligned = bench.placed(Placement.ALIGNED).time(program, case, timing, outputs=True)
            if not isinstance(aligned, Crashed):
                bench.placement, result = Placement.ALIGNED, aligned
    return result


def _build_original(bench: Bench) -> tuple[Path, str]:
    """The program, and the linker's complaint if it lacks a function."""
    (program,) = bench.build(Build(ORIGINAL))
    complaint = ""
    # Fortran keeps its helpers and constants in modules, which are files of their own.
    takes_rest = bench.job.inputs.links_project or language_of(bench.job.command) == "fortran"
    if is_unlinked(program) and takes_rest:
        bench.programs.linker.add_rest_of_target()
        (program,) = bench.build(Build(ORIGINAL))
    if isinstance(program, BuildFailed) and program.link_error == "undefined":
        complaint = program.detail
        bench.programs.linker.allow_missing_functions()
        (program,) = bench.build(Build(ORIGINAL))
    if isinstance(program, BuildFailed) and program.link_error == "overflow":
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
