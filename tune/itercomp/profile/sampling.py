"""Builds a program with a sampler in it, runs it, and says where its time goes."""

import statistics
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand
from itercomp.core.outcome import BuildFailed
from itercomp.measure.compiling import HARNESS_FLAGS, first_error, library_flags, target_flags
from itercomp.measure.symbol_tables import symbol_table
from itercomp.profile.building import Edit, Executable, FailedBuild, ProgramBuilder
from itercomp.profile.running import ProgramRun, ProgramRunner
from itercomp.profile.running_faults import fault_of
from itercomp.profile.sampling_log import Samples
from itercomp.profile.sampling_sources import ProgramSources
from itercomp.profile.stacks import Profile
from itercomp.request.program import Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compiler import probe

RUNTIME = Path(__file__).with_name("sampler")
ENOUGH_SAMPLES = 800  # a share of 3% is then known to 0.6%, and one of 50% to 2%
MOST_RUNS = 1500
_SURELY_SAMPLED = 0.5  # seconds of CPU time
# What each part of the runtime puts itself in front of.
_INTERPOSED = {
    "sampler.c": ("pthread_create", "pthread_sigmask", "sigprocmask"),
    "slow_clock.c": (
        "clock_gettime", "timespec_get", "gettimeofday", "time", "clock", "times", "getrusage",
    ),
}  # fmt: skip
_NO_CALLERS = {"ITERCOMP_NO_CALLERS": "1"}


def take_profile(
    builder: ProgramBuilder,
    runner: ProgramRunner,
    longest: float,
    spare: float,
    edits: Mapping[CompileUnit, Edit] = MappingProxyType({}),
) -> Profile:
    """A run may take `longest` seconds. After one of each workload, more fill `spare` seconds.

    Raises `CannotTune` where the program does not build, fails, hangs or waits for input.
    """
    sampled = _build_with("sampler.c", builder, edits)
    slowed = _with_slow_clock(builder, edits, sampled)
    with runner.alone():
        workloads = [
            SampledWorkload(runner, sampled, index, longest)
            for index in range(len(runner.runs.arguments))
        ]
        _check_output_files([workload.runs[0] for workload in workloads])
        deadline = time.monotonic() + spare
        for workload in workloads:
            if slowed and time.monotonic() + workload.seconds < deadline:
                workload.run_on_slow_clock(slowed)
        sample_more(workloads, deadline - time.monotonic())
    samples = Samples()
    for workload in workloads:
        samples.add(workload.samples)
    own = {file.name: file for file in (sampled.path, *sampled.libraries)}
    shown = ProgramSources(builder.program, edits).shown
    stacks = samples.stacks(own, shown, runner.route.kind == "local")
    runs = tuple(tuple(workload.runs) for workload in workloads)
    return Profile(stacks, samples.count, runs, samples.threads)


def reference_runs(
    builder: ProgramBuilder,
    runner: ProgramRunner,
    untuned: Executable,
    longest: float,
    spare: float,
    edits: Mapping[CompileUnit, Edit],
) -> list[list[ProgramRun]]:
    """The `runs` of `take_profile`, with its refusals, where no samples are wanted."""
    slowed, runs = _with_slow_clock(builder, edits, untuned), []
    for workload in range(len(runner.runs.arguments)):
        runs.append([runner.run(untuned, workload, longest)])
        if fault := fault_of(runs[-1][0], runner, untuned.path.name, workload):
            raise CannotTune(fault)
    _check_output_files([own[0] for own in runs])
    if slowed and sum(own[0].seconds for own in runs) < spare:
        for workload, own in enumerate(runs):
            run = runner.run(slowed, workload, min(2 * own[0].seconds + 2, longest))
            own += [replace(run, has_slow_clock=True)] * (run.status == 0)
    return runs


