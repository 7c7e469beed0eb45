"""A program's search, or the parts of it, without a build system."""

from contextlib import contextmanager
from dataclasses import dataclass, field

from itercomp.compiler.function import loops_in
from itercomp.core.machine import Route
from itercomp.core.progress import Silent
from itercomp.core.variant import Replacement, Rewrite
from itercomp.job.program_job import ProgramJob
from itercomp.measure.clock import Clock
from itercomp.profile.building import ProgramBuilder
from itercomp.profile.running import ProgramRunner
from itercomp.profile.stacks import Frame, Function, Profile
from itercomp.request.options.settings import Settings
from itercomp.request.program import ProgramCall, ProgramRuns
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.measuring import Batch, Measurer
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.sites import HotFunctions
from itercomp.target.machine import this_machine
from program_rig import built


def job_of(program, arguments=(), **keywords):
    runs = ProgramRuns((tuple(map(str, arguments)),))
    call = ProgramCall(program.name, Settings("auto", 60, False), runs, **keywords)
    return ProgramJob(call, program, Route(), this_machine())


@dataclass
class Winners:
    records: dict = field(default_factory=dict)

    def get(self, key):
        return self.records.get(key.digest)

    def put(self, name, key, record):
        self.records[key.digest] = record

    def like(self, key):
        return []


@dataclass
class Hooked:
    bench: ProgramBench
    check: OutputCheck
    measurer: Measurer
    sites: dict
    hot: HotFunctions

    def measure(self, name, *rewrites, tolerant=False):
        """What comes of each of `rewrites`, with the original as the reference."""
        site = self.sites[name]
        choices = [{site: each} for each in (None, *rewrites)]
        (results,) = self.measurer.measure([Batch(site, choices, tolerant)])
        return results[1:]

    def is_replayed(self, name):
        return self.sites[name] not in self.measurer.in_place

    def before_loop(self, name, statement):
        """A variant that runs `statement` before the function's first loop."""
        loop = next(iter(loops_in(self.sites[name].kernel.body))).number
        return Rewrite("", (Replacement(loop, loop, f"({statement}, 0)"),))


@contextmanager
def hooked(program, folder, *names, arguments=()):
    """With the functions `names` taken as hot, so that the program need not run for long."""
    job = job_of(program, arguments)
    builder = ProgramBuilder(program, folder / "build")
    with ProgramRunner(job.call.runs, job.route, job.machine, folder / "runs") as runner:
        bench = ProgramBench(job, builder, runner, Clock(job.call.time_limit), folder, Silent())
        check = OutputCheck(bench, built(builder))
        bench.note_untuned([[runner.run(check.untuned, 0, 60)]])
        stacks = {(Frame(_function(program, name)),): 1 / len(names) for name in names}
        hot = HotFunctions(job, Profile(stacks, 1), folder)
        sites = hot.sites()
        measurer = Measurer(bench, sites, check)
        measurer.take_census(sites)
        yield Hooked(bench, check, measurer, {site.function.name: site for site in sites}, hot)


def _function(program, name):
    """Its definition is marked in the source, as `/* hot */`."""
    for unit in program.units:
        for number, line in enumerate(unit.source.read_text().splitlines(), 1):
            if "/* hot */" in line and f"{name.rpartition('::')[2]}(" in line:
                return Function(name, unit.source, number, unit.source)
    raise AssertionError(name)
