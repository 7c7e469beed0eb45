"""Runs a program on a board, with the files that it would find here.

A local path becomes the same path under a folder of ours on the board, so relative paths hold too.
"""

import math
import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from itercomp.profile.building import Executable
from itercomp.profile.running_files import keep
from itercomp.request.program import ProgramRuns
from itercomp.target.launch import Ending
from itercomp.target.runner import retried
from itercomp.target.ssh import SshRunner

MOST_FILES, MOST_BYTES = 300, 64 << 20  # of a folder that is sent whole
_SCRIPT = Path(__file__).with_suffix(".sh")
_REPLY = r"(.*)itercomp-status (late|\d+) ([\d.]+) ([\d.]+)\n"
_ARGUMENT = re.compile(r"(-*[\w.-]+=|-\w(?=/)|)(.*)", re.DOTALL)  # as in --input=x, or -i/x
_BOARDS_OWN = ("/dev", "/proc", "/sys")


class RemoteProgram:
    def __init__(self, board: SshRunner, runs: ProgramRuns, folder: Path) -> None:
        """Leaves in `folder` what a run on this machine would."""
        self._board, self._runs, self._folder = board, runs, folder
        self._base = ""  # our folder on the board, which a new connection makes anew
        self._installed: Executable | None = None
        self._sent: set[Path] = set()
        self._places: dict[str, str] = {}  # what arguments name, and where that is on the board

    def close(self) -> None:
        self._board.close()

    def run(
        self,
        executable: Executable,
        arguments: Sequence[str],
        timeout: float,
        environment: Mapping[str, str],
    ) -> tuple[Ending, dict[Path, Path | None]]:
        """Raises `RunnerFailure` if the board cannot be reached."""
        return retried(lambda: self._run(executable, arguments, timeout, environment))

    def _run(
        self,
        executable: Executable,
        arguments: Sequence[str],
        timeout: float,
        environment: Mapping[str, str],
    ) -> tuple[Ending, dict[Path, Path | None]]:
        self._prepare(executable)
        base, local = self._base, self._runs.working_directory
        work = self._mirror(local) if local else f"{base}/work"
        command = [f"{base}/bin/{executable.path.name}", *map(self._argument, arguments)]
        self._renew("exchange", *["work"] * (not local))
        for file in (self._folder / "exchange").iterdir():
            self._board.send(file, f"{base}/exchange/{file.name}")
        places = {name: self._output_place(name, work) for name in self._runs.output_files}
        distinct = [*dict.fromkeys(places.values())]
        settings = {"ITERCOMP_EXCHANGE": f"{base}/exchange", **environment}
        words = ["sh", f"{base}/run", str(math.ceil(timeout)), work, *distinct, "--"]
        words += (*map("=".join, settings.items()), "--", *command)
        listing, end, start, stop = self._board.call(words, _REPLY, timeout).groups()
        for stream in ("output", "last-errors"):
            (self._folder / stream).write_bytes(b"")
        kept = {}
        for name in re.findall(r"^itercomp-file (.*)$", listing, re.MULTILINE):
            if name.startswith("files/"):
                self._board.fetch(f"{base}/{name}", file := self._folder / "fetched")
                kept[distinct[int(name.removeprefix("files/"))]] = keep(file, self._folder / "kept")
            elif end != "late" or name != "output":
                self._board.fetch(f"{base}/{name}", self._folder / name)
        (self._folder / "last-errors").replace(self._folder / "errors")
        used = re.findall(r"(\d+)m ?([\d.]+)s", listing)[-2:]
        ending = Ending(
            None if end == "late" else int(end),
            max(float(stop) - float(start), 1e-3),
            sum(60 * int(minutes) + float(seconds) for minutes, seconds in used),
            stopped_for="time" * (end == "late"),
        )
        return ending, {name: kept.get(place) for name, place in places.items()}

    def _prepare(self, executable: Executable) -> None:
        if (base := self._board.folder()) != self._base:
            self._installed, self._sent, self._places, self._base = None, set(), {}, base
            self._board.send(_SCRIPT, f"{base}/run")
            if self._runs.working_directory:
                self._send_folder(self._runs.working_directory)
        if executable != self._installed:
            self._installed = None
            self._renew("bin")
            for file in (executable.path, *executable.libraries):
                self._board.send(file, f"{base}/bin/{file.name}")
            self._installed = executable

    def _renew(self, *names: str) -> None:
        folders = shlex.join(f"{self._base}/{name}" for name in names)
        self._shell(f"rm -rf {folders} && mkdir -p {folders}")

    def _shell(self, script: str) -> str:
        words = ["sh", "-c", f"{script}; echo itercomp-done"]
        return self._board.call(words, r"(.*)itercomp-done\n", 60)[1]

    def _has(self, path: str) -> bool:
        return "yes" in self._shell(f"[ -e {shlex.quote(path)} ] && echo yes")

    def _mirror(self, path: Path) -> str:
        return f"{self._base}/root{os.path.abspath(path)}"  # noqa: PTH100

    def _argument(self, word: str) -> str:
        found = _ARGUMENT.fullmatch(word)
        assert found
        if (name := found[2]) not in self._places:
            self._places[name] = self._place(name)
        return found[1] + self._places[name]

    def _place(self, name: str) -> str:
        """Sends what `name` names here. A path that only the board has stays as it is."""
        is_absolute, work = name.startswith("/"), self._runs.working_directory
        path = (work or Path()) / name
        if not name or not (is_absolute or work) or any(map(path.is_relative_to, _BOARDS_OWN)):
            return name
        # Unlike Path's, these tests take a string that is too long for a name.
        if os.path.isfile(path):  # noqa: PTH113
            self._send(path)
        elif os.path.isdir(path):  # noqa: PTH112
            if not self._send_folder(path):
                return name
        elif not os.path.isdir(path.parent) or (is_absolute and self._has(name)):  # noqa: PTH112
            return name
        else:  # a file to be written
            self._make_folder(path.parent)
        return self._mirror(path) + "/" * name.endswith("/") if is_absolute else name

    def _output_place(self, name: Path, work: str) -> str:
        """An absolute path that no argument leads to is in the program's own text."""
        local = self._runs.working_directory
        if not name.is_absolute():
            return os.path.normpath(Path(work, self._place(str(name))))
        moved = (old for old, new in self._places.items() if new != old)
        if any(map(name.is_relative_to, moved)) or (local and name.is_relative_to(local)):
            self._place(str(name))
            return self._mirror(name)
        return str(name)

    def _send(self, file: Path) -> None:
        if file not in self._sent:
            self._board.send(file, self._mirror(file))
            self._sent.add(file)

    def _send_folder(self, folder: Path) -> bool:
        """Whether it was small enough."""
        entries = [*islice(_entries(folder), MOST_FILES + 1)]
        files = [entry for entry in entries if entry.is_file() and os.access(entry, os.R_OK)]
        if len(entries) > MOST_FILES or sum(file.stat().st_size for file in files) > MOST_BYTES:
            return False
        for entry in (folder, *filter(Path.is_dir, entries)):
            self._make_folder(entry)
        for file in files:
            self._send(file)
        return True

    def _make_folder(self, folder: Path) -> None:
        self._shell(f"mkdir -p {shlex.quote(self._mirror(folder))}")


def _entries(folder: Path) -> Iterator[Path]:
    """Without what is hidden, and without build folders."""
    for parent, folders, files in os.walk(folder):
        folders[:] = (
            name
            for name in folders
            if not name.startswith(".") and not Path(parent, name, "CMakeCache.txt").exists()
        )
        yield from (Path(parent, name) for name in (*folders, *files) if not name.startswith("."))
