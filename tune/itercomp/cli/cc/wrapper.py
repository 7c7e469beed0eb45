"""Runs the compiler as it was asked for, and takes note of what it made."""

import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from itercomp.cli.cc import environment
from itercomp.cli.cc.arguments import CompilerCall, read_call
from itercomp.cli.cc.records import MadeBy, remember
from itercomp.core.files import file_digest
from itercomp.measure.timing_lock import timing_lock
from itercomp.toolchain.compile_commands import absolute_path, expand_responses

# What autoconf, CMake and Meson call the programs with which they test a compiler.
_PROBE = re.compile(r"/conftest[^/]*$|/(CMakeTmp|CMakeScratch|CompilerId\w+|meson-private)/")


def pass_through(words: Sequence[str]) -> int | None:
    """The compiler's status. None, with nothing done, for the link of the program to be tuned."""
    call = read_call(words)
    if call.action == "other" or _is_probe(call):
        return run_compiler(words)
    if call.action == "executable" and environment.is_named(call.output):
        return None
    began = time.time_ns()
    with ExitStack() as stack:
        if environment.named_program():
            # Under make -j, the other jobs wait while the program is timed.
            with suppress(OSError):
                stack.enter_context(timing_lock(shared=True))
        if status := run_compiler(words):
            return status
    if call.action == "executable":
        _hint(call)
    elif call.action == "shared":
        from itercomp.cli.cc.program import linked_files

        remember(made_by(call, call.output, began, linked_files(call)))
    else:
        for source in call.sources:
            path = absolute_path(source.name, call.directory)
            remember(made_by(call, call.object_of(source), began, [path], source.name))
    return 0


def made_by(
    call: CompilerCall, output: Path, began: int, inputs: Sequence[Path], source: str = ""
) -> MadeBy:
    words = list(expand_responses(call.words, call.directory))
    digests = {str(path): file_digest(path) for path in inputs}
    paths = environment.header_paths()
    return MadeBy(words, str(call.directory), str(output), began, paths, source, digests)


def run_compiler(words: Sequence[str]) -> int:
    """With our terminal, process group and open files, among which is Make's job server."""
    try:
        compiler = subprocess.Popen(words, close_fds=False)
    except OSError as error:
        print(f"itercomp: cannot run the compiler '{words[0]}': {error.strerror}", file=sys.stderr)
        return 127
    endings = (signal.SIGINT, signal.SIGTERM)
    before = [
        signal.signal(each, lambda number, _: compiler.send_signal(number)) for each in endings
    ]
    status = compiler.wait()
    for each, handler in zip(endings, before, strict=True):
        signal.signal(each, handler)
    return status if status >= 0 else 128 - status


def _is_probe(call: CompilerCall) -> bool:
    paths = [call.output, *(call.directory / source.name for source in call.sources)]
    return any(_PROBE.search(str(path)) or path.parent == Path("/dev") for path in paths)


def _hint(call: CompilerCall) -> None:
    """Only in a recipe: to a configure script, any message may mean that a test has failed."""
    is_temporary = call.output.parent == Path(tempfile.gettempdir()) != call.directory
    if "MAKELEVEL" not in os.environ or is_temporary or environment.is_off():
        return
    if named := environment.named_program():
        text = f"is not tuned: ITERCOMP_PROGRAM is '{named}'"
    else:
        settings = f"ITERCOMP_PROGRAM={shlex.quote(call.output.name)} ITERCOMP_RUN='<arguments>'"
        text = f"is not tuned. To tune it, delete it and run make again with {settings}"
    print(f"itercomp: {call.output.name} {text}", file=sys.stderr)
