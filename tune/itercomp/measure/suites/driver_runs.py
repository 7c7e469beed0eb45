"""Runs the original function under a user's driver, and reports the driver's mistakes."""

import re
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.arguments import describe, settable
from itercomp.compiler.calls import count_operations
from itercomp.core.errors import CannotTune, Location, Reason, UserError
from itercomp.core.outcome import BuildFailed, TimedOut
from itercomp.core.spec import Arguments
from itercomp.job.inputs import Driver
from itercomp.job.job import Job
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.build_errors import is_unlinked
from itercomp.measure.builder import Build
from itercomp.measure.driver_text import observable
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Home, Kind, Slot, Timing
from itercomp.measure.symbol_tables import symbol_table
from itercomp.toolchain.language import language_of

SHARE = 0.5  # of the time limit, for one run of the original, and as much for its set-up
GUESSED_SIZE = 256
OPERATIONS_A_SECOND = 1e8  # at the least, where the kernel's loops do not tell
_OWN_FUNCTIONS = re.compile(r"itercomp_(setup|run|check)\b")


def build_original(bench: Bench) -> Path:
    """The rest of the target is compiled only if it may have code that the program uses."""
    job, linker = bench.job, bench.programs.linker
    wanted = [Build(ORIGINAL), *([Build(ORIGINAL, "watched")] if _can_watch(job) else [])]
    program = bench.build(*wanted)[0]
    own = symbol_table(bench.programs.object_file(wanted[0]))
    linker.overridable = own.overridable if own else frozenset()
    linked = symbol_table(program) if linker.overridable and isinstance(program, Path) else None
    lacks_code = is_unlinked(program) and not _OWN_FUNCTIONS.search(str(program))
    if lacks_code or (own and linked and own.unsettled(linked)):
        linker.add_rest_of_target()
        program = bench.build(*wanted)[0]
    if isinstance(program, Path):
        return program
    (alone,) = bench.build(Build(ORIGINAL, "sized"))
    if isinstance(alone, BuildFailed):
        text = f"the original does not compile: {alone.detail}"
        raise CannotTune(Reason("cannot-run", text, job.kernel.location))
    raise _build_mistake(bench, program)


def observe(bench: Bench) -> Arguments:
    """The kernel's integers in the longest call that the driver makes, for the models."""
    job, kernel = bench.job, bench.job.kernel
    scalars = observable(kernel)
    if _can_watch(job):
        (program,) = bench.build(Build(ORIGINAL, "watched"))
        timeout = SHARE * bench.clock.limit
        case = driver_case(bench, {})
        report = isinstance(program, Path) and bench.check(program, case, timeout)
        if isinstance(report, TimedOut):
            raise _failed(job, case, report)
        if isinstance(report, Report):
            if not report.calls:
                cause = f"the driver's itercomp_run() never calls '{kernel.function}'"
                raise _mistake(job, f"{cause} at {case.description}", "call it there")
            calls = (dict(zip((s.name for s in scalars), c, strict=True)) for c in report.calls)
            return max(calls, key=lambda call: count_operations(kernel, call))
    given = job.spec.args
    usual = max(given.values(), default=GUESSED_SIZE)
    return {s.name: min(int(given.get(s.name, usual)), s.type.limits[1]) for s in scalars}


def driver_case(bench: Bench, scalars: Arguments, args: Arguments | None = None) -> Case:
    """At the workload's `args`, unless others are given."""
    args = args or bench.job.spec.args
    slots = []
    for name in bench.argument_names:
        value = args.get(name, 0)
        value = int(value) if float(value).is_integer() and abs(value) < 2**63 else float(value)
        kind = Kind.FLOAT if isinstance(value, float) else Kind.SIGNED
        slots.append(Slot(Home.ARGUMENT, kind, 8, count=int(name in args), low=value))
    description = describe(args) or "the driver's inputs"
    return Case(args, tuple(slots), 1, description, scalars, SHARE * bench.clock.limit)


