"""The CTest test of a kernel with a PROGRAM: its outputs with the tuned file, and without."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.params import header_macros, macro_flags
from itercomp.core.progress import Progress
from itercomp.job.file_settings import settle_files
from itercomp.job.header_readers import header_readers
from itercomp.job.inputs import MadeUp
from itercomp.job.job import Job
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.measure.compiling import UNFUSED_FLAGS, first_error
from itercomp.measure.inputs.supplements import made_up_job
from itercomp.output.instructions import Swap
from itercomp.output.self_test import differences
from itercomp.profile.building import FailedBuild
from itercomp.request.locate import locate
from itercomp.request.request import Request
from itercomp.request.untuned_headers import with_untuned_headers
from itercomp.search.from_program.calls import untuned_program
from itercomp.store.cache import TuningCache
from itercomp.tuning.calling_programs import linked_unit, named_program
from itercomp.tuning.programs.decision import EarlierCalls
from itercomp.tuning.programs.jobs import program_job

_SECONDS = 120.0


def differences_in_program(
    job: Job, swaps: Sequence[Swap], request: Request, cache: TuningCache, progress: Progress
) -> list[str]:
    """`request` has the kernel's call alone. Raises `CannotTune` if it cannot be run."""
    kernel = locate(request.calls[0], with_untuned_headers(request))
    call, program = named_program(kernel, kernel.units[0].config, request)
    own = linked_unit(kernel, kernel.units[0], program)
    if not (swap := next((each for each in swaps if each.copy == own.copy), None)):
        raise CannotTune(Reason("untuned", "the original is built"))
    program.generate()

    # Other kernels' macros are as the build has them. Nothing fuses, so all bits must agree.
    flags: dict[Path, tuple[str, ...]]
    flags = {unit.copy: (f"-I{request.include}",) for unit in program.units}
    flags[own.copy] += UNFUSED_FLAGS if job.fp == "contract" else ()
    tuned = {copy: TunedFile(flags=words) for copy, words in flags.items()}
    for each in (each for each in swaps if each.copy in flags):
        tuned[each.copy] = TunedFile(flags=each.flags + flags[each.copy])
    untuned, settings = dict(tuned), settle_files([kernel])
    defaults = macro_flags(header_macros(job.name, settings.defaults[job.name][own.copy]))
    for reader in header_readers(kernel, own, program.units, request):
        untuned[reader.copy] = TunedFile(flags=tuned[reader.copy].flags + defaults)
    words = *_others_macros(job, swap), *settings.flags[own.copy], *flags[own.copy]
    untuned[own.copy] = TunedFile(flags=words)
    if swap.rewritten:
        tuned[own.copy] = replace(tuned[own.copy], text=swap.copy.read_bytes())

    earlier = EarlierCalls((), untuned)
    whole = program_job(call, program, replace(request, calls=()), earlier, cache, fresh=False)
    found = _in_outputs(whole, tuned, job.fp == "reassociate", progress)
    # Macros may rely on tables that only the program fills.
    if not (job.spec.params or job.kernel.frozen):
        with suppress(CannotTune, UserError):
            found += differences(made_up_job(job, job.kernel, {}, MadeUp())[0], swap, progress)
    return found


def _others_macros(job: Job, swap: Swap) -> list[str]:
    names = {flag: flag[2:].partition("=")[0] for flag in swap.flags if flag[:2] in ("-D", "-U")}
    own = {*job.spec.params, *header_macros(job.name, dict.fromkeys(job.spec.params, 0))}
    return [flag for flag in swap.flags if flag in names and names[flag] not in own]


def _in_outputs(
    whole: ProgramJob, tuned: Mapping[Path, TunedFile], is_tolerant: bool, progress: Progress
) -> list[str]:
    with (
        TemporaryDirectory(prefix="itercomp-") as folder,
        untuned_program(whole, _SECONDS, Path(folder), progress) as (bench, check),
    ):
        built = bench.builder.build(bench.edits({u: tuned[u.copy] for u in whole.program.units}))
        if isinstance(built, FailedBuild):
            return [f"it does not build: {first_error(next(iter(built.logs.values())))}"]
        runs = ((w, bench.runner.run(built, w, _SECONDS)) for w in bench.workloads)
        found = [each for w, run in runs if (each := check.difference(w, run, is_tolerant))]
    if not found:
        progress.say(f"{whole.call.target} has the same outputs as with the original")
    return found
