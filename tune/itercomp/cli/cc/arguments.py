"""What one command line of a compiler does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from itercomp.core.machine import CompileCommand
from itercomp.toolchain.compile_commands import LAUNCHERS, absolute_path, expand_responses
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import OUTPUTS, CompilerOption, options

Action = Literal["compile", "shared", "executable", "other"]

_MAKES_NO_CODE = re.compile(
    r"-([ESr]|MM?|###|fsyntax-only|dump[a-z]+)|--?(print-.*|help.*|version)|-"
)
_LISTS_HEADERS = re.compile(r"-M(M?D|P|G)|-Wp,-MM?D,.*")
_LINKERS_WITH_VALUE = ("-l", "-T", "-u", "-z", "-e", "-framework", "-install_name", "-rpath")
_FOR_THE_LINKER = re.compile(
    r"-([lT].*|L|Wl,.*|Xlinker|[uzes]|framework|install_name|rpath|shared.*|dynamiclib|static.*"
    r"|rdynamic|(no-)?pie|fuse-ld=.*|no(startfiles|stdlib|defaultlibs))"
)
_OTHER_SOURCES = (".s", ".S", ".sx", ".m", ".mm", ".i", ".ii")


@dataclass(frozen=True, slots=True)
class InputFile:
    name: str  # as it is spelt
    language: str = "none"  # what -x said of it

    def words(self) -> tuple[str, ...]:
        if self.language == "none":
            return (self.name,)
        return "-x", self.language, self.name, "-x", "none"


@dataclass(frozen=True, slots=True)
class CompilerCall:
    words: tuple[str, ...]  # all, as they were given
    directory: Path
    compiler: tuple[str, ...]
    items: tuple[CompilerOption | InputFile, ...]  # without those that only name outputs
    action: Action
    named_output: str | None

    @property
    def output(self) -> Path:
        return absolute_path(self.named_output or "a.out", self.directory)

    @property
    def sources(self) -> list[InputFile]:
        files = (item for item in self.items if isinstance(item, InputFile))
        return [
            file
            for file in files
            if self.language(file) or file.language != "none" or file.name.endswith(_OTHER_SOURCES)
        ]

    def language(self, file: InputFile) -> str | None:
        return language_of(CompileCommand((), self._x(file), Path(file.name), self.directory))

    def object_of(self, source: InputFile) -> Path:
        return absolute_path(self.named_output or f"{Path(source.name).stem}.o", self.directory)

    def compile_flags(self, source: InputFile) -> tuple[str, ...]:
        flags: list[str] = []
        sources = self.sources
        for item in self.items:
            if isinstance(item, CompilerOption):
                flags += () if _FOR_THE_LINKER.fullmatch(item.name) else item.words
            elif item not in sources and not (self.directory / item.name).is_file():
                flags.append(item.name)  # the value of an option that we do not know
        return (*flags, *self._x(source))

    def link_words(self) -> list[str]:
        return [
            word
            for item in self.items
            for word in (item.words() if isinstance(item, InputFile) else item.words)
        ]

    def _x(self, file: InputFile) -> tuple[str, ...]:
        if file.language != "none":
            return "-x", file.language
        is_promoted = file.name.endswith(".c") and "++" in Path(self.compiler[-1]).name
        return ("-x", "c++") if is_promoted else ()


def read_call(words: Sequence[str], directory: Path | None = None) -> CompilerCall:
    directory, length = directory or Path.cwd(), 1
    while length < len(words) and Path(words[length - 1]).stem in (*LAUNCHERS, "zig"):
        length += 1
    items: list[CompilerOption | InputFile] = []
    language, output, names = "none", None, set()
    for option in _options(list(expand_responses(words[length:], directory))):
        names.add(option.name)
        if option.name == "-x":
            language = option.value or "none"
        elif option.name == "-o":
            output = option.value
        elif not option.name.startswith("-"):
            items.append(InputFile(option.name, language))
        elif option.name not in (*OUTPUTS, "-c") and not _LISTS_HEADERS.fullmatch(option.name):
            items.append(option)
    action: Action = "shared" if names & {"-shared", "-dynamiclib"} else "executable"
    files = [item for item in items if isinstance(item, InputFile)]
    is_header = any(
        re.search(r"header$|\.h(h|pp|xx)? none$", f"{f.name} {f.language}") for f in files
    )
    if not files or is_header or any(map(_MAKES_NO_CODE.fullmatch, names)):
        action = "other"
    elif "-c" in names:
        action = "compile"
    return CompilerCall(
        tuple(words), directory, tuple(words[:length]), tuple(items), action, output
    )


def _options(words: Sequence[str]) -> Iterator[CompilerOption]:
    rest = options(words)
    for option in rest:
        if option.name in _LINKERS_WITH_VALUE and (value := next(rest, None)):
            yield CompilerOption(option.name, value.name, option.words + value.words)
        else:
            yield option
