"""Hands a run of the itercomp command to server.py, which has already imported the package.

Python imports this file as it starts, if the folder is on PYTHONPATH. So it serves the runs that
CMake and Make start too. Any other program, and a run that the server declines, goes on as usual.
"""

import _socket  # `socket` takes longer to import than all of this takes to run
import marshal
import os
import sys


def command_words() -> list[str] | None:
    match sys.orig_argv[1:]:
        case ["-m", "itercomp", *words] | ["-P", "-m", "itercomp", *words]:
            return words
        case [script, *words] if os.path.split(script)[1] == "itercomp":
            return words
    return None


def is_open(descriptor: int) -> bool:
    try:
        return os.get_inheritable(descriptor)
    except OSError:
        return False


def hand_over(words: list[str]) -> None:
    descriptors = list(filter(is_open, range(16)))  # Make's job server has two
    packed = b"".join(number.to_bytes(4, sys.byteorder) for number in descriptors)
    request = sys.prefix, words, os.getcwd(), dict(os.environ), descriptors  # noqa: PTH109
    server = _socket.socket(_socket.AF_UNIX)
    server.connect(os.environ["WARM_START_SOCKET"])
    server.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)])
    server.sendall(marshal.dumps(request))
    if server.recv(1) == b"y":
        status = server.recv(1)
        if not status:
            os.write(2, b"Traceback lost: the forked itercomp died\n")
        os._exit(status[0] if status else 1)
    server.close()


if "WARM_START_SOCKET" in os.environ and (words := command_words()) is not None:
    hand_over(words)
