"""A file and its project headers as they are written, with every arm of every `#if`."""

import hashlib
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from itercomp.core.machine import CompileCommand
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import MACROS, SEARCHED_FILES, options

_LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
# A lone space stays as it is, and most gaps are one.
_GAP = re.compile(rf"({_LITERAL})|(?! [^ \t/])(?:[ \t]|/\*.*?\*/|//[^\n]*)+", re.DOTALL)
_INCLUDE = re.compile(r"""^[ #]*(?i:include)(?:_next)? ?(?:["'](.+?)["']|<(.+?)>)""", re.MULTILINE)
_ABSOLUTE_INCLUDE = re.compile(r'^(# ?include ?")/[^"\n]*/', re.MULTILINE)
_COMPUTED_INCLUDE = re.compile(r"^ ?# ?include \w", re.MULTILINE)
_QUOTED_NAME = re.compile(r'^ ?# ?define \w+ "([^"\n]+\.\w+)"', re.MULTILINE)
_SYSTEM = ("-isystem", "-idirafter")

_Search = tuple[tuple[Path, ...], tuple[Path, ...], bool]  # folders for "" and <>; is it Fortran


@dataclass(frozen=True, slots=True)
class Texts:
    files: tuple[Path, ...]  # the file itself first
    digest: str  # free of paths, comments and layout
    names: frozenset[str]  # that occur outside comments and strings
    code: str


def read_texts(
    command: CompileCommand, file: Path, known: Iterable[Path] = (), system: bool = False
) -> Texts:
    """`file` as `command` would see it. `known` are headers that it is known to include.

    With `system`, the project's system folders are searched too.
    """
    found = TextScanner().reached(command, file, known, system)
    names = frozenset().union(*(each.names for each in found.values()))
    given = options(command.flags)
    definitions = [f"{o.name}{o.value}" for o in given if o.value and o.name in MACROS]
    used = _used_definitions(definitions, names)
    code = "\n".join([*(each.code for each in found.values()), *used])
    names |= {name for flag in used for name in re.findall(r"\w+", flag.partition("=")[2])}
    return Texts(tuple(found), _digest(code), names, code)


class TextScanner:
    """Follows `#include`s without a compiler. It reads each file once, however many include it."""

    def __init__(self) -> None:
        self._files: dict[_Search, dict[Path, tuple[ScannedFile, list[Path]]]] = {}
        self._read = cache(_read)

    def reached(
        self, command: CompileCommand, file: Path, known: Iterable[Path] = (), system: bool = False
    ) -> "dict[Path, ScannedFile]":
        """By their real paths, `file` first. The arguments are those of `read_texts`."""
        values = [(o.name, o.value) for o in options(command.flags) if o.value]
        quoted = [command.directory / value for name, value in values if name == "-iquote"]
        angled = [command.directory / value for name, value in values if name == "-I"]
        angled += (command.directory / v for name, v in values if system and name in _SYSTEM)
        is_fortran = language_of(command) == "fortran" and file == command.source
        files = self._files.setdefault((tuple(quoted), tuple(angled), is_fortran), {})

        found: dict[Path, ScannedFile] = {}
        forced = (value for name, value in values if name in SEARCHED_FILES)
        first = (file, *_existing(forced, [command.directory, *quoted, *angled]), *known)
        pending = deque(path.resolve() for path in first)
        while pending:
            if (path := pending.popleft()) in found:
                continue
            if path not in files:
                own = self._read(path, is_fortran)
                headers = [*_existing(own.quoted, [path.parent, *quoted, *angled])]
                headers += _existing(own.angled, angled)
                files[path] = own, [header.resolve() for header in headers]
            found[path] = files[path][0]
            pending += files[path][1]
        return found


def code_of(text: bytes) -> str:
    """C or C++ without its comments and layout."""
    return _scan(text, False).code


def own_text(command: CompileCommand, file: Path) -> Texts:
    """`file` without its headers."""
    own = _read(file, language_of(command) == "fortran" and file == command.source)
    return Texts((file,), _digest(own.code), own.names, own.code)


def content_digest(path: Path) -> str:
    """Of a file's bytes, or of the names in a folder."""
    try:
        if path.is_dir():
            return _digest(ascii(sorted(entry.name for entry in path.iterdir())))
        if not path.is_file():
            return "missing"  # or a pipe, which must not be read
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    except OSError:
        return "unreadable"


def quoted_words(code: str) -> set[str]:
    """Each string of `code`, whole and word by word. The names of headers are left out."""
    literals = re.findall(_LITERAL, _INCLUDE.sub("", code))
    strings = {os.fsdecode(literal[1:-1].encode("latin-1", "replace")) for literal in literals}
    return strings.union(*(re.findall(r"""[^\s"'\\<>|;]+""", string) for string in strings))


def _digest(code: str) -> str:
    code = _ABSOLUTE_INCLUDE.sub(r"\1", code)  # as CMake writes for a precompiled header
    return hashlib.sha256(code.encode()).hexdigest()[:32]


def _used_definitions(definitions: Sequence[str], names: frozenset[str]) -> list[str]:
    """The others often hold paths, which differ from one checkout to the next."""
    used = [flag for flag in definitions if re.split(r"[=(]", flag[2:])[0] in names]
    more = names | {name for flag in used for name in re.findall(r"\w+", flag[2:])}
    return used if more == names else _used_definitions(definitions, more)


def _existing(names: Iterable[str], folders: Sequence[Path]) -> Iterator[Path]:
    for name in names:
        if path := next((folder / name for folder in folders if (folder / name).is_file()), None):
            yield path


@dataclass(frozen=True, slots=True)
class ScannedFile:
    code: str  # free of comments and layout
    names: frozenset[str]
    quoted: tuple[str, ...]  # this and the next: the names that it includes
    angled: tuple[str, ...]
    includes_by_macro: bool


def _read(path: Path, is_fortran: bool) -> ScannedFile:
    try:
        return _scan(path.read_bytes(), is_fortran)
    except OSError:
        return _scan(b"", is_fortran)  # The build generates it.


@lru_cache(maxsize=1024)
def _scan(content: bytes, is_fortran: bool) -> ScannedFile:
    code = content.decode("latin-1").replace("\r\n", "\n")
    if not is_fortran:  # where `//` joins strings, and columns matter
        code = _GAP.sub(lambda gap: gap[1] or " ", code.replace("\\\n", ""))
        code = "\n".join(filter(None, map(str.strip, code.split("\n"))))
    includes = _INCLUDE.findall(code)
    quoted = [name for name, _ in includes if name]
    if by_macro := bool(_COMPUTED_INCLUDE.search(code)):
        quoted += _QUOTED_NAME.findall(code)
    names = frozenset(re.findall(r"\w+", re.sub(_LITERAL, " ", code)))
    angled = tuple(name for _, name in includes if name)
    return ScannedFile(code, names, tuple(quoted), angled, by_macro)