def first_runs(
    bench: Bench, program: Path, scalars: Arguments, duration: float
) -> tuple[Case, Report]:
    """The case, with what is now known of it, and what the original answers."""
    job, case = bench.job, driver_case(bench, scalars)
    report = bench.time(program, case, Timing(SHARE * bench.clock.limit, duration), outputs=True)
    if not isinstance(report, Report):
        raise _failed(job, case, report)
    if not any(output.count for output in report.outputs.values()):
        raise _mistake(
            job,
            f"the driver names no output at {case.description}, so any answer would pass",
            "in itercomp_check(), call itercomp_output_bytes, _f32 or _f64 on each result",
        )
    counted = count_operations(job.kernel, scalars) if settable(job.kernel) or scalars else 0
    operations = max(OPERATIONS_A_SECOND * report.time, counted if counted < 1e15 else 0)
    case = replace(case, operations=operations, untimed=report.untimed)
    check_repeatable(bench, program, case, report)
    floats = [output for output in report.outputs.values() if output.kind == Kind.FLOAT]
    if 2 * sum(output.abnormal for output in floats) > sum(output.count for output in floats):
        text = f"most of its results are infinite, NaN or subnormal at {case.description}"
        remedy = "in itercomp_setup(), make inputs on which they are not"
        raise CannotTune(Reason("cannot-run", text, job.kernel.location, remedy))
    return case, report


def check_repeatable(bench: Bench, original: Path, case: Case, expected: Report) -> None:
    """Also asked before a variant is blamed: inputs seeded from the clock change only slowly."""
    again = bench.check(original, case, 1 + 10 * expected.time)
    if isinstance(again, TimedOut):
        return
    if isinstance(again, Report):
        if (name := bench.compare.first_unequal(expected, again)) is None:
            return
        cause = f"{name} changed"
    else:
        cause = f"it failed in a later run ({again.detail})"
    raise _mistake(
        bench.job,
        f"the original's results differ from run to run at {case.description}: {cause}",
        "give itercomp_setup() a fixed seed, and name no addresses, padding, times or"
        " uninitialised memory as outputs",
    )


def _can_watch(job: Job) -> bool:
    return language_of(job.command) != "fortran" and job.kernel.span.end > job.kernel.span.start


def _failed(job: Job, case: Case, failure: Failure) -> CannotTune:
    if isinstance(failure, TimedOut):
        text = f"under its driver, the original did not finish in time at {case.description}"
        remedy = "raise TIME_LIMIT, or give the driver smaller inputs"
        return CannotTune(Reason("time-limit", text, job.kernel.location, remedy))
    text = f"under its driver, the original failed at {case.description}: {failure.detail}"
    remedy = f"check the inputs that {_path(job)} gives it"
    return CannotTune(Reason("cannot-run", text, job.kernel.location, remedy))


def _build_mistake(bench: Bench, failure: BuildFailed) -> UserError:
    job, detail = bench.job, failure.detail
    if failure.link_error is None:
        remedy = f"it is compiled at the end of {job.kernel.source.name}, with that file's flags"
        if language_of(job.command) == "fortran":
            remedy = "a driver for Fortran is a C file of its own, which declares what it calls"
        if found := re.match(r"(.+?):(\d+):(\d+): (?:fatal )?error: (.*)", detail):
            location = Location(found[1], int(found[2]), int(found[3]))
            return UserError(f"the driver does not compile: {found[4]}", remedy, location)
        return _mistake(job, f"the driver does not compile: {detail}", remedy)
    if missing := _OWN_FUNCTIONS.search(detail):
        remedy = "define itercomp_setup, itercomp_run and itercomp_check, each as void f(void)"
        return _mistake(job, f"the driver does not define {missing[0]}()", remedy)
    target = f"'{job.project.target}'" if job.project.target else ""
    remedy = f"link {target} with what defines it" if target else "name its library after --"
    remedy += ", or define it in the driver"
    for source, why in list(bench.programs.linker.left_out.items())[:3]:
        remedy += f"; {source.name} was left out, as it does not compile before the build: {why}"
    return _mistake(job, f"the driver does not link: {detail}", remedy)


def _path(job: Job) -> Path:
    assert isinstance(job.inputs, Driver)
    return job.inputs.path


def _mistake(job: Job, cause: str, remedy: str) -> UserError:
    return UserError(f"{_path(job)}: {cause}", remedy)
