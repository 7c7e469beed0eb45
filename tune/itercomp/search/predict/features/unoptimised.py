"""Runs the kernel built at -O0, where no optimisation hides what it does."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.builder import Build
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.report import Report
from itercomp.measure.request import Placement
from itercomp.measure.workloads import suite_class
from itercomp.target.runner import Runner

_PATIENCE = 20  # seconds


def run_once(
    bench: Bench,
    baseline: Baseline,
    runner: Runner,
    folder: Path,
    operations: float,
    flags: Sequence[str] = (),
    linked: Sequence[str] = (),
) -> bool:
    """At sizes with at most that many `operations`, where they can be chosen."""
    job, case = bench.job, baseline.checked
    if args := suite_class(job).shrunk(bench, case.args, operations):
        case = make_case(job.kernel, job.spec, args, baseline.style)
    command = replace(job.command, flags=(*job.command.flags, "-O0", *flags))
    own = Bench(replace(job, command=command), bench.shapes, case.args, folder, runner, bench.clock)
    own.programs.linker.flags = [*bench.programs.linker.flags, *linked]
    (program,) = own.build(Build(ORIGINAL))
    return isinstance(program, Path) and isinstance(
        own.check(program, case, _PATIENCE, Placement.ALIGNED), Report
    )
