"""Reads what a child process prints, up to a deadline."""

import os
import selectors
import subprocess
import time
from collections.abc import Iterator, Sequence

from itercomp.target.runner import Finished
from itercomp.toolchain.children import Process

MOST_OUTPUT = 1 << 20


def finish(process: Process, timeout: float) -> Finished:
    """Reads both streams, until they close or the time is up. Any excess is dropped."""
    deadline = time.monotonic() + timeout
    kept = {descriptor: bytearray() for descriptor in streams(process)}
    for descriptor, chunk in chunks(list(kept), deadline):
        kept[descriptor] += chunk[: MOST_OUTPUT - len(kept[descriptor])]
    output, errors = (data.decode(errors="replace") for data in kept.values())
    try:
        return Finished(output, errors, process.wait(max(deadline - time.monotonic(), 0)))
    except subprocess.TimeoutExpired:
        return Finished(output, errors, None)


def streams(process: Process) -> tuple[int, int]:
    assert process.stdout and process.stderr
    return process.stdout.fileno(), process.stderr.fileno()


def chunks(descriptors: Sequence[int], deadline: float) -> Iterator[tuple[int, bytes]]:
    """What arrives, until all have closed. An empty chunk is the last of its stream."""
    with selectors.DefaultSelector() as selector:
        for descriptor in descriptors:
            selector.register(descriptor, selectors.EVENT_READ)
        while selector.get_map() and (left := deadline - time.monotonic()) > 0:
            for key, _ in selector.select(min(left, 3600)):
                if not (chunk := os.read(key.fd, 1 << 16)):
                    selector.unregister(key.fd)
                yield key.fd, chunk
