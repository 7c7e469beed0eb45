"""Joins a kernel's job to the program that PROGRAM names, and puts that into its cache key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.folder_names import FolderNames
from itercomp.core.generator import generator_digest
from itercomp.core.params import Macros, header_macros, macro_flags, macro_prefix
from itercomp.job.calling_program import PROGRAM_SETUP, PROGRAM_SOURCES, CallingProgram
from itercomp.job.header_readers import header_readers
from itercomp.job.inputs import ProgramCalls
from itercomp.job.job import Job
from itercomp.job.key import compilation_changes, key_of
from itercomp.job.make_job import make_job
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.job.program_key import digest_of, program_key
from itercomp.job.program_sources import read_sources
from itercomp.request.locate import LocatedKernel
from itercomp.request.options.node import suggestion
from itercomp.request.program import Program, ProgramCall
from itercomp.request.request import CompileUnit, Request
from itercomp.tuning.context import TuningContext
from itercomp.tuning.decision import KernelResult, winning_macros
from itercomp.tuning.programs.decision import EarlierCalls
from itercomp.tuning.programs.inputs import ProgramInputs
from itercomp.tuning.programs.jobs import program_job


@dataclass(frozen=True, slots=True)
class CallingPrograms:
    """For one kernel. Each configuration has a program of its own."""

    result: KernelResult
    context: TuningContext
    earlier: Sequence[KernelResult]

    def joined(self, job: Job, unit: CompileUnit, flags: tuple[str, ...], macros: Macros) -> Job:
        """`job` was read from `unit` with `flags`, and then with the kernel's winning `macros`."""
        kernel, request = self.result.kernel, self.context.request
        call, program = named_program(kernel, unit.config, request)
        folder = call.runs.working_directory
        if folder and self.result.mode != "cached" and not folder.is_dir():
            raise UserError(f"WORKING_DIRECTORY {folder} is not a folder", "name one that exists")
        linked = linked_unit(kernel, unit, program)
        program.generate()
        whole = self._program_job(call, program, linked, flags + macro_flags(macros), macros)
        own = next(each for each in whole.program.units if each.copy == linked.copy)
        if linked.copy != unit.copy:
            self._check_alike(job, own, flags + macro_flags(macros), call.target)

        probe = request.cmake.probe if request.cmake else None
        folders = FolderNames.of(program.source, program.build, probe)
        sources = read_sources(whole.program, folders, request.is_ours)
        key = program_key(whole, sources, folders)
        # The kernel's key has the generator as a part of its own, which an export leaves out.
        setup = {name: value for name, value in key.setup.items() if value != generator_digest()}
        context = {
            PROGRAM_SOURCES: digest_of((key.files, key.units)),
            PROGRAM_SETUP: replace(key, setup=setup, files={}, units={}).profile_digest,
        }
        readers = header_readers(kernel, own, whole.program.units, request)
        files = ProgramInputs(whole, folders, self.context.cache.programs).named
        return replace(
            job,
            inputs=ProgramCalls(CallingProgram(whole, own, kernel.function, readers, files)),
            context={**job.context, **context},
            snapshot=job.snapshot | sources.snapshot,
        )

    def _program_job(
        self,
        call: ProgramCall,
        program: Program,
        own: CompileUnit,
        flags: tuple[str, ...],
        macros: Macros,
    ) -> ProgramJob:
        """Every file must see the same values of each kernel's macros: the winner's, if any yet."""
        context, decided = self.context, [d for each in self.earlier for d in each.decisions]
        added = {
            unit.copy: context.files.flags.get(unit.copy, ()) + winning_macros(unit, decided)
            for unit in program.units
        }
        done = {each.kernel.call.name for each in self.earlier}
        for kernel in (each for each in context.kernels if each.call.name not in done):
            name = kernel.call.name
            home = next((u for u in kernel.units if u.copy in added), kernel.units[0])
            values = header_macros(name, context.files.defaults[name][home.copy])
            values |= {n: v for n, v in macros.items() if n.startswith(f"{macro_prefix(name)}_")}
            for reader in header_readers(kernel, home, program.units, context.request):
                added[reader.copy] += macro_flags(values)
        added[own.copy] = flags
        files = {copy: TunedFile(flags=words) for copy, words in added.items() if words}
        earlier, is_fresh = EarlierCalls(self.earlier, files), self.result.mode == "retune"
        try:
            return program_job(call, program, context.request, earlier, context.cache, is_fresh)
        except CannotTune as refusal:
            if refusal.reason.code != "bare-metal":
                raise
            text = "a PROGRAM cannot be run on bare metal"
            remedy = "give ARGS or a DRIVER in its place"
            raise CannotTune(Reason("bare-metal", text, remedy=remedy)) from None

    def _check_alike(self, job: Job, own: CompileUnit, flags: tuple[str, ...], name: str) -> None:
        """A target that the program does not link shares its winner, if it compiles the same."""
        linked, _ = make_job(self.result.kernel, own, flags, self.context.request)
        changes = compilation_changes(key_of(linked), job.kernel, job.command, job.dialect)
        if changes or linked.context != job.context:
            text = f"'{name}' is not linked with this target, and compiles it in another way"
            remedy = f"leave it out with TARGET {own.target}"
            raise CannotTune(Reason("not-linked", text, remedy=remedy))


def named_program(
    kernel: LocatedKernel, config: str, request: Request
) -> tuple[ProgramCall, Program]:
    name, call = kernel.options.program or "", kernel.call
    if request.by_make or not request.cmake:
        remedy = 'give ARGS or a DRIVER; under Make, CC="itercomp cc gcc" tunes a whole program'
        raise UserError("a kernel can take its inputs from a program only under CMake", remedy)
    if name not in request.cmake.targets:
        cause = f"PROGRAM names '{name}', which is no target of this project"
        raise UserError(cause, suggestion(name, request.targets))
    target = request.cmake.targets[name]
    program = request.program_of(target, config) if name in request.targets else None
    if program is None or program.executable.kind != "executable":
        cause = f"PROGRAM names '{name}', which is not an executable"
        raise UserError(cause, "name a program, a benchmark or a test that calls the function")
    return ProgramCall(target, call.settings, kernel.options.runs, location=call.location), program


def linked_unit(kernel: LocatedKernel, unit: CompileUnit, program: Program) -> CompileUnit:
    """The program's compilation of the kernel's source: `unit`, or another target's."""
    same = [each for each in program.units if each.source.resolve() == unit.source.resolve()]
    if not same:
        raise UserError(
            f"'{program.name}' is not linked with '{kernel.function}',"
            f" which the target '{unit.target}' compiles from {unit.source.name}",
            "link that into it, or name another PROGRAM",
        )
    return min(same, key=lambda each: each.copy != unit.copy)
