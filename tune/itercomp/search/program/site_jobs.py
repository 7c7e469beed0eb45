"""Reads one function of a program, and makes the job under which it is searched."""

import os
from dataclasses import replace

from itercomp.compiler.function import Kernel
from itercomp.compiler.source import read_definition
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.program_record import FunctionPlace
from itercomp.core.spec import Effort
from itercomp.job.flags import float_mode, within_warned_limits
from itercomp.job.job import Job
from itercomp.job.program_job import ProgramJob
from itercomp.job.tuned_files import UnitText
from itercomp.profile.building import Executable
from itercomp.profile.stacks import Function
from itercomp.request.request import CompileUnit

_ANALYSIS, _LEAST_ANALYSIS = 1 / 6, 12  # of the time limit, and seconds, for one function


def calls_excluded(program: ProgramJob, kernel: Kernel) -> bool:
    """Or one that another call tunes, under permissions of its own."""
    left_alone = (*program.call.exclude, *program.tuned_already)
    names = (name.rpartition("::")[2] for name in left_alone)
    return bool(kernel.outline and kernel.outline.callees.intersection(names))


def calls_mremap(executable: Executable) -> bool:
    """Asking for huge pages splits a mapping in parts, and `mremap` fails on those."""
    return any(b"mremap" in file.read_bytes() for file in (executable.path, *executable.libraries))


def site_job(program: ProgramJob, text: UnitText, place: FunctionPlace) -> Job:
    file = text.file_of(place)
    kernel = read_definition(text.command, text.dialect, place.name, file, place.line)
    if kernel.outline is None or kernel.outline.no_copy:
        unread = Reason("not-c", "its definition cannot be copied", kernel.location)
        raise CannotTune((kernel.outline and kernel.outline.no_copy) or unread)
    spec = within_warned_limits(program.call.spec, text.command.flags, text.dialect)
    if spec.fp == "reassociate" and calls_excluded(program, kernel):  # which may be inlined
        spec = replace(spec, fp="contract")
    return Job(
        name=program.call.target,
        kernel=kernel,
        command=text.command,
        dialect=text.dialect,
        machine=program.machine,
        spec=spec,
        spec_path=file.with_name(f"{kernel.function}.yaml"),
        fp=float_mode(spec, text.dialect),
        effort=Effort(),
        in_program=True,
        remaps=program.remaps,
        runner=program.route,
        models=program.models,
        text=text.text,
        analysis_seconds=max(round(_ANALYSIS * program.call.time_limit), _LEAST_ANALYSIS),
    )


def place_of(program: ProgramJob, function: Function, unit: CompileUnit) -> FunctionPlace:
    assert function.file
    file, source = function.file.resolve(), unit.source.resolve()
    is_own = file in (source, unit.command.source.resolve())
    relative = "" if is_own else os.path.relpath(file, source.parent)
    return FunctionPlace(function.name, program.program.label(unit), relative, function.line)
