"""What tuning could do for a function of a program that is already built."""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from elftools.elf.elffile import ELFFile

from itercomp.compiler.function import Kernel
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.source import has_loops, inline_headers, read_definition
from itercomp.core.errors import NO_ISL, CannotTune, Reason, UserError
from itercomp.core.machine import CompileCommand
from itercomp.core.spec import Spec
from itercomp.job.flags import float_mode
from itercomp.profile.sampling_calls import Calls
from itercomp.profile.sampling_sources import is_system_header
from itercomp.profile.stacks import Function
from itercomp.profile.symbols import DAMAGED, debug_info, source_path
from itercomp.target.machine import this_machine
from itercomp.toolchain import compile_commands
from itercomp.toolchain.compiler import optimisation_level, probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.relocation import stand_in

_STEADY = 0.95  # of the calls
# gcc records these whether or not they were given.
_IMPLIED = re.compile(r"-m(tune=generic|arch=x86-64|64)$|-g|-flto|-fltrans|-fwpa|-fresolution")


class Advisor:
    def __init__(self, modules: Iterable[Path], database: Path | None, folder: Path) -> None:
        self._folder = folder
        self._guessed = {each.source: each for module in modules for each in _recorded(module)}
        listed = compile_commands.read(database) if database else []
        self._listed = {command.source.resolve(): command for command, _ in listed}
        self.has_loops = cache(self._has_loops)
        self.has_guessed = False  # the flags of a function that it gave advice on

    def advice(self, function: Function, calls: Calls | None) -> list[str]:
        if not (function.file and function.unit):
            return []
        if not (command := self._command(function.unit)) or not function.file.is_file():
            return [f"its source cannot be read: {function.file} is not there"]
        self.has_guessed |= function.unit.resolve() not in self._listed
        if language_of(command) not in ("c", "c++"):
            return ["it is not C or C++; tune it with itercomp_tune()"]
        try:
            dialect = probe(command)
            if function.file.resolve() != command.source.resolve():
                text = inline_headers(command, dialect, [function.file])
                command = stand_in(command, text, self._folder / str(hash(function)))
            kernel = read_definition(command, dialect, function.name, function.file, function.line)
        except CannotTune as refusal:
            return [f"it cannot be read: {_said(refusal.reason)}"]
        fp = float_mode(Spec(), dialect)
        options = CompilerOptions.of(Spec(), fp, dialect, command.words, this_machine())
        lines = [*(_loops(kernel, options) if self.has_loops(function) else ["it has no loops"])]
        if kernel.outline and kernel.outline.no_copy:
            lines.append(f"it cannot be compiled again: {_said(kernel.outline.no_copy)}")
        else:
            lines += _copies(options, calls)
        if optimisation_level(command.flags) in (None, "0", "g"):
            lines.append("it is built without optimisation: build it with -O2 or -O3 first")
        return lines

    def _command(self, source: Path) -> CompileCommand | None:
        command = self._listed.get(source.resolve()) or self._guessed.get(source)
        return command if source.is_file() else None

    def _has_loops(self, function: Function) -> bool:
        if function.file and function.unit and (command := self._command(function.unit)):
            with suppress(CannotTune, UserError):
                return has_loops(command, probe(command), function.file, function.line)
        return True


def find_database(program: Path) -> Path | None:
    folders = (*program.resolve().parents[:4], Path.cwd(), Path.cwd() / "build")
    return next(filter(Path.is_file, (each / "compile_commands.json" for each in folders)), None)


def _loops(kernel: Kernel, options: CompilerOptions) -> Iterator[str]:
    try:
        from itercomp.compiler.explain import explain
    except ImportError:
        yield NO_ISL.text
        return
    explanation = explain(kernel, options, {}, None)
    affine = (line for nest in explanation.nests for line in nest.lines)
    if lines := sorted({*affine, *explanation.ragged}):
        where = f"line{'s' * (len(lines) > 1)} {_listed(map(str, lines))}"
        yield f"its loops at {where} can be rewritten"
    refusals = [kernel.frozen] if kernel.frozen else explanation.left_as_it_is[:3]
    yield from (f"a loop cannot be rewritten: {_said(reason)}" for reason in refusals)


def _copies(options: CompilerOptions, calls: Calls | None) -> Iterator[str]:
    ways = "other optimiser options"
    if extensions := options.helper_dialect.extensions:
        name = "AVX-512" if "avx512f" in extensions else extensions[0].upper()
        ways = f"this CPU's {name} instructions, behind a check of the CPU, and with {ways}"
    yield f"it can be compiled again with {ways}"
    steady = [
        f"{name}={value}"
        for name, values in (calls.arguments if calls else {}).items()
        for value, part in values.items()
        if part >= _STEADY
    ]
    if steady:
        yield f"a copy can be specialised on {_listed(steady)}"


def _said(reason: Reason) -> str:
    place = f"{Path(at.file).name}:{at.line}: " if (at := reason.location) else ""
    return place + reason.text + (f"; {reason.remedy}" if reason.remedy else "")


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _recorded(module: Path) -> Iterator[CompileCommand]:
    """As far as debug information tells: gcc records its flags, but no -D and no -I."""
    with module.open("rb") as stream:
        info = debug_info(ELFFile(stream))
    for unit in info.units if info else ():
        with suppress(*DAMAGED):
            producer = unit.value(unit.top, "producer") or ""
            source = source_path(unit, "", unit.value(unit.top, "name") or "")
            flags = [w for w in producer.split() if re.match(r"-[fmO]|-std=", w)]
            flags = [flag for flag in flags if not _IMPLIED.match(flag)]
            if "clang" in producer and not flags:
                flags = ["-O2"]
            folders = dict.fromkeys(source_path(unit, folder, "") for folder, _ in unit.files)
            own = [each for each in folders if not is_system_header(each / "header.h")]
            # `#include "lib/x.h"` starts from the folder above.
            flags += [f"-I{each}" for each in own] + [f"-idirafter{each.parent}" for each in own]
            compiler = _compiler(producer, source)
            directory = source_path(unit, "", "")
            directory = directory if directory.is_dir() else source.parent
            yield CompileCommand(tuple(compiler), tuple(flags), source, directory)


def _compiler(producer: str, source: Path) -> Sequence[str]:
    names = ("clang", "clang++") if "clang" in producer else ("gcc", "g++")
    is_cxx = source.suffix != ".c"
    return [shutil.which(names[is_cxx]) or ("cc", "c++")[is_cxx]]
