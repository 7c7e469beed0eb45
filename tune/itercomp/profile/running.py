"""Runs the builds of a program, each as if it were the first and only one.

Programs print their own name and their working folder, so every run has the same of both.
"""

import itertools
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from itercomp.core.errors import FULL_DISK, CannotTune, Reason, UserError
from itercomp.core.machine import Machine, Route
from itercomp.measure.timing_lock import timing_lock
from itercomp.profile.building import Executable
from itercomp.profile.running_files import is_written, keep, set_aside
from itercomp.profile.running_remote import RemoteProgram
from itercomp.request.program import ProgramRuns
from itercomp.target.connection import ssh_runner
from itercomp.target.launch import Ending, launch
from itercomp.target.runner import RunnerFailure, signalled

_LAST_ERRORS = 4096  # bytes


@dataclass(frozen=True, slots=True)
class ProgramRun:
    status: int | None  # negative for a signal; None where we ended it
    seconds: float
    cpu_seconds: float
    peak_memory: int  # bytes; 0 where it is not known
    output: Path  # like `files`, it is shared by the runs that wrote the same
    errors: str  # the end of them
    files: Mapping[Path, Path | None]  # OUTPUT_FILES, to kept copies; None if it wrote none
    exchange: Path  # what our runtimes wrote
    queued: float | None = None  # of `seconds`, those spent waiting for a CPU, where known
    reads_input: bool = False
    stopped_for: str = ""  # as in `Ending`
    has_slow_clock: bool = False  # so that whatever it printed of the time is unlike another run's


class ProgramRunner:
    def __init__(
        self,
        runs: ProgramRuns,
        route: Route,
        machine: Machine,
        folder: Path,
        in_place: bool = False,
    ) -> None:
        """With `in_place`, an executable is run from where it is."""
        if route.kind == "board" or machine.bare_metal:
            text = "a whole program cannot be tuned on bare metal, which has no processes or files"
            remedy = "name its hot functions with itercomp_tune()"
            raise CannotTune(Reason("bare-metal", text, remedy=remedy))
        if runs.working_directory and not runs.working_directory.is_dir():
            cause = f"WORKING_DIRECTORY {runs.working_directory} is not a folder"
            raise UserError(cause, "make it before this call, or name another")
        for file in runs.output_files:
            if re.match(r"/dev/(std|fd/)|/proc/", str(file)):  # for us, it would name another
                remedy = "leave it out: standard output is always compared"
                raise UserError(f"OUTPUT_FILES cannot name {file}", remedy)
        self.runs, self.route, self.machine = runs, route, machine
        self._folder, self._in_place = folder.absolute(), in_place
        self._numbers = itertools.count()
        self._installed: Executable | None = None
        self._remote: RemoteProgram | None = None

    def __enter__(self) -> "ProgramRunner":
        return self

    def __exit__(self, *_: object) -> None:
        for name in ("bin", "work"):
            shutil.rmtree(self._folder / name, ignore_errors=True)
        if self._remote:
            self._remote.close()
        self._installed = self._remote = None

    def alone(self) -> AbstractContextManager[None]:
        """No other tuning times or compiles there meanwhile. Each run holds this anyway."""
        return timing_lock(self.route.device or None)

    def run(
        self,
        executable: Executable,
        workload: int,
        timeout: float,
        given: Mapping[str, bytes] = MappingProxyType({}),
        environment: Mapping[str, str] = MappingProxyType({}),
    ) -> ProgramRun:
        """The program finds the files `given` in the folder $ITERCOMP_EXCHANGE."""
        try:
            with self.alone():
                exchange = _emptied(self._folder / "exchange")
                for name, contents in given.items():
                    (exchange / name).write_bytes(contents)
                (self._folder / "kept").mkdir(exist_ok=True)
                arguments = self.runs.arguments[workload]
                run = self._connected().run if self.route.kind == "ssh" else self._run_here
                return self._gathered(*run(executable, arguments, timeout, environment))
        except RunnerFailure as failure:
            raise CannotTune(failure.reason) from failure
        except OSError as error:
            if error.errno in FULL_DISK:
                raise
            text = f"the program cannot be run: {error.strerror}: {error.filename}"
            remedy = "build in a folder where programs may run, and write OUTPUT_FILES there"
            raise CannotTune(Reason("cannot-run", text, remedy=remedy)) from error

    def _connected(self) -> RemoteProgram:
        if not self._remote:
            url, memo = self.route.words
            board = ssh_runner(url, memo, self.machine)
            self._remote = RemoteProgram(board, self.runs, self._folder)
        return self._remote

    def _run_here(
        self,
        executable: Executable,
        arguments: Sequence[str],
        timeout: float,
        environment: Mapping[str, str],
    ) -> tuple[Ending, dict[Path, Path | None]]:
        folder = self._folder
        work = self.runs.working_directory or _emptied(folder / "work")
        emulator = self.route.words if self.route.kind == "emulator" else ()
        if emulator and not shutil.which(emulator[0]):
            text = f"the emulator '{shlex.join(emulator)}' cannot be run"
            remedy = "check CMAKE_CROSSCOMPILING_EMULATOR"
            raise CannotTune(Reason("runner-failed", text, remedy=remedy))
        command = (*emulator, str(self._install(executable)), *arguments)
        ours = {"ITERCOMP_EXCHANGE": str(folder / "exchange"), "PWD": str(work.absolute())}
        places = {name: (work / name).resolve() for name in self.runs.output_files}
        with set_aside([*places.values()]):
            streams = folder / "output", folder / "errors"
            ending = launch(command, work, {**os.environ, **ours, **environment}, *streams, timeout)
            written = {place for place in places.values() if is_written(place)}
            kept = {place: keep(place, folder / "kept") for place in written}
        return ending, {name: kept.get(place) for name, place in places.items()}

    def _install(self, executable: Executable) -> Path:
        if self._in_place:
            return executable.path
        place = self._folder / "bin"
        if executable != self._installed:
            self._installed = None
            _emptied(place)
            for file in (executable.path, *executable.libraries):
                try:
                    (place / file.name).hardlink_to(file)
                except OSError:
                    shutil.copy(file, place)
            self._installed = executable
        return place / executable.path.name

    def _gathered(self, ending: Ending, files: Mapping[Path, Path | None]) -> ProgramRun:
        folder = self._folder
        errors = last_errors(folder / "errors")
        (folder / "errors").unlink()
        if ending.stopped_for:  # it may be huge, and is compared with nothing
            (folder / "output").write_bytes(b"")
        while (exchange := folder / f"exchange-{next(self._numbers)}").exists():
            pass
        (folder / "exchange").rename(exchange)
        return ProgramRun(
            ending.status if self.route.kind == "local" else signalled(ending.status),
            ending.seconds,
            ending.cpu_seconds,
            ending.peak_memory,
            keep(folder / "output", folder / "kept"),
            errors,
            files,
            exchange,
            ending.queued,
            ending.reads_input,
            ending.stopped_for,
        )


def last_errors(file: Path) -> str:
    with file.open("rb") as stream:
        stream.seek(max(file.stat().st_size - _LAST_ERRORS, 0))
        return stream.read().decode(errors="replace")


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # the program has left a folder that may not be written to
        folder.rename(tempfile.mkdtemp(dir=folder.parent))
    folder.mkdir(parents=True)
    return folder
