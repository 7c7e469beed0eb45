"""Made-up inputs for a kernel that has a driver, or for another function of its file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from itercomp.compiler.arguments import formula_names, settable
from itercomp.compiler.calls import Shapes
from itercomp.compiler.function import Kernel
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.spec import Arguments, Spec
from itercomp.job.inputs import InputSource
from itercomp.job.job import Job
from itercomp.measure.bench import Bench
from itercomp.measure.inputs.board_memory import shapes_for
from itercomp.measure.obstacles import measurable_arguments
from itercomp.measure.side_effects import side_effect
from itercomp.measure.workload_mix import TimedWorkload
from itercomp.measure.workloads import measure_baseline, with_fair_inputs

OPERATIONS = 2e7
LONGEST_SET_UP = 0.25  # seconds: it runs again for each of some hundred cases

_made_up: WeakKeyDictionary[Bench, TimedWorkload | None] = WeakKeyDictionary()


def with_made_up_inputs(workload: TimedWorkload) -> TimedWorkload | None:
    """`workload` with inputs whose sizes and data we can choose. None if there are none."""
    bench = workload.bench
    if (inputs := bench.job.inputs.supplement()) is None:
        return workload
    if bench not in _made_up:
        _made_up[bench] = _with_inputs(workload, inputs)
    return _made_up[bench]


def after_set_up(workload: TimedWorkload) -> TimedWorkload | None:
    """As `with_made_up_inputs`, but with the tables that the workload's own set-up fills."""
    case = workload.baseline.case
    inputs = workload.bench.job.inputs.supplement_with_state(case.args)
    return _with_inputs(workload, inputs) if inputs and case.untimed <= LONGEST_SET_UP else None


def _with_inputs(workload: TimedWorkload, inputs: InputSource) -> TimedWorkload | None:
    bench, case = workload.bench, workload.baseline.case
    try:
        return made_up_workload(bench, bench.job.kernel, {**case.args, **case.scalars}, inputs)
    except (CannotTune, UserError):
        return None


def made_up_workload(
    bench: Bench, kernel: Kernel, args: Arguments, inputs: InputSource
) -> TimedWorkload:
    """Raises `CannotTune` or `UserError` where it cannot be run."""
    job, shapes, sizes = made_up_job(bench.job, kernel, args, inputs)
    sizes = shapes.shrunk(sizes, OPERATIONS) or sizes
    own = bench.beside(job, shapes, sizes)
    with bench.clock.overtime():
        return TimedWorkload(own, measure_baseline(own, sizes), 1)


def made_up_job(
    job: Job, kernel: Kernel, args: Arguments, inputs: InputSource
) -> tuple[Job, Shapes, Arguments]:
    """Takes those of `args`, and of the spec's arrays, whose names `kernel` has too."""
    # Nobody asked for this call, so it must not reach files or hardware.
    if text := side_effect(job, kernel, in_other_files=inputs.links_project):
        raise _refusal(text)
    kernel, structs = _with_members_as_globals(kernel)
    spec = _spec_for(kernel, job.spec, args)
    job = replace(job, kernel=kernel, spec=spec, inputs=inputs)
    if inputs.links_project:
        # Assertions say which of our inputs the kernel takes.
        command = replace(job.command, flags=(*job.command.flags, "-UNDEBUG"))
        job = replace(job, command=command, kernel=_with_real_constants(kernel))
    job = with_fair_inputs(job)
    shapes = shapes_for(job, spec)
    plain = tuple(each for each in kernel.parameters if each.name not in structs)
    checked = replace(job, kernel=replace(job.kernel, parameters=plain))
    return job, shapes, measurable_arguments(checked, shapes)


def _with_real_constants(kernel: Kernel) -> Kernel:
    """Other files are linked, and their tables must agree with each other."""
    tables = {
        name: replace(array, defined_here=True)
        for name, array in kernel.arrays.items()
        if array.storage == "global" and array.const and not array.is_pointer
    }
    return replace(kernel, arrays={**kernel.arrays, **tables})


def _with_members_as_globals(kernel: Kernel) -> tuple[Kernel, set[str]]:
    """The harness sets both through their addresses. Also the parameters that are structs."""
    parameters = {parameter.name for parameter in kernel.parameters}
    scalars, arrays, structs = dict(kernel.scalars), dict(kernel.arrays), set()
    for name, scalar in kernel.scalars.items():
        if scalar.storage == "field" and (root := _root(scalar.spelling)) in parameters:
            scalars[name] = replace(scalar, storage="global")
            structs.add(root)
    for name, array in kernel.arrays.items():
        if array.storage == "field" and (root := _root(array.spelling)) in parameters:
            if not array.in_memory:
                raise _refusal(f"the length of '{array.spelling}' is not known")
            arrays[name] = replace(array, storage="global")
            structs.add(root)
    return replace(kernel, scalars=scalars, arrays=arrays), structs


def _root(spelling: str) -> str:
    return re.split(r"\W", spelling)[0]


def _spec_for(kernel: Kernel, spec: Spec, args: Arguments) -> Spec:
    scalars = settable(kernel)

    def are_known(formulas: Iterable[str | None]) -> bool:
        return all(formula_names(each) <= scalars.keys() for each in formulas if each)

    return replace(
        spec,
        args={name: value for name, value in args.items() if name in scalars},
        arrays={
            name: array
            for name, array in spec.arrays.items()
            if name in kernel.arrays and are_known((array.size, *(array.range or ())))
        },
        assume=tuple(each for each in spec.assume if are_known([each])),
        workloads=(),
    )


def _refusal(text: str) -> CannotTune:
    return CannotTune(Reason("cannot-run", text))
