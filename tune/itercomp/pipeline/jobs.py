"""Gathers what is known of a kernel in one unit, and what its winner depends on."""

from dataclasses import replace
from pathlib import Path

from itercomp.analysis.sizes import check_arguments
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import CALLED_SOURCES, Job
from itercomp.core.snapshot import read_steadily
from itercomp.core.spec import Effort
from itercomp.pipeline.flags import float_mode
from itercomp.pipeline.linked_sources import linked_sources
from itercomp.pipeline.locate import Located
from itercomp.pipeline.macro_inputs import check_formulas, check_macro_names, for_all_values
from itercomp.pipeline.project import project_of
from itercomp.pipeline.reading import every_header, is_alone, read_any_kernel
from itercomp.pipeline.request import Request, Unit
from itercomp.target.machine import this_machine
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.texts import read_texts

BARE_METAL_STACK = 1024


def make_job(
    located: Located, unit: Unit, flags: tuple[str, ...], request: Request
) -> tuple[Job, tuple[Path, ...]]:
    """The job, and the project's own files that it reads besides the source."""

    def read() -> tuple[tuple[Job, tuple[Path, ...]], tuple[Path, ...]]:
        job, own = _read_job(located, unit, flags, request)
        return (job, own), (job.command.source, *own, *every_header(job.command, job.dialect))

    (job, own), snapshot = read_steadily(read)
    return replace(job, snapshot=snapshot), own


def _read_job(
    located: Located, unit: Unit, flags: tuple[str, ...], request: Request
) -> tuple[Job, tuple[Path, ...]]:
    if language_of(unit.command) is None:
        raise CannotTune(Reason("not-c", f"{unit.source.name} is not C, C++ or Fortran"))
    command = replace(unit.command, flags=unit.command.flags + flags)
    dialect = probe(command)
    call, options = located.call, located.options
    project = project_of(unit, request)
    kernel = read_any_kernel(located, command, dialect, project)
    check_macro_names(kernel, options.spec)
    check_formulas(kernel, options.spec)
    spec = for_all_values(options.spec)
    if dialect.is_bare_metal:
        spec = replace(
            spec,
            heap=spec.heap and "heap" in options.given,
            max_stack=spec.max_stack if "max_stack" in options.given else BARE_METAL_STACK,
        )
    # A driver gives the sizes whatever meaning it likes.
    for workload in () if options.driver else spec.by_workload():
        check_arguments(kernel, workload)

    texts = {}
    # Other macros reach other text, flags reach every function, and a driver may call any.
    if spec.params or "flags" in spec.space or options.driver:
        texts["the file or its headers"] = read_texts(command, command.source, kernel.headers)
    if options.driver:
        texts["the driver"] = read_texts(command, options.driver)
    job = Job(
        name=call.name,
        kernel=kernel,
        command=command,
        dialect=dialect,
        machine=this_machine(),
        spec=spec,
        spec_path=located.spec_path,
        fp=float_mode(spec, dialect),
        effort=Effort(options.budget, options.time_limit or call.settings.time_limit),
        driver=options.driver,
        alone=is_alone(kernel, command, dialect),
        context={name: each.digest for name, each in texts.items()},
        project=project,
        text=command.source.read_bytes(),
    )
    if linked := linked_sources(job):
        digests = " ".join(each.digest for each in linked)
        job = replace(job, context={**job.context, CALLED_SOURCES: digests})
    source = command.source.resolve()
    read = (path for each in (*texts.values(), *linked) for path in each.files if path != source)
    return job, (*kernel.headers, *read)
