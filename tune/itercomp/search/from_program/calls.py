"""Builds and runs a kernel's program, and finds out how it calls the kernel."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from itercomp.compiler.arguments import settable
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.program_record import FunctionPlace
from itercomp.core.progress import Progress
from itercomp.core.spec import Arguments
from itercomp.job.calling_program import CallingProgram, calling_program
from itercomp.job.job import Job
from itercomp.job.program_job import ProgramJob
from itercomp.job.tuned_files import UnitText
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import first_error
from itercomp.profile.building import FailedBuild, ProgramBuilder
from itercomp.profile.census import CallGroup
from itercomp.profile.running import ProgramRunner
from itercomp.profile.sampling import reference_runs
from itercomp.profile.stacks import Function
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.sites import Site

_LONGEST_RUN = 10.0  # seconds, or the time limit if that is more
_ENOUGH_SAMPLES = 60
_LARGEST_SIZE = 2**31 - 1  # a larger value is a seed, a hash or an address


@dataclass(frozen=True, slots=True)
class RealCalls:
    """The kernel in its program, whose calls of it have been counted."""

    program: CallingProgram
    bench: ProgramBench
    check: OutputCheck
    measurer: Measurer
    site: Site

    @property
    def job(self) -> Job:
        return self.site.job

    @property
    def seconds(self) -> float:
        """Of one call of the original, on average."""
        return self.site.census.seconds / self.site.census.calls

    @property
    def workloads(self) -> tuple[Arguments, ...]:
        return tuple(map(self._sizes, self.site.groups))

    @property
    def weights(self) -> tuple[float, ...]:
        """Each workload's share of the kernel's time."""
        return tuple(round(group.share, 3) for group in self.site.groups)

    def _sizes(self, group: CallGroup) -> Arguments:
        """What all its calls have in common, by the names that ARGS would give."""
        names = {own.spelling: name for name, own in settable(self.job.kernel).items()}
        seen = zip(self.site.values, *(call.values for call in group.calls), strict=True)
        census = self.site.census
        return {
            names.get(spelling, spelling): values[0]
            for at, (spelling, *values) in enumerate(seen)
            if len(set(values)) == 1 and abs(values[0]) <= _LARGEST_SIZE
            if at in group.values or len(values) > 1 or census.least[at] == census.greatest[at]
        }


@contextmanager
def untuned_program(
    whole: ProgramJob, limit: float, folder: Path, progress: Progress
) -> Iterator[tuple[ProgramBench, OutputCheck]]:
    """Raises `CannotTune` if it does not build, or fails."""
    builder = ProgramBuilder(whole.program, folder / "build")
    with ProgramRunner(whole.call.runs, whole.route, whole.machine, folder / "runs") as runner:
        bench = ProgramBench(whole, builder, runner, Clock(limit), folder, progress)
        progress.working(f"building {whole.call.target}")
        with bench.building():
            built = builder.build(bench.edits())
        if isinstance(built, FailedBuild):
            text = f"the program does not build: {first_error(next(iter(built.logs.values())))}"
            raise CannotTune(Reason("build-failed", text))
        progress.working(f"running {whole.call.target}")
        longest = max(limit, _LONGEST_RUN)
        runs = reference_runs(builder, runner, built, longest, limit / 4, bench.edits())
        bench.note_untuned(runs)
        yield bench, OutputCheck(bench, built)


@contextmanager
def real_calls(job: Job, folder: Path, progress: Progress) -> Iterator[RealCalls]:
    """Raises `CannotTune` if the program cannot be run, or never calls the kernel."""
    program = calling_program(job)
    assert program
    site = _site(job, program)
    with untuned_program(program.job, job.effort.time_limit, folder, progress) as (bench, check):
        progress.working("counting its calls")
        measurer = Measurer(bench, [site], check)
        _count(bench, measurer, site)
        yield RealCalls(program, bench, check, measurer, site)


def _site(job: Job, program: CallingProgram) -> Site:
    kernel, unit = job.kernel, program.unit
    if kernel.outline is None or kernel.outline.no_copy:
        text, remedy = "only C and C++ can be tuned in a program", "give ARGS or a DRIVER instead"
        reason = kernel.outline and kernel.outline.no_copy
        raise CannotTune(reason or Reason("not-c", text, kernel.location, remedy))
    line = kernel.location.line
    function = Function(kernel.function, unit.source, line, unit.source)
    place = FunctionPlace(kernel.function, program.job.program.label(unit), "", line)
    whole = UnitText(unit, job.command, job.dialect, job.text, ())
    return Site(0, function, place, whole, job, share=1.0, is_hot=True)


def _count(bench: ProgramBench, measurer: Measurer, site: Site) -> None:
    """Calls are sampled by the site's share of the time, which only a first count tells."""
    longest = max(bench.clock.limit / 8, _LONGEST_RUN / 2)
    measurer.take_census([site], longest)
    if failure := measurer.hooked.failure(site, None):
        text = f"a copy of it does not compile: {first_error(failure.detail)}"
        raise CannotTune(Reason("build-failed", text, site.kernel.location))
    if not (site.census.calls or site.census.is_whole):
        measurer.take_census([site], longest := math.inf)
    if not site.census.calls:
        text = f"'{bench.job.call.target}' never calls '{site.kernel.function}'"
        remedy = "give RUN arguments with which it does, or name another PROGRAM"
        raise CannotTune(Reason("never-called", text, remedy=remedy))
    total = sum(max(runs[0].cpu_seconds, runs[0].seconds) for runs in bench.untuned_runs)
    if site.census.is_whole:
        site.share = min(site.census.seconds / total, 1)
    if len(site.census.samples) < min(site.census.calls, _ENOUGH_SAMPLES) and site.share < 0.5:
        first = site.census
        measurer.take_census([site], longest)
        site.census = site.census if site.census.calls else first
