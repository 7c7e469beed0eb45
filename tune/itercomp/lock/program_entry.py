"""A program's entry in the lock. Each of its files has a folder there, laid out as a kernel's is.

docs/reference/lock.md describes them. lock/Programs.cmake reads them where there is no Python.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from itercomp.core.c_text import literal
from itercomp.core.files import text_digest
from itercomp.job.program_job import TunedFile
from itercomp.lock import entry as stored
from itercomp.lock.entry import LockEntry

PROGRAMS, PROGRAM_RESULT = "programs", "program.json"
_NAMES_A_FILE = re.compile(rb'^([ \t]*#[ \t]*(?:line \d+|\d+|include) ?)("/.*)', re.MULTILINE)


class LockedFile(Struct, frozen=True):
    target: str
    source: str  # as `LockPlaces.address` gives it
    folder: str  # within the entry's
    base: str  # a digest of what earlier calls made of it; empty if the program does not change it


class LockedProgram(Struct, frozen=True):
    program: str
    summary: str
    functions: tuple[str, ...]  # that have a winner
    files: tuple[LockedFile, ...]


@dataclass(frozen=True, slots=True)
class ProgramEntry:
    folder: Path
    locked: LockedProgram
    parts: tuple[LockEntry, ...]  # one for each file

    @property
    def result(self) -> bytes:
        return stored.as_stored((self.folder / PROGRAM_RESULT).read_bytes())


def read_program_entries(lock: Path, target: str) -> Iterator[ProgramEntry]:
    for folder in stored.entry_folders(lock, PROGRAMS, target):
        locked = stored.read_json(folder / stored.ENTRY, LockedProgram)
        stored.read_json(folder / PROGRAM_RESULT, stored.LockFormat)
        parts = (stored.read_entry(folder / file.folder) for file in locked.files)
        yield ProgramEntry(folder, locked, tuple(parts))


@dataclass(frozen=True, slots=True)
class LockPlaces:
    """Takes this checkout's folders out of what is stored, and puts them back."""

    project: Path
    build: Path

    def address(self, source: Path) -> str:
        if source.is_relative_to(self.build) and not self.project.is_relative_to(self.build):
            return f"<build>/{source.relative_to(self.build)}"
        return f"<source>/{os.path.relpath(source, self.project)}"

    def portable(self, text: bytes, source: Path) -> bytes:
        """A tuned text names the headers that it holds. The source's own lines stay as they are."""
        own = stored.as_stored(source.read_bytes()) if source.is_file() else b""
        marks = sorted(self._marks(), key=lambda pair: -len(pair[0]))

        def without_folder(line: re.Match[bytes]) -> bytes:
            for folder, mark in () if line[0] in own else marks:
                if line[2].startswith(folder):
                    return line[1] + mark + line[2].removeprefix(folder)
            return line[0]

        text = stored.as_stored(text).replace(literal(source), stored.SOURCE_NAME)
        return _NAMES_A_FILE.sub(without_folder, text)

    def restored(self, text: bytes, source: Path) -> bytes:
        for folder, mark in self._marks():
            text = text.replace(mark, folder)
        return text.replace(stored.SOURCE_NAME, literal(source))

    def base_digest(self, base: TunedFile, source: Path) -> str:
        text = self.portable(base.text, source) if base.text else b""
        return text_digest(text + b"\n" + ";".join(base.flags).encode())

    def _marks(self) -> list[tuple[bytes, bytes]]:
        """How a string starts that names a file in a folder, and what is stored for that."""
        named = [(self.project, "PROJECT"), (self.build, "BUILD")]
        named += ((folder, f"ABOVE_{at}") for at, folder in enumerate(self.project.parents[:-1], 1))
        return [
            (literal(folder)[:-1] + b"/", f'"@ITERCOMP_{name}@/'.encode()) for folder, name in named
        ]
