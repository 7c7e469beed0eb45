"""Runs programs on this machine by forking one loaded process for each.

measure/harness/fork_server.c is the other end. Each run starts from the untouched state of that
process, so a crash, a hang or a changed variable does not reach the next.
"""

import os
import socket
import time
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from itercomp.target.local import LocalRunner, pin
from itercomp.target.process import MOST_OUTPUT, chunks, streams
from itercomp.target.runner import Finished
from itercomp.toolchain.children import started

_MOST_SERVERS = 8  # verification and races take turns among a few programs
_LONGEST_REQUEST = 1 << 16


class ForkingRunner:
    """It must be closed, as its servers wait for more runs."""

    def __init__(self, cpus: Collection[int] = ()) -> None:
        self._local = LocalRunner(cpus)
        self._servers: dict[Path, _Server] = {}  # the latest comes last

    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        return self._local.run(program, arguments, timeout)

    def fork(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        """As `run`, for a program that holds the fork server. No argument has white space."""
        request = f"{' '.join(arguments)}\n".encode()
        if len(request) > _LONGEST_REQUEST:
            return self.run(program, arguments, timeout)
        try:
            server = self._servers.pop(program, None) or _Server(program, self._local.cpus)
        except OSError:
            return self.run(program, arguments, timeout)
        self._servers[program] = server
        try:
            finished = server.run(request, timeout)
        finally:
            if not server.is_idle:
                self._servers.pop(program).close()
        if len(self._servers) > _MOST_SERVERS:
            self._servers.pop(next(iter(self._servers))).close()
        # A server that has died says nothing of the variant.
        return finished or self.run(program, arguments, timeout)

    def close(self) -> None:
        while self._servers:
            self._servers.popitem()[1].close()


class _Server:
    """Its runs stay in its process group, so closing it ends all that they have started."""

    def __init__(self, program: Path, cpus: Collection[int]) -> None:
        self.is_idle = True
        environment = {**os.environ, "ITERCOMP_FORK_SERVER": "1"}
        self._socket, theirs = socket.socketpair()
        with ExitStack() as stack, theirs:
            stack.enter_context(self._socket)
            process = stack.enter_context(
                started([program], program.parent, theirs.fileno(), environment=environment)
            )
            pin(process, cpus)
            self._streams = streams(process)
            for descriptor in self._streams:
                os.set_blocking(descriptor, False)
            self.close = stack.pop_all().close

    def run(self, request: bytes, timeout: float) -> Finished | None:
        """None where the server itself has ended."""
        self.is_idle, control = False, self._socket.fileno()
        kept = {descriptor: bytearray() for descriptor in (*self._streams, control)}

        def keep(descriptor: int, chunk: bytes) -> None:
            kept[descriptor] += chunk[: MOST_OUTPUT - len(kept[descriptor])]

        status = None
        try:
            self._socket.sendall(request)
            for descriptor, chunk in chunks(list(kept), time.monotonic() + timeout):
                if not chunk:
                    return None
                keep(descriptor, chunk)
                if kept[control].endswith(b"\n"):
                    status, has_left = map(int, kept[control].split())
                    self.is_idle = not has_left
                    break
        except ConnectionError:
            return None
        # The run wrote all that it had to before it ended, so one read empties each pipe.
        for descriptor in self._streams:
            with suppress(BlockingIOError):
                keep(descriptor, os.read(descriptor, MOST_OUTPUT))
        output, errors = (kept[each].decode(errors="replace") for each in self._streams)
        return Finished(output, errors, status)
