"""Has the user's own compiler preprocess a file, so that we read what it would compile.

A second preprocessor would answer `__has_builtin` and the like in its own way, and libclang
hides pragmas and the true extent of anything that a macro expands to.
"""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from itercomp.compiler.frontend.gcc_builtins import respell
from itercomp.compiler.frontend.marks import MARK, Mark, marked
from itercomp.core.c_text import line_directive
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.machine import CompileCommand
from itercomp.core.snapshot import Snapshot, read_steadily, without_dots
from itercomp.toolchain.children import ask
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import options

_NOT_C = re.compile(rf"^#.*|{MARK}(\d+)", re.MULTILINE)
_LINE_MARKER = re.compile(r'# (\d+) "(.*)"([ \d]*)')
_ERROR = re.compile(r"^(?:(.*?):(\d+):(?:\d+:)? )?.*?error: (.*)", re.MULTILINE)
_MISSING = re.compile(r"(.*): No such file or directory|'(.*)' file not found")
_UNWANTED = re.compile(
    r"-[PCHv]$|-CC$|-g(?!cc-)|-W(?!p,)|-pedantic|-save-temps|-include-pch|-f[a-z]+-prefix-map"
    r"|-f(diagnostics-|color-diagnostics|directives-only|pch-preprocess|message-length)"
)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where the text from `offset` on comes from."""

    offset: int
    file: str
    line: int
    included: bool
    system: bool


@dataclass(slots=True)
class Preprocessed:
    """`text` holds no marks and no directives but `#pragma pack`. Offsets are into it."""

    source: str
    text: str = ""
    origins: list[Origin] = field(default_factory=list)
    marks: list[tuple[int, Mark]] = field(default_factory=list)
    pragmas: list[tuple[int, str]] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)  # each with all its definitions
    file_literals: set[str] = field(default_factory=set)  # what `__FILE__` may have become
    headers: list[Path] = field(default_factory=list)  # the project's own
    snapshot: Snapshot = field(default_factory=Snapshot)  # of every header, the system's too


@dataclass(frozen=True, slots=True)
class Headers:
    own: tuple[Path, ...] = ()
    system: tuple[Path, ...] = ()


def preprocess(command: CompileCommand, source: bytes) -> Preprocessed:
    result, snapshot = read_steadily(lambda: _preprocess(command, source))
    result.snapshot = snapshot
    result.headers = list(dict.fromkeys(map(without_dots, result.headers)))
    return result


def included(command: CompileCommand, driver: Path | None = None) -> Headers:
    """Of a file, with its driver at the end. Empty where it is not C or C++, or has an error."""
    if language_of(command) not in ("c", "c++"):
        return Headers()
    files = (command.source, driver) if driver else (command.source,)
    text = b"".join(b'#include "%s"\n' % os.fsencode(file) for file in files)
    try:
        output = run_preprocessor(command, text)
    except CannotTune:
        return Headers()
    found: dict[Path, bool] = {}
    for spelling, flags in re.findall(r'^# \d+ "([^<].*)" 1([ \d]*)$', output, re.MULTILINE):
        found.setdefault(Path(file_of_marker(spelling, command.source.parent)), "3" in flags)
    own = tuple(path for path, is_system in found.items() if not is_system and path not in files)
    return Headers(
        tuple(map(without_dots, own)), tuple(path for path, is_system in found.items() if is_system)
    )


def _preprocess(command: CompileCommand, source: bytes) -> tuple[Preprocessed, list[Path]]:
    result = Preprocessed(source.decode("latin-1"))
    entered: dict[str, None] = {}
    text, marks = marked(result.source)
    given = line_directive(1, command.source) + f"{text}\n".encode("latin-1")
    output = respell(run_preprocessor(command, given))

    pieces: list[str] = []
    length = copied = 0
    includes: list[bool] = []  # whether each open header is the system's
    for found in _NOT_C.finditer(output):
        pieces.append(output[copied : found.start()])
        length += len(pieces[-1])
        copied = found.end()
        if found[1]:
            result.marks.append((length, marks[int(found[1])]))
        elif marker := _LINE_MARKER.match(found[0]):
            _follow(marker, length + 1, includes, result, command.source.parent)
            if "1" in marker[3].split():
                entered[result.origins[-1].file] = None
        elif macro := re.match(r"#define ([\w$]+)", found[0]):
            result.macros[macro[1]] = result.macros.get(macro[1], "") + found[0][macro.end() :]
        elif re.match(r"#\s*pragma\s+pack\b", found[0]):
            copied = found.start()
        elif pragma := re.match(r"#\s*pragma\s+(.*)", found[0]):
            result.pragmas.append((length, " ".join(pragma[1].split())))
    result.text = "".join(pieces) + output[copied:]
    return result, [Path(file) for file in entered if not file.startswith("<")]


def file_of_marker(spelling: str, folder: Path) -> str:
    return _named(spelling, folder)[0]


@cache
def _named(spelling: str, folder: Path) -> tuple[str, frozenset[str]]:
    """The file of a line marker, and what `__FILE__` may be there."""
    name = spelling.encode("latin-1").decode("unicode_escape")
    file = os.fsdecode(name.encode("latin-1"))
    if not file.startswith("<") and not Path(file).is_absolute():
        file = str(folder / file)
    # clang escapes more characters in a line marker than in `__FILE__`.
    return file, frozenset((f'"{spelling}"', '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"'))


def _follow(
    marker: re.Match[str], offset: int, includes: list[bool], result: Preprocessed, folder: Path
) -> None:
    file, literals = _named(marker[2], folder)
    flags = marker[3].split()
    result.file_literals |= literals
    if "1" in flags:
        includes.append("3" in flags)
        if "3" not in flags and not file.startswith("<") and Path(file) not in result.headers:
            result.headers.append(Path(file))
    elif "2" in flags and includes:
        includes.pop()
    system = bool(includes) and includes[-1]
    result.origins.append(Origin(offset, file, int(marker[1]), bool(includes), system))


def run_preprocessor(command: CompileCommand, text: bytes, more: Sequence[str] = ()) -> str:
    # Standard input counts as a file in the working directory, so `#include "x.h"` is found.
    command = from_flags(command.compiler, command.flags, command.source, command.directory)
    language = language_of(command) or "c"
    words = (*command.compiler, *_flags(command), *more, "-w", "-E", "-dD", "-x", language, "-")
    try:
        done = ask(words, command.source.parent, text)
    except OSError as error:
        text_of_error = f"cannot preprocess {command.source}: {error}"
        raise CannotTune(Reason("parse-error", text_of_error)) from error
    if done.returncode:
        raise CannotTune(_failure(done.stderr.decode(errors="replace"), command.source))
    return done.stdout.decode("latin-1")


def _flags(command: CompileCommand) -> Iterator[str]:
    """A precompiled header is not built yet; the header that it is made from is included too."""
    for option in options(command.flags):
        is_pch = option.name == "-Xclang" and (option.value or "").endswith(("-pch", ".pch"))
        if not is_pch and not _UNWANTED.match(option.name):
            yield from option.words


def _failure(diagnostics: str, source: Path) -> Reason:
    error = _ERROR.search(diagnostics)
    if error is None:
        return Reason("parse-error", f"cannot preprocess {source}: {diagnostics.strip()}")
    location = None
    if error[1] and not error[1].startswith("<"):
        location = Location(str(source.parent / error[1]), int(error[2]))
    if missing := _MISSING.match(error[3]):
        return Reason(
            "missing-header",
            f"the header '{missing[1] or missing[2]}' is missing",
            location,
            "add its folder to the include path; if the build generates it, generate it first",
        )
    return Reason("parse-error", f"cannot preprocess the file: {error[3]}", location)
