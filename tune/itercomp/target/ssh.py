"""Runs programs on a Linux board, through the system's ssh and the user's own configuration."""

import itertools
import math
import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from itercomp.target.process import chunks, finish, streams
from itercomp.target.runner import TRIES, Finished, RunnerFailure, last_words, retried, signalled
from itercomp.toolchain.children import Process, started
from itercomp.toolchain.host import signal_number

REPLY_SECONDS = 30.0  # seconds for a connection or a copy
MOST_COPIES = 16  # a board's temporary folder may be small
_SLOWEST_LINK = 100_000  # bytes a second
_FROM_OUTSIDE = tuple(map(signal_number, ("SIGHUP", "SIGINT", "SIGTERM", "SIGKILL")))
_SCRIPT = Path(__file__).with_name("remote.sh")
_OPTIONS = (
    "BatchMode=yes", "ConnectTimeout=10", "ServerAliveInterval=5", "ControlPersist=no",
    "RemoteCommand=none", "ClearAllForwardings=yes",
)  # fmt: skip
# Its shell lasts until its input closes, so the folder goes even if we are killed or cut off.
_KEEPER = (
    'd=$(mktemp -d "${TMPDIR:-/tmp}/itercomp.XXXXXX") || exit; trap : HUP PIPE;'
    ' echo "itercomp-folder $d"; sh; rm -rf "$d"'
)
_REPLY = r"itercomp-output\n(.*)itercomp-errors\n(.*)itercomp-status (late|\d+)\n"


def ssh_arguments(url: str) -> list[str] | None:
    """Those that name the board; None unless `url` is ssh://[user@]host[:port]."""
    with suppress(ValueError):
        parts = urlsplit(url)
        user, _, place = parts.netloc.rpartition("@")
        host = re.sub(r":\d+$", "", place).strip("[]")  # `hostname` would lose an alias's case
        is_plain = parts.path in ("", "/") and not (parts.query or parts.fragment or ":" in user)
        if is_plain and re.fullmatch(r"[\w:][\w.:%-]*", host) and parts.port != 0:
            port = ["-p", str(parts.port)] if parts.port else []
            return [*(["-l", user] if user else []), *port, "--", host]
    return None


