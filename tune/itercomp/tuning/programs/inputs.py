"""The files besides its sources that a program's record rests on: libraries, and what RUN names."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from itercomp.core.folder_names import FolderNames
from itercomp.core.snapshot import Snapshot
from itercomp.job.program_job import ProgramJob
from itercomp.job.program_key import c_units
from itercomp.measure.link_line import library_files
from itercomp.measure.link_log import is_runtime_library
from itercomp.request.program import Program, ProgramRuns
from itercomp.store.programs import ProgramStore

_MOST_IN_A_FOLDER = 256


class ProgramInputs:
    """An argument may as well name an output. Inputs are the files that a search leaves alone."""

    def __init__(self, job: ProgramJob, folders: FolderNames, store: ProgramStore) -> None:
        self._target, self._store = job.call.target, store
        self._program = job.program
        named = _named_files(job.call.runs, job.program)
        self._paths = {folders.hidden(path): path for path in (*named, *_libraries(job))}
        self._before = Snapshot.of(self._paths.values())

    @property
    def named(self) -> tuple[Path, ...]:
        return tuple(self._paths.values())

    def changes(self, stored: Mapping[str, str]) -> list[str]:
        """Those that differ from `stored`. One that is gone does not: no search could do better."""
        return [name for name, digest in stored.items() if self._digest(name) not in ("", digest)]

    def untouched(self) -> dict[str, str]:
        """With their digests."""
        return {name: self._digest(name) for name in self._untouched()}

    def paths(self, stored: Mapping[str, str] | None) -> tuple[Path, ...]:
        """To watch. What the build makes may be made from tuned files, and would never settle."""
        names = self._untouched() if stored is None else stored
        paths = (self._paths[name] for name in names if name in self._paths)
        return tuple(path for path in paths if not _is_built(path, self._program))

    def _untouched(self) -> list[str]:
        written = set(self._before.changed())
        return [name for name, path in self._paths.items() if path not in written]

    def _digest(self, name: str) -> str:
        path = self._paths.get(name)
        return self._store.file_digest(self._target, path) if path else ""


def _named_files(runs: ProgramRuns, program: Program) -> Iterator[Path]:
    """Also after `=`, and those that lie in a small folder of data which is named."""
    base = runs.working_directory or Path()
    outputs = {_normal(base / file) for file in runs.output_files}
    words = (w for run in runs.arguments for word in run for w in (word, word.partition("=")[2]))
    for path in dict.fromkeys(base / word for word in words if word):
        # Without a working directory, it runs in an empty one.
        if not path.is_absolute():
            continue
        with suppress(OSError, ValueError):  # too long for a name, or not to be read
            path = _normal(path)
            is_ours = program.source.is_relative_to(path) or path.is_relative_to(program.build)
            found = sorted(path.iterdir()) if path.is_dir() and not is_ours else [path]
            if len(found) <= _MOST_IN_A_FOLDER:
                yield from (file for file in found if file.is_file() and file not in outputs)


def _libraries(job: ProgramJob) -> Iterator[Path]:
    words = [each for step in job.program.steps() for each in step.inputs if isinstance(each, str)]
    found = library_files(words, c_units(job.program)[0].command)
    return (_normal(path) for path in found if not is_runtime_library(path))


def _is_built(path: Path, program: Program) -> bool:
    return path.is_relative_to(program.build) and not program.source.is_relative_to(program.build)


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path))
