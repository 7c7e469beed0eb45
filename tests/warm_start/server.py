"""Imports itercomp once, and forks for each run of the command that sitecustomize.py hands over.

The imports cost more than most runs do. A fork gets the caller's words, folder, variables and open
files, and shares no state with another. It does not get the caller's signals, limits or parent.
"""

import atexit
import fcntl
import gc
import marshal
import os
import select
import signal
import socket
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import itercomp
from itercomp.cli.main import main

# Few runs need these, and they bring in large libraries.
NOT_PRELOADED = {"__main__", "cluster", "reports", "studies", "report", "study", "train"}


def preload() -> None:
    package = Path(itercomp.__file__).parent
    for path in sorted(package.rglob("*.py")):
        parts = path.relative_to(package.parent).with_suffix("").parts
        if NOT_PRELOADED.isdisjoint(parts) and parts[-1] != "__init__":
            with suppress(ImportError):  # the run that needs the module will say so
                import_module(".".join(parts))
    gc.freeze()  # so that a fork's collector does not copy every page


def read_at_start(variables) -> dict[str, str]:
    """Those that it is too late to change in a running Python."""
    early = "PYTHON", "LANG", "LC_"
    return {name: value for name, value in variables.items() if value and name.startswith(early)}


def take_over_files(received: list[int], numbers: list[int]) -> None:
    moved = [fcntl.fcntl(each, fcntl.F_DUPFD_CLOEXEC, 100) for each in received]
    os.closerange(0, 100)
    for each, number in zip(moved, numbers, strict=True):
        os.dup2(each, number)
        os.close(each)


def run_command(words: list[str]) -> int:
    sys.argv = ["itercomp", *words]
    try:
        main()
    except SystemExit as stop:
        return stop.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    return 0


def end_with(caller: socket.socket) -> None:
    caller.recv(1)
    os.kill(os.getpid(), signal.SIGKILL)


def serve(accepted: socket.socket) -> None:
    caller = socket.socket(fileno=fcntl.fcntl(accepted, fcntl.F_DUPFD_CLOEXEC, 200))
    _, received, _, _ = socket.recv_fds(caller, 1, 16)
    prefix, words, folder, variables, numbers = marshal.load(caller.makefile("rb"))
    if prefix != sys.prefix or read_at_start(variables) != read_at_start(os.environ):
        return
    caller.sendall(b"y")
    threading.Thread(target=end_with, args=[caller], daemon=True).start()
    take_over_files(received, numbers)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    caller.sendall(bytes([run_command(words)]))


def reap(*_) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def listen(listener: socket.socket) -> None:
    """Until standard input ends, as it does when pytest ends in any way."""
    signal.signal(signal.SIGCHLD, reap)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as accepted:
            if os.fork() == 0:
                try:
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    serve(accepted)
                finally:
                    os._exit(0)


if __name__ == "__main__":
    preload()
    listen(socket.socket(fileno=int(sys.argv[1])))