class SshRunner:
    _keeper: Process  # the connection's first session

    def __init__(self, url: str) -> None:
        self.cpus: Collection[int] = ()  # to run on; empty for any
        self._url = url
        self._destination = ssh_arguments(url) or []
        self._resources = ExitStack()
        self._socket = ""
        self._folder = ""  # on the board; empty while there is no connection
        self._copies: dict[tuple[Path, int], str] = {}  # the one used last comes last
        self._names = itertools.count()
        self._control: tuple[Path, Sequence[str], float] | None = None  # a run that went well

    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        statuses: list[int | None] = []

        def attempt() -> Finished:
            finished = self._run(program, arguments, timeout)
            statuses.append(status := finished.status)
            if status is not None and -status in _FROM_OUTSIDE:
                text = f"{self._url} ended our program: {signal.strsignal(-status)}"
                remedy = "check that it has memory to spare, and is not shutting down"
                raise RunnerFailure(text, remedy)
            return finished

        try:
            finished = retried(attempt)
        except RunnerFailure:
            # A variant can exhaust the memory. It is blamed only if the board is well without it.
            is_suspect = statuses.count(-signal.SIGKILL) == TRIES
            if is_suspect and self._control and self._run(*self._control).status == 0:
                cause = f"the board killed it in {TRIES} runs, perhaps for want of memory"
                return Finished("", "", -signal.SIGKILL, cause)
            raise
        if finished.status == 0:
            self._control = program, arguments, timeout
        return finished

    def ask(self, script: str) -> str:
        """What a line of shell prints on the board."""

        def attempt() -> str:
            self._connect()
            return self._shell(script, REPLY_SECONDS).output

        return retried(attempt)

    def folder(self) -> str:
        """Ours on the board. It goes with the connection."""
        self._connect()
        return self._folder

    def call(self, words: Sequence[str], reply: str, timeout: float) -> re.Match[str]:
        """Runs a command, until what it has printed matches `reply`."""
        self._tell(f"{shlex.join(words)} </dev/null || exit\n")
        return self._await(reply, timeout + REPLY_SECONDS)

    def send(self, file: Path, place: str) -> None:
        script = f'f={shlex.quote(place)}; mkdir -p "${{f%/*}}" && cat >"$f" && chmod +x "$f"'
        with file.open("rb") as contents:
            self._shell(script, REPLY_SECONDS + file.stat().st_size / _SLOWEST_LINK, contents)

    def fetch(self, place: str, file: Path) -> None:
        command = self._command("no", f"cat {shlex.quote(place)}")
        with file.open("wb") as copy, started(command, stdout=copy) as process:
            _, errors = process.communicate()  # ssh itself ends a connection that has gone silent
        if process.returncode:
            raise self._lost(errors.decode(errors="replace"))

    def close(self) -> None:
        self._folder = ""
        self._copies.clear()
        self._resources.close()

    def _run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        self._connect()
        cpus = ",".join(map(str, sorted(self.cpus))) or "any"
        words = [self._copy(_SCRIPT), str(math.ceil(timeout)), cpus, self._copy(program)]
        output, errors, end = self.call(["sh", *words, *arguments], _REPLY, timeout).groups()
        status = signalled(None if end == "late" else int(end))
        # The harness prints a line before all else.
        if status is not None and -status not in _FROM_OUTSIDE and not output:
            self.close()
            raise RunnerFailure(
                f"{self._url} cannot run what the compiler builds{last_words(errors)}",
                "use the board's toolchain, and set TMPDIR there to a folder that may run programs",
            )
        return Finished(output, errors, status)

    def _copy(self, file: Path) -> str:
        key = file, file.stat().st_mtime_ns
        if (copy := self._copies.pop(key, None)) is None:
            copy = f"{self._folder}/{next(self._names)}"
            script = f'f={shlex.quote(copy)}; cat >"$f" && chmod +x "$f"'
            if len(self._copies) >= MOST_COPIES:
                script += f" && rm {shlex.quote(self._copies.pop(next(iter(self._copies))))}"
            with file.open("rb") as contents:
                self._shell(script, REPLY_SECONDS, contents)
        self._copies[key] = copy
        return copy

    def _shell(
        self, script: str, timeout: float, stdin: int | IO[bytes] = subprocess.DEVNULL
    ) -> Finished:
        with started(self._command("no", script), stdin=stdin) as process:
            finished = finish(process, timeout)
        if finished.status != 0:
            raise self._lost(finished.errors)
        return finished

    def _command(self, master: str, script: str) -> list[str]:
        options = (*_OPTIONS, f"ControlMaster={master}")
        words = [word for option in options for word in ("-o", option)]
        # Through sh, since the user's login shell may have another syntax.
        remote = shlex.join(["sh", "-c", script])
        return ["ssh", "-T", "-S", self._socket, *words, *self._destination, remote]

    def _connect(self) -> None:
        if self._folder:
            return
        # A socket's path holds about 100 bytes, which a deep TMPDIR would exceed.
        parent = None if len(tempfile.gettempdir()) < 50 else "/tmp"
        folder = self._resources.enter_context(tempfile.TemporaryDirectory(dir=parent))
        self._socket = f"{folder}/ssh"
        try:
            keeper = self._resources.enter_context(
                started(self._command("yes", _KEEPER), stdin=subprocess.PIPE)
            )
        except OSError as error:
            self.close()
            text = f"ssh cannot be run: {error.strerror}"
            raise RunnerFailure(text, "install an OpenSSH client") from error
        self._resources.callback(_dismiss, keeper)
        self._keeper = keeper
        self._folder = self._await(r"itercomp-folder ([^\n]+)\n", REPLY_SECONDS)[1]

    def _tell(self, line: str) -> None:
        """To the keeper's shell: a session for each run would cost more than most runs."""
        with suppress(OSError):  # then no answer comes
            assert self._keeper.stdin
            self._keeper.stdin.write(os.fsencode(line))
            self._keeper.stdin.flush()

    def _await(self, pattern: str, timeout: float) -> re.Match[str]:
        heard = dict.fromkeys(streams(self._keeper), "")
        output, errors = heard
        for descriptor, chunk in chunks(list(heard), time.monotonic() + timeout):
            heard[descriptor] += chunk.decode(errors="replace")
            if found := re.search(pattern, heard[output], re.DOTALL):
                return found
        raise self._lost(heard[errors])

    def _lost(self, errors: str) -> RunnerFailure:
        self.close()
        return RunnerFailure(
            f"no answer from {self._url}{last_words(errors)}",
            f"check that 'ssh {self._url} true' works without a prompt",
        )


def _dismiss(keeper: Process) -> None:
    assert keeper.stdin
    with suppress(OSError):
        keeper.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        keeper.wait(3)
