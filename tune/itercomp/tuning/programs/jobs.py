"""Makes a job of a program: as it is measured, and on the machine that runs it."""

import re
from dataclasses import replace

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.program_record import ProgramRecord
from itercomp.job.header_readers import HeaderReaders
from itercomp.job.program_job import ProgramJob
from itercomp.job.program_key import c_units
from itercomp.job.program_sources import ProgramSources
from itercomp.request.program import LinkStep, Program, ProgramCall
from itercomp.request.request import CompileUnit, Request
from itercomp.store.cache import TuningCache
from itercomp.target.choice import choose_destination
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.profiles import without_profiles
from itercomp.tuning.programs.decision import EarlierCalls

_WORD = re.compile(rb"\w+")
_BARE_METAL = Reason(
    "bare-metal",
    "a whole program cannot be profiled on bare metal",
    remedy="name its hot functions with itercomp_tune()",
)


def program_job(
    call: ProgramCall,
    program: Program,
    request: Request,
    earlier: EarlierCalls,
    cache: TuningCache,
    fresh: bool,
) -> ProgramJob:
    """Raises `CannotTune` where there is nowhere to run it."""
    if not (units := c_units(program)):
        raise CannotTune(Reason("not-c", "no C or C++ source of this build is linked into it"))
    dialect = probe(units[0].command)
    if dialect.is_bare_metal:
        raise CannotTune(_BARE_METAL)
    site = choose_destination(
        call.settings.runner,
        dialect,
        request.emulator,
        request.cross_compiling,
        request.source,
        cache.directory,
        fresh,
    )
    program = _as_measured(program, request, earlier)
    base = {unit: earlier.files[unit.copy] for unit in program.units if unit.copy in earlier.files}
    tuned = frozenset().union(*(earlier.functions.get(unit.copy, ()) for unit in program.units))
    return ProgramJob(call, program, site.runner, site.machine, base, tuned, cache.models)


def unknown_excludes(
    job: ProgramJob, sources: ProgramSources, record: ProgramRecord, request: Request
) -> list[str]:
    """A misspelt name would let the function be tuned that the user meant to protect."""
    targets = {*request.targets, *(unit.target for unit in (*request.units, *job.program.units))}
    if not (names := [name for name in job.call.exclude if name not in targets]):
        return []
    # A macro may have pasted a hot function's name together.
    texts = [each.name.encode() for each in record.functions]
    texts += (path.read_bytes() for path in sources.digests if path.is_file())
    words = {word for text in texts for word in _WORD.findall(text)}
    return [name for name in names if not words.issuperset(_WORD.findall(name.encode()))]


def _as_measured(program: Program, request: Request, earlier: EarlierCalls) -> Program:
    """With the kernels' headers as the build will have them, and without profile flags."""
    readers = HeaderReaders((), request)
    untuned = (f"-I{request.private / 'include'}",) if request.calls else ()

    def measured(unit: CompileUnit) -> CompileUnit:
        flags = (*untuned, *without_profiles(unit.command.flags))
        seen = {each.kernel.call.name: each.header_for(unit) for each in earlier.kernels}
        return readers.seeing(replace(unit, command=replace(unit.command, flags=flags)), seen)

    units = {unit: measured(unit) for unit in program.units}
    steps: dict[str, LinkStep] = {}
    for step in program.steps():
        inputs: list[str | CompileUnit | LinkStep] = []
        for each in step.inputs:
            if isinstance(each, str):
                inputs += without_profiles([each])
            else:
                inputs.append(steps[each.output] if isinstance(each, LinkStep) else units[each])
        steps[step.output] = replace(step, inputs=tuple(inputs))
    last = steps[program.executable.output]
    return replace(program, units=tuple(units.values()), executable=last)