class SampledWorkload:
    def __init__(
        self,
        runner: ProgramRunner,
        sampled: Executable,
        index: int,
        longest: float,
        environment: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        """Runs it once."""
        self.samples = Samples()
        self.runs: list[ProgramRun] = []
        self._runner, self._sampled, self._index, self._longest = runner, sampled, index, longest
        self._environment = dict(environment)
        self.sample()

    @property
    def seconds(self) -> float:
        return statistics.median(run.seconds for run in self.runs[:9])

    def sample(self) -> None:
        run = self._run()
        if (run.status or 0) < 0 and not _NO_CALLERS.keys() <= self._environment.keys():
            # The unwinder can crash, on code whose tables are wrong or on a small stack.
            self._environment |= _NO_CALLERS
            run = self._run()
        if fault := fault_of(run, self._runner, self._sampled.path.name, self._index):
            raise CannotTune(fault)
        self.samples.read(run.exchange)
        if not self.samples.count and run.cpu_seconds > _SURELY_SAMPLED:
            text = f"{self._sampled.path.name} gave no samples, though it worked for a while"
            remedy = "name the executable that does the work, and leave SIGURG to our sampler"
            raise CannotTune(Reason("cannot-run", text, remedy=remedy))
        self.runs.append(run)

    def run_on_slow_clock(self, slowed: Executable) -> None:
        """It may fail: a program can divide by its time, or work until a time has passed."""
        run = self._runner.run(slowed, self._index, min(2 * self.seconds + 2, self._longest))
        if run.status == 0:
            self.runs.append(replace(run, has_slow_clock=True))

    def _run(self) -> ProgramRun:
        return self._runner.run(self._sampled, self._index, self._longest, {}, self._environment)


def sample_more(workloads: Sequence[SampledWorkload], seconds: float) -> None:
    """Each as often as the others, so that they count by their time."""
    deadline = time.monotonic() + seconds
    while _wants_more(workloads):
        if time.monotonic() + sum(workload.seconds for workload in workloads) > deadline:
            return
        for workload in workloads:
            workload.sample()


def _wants_more(workloads: Sequence[SampledWorkload]) -> bool:
    runs = sum(len(workload.runs) for workload in workloads)
    samples = sum(workload.samples.count for workload in workloads)
    # One that has shown nothing in so many runs only starts and ends.
    return samples < ENOUGH_SAMPLES and runs < MOST_RUNS and runs < 50 * (samples + 2)


def _check_output_files(runs: Sequence[ProgramRun]) -> None:
    for name in runs[0].files:
        if not any(run.files[name] for run in runs):
            text = f"the program does not write {name}, which OUTPUT_FILES names"
            remedy = "name it as the program does; a relative path starts from its working folder"
            raise CannotTune(Reason("program-failed", text, remedy=remedy))


def _with_slow_clock(
    builder: ProgramBuilder, edits: Mapping[CompileUnit, Edit], sampled: Executable
) -> Executable | None:
    """None where the program has a `times` or a `clock` of its own, which ours would hide."""
    tables = filter(None, map(symbol_table, (sampled.path, *sampled.libraries)))
    own = {name for table in tables for name in table.strong}
    if _is_static(builder.program):  # then the C library's are there too
        own &= {"times"}
    with suppress(CannotTune):
        if own.isdisjoint(_INTERPOSED["slow_clock.c"]):
            return _build_with("slow_clock.c", builder, edits)
    return None


def _is_static(program: Program) -> bool:
    return any(word in ("-static", "--static", "-static-pie") for word in program.executable.inputs)


def _build_with(
    part: str, builder: ProgramBuilder, edits: Mapping[CompileUnit, Edit]
) -> Executable:
    program = builder.program
    like = program.units[0].command
    if "__linux__" not in (dialect := probe(like)).macros:
        text = f"a whole program is tuned only on Linux, and this one is for {dialect.triple}"
        remedy = "name its hot functions with itercomp_tune()"
        raise CannotTune(Reason("unsupported-platform", text, remedy=remedy))
    is_static = _is_static(program)
    flags = (*target_flags(like.flags), *library_flags(like), *HARNESS_FLAGS, "-funwind-tables")
    flags += ("-DITERCOMP_STATIC",) * is_static
    command = CompileCommand(like.compiler, (*flags, "-x", "c"), RUNTIME / part, like.directory)
    (runtime,) = builder.compile([command])
    if isinstance(runtime, BuildFailed):
        text = f"our sampler does not compile for this target: {first_error(runtime.detail)}"
        raise CannotTune(Reason("cannot-run", text))
    libraries = [f"-Wl,--wrap={name}" for name in _INTERPOSED[part]] if is_static else ["-ldl"]
    built = builder.build(edits, [runtime], [*libraries, "-pthread"], debug=True)
    if isinstance(built, FailedBuild):
        unit, log = next(iter(built.logs.items()))
        step = f"{unit.source.name} does not compile" if unit else f"{program.name} does not link"
        remedy = f"check that the target {program.name} builds with ITERCOMP_MODE=off"
        raise CannotTune(Reason("cannot-run", f"{step}: {first_error(log)}", remedy=remedy))
    return built
