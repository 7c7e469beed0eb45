"""Makes a job: reads the kernel, checks its options, and digests the files that it depends on."""

import hashlib
import os
import re
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.source import included
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.installed import DRIVER_HEADERS
from itercomp.core.machine import CompileCommand
from itercomp.core.snapshot import read_steadily
from itercomp.core.spec import Effort
from itercomp.job.flags import float_mode, within_warned_limits
from itercomp.job.formulas import check_formulas, check_macro_names, for_all_values
from itercomp.job.inputs import input_source
from itercomp.job.job import ENVIRONMENT, OPTION_FILES, SYSTEM_HEADERS, Job
from itercomp.job.project import project_of
from itercomp.job.reading import every_header, is_alone, read_any_kernel
from itercomp.request.locate import LocatedKernel
from itercomp.request.request import CompileUnit, Request
from itercomp.target.machine import this_machine
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import SETTINGS_FILES
from itercomp.toolchain.options import options as compiler_options
from itercomp.toolchain.profiles import profile_pass, without_profiles
from itercomp.toolchain.texts import content_digest, read_texts

BARE_METAL_STACK = 1024


def make_job(
    located: LocatedKernel, unit: CompileUnit, flags: tuple[str, ...], request: Request
) -> tuple[Job, tuple[Path, ...]]:
    """The job, and the project's own files that it reads besides the source."""

    def read() -> tuple[tuple[Job, tuple[Path, ...]], tuple[Path, ...]]:
        job, own, system = _with_context(_read_job(located, unit, flags, request))
        headers = every_header(job.command, job.dialect)
        return (job, own), (job.command.source, *own, *system, *headers)

    (job, own), snapshot = read_steadily(read)
    return replace(job, snapshot=snapshot), own


def _read_job(
    located: LocatedKernel, unit: CompileUnit, flags: tuple[str, ...], request: Request
) -> Job:
    if language_of(unit.command) is None:
        raise CannotTune(Reason("not-c", f"{unit.source.name} is not C, C++ or Fortran"))
    command = replace(unit.command, flags=without_profiles(unit.command.flags) + flags)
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
            heap=spec.heap is True and "heap" in options.given,  # stored keys hold False, not None
            max_stack=spec.max_stack if "max_stack" in options.given else BARE_METAL_STACK,
        )
    spec = within_warned_limits(spec, command.flags, dialect)
    inputs = input_source(options)
    inputs.check_workloads(kernel, spec)
    return Job(
        name=call.name,
        kernel=kernel,
        command=command,
        dialect=dialect,
        machine=this_machine(),
        spec=spec,
        spec_path=located.spec_path,
        fp=float_mode(spec, dialect),
        effort=Effort(options.budget, options.time_limit or call.settings.time_limit),
        inputs=inputs,
        alone=is_alone(kernel, command),
        project=project,
        profile_pass=profile_pass(unit.command.flags),
        text=command.source.read_bytes(),
    )


def _with_context(job: Job) -> tuple[Job, tuple[Path, ...], tuple[Path, ...]]:
    """With the files that were read for it: the project's own texts, and the others."""
    command, texts, input_texts = job.command, {}, job.inputs.texts
    others = {OPTION_FILES: _option_files(command)}
    own = list(job.kernel.headers)
    # Other macros reach other text, flags reach every function, and a driver may call any.
    if job.spec.params or "flags" in job.spec.space or input_texts:
        texts["the file or its headers"] = read_texts(command, command.source, own)
        texts |= {name: read_texts(command, path) for name, path in input_texts.items()}
        own += (path for each in texts.values() for path in each.files)
        others[SYSTEM_HEADERS] = _remaining_headers(job, own)
    context = {name: each.digest for name, each in texts.items()}
    for name, paths in others.items():
        if paths:
            context[name] = _hashed(list(map(content_digest, paths)))
    code = "\n".join(each.code for each in texts.values() if input_texts)
    if variables := re.findall(r'getenv ?\( ?"(\w+)"', code):
        context[ENVIRONMENT] = _hashed(list(map(os.environ.get, variables)))
    source = command.source.resolve()
    read = tuple(path for paths in others.values() for path in paths)
    return replace(job, context=context), tuple(path for path in own if path != source), read


def _remaining_headers(job: Job, own: list[Path]) -> list[Path]:
    """The system's, and any that a macro names. Under other macros, other arms of an #if count."""
    command = replace(job.command, flags=(*job.command.flags, f"-I{DRIVER_HEADERS}"))
    headers = included(command, *job.inputs.texts.values())
    paths = [*headers.own, *headers.system]
    for file in (command.source, *job.inputs.texts.values()) if job.spec.params else ():
        paths += read_texts(job.command, file, system=True).files
    known, harness = {path.resolve() for path in own}, DRIVER_HEADERS.resolve()
    found = dict.fromkeys(path.resolve() for path in paths)
    return [path for path in found if path not in known and not path.is_relative_to(harness)]


def _hashed(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _option_files(command: CompileCommand) -> list[Path]:
    named = (each.value for each in compiler_options(command.flags) if each.name in SETTINGS_FILES)
    return [path for name in named if name and (path := command.directory / name).is_file()]
