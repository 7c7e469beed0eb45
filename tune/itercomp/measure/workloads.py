"""A bench for each of a job's workloads."""

from dataclasses import replace
from pathlib import Path

from itercomp.compiler.analysis.extents import data_bytes, infer_extents
from itercomp.compiler.analysis.shapes import Shapes
from itercomp.compiler.analysis.sizes import check_arguments, describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.spec import Arguments
from itercomp.job.job import Job
from itercomp.measure import driven
from itercomp.measure.baseline import original_seconds
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.inputs.board_memory import shapes_for
from itercomp.measure.obstacles import measurable_arguments
from itercomp.target.machine import memory_bytes
from itercomp.target.runner import Runner


def open_benches(
    job: Job, folder: Path, runner: Runner, clock: Clock
) -> tuple[list[Bench], list[Arguments]]:
    """They share their programs. The arguments are the kernel's own, also under a driver."""
    kernel, specs = job.kernel, job.spec.by_workload()
    for spec in () if job.driver else specs:
        check_arguments(kernel, spec)
    shapes = [shapes_for(job, spec) for spec in specs]
    if job.driver:
        return _driven(job, shapes, folder, runner, clock)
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


def _driven(
    job: Job, shapes: list[Shapes], folder: Path, runner: Runner, clock: Clock
) -> tuple[list[Bench], list[Arguments]]:
    shared = Bench(job, shapes[0], {}, folder, runner, clock)
    for each in shapes:
        each.picked = ()
    benches = [shared.at(each) for each in shapes]
    try:
        driven.build_original(shared)
        with clock.costing_at_most(original_seconds(clock)):
            return benches, [driven.observe(bench) for bench in benches]
    except OutOfTime:
        text = f"the time limit of {clock.limit:g} s ran out before the driver had run"
        raise CannotTune(Reason("time-limit", text, remedy="raise TIME_LIMIT")) from None
