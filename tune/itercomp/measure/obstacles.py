"""Checks that inputs can be made up for a kernel, or says what the user must add."""

from itercomp.compiler.arguments import describe, in_source_names
from itercomp.compiler.calls import OutOfBounds, Shapes, UnknownExtent, infer_extents
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.spec import Arguments
from itercomp.job.job import Job
from itercomp.measure.analysis_time import analysed_in_time
from itercomp.measure.driver_skeleton import needs_driver
from itercomp.toolchain.language import language_of


def measurable_arguments(job: Job, shapes: Shapes) -> Arguments:
    """The arguments to tune at. Raises `CannotTune` unless all inputs can be made up for them."""
    _check_types(job)
    args: Arguments = {}
    try:
        with analysed_in_time(job):
            args = shapes.for_tuning()
            infer_extents(job.kernel, job.spec, args)
    except UnknownExtent as error:
        raise unknown_extent(job, error) from error
    except OutOfBounds as error:
        remedy = "tune at sizes that fit, with ARGS"
        text = f"at {describe(args) or 'its fixed sizes'}, {error}"
        raise CannotTune(Reason("cannot-run", text, error.location, remedy)) from error
    return args


def unknown_extent(job: Job, error: UnknownExtent) -> CannotTune:
    remedy = f"add it to {job.spec_path}:  arrays: {{{error.array.name}: {{size: <expression>}}}}"
    text = in_source_names(job.kernel, str(error))
    return CannotTune(Reason("unknown-extent", text, error.location, remedy))


def _check_types(job: Job) -> None:
    kernel = job.kernel
    if language_of(job.command) == "fortran" and not kernel.qualified_name:
        raise needs_driver(job, "it is not bind(c), or returns something other than a number")
    types = {name: scalar.type for name, scalar in kernel.scalars.items()}
    types |= {name: array.element for name, array in kernel.arrays.items()}
    for parameter in kernel.parameters:
        of = types.get(parameter.name)
        if of is None or not (of.size >= 4 if of.is_float else of.size <= 8):
            text = f"cannot make up an input for '{parameter.declaration}'"
            raise needs_driver(job, text, parameter.location)
    if kernel.unset_members:
        raise needs_driver(job, f"cannot make up an input for '{kernel.unset_members[0]}'")
