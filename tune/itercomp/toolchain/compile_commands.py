"""The commands that a build uses, reduced to what decides how a file is compiled."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from itercomp.core.errors import UserError
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.options import (
    FOLDERS,
    OUTPUTS,
    SEARCHED_FILES,
    SETTINGS_FILES,
    CompilerOption,
    flatten,
    options,
)

LAUNCHERS = frozenset({"ccache", "sccache", "distcc", "icecc", "buildcache"})
_DROPPED = frozenset({*OUTPUTS, "-c", "--", "-M", "-MM", "-MD", "-MMD", "-MP", "-MG"})
_DEEPEST_RESPONSE = 16
_RESPONSE_PART = re.compile(
    r""" "((?:\\.|[^"\\])*)"? | '((?:\\.|[^'\\])*)'? | (\\.) """, re.X | re.S
)
_RESPONSE_WORD = re.compile(rf"(?:{_RESPONSE_PART.pattern}|\S)+", re.X | re.S | re.ASCII)


def read(path: Path) -> list[tuple[CompileCommand, Path | None]]:
    """Each command of a compile_commands.json, with the object file that it writes."""
    try:
        entries = json.loads(path.read_text(encoding="utf-8", errors="surrogateescape"))
        return [_entry(entry, path.absolute().parent) for entry in entries]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f"cannot read the compile commands in {path}: {error}",
            "configure the project again with a Ninja or Makefile generator",
        ) from error


def from_flags(
    compiler: Sequence[str], flags: Sequence[str], source: Path, directory: Path
) -> CompileCommand:
    """Relative paths, `source` included, are taken from `directory`."""
    directory = directory.absolute()
    source = absolute_path(source, directory)
    while len(compiler) > 1 and Path(compiler[0]).stem in LAUNCHERS:
        if compiler[1].startswith("-"):
            break
        compiler = compiler[1:]
    program = str(absolute_path(compiler[0], directory)) if os.sep in compiler[0] else compiler[0]
    kept = (
        _anchored(option, directory)
        for option in options(list(expand_responses(flags, directory)))
        if option.name not in _DROPPED
        and not option.name.startswith(("-Wp,-MD,", "-Wp,-MMD,"))
        and (option.name.startswith("-") or absolute_path(option.name, directory) != source)
    )
    return CompileCommand((program, *compiler[1:]), flatten(kept), source, directory)


def cmake_words(text: str) -> list[str]:
    """CMake escapes a dollar for the shell, and may do so for the build tool too."""
    return shlex.split(re.sub(r"\\\$\$?", "$", text))


def _entry(entry: dict[str, str], base: Path) -> tuple[CompileCommand, Path | None]:
    directory = absolute_path(entry["directory"], base)
    source = absolute_path(entry["file"], directory)
    words = list(entry["arguments"]) if "arguments" in entry else cmake_words(entry["command"])
    # A compiler may take several words, as `zig cc` does.
    length = 1
    for word in words[1:]:
        if word.startswith(("-", "@")) or absolute_path(word, directory) == source:
            break
        length += 1
    flags = list(expand_responses(words[length:], directory))
    # CMake's own "output" is relative to the top of the build, not to `directory`.
    output = next((o.value for o in options(flags) if o.name == "-o"), entry.get("output"))
    command = from_flags(words[:length], flags, source, directory)
    return command, absolute_path(output, directory) if output else None


def expand_responses(flags: Sequence[str], directory: Path, depth: int = 0) -> Iterator[str]:
    """A response file that cannot be read stays as it is: the build may write it later."""
    for flag in flags:
        file = directory / flag[1:]
        if flag.startswith("@") and depth < _DEEPEST_RESPONSE and file.is_file():
            text = file.read_text(encoding="utf-8", errors="surrogateescape")
            yield from expand_responses(_response_words(text), directory, depth + 1)
        else:
            yield flag


def _response_words(text: str) -> list[str]:
    """Unlike in a shell, a backslash escapes within any quotes, and a quote may be left open."""
    words = (found[0] for found in _RESPONSE_WORD.finditer(text.removeprefix("\ufeff")))
    return [_RESPONSE_PART.sub(_unquoted, word) for word in words]


def _unquoted(part: re.Match[str]) -> str:
    return re.sub(r"(?s)\\(.)", r"\1", "".join(filter(None, part.groups())))


def _anchored(option: CompilerOption, directory: Path) -> CompilerOption:
    if not option.value or option.value.startswith(("=", "$SYSROOT")) or option.value == "-":
        return option
    path = directory / option.value
    # A file that is not in the working directory is found on one of the compiler's paths.
    is_file = option.name in (*SEARCHED_FILES, *SETTINGS_FILES) and path.is_file()
    if option.name in FOLDERS or is_file:
        return option.with_value(str(absolute_path(path, directory)))
    return option


def absolute_path(path: str | Path, directory: Path) -> Path:
    """Free of `..`, unless a symbolic link makes the shorter path another file."""
    joined = directory / path
    tidy = Path(os.path.normpath(joined))
    return tidy if tidy == joined or tidy.resolve() == joined.resolve() else joined.resolve()
