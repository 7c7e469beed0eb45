"""The Make that runs us, and how to run it a second time without building anything."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from itercomp.toolchain.children import started

_MAKEFILE_OPTION = re.compile(r"\0(?:-[BbeikLnpqRrSstw]*f|--(?:make)?file=?)\0?([^\0]+)")
_MEANINGFUL = ("-I", "--eval", "-E")  # the other options only say how to run the recipes


@dataclass(frozen=True, slots=True)
class Invocation:
    variables: Mapping[str, str]  # the global values of CC, CFLAGS and the like
    calls: Sequence[Sequence[str]]  # each has its kernel, source, object and options
    goals: Sequence[str]
    makefiles: Sequence[str]
    command: Sequence[str]
    environment: Mapping[str, str]

    @property
    def sources(self) -> dict[str, str]:
        """By the tuned object."""
        return {target: source for _, source, target, *_ in self.calls}

    def digest(self) -> str:
        times = [path.stat().st_mtime_ns for path in map(Path, self.makefiles) if path.exists()]
        return hashlib.sha256(repr((self, times)).encode()).hexdigest()

    def dry_run(self, words: Iterable[str], rules: str = "") -> str:
        """What a second Make prints, with its database at the end."""
        options = "--dry-run", "--print-data-base", "--keep-going", "--jobs=1"
        # Even a dry run would remake these, and the first Make would then not read them again.
        kept = (f"--old-file={name}" for name in self.makefiles)
        command = (*self.command, *options, *kept, *words, "_itercomp_question")
        environment = {**self.environment, "LANGUAGE": "C", "_ITERCOMP_RULES": f"#\n{rules}"}
        with started(command, environment=environment) as process:
            return os.fsdecode(process.communicate()[0])


def read_invocation(words: Sequence[str]) -> Invocation:
    """Among `words`, each that starts with `::` leads a section."""
    sections = list(_sections(words))
    given = {name: own for name, *own in sections}
    program, number, flags, goals = given["make"]
    arguments, environment = _beginning(int(number))
    named = _MAKEFILE_OPTION.findall("\0".join(arguments)) or given["makefiles"][:1]
    return Invocation(
        dict(word.split("=", 1) for word in given["set"]),
        [own for name, *own in sections if name == "call"],
        given["goals"],
        given["makefiles"],
        (program, f"MAKECMDGOALS={goals}", *(f"--file={name}" for name in named)),
        {**environment, "MAKEFLAGS": _meaningful(flags), "GNUMAKEFLAGS": ""},
    )


def _beginning(number: int) -> tuple[list[str], Mapping[str, str]]:
    """Make's arguments and environment. To the CFLAGS that it exports, it would append again."""
    try:
        make = psutil.Process(number)
        return make.cmdline(), make.environ()
    except psutil.Error:  # we may be in a container, and Make outside
        return [], os.environ


def _sections(words: Sequence[str]) -> Iterator[list[str]]:
    starts = [index for index, word in enumerate(words) if word.startswith("::")]
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        yield [words[start].removeprefix("::"), *words[start + 1 : end]]


def _meaningful(flags: str) -> str:
    """The part of MAKEFLAGS that changes how a makefile is read."""
    options, _, variables = f" {flags}".partition(" -- ")
    first, *others = re.findall(r"(?:\\.|\S)+", options) or [""]
    letters = "" if first.startswith("-") else re.sub("[^erR]", "", first)
    kept = (word for word in (first, *others) if word.startswith(_MEANINGFUL))
    return " ".join((letters, *kept, "--", variables))
