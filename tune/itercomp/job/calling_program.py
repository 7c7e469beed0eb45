"""The program whose calls a kernel is tuned on, and the kernel's place in it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from itercomp.compiler.function import Kernel
from itercomp.compiler.source import definition_lines, read_definition, read_kernel
from itercomp.core.errors import CannotTune, Location, Reason, UserError
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.job.inputs import ProgramCalls
from itercomp.job.job import Job
from itercomp.job.key import Key
from itercomp.job.program_job import ProgramJob
from itercomp.request.request import CompileUnit

# Parts of the kernel's cache key.
PROGRAM_SOURCES, PROGRAM_SETUP = "a source of its program", "how its program is built or run"


@dataclass(frozen=True, slots=True)
class CallingProgram:
    job: ProgramJob  # whose `base` has the flags of all kernels' files, this one's too
    unit: CompileUnit  # of the program's, the one that compiles the kernel
    function: str  # as the user names it
    readers: tuple[CompileUnit, ...]  # the others that take its macros from its header
    files: tuple[Path, ...]  # that its runs name, and its libraries


def calling_program(job: Job) -> CallingProgram | None:
    return job.inputs.program if isinstance(job.inputs, ProgramCalls) else None


def read_called(command: CompileCommand, dialect: Dialect, name: str) -> Kernel:
    """As `read_kernel`, but also a member, a template, or one whose statements cannot be read."""
    try:
        return read_kernel(command, dialect, name)
    except (CannotTune, UserError):
        if not (lines := definition_lines(command, dialect, name, command.source)):
            raise
    if len(lines) > 1:
        text = f"several functions are named '{name}'"
        remedy = "give FUNCTION the name with its class, or use itercomp_tune_program()"
        raise CannotTune(
            Reason("overloaded", text, Location(str(command.source), lines[1]), remedy)
        )
    return read_definition(command, dialect, name, command.source, lines[0])


def read_again(command: CompileCommand, dialect: Dialect, key: Key) -> Kernel:
    """The kernel of `key`. A member's has no class in its name, so its fingerprint finds it."""
    name, source = key.function, command.source
    is_called = PROGRAM_SOURCES in key.parts
    for line in definition_lines(command, dialect, name, source) if is_called else ():
        with suppress(CannotTune):
            kernel = read_definition(command, dialect, name, source, line)
            if kernel.fingerprint.items() <= key.parts.items():
                return kernel
    return read_kernel(command, dialect, name)
