"""Runs the lock's own CMake code to pick an entry, so that builds without itercomp agree."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from itercomp.core.errors import UserError
from itercomp.lock.entry import Description, LockEntry
from itercomp.request.program import ProgramCall
from itercomp.request.request import CMake, CompileUnit, Request, TuneCall
from itercomp.toolchain.children import run


@dataclass(frozen=True, slots=True)
class Question:
    """One compilation of one kernel, or of one file of a program.

    The names are those of Ask.cmake.
    """

    project: str
    build: str
    built: str
    private: str
    roughly: bool
    words: tuple[str, ...]
    command: dict[str, str | tuple[str, ...]]
    of_program: bool = False


@dataclass(frozen=True, slots=True)
class EntryExtras:
    """What a new entry must record besides what the compiler reads."""

    added_flags: tuple[str, ...]
    spec: str
    other_files: tuple[str, ...]


class Answer(Struct, frozen=True):
    chosen: str = ""
    stale: bool = False
    changes: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    description: Description | None = None


def question_of(call: TuneCall | ProgramCall, unit: CompileUnit, request: Request) -> Question:
    assert request.cmake is not None
    command, probe = unit.command, request.cmake.probe
    return Question(
        str(call.project),
        str(request.build),
        str(probe or request.build),
        str(request.private),
        roughly=probe is None,
        words=call.words,
        command={
            "file": str(command.source),
            "directory": str(command.directory),
            "arguments": (*command.compiler, "-c", *command.flags),
        },
        of_program=isinstance(call, ProgramCall),
    )


def ask(
    cmake: CMake,
    question: Question,
    entries: Sequence[LockEntry],
    wanted: EntryExtras | None = None,
) -> Answer:
    asked = msgspec.to_builtins(question)
    asked |= {"folders": [str(entry.folder) for entry in entries], "describe": wanted or ""}
    with tempfile.TemporaryDirectory(prefix="itercomp-") as folder:
        Path(folder, "question.json").write_bytes(msgspec.json.encode(asked))
        done = run([cmake.program, f"-Dfolder={folder}", "-P", cmake.modules / "lock/Ask.cmake"])
        if done.returncode:
            raise UserError(
                f"the lock cannot be held against {question.command['file']}:\n{done.stderr}",
                "correct that, and configure again",
            )
        answer = Path(folder, "answer.json").read_text(encoding="utf-8", errors="replace")
    return msgspec.json.decode(answer, type=Answer)
