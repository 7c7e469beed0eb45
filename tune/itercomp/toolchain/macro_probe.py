"""Asks the user's compiler what becomes of a file under some macros."""

import re
import tempfile
from collections.abc import Sequence

from itercomp.core.machine import CompileCommand
from itercomp.core.params import Macros, macro_flags
from itercomp.toolchain.children import ask
from itercomp.toolchain.language import language_of


def compiles(command: CompileCommand, macros: Macros) -> bool:
    language = language_of(command)
    with tempfile.TemporaryDirectory(prefix="itercomp-") as folder:
        # In C, a macro that chooses a function would be taken for a function of its own name.
        extra = ["-Werror=implicit-function-declaration"] if language == "c" else []
        if language == "fortran":
            command = _with_modules_in(folder, command)
        return _run(command, macros, "-fsyntax-only", *extra) is not None


def compiles_with(command: CompileCommand, flags: Sequence[str]) -> bool:
    """To the end, since the optimiser has warnings of its own."""
    with tempfile.TemporaryDirectory(prefix="itercomp-") as folder:
        if language_of(command) == "fortran":
            command = _with_modules_in(folder, command)
        return _run(command, {}, *flags, "-c", "-o", f"{folder}/probe.o") is not None


def _with_modules_in(folder: str, command: CompileCommand) -> CompileCommand:
    """Even a syntax check writes Fortran's module files."""
    flags = (*(re.sub(r"^-J", "-I", flag) for flag in command.flags), f"-J{folder}")
    return CompileCommand(command.compiler, flags, command.source, command.directory)


def final_macros(command: CompileCommand, macros: Macros) -> dict[str, str] | None:
    """Those defined at the end of the file. None if it cannot be preprocessed."""
    text = _run(command, macros, "-w", "-E", "-dM")
    return None if text is None else dict(re.findall(r"^#define (\w+)(?: (.*))?$", text, re.M))


def preprocessed(command: CompileCommand, macros: Macros) -> str | None:
    return _run(command, macros, "-w", "-E", "-P", "-g0")


def _run(command: CompileCommand, macros: Macros, *extra: str) -> str | None:
    words = (*command.compiler, *command.flags, *macro_flags(macros), *extra, str(command.source))
    try:
        done = ask(words, command.directory)
    except OSError:
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")
