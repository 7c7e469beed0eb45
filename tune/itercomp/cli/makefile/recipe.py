"""Finds the compiler's command in a recipe that Make has expanded."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import UserError
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.children import ask
from itercomp.toolchain.language import Language, language_of
from itercomp.toolchain.options import flatten, options

_COMPILERS = {"c++": ("CXX", "CXXFLAGS"), "fortran": ("FC", "FFLAGS")}
_TOKEN = re.compile(
    r""" \#[^\n]* | (?P<end> [;&|()\n] ) | (?P<redirect> \d*[<>][>&]? ) | (?P<word> (?:
        '[^']*' | "(?:\\.|[^"\\])*" | `[^`]*` | \$\( (?:[^()]|\([^()]*\))* \) | \\. | [^\s;&|()<>]
    )+ ) """,
    re.X | re.S,
)
# What may stand before a command, and what the command may be, with no effect on an object.
_PREFIX = re.compile(r"if|then|elif|else|fi|[{}!]|(LC_\w+|LANG|CCACHE_\w+)=.*")
_HARMLESS = re.compile(
    r"echo|printf|tput|date|ls|mkdir|rm|touch|test|\[|true|false|:|exit|set"
    r"|(.*-)?(size|objdump|nm|readelf|cppcheck|clang-tidy)(-\d+)?"
)
_FILTER = re.compile(r"tee|cat|grep|sed|awk|head|tail|sort|wc|c\+\+filt")
_COMPILER_VARIABLE = re.compile(
    r"C?PATH|\w+_INCLUDE_PATH|COMPILER_PATH|GCC_EXEC_PREFIX|SOURCE_DATE_EPOCH|SDKROOT"
    r"|\w+_DEPLOYMENT_TARGET|CCC_OVERRIDE_OPTIONS"
)
_SIDE_FILE = re.compile(r"^/dev/|^\d$|\.(T?d|P|Po|Tpo|deps?|log|cmd)(\.[^/]+)?$")


@dataclass(frozen=True, slots=True)
class Command:
    text: str  # the compiler and its flags, for the shell
    source: str

    @staticmethod
    def plain(source: str, variables: Mapping[str, str]) -> "Command":
        return Command(" ".join(variables[name] for name in variables_for(source)), source)

    def words(self) -> list[str]:
        """As the shell would split them, `pkg-config` in backquotes included."""
        done = ask(("/bin/sh", "-c", f"printf '%s\\0' {self.text}"))
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip()
            raise UserError(
                f"the shell cannot read {self.text.strip()}: {complaint}",
                f"check the flags of {self.source}",
            )
        return [os.fsdecode(word) for word in done.stdout.split(b"\0") if word]


def language(source: str | Path) -> Language | None:
    return language_of(CompileCommand((), (), Path(source), Path.cwd()))


def variables_for(source: str) -> tuple[str, ...]:
    return *_COMPILERS.get(language(source) or "", ("CC", "CFLAGS")), "CPPFLAGS", "TARGET_ARCH"


def compile_command(recipe: str, source: str, target: str) -> Command | None:
    """None unless that one command decides what the object holds."""
    found = list[Command | None]()
    for words, read, written in _commands(recipe):
        program = Path(words[0]).name if words else ":"
        plain = [_plain(word) for word in (*words, *read, *written)]
        if (
            _HARMLESS.fullmatch(program)
            or {"-M", "-MM"} & {*words}
            or words[:2] == ["install", "-d"]
        ):
            is_harmless = True
        elif _FILTER.fullmatch(program) and found:
            is_harmless = target not in plain
        elif is_harmless := "-c" in words:
            found.append(_compilation(words, source, target))
        else:
            is_harmless = target not in plain and any(
                _SIDE_FILE.search(w) for w in plain if "." in w
            )
        # The compiler may read what is written before it runs.
        files = [name for name in map(_plain, written) if not _SIDE_FILE.search(name)]
        if not is_harmless or target in files or (files and not found):
            return None
    return found[0] if len(found) == 1 else None


def reads_variable(recipe: str, name: str) -> bool:
    """Whether the recipe or its compiler takes `name` from the environment."""
    return bool(_COMPILER_VARIABLE.fullmatch(name) or re.search(rf"\$\{{?{name}\b", recipe))


def lines_of(expanded: str, written: str, exports: Sequence[str], is_one_shell: bool) -> list[str]:
    """The scripts that Make would give to the shell. It does not print the `-` before one."""
    start = "".join(f"{line}\n" for line in exports)
    if is_one_shell:
        return [start + expanded]
    lines, originals = (re.split(r"(?<!\\)\n", text.strip()) for text in (expanded, written))
    if len(lines) != len(originals):
        return [start + line for line in lines]
    return [
        f"-{start}{line}" if re.match(r"[\s@+]*-", original) else start + line
        for line, original in zip(lines, originals, strict=True)
    ]


def _commands(recipe: str) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """The words of each, and the files that it is redirected from and to."""
    words, read, written = list[str](), list[str](), list[str]()
    into = words
    for token in _TOKEN.finditer(recipe.replace("\\\n", "") + "\n"):
        if token["end"]:
            yield words, read, written
            into = words = []
            read, written = [], []
        elif token["redirect"]:
            into = read if "<" in token[0] else written
        elif token["word"] and (words or not _PREFIX.fullmatch(token[0])):
            into.append(token[0])
            into = words


def _compilation(words: Sequence[str], source: str, target: str) -> Command | None:
    given = [option for option in options(words) if option.name != "-c"]
    files = [
        o for o in given[1:] if not _plain(o.name).startswith("-") and language(_plain(o.name))
    ]
    outputs = [o for o in given if o.name == "-o"]
    names = [*(o.name for o in files), *(o.value or "" for o in outputs)]
    paths = [Path(_plain(name)).resolve() for name in names]
    expected = [Path(source).resolve(), Path(target).resolve()]
    if paths not in (expected, expected[:1]) or "--" in words or re.match(r"\w+=", words[0]):
        return None
    flags = flatten(option for option in given if option not in (*files, *outputs))
    return Command(" ".join(flags), _plain(files[0].name))


def _plain(word: str) -> str:
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return word
