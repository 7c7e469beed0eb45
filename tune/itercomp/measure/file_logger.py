"""Makes a driver's programs log the files that they open, by linking harness/opened.c."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.job.job import Job
from itercomp.measure.compiling import HARNESS, first_error, harness_part
from itercomp.measure.link_log import OPENED
from itercomp.toolchain.ninja import BuildTarget

_FUNCTIONS = "fopen{0} freopen{0} open{0} openat{0} __open{0}_2 __openat{0}_2 scandir{0} glob{0}"
# A static program has no second `fopen` to pass a call on to, so the linker redirects its calls.
WRAPPING = "-Wl,--wrap=opendir" + "".join(
    f",--wrap={name}" for bits in ("", "64") for name in _FUNCTIONS.format(bits).split()
)


@dataclass(frozen=True, slots=True)
class FileLogger:
    flags: tuple[str, ...] = ()  # for the linker; none where files are not seen
    sees_children: bool = False


def file_logger(
    job: Job,
    folder: Path,
    link_flags: Sequence[str],
    build: Callable[[Sequence[BuildTarget]], Mapping[Path, str | None]],
) -> FileLogger:
    runs_here = job.runner.kind in ("local", "emulator") and "__linux__" in job.dialect.macros
    if job.inputs.folder is None or not runs_here:
        return FileLogger()
    words = (*job.command.compiler, *link_flags)
    is_static = any(re.fullmatch("(-Wl,)?--?static(-pie)?", word) for word in words)
    source, preloaded = HARNESS / "opened.c", folder / "opened.so"
    log = _definition("ITERCOMP_LOG", folder / OPENED)
    # An emulated program's children are this machine's own.
    is_local = job.runner.kind == "local"
    flags = [log, *[_definition("ITERCOMP_PRELOADED", preloaded)] * is_local]
    flags += ["-DITERCOMP_WRAPPED", "-ffunction-sections"] * is_static
    part = harness_part(job.command, source, folder, flags)
    library = _library(job, harness_part(job.command, source, folder, [log]), preloaded)

    logs = build([part, *[library] * is_local])
    if (failure := logs.get(part.output, "it took too long")) is not None:
        text = f"the harness does not compile for this target: {first_error(failure)}"
        raise CannotTune(Reason("cannot-run", text))
    is_built = logs.get(preloaded, "left out") is None
    return FileLogger((str(part.output), WRAPPING if is_static else "-ldl"), is_built)


def _library(job: Job, part: BuildTarget, output: Path) -> BuildTarget:
    """cc -c opened.c -o opened.o   ->   cc -shared opened.c -o opened.so -ldl"""
    *start, _, source, _, _ = part.commands[0]
    start = [word for word in start if not re.fullmatch("--?static(-pie)?", word)]
    step = (*start, "-DITERCOMP_IN_CHILD", "-shared", source, "-o", str(output), "-ldl")
    return BuildTarget(output, (step,), job.command.directory)


def _definition(macro: str, path: Path) -> str:
    return f'-D{macro}="' + "".join(f"\\{byte:03o}" for byte in os.fsencode(path)) + '"'
