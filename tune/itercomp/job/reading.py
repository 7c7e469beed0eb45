"""Reads a kernel from C, C++ or Fortran. One that has a driver need not be readable."""

import re
from contextlib import suppress
from pathlib import Path

from itercomp.compiler.function import Kernel, Opaque, Span
from itercomp.compiler.source import holds_only, load, read_fortran_kernel, read_kernel
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.project import Project
from itercomp.job.calling_program import read_called
from itercomp.job.inputs import input_source
from itercomp.request.locate import LocatedKernel
from itercomp.toolchain.language import language_of
from itercomp.toolchain.macro_probe import compiles
from itercomp.toolchain.texts import read_texts


def read_any_kernel(
    located: LocatedKernel, command: CompileCommand, dialect: Dialect, project: Project
) -> Kernel:
    """A driver makes the call itself, so under one it is enough that the file compiles."""
    if language_of(command) == "fortran":
        return read_fortran_kernel(command, dialect, located.function, project)
    try:
        read = read_called if located.options.program else read_kernel
        return read(command, dialect, located.function)
    except CannotTune as refusal:
        if not compiles(command, {}):
            raise
        if reason := input_source(located.options).unreadable(refusal.reason):
            raise CannotTune(reason) from None
        return _unread(command, located.function, refusal.reason)


def every_header(command: CompileCommand, dialect: Dialect) -> tuple[Path, ...]:
    """The system's too. Empty where we cannot read the file."""
    with suppress(CannotTune):
        return load(command, dialect).file.snapshot.files
    return ()


def is_alone(kernel: Kernel, command: CompileCommand) -> bool:
    """Whether its file defines no function but the kernel and its private helpers."""
    is_read = kernel.span != Span(0, 0) or language_of(command) == "fortran"
    return is_read and holds_only([kernel.function], command)


def _unread(command: CompileCommand, function: str, reason: Reason) -> Kernel:
    """Nothing is known of it but its name, and why its loops stay as they are."""
    texts = read_texts(command, command.source)
    text = command.source.read_text(encoding="latin-1")
    heading = re.search(rf"\b{re.escape(function)}\s*\([^;{{}}]*\{{", text)
    line = text.count("\n", 0, heading.start()) + 1 if heading else 1
    location = reason.location or Location(str(command.source), line)
    return Kernel(
        function=function,
        source=command.source,
        location=location,
        span=Span(0, 0),
        parameters=(),
        returns=None,
        scalars={},
        arrays={},
        body=(Opaque("loop", reason.text, location),),
        fingerprint={f"function {function}": texts.digest},
        headers=texts.files[1:],
        reserved=frozenset(),
    )
