"""Prepares a job's workloads for measuring, with the suite of its source of inputs."""

from collections.abc import Mapping
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.spec import Arguments
from itercomp.job.inputs import Driver, InputSource, MadeUp, MadeUpAfterSetUp
from itercomp.job.job import Job
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock
from itercomp.measure.inputs.board_memory import shapes_for
from itercomp.measure.suites.driver import DriverSuite
from itercomp.measure.suites.made_up import AfterSetUpSuite, MadeUpSuite
from itercomp.measure.suites.suite import Suite
from itercomp.target.runner import Runner

_SUITES: Mapping[type[InputSource], type[Suite]] = {
    MadeUp: MadeUpSuite,
    MadeUpAfterSetUp: AfterSetUpSuite,
    Driver: DriverSuite,
}


def suite_class(job: Job) -> type[Suite]:
    if type(job.inputs) not in _SUITES:
        raise CannotTune(Reason("cannot-run", f"it is run only by {job.inputs.description}"))
    return _SUITES[type(job.inputs)]


def suite_of(bench: Bench, baseline: Baseline) -> Suite:
    return suite_class(bench.job)(bench, baseline)


def with_fair_inputs(job: Job) -> Job:
    """All variants run on the same inputs, so those must suit every value of the macros."""
    return suite_class(job).for_all_macros(job) if job.spec.params else job


def open_benches(
    job: Job, folder: Path, runner: Runner, clock: Clock
) -> tuple[list[Bench], list[Arguments]]:
    """They share their programs. The arguments are the kernel's own, also under a driver."""
    job.inputs.check_workloads(job.kernel, job.spec)
    shapes = [shapes_for(job, spec) for spec in job.spec.by_workload()]
    return suite_class(job).open_benches(job, shapes, folder, runner, clock)


def measure_baseline(bench: Bench, args: Arguments, at_least: float = 0) -> Baseline:
    """Runs the original at `args`, which `open_benches` gave or the suite has shrunk.

    An original that is known to take `at_least` some seconds runs at a smaller size alone.
    """
    return suite_class(bench.job).run_original(bench, args, at_least)
