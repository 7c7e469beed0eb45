"""Makes a driver's programs log the files that they open, by linking harness/opened.c."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.job.job import Job
from itercomp.measure.compiling import HARNESS, first_error, harness_part, specs_flags, target_flags
from itercomp.measure.harness_cache import HarnessCache
from itercomp.measure.link_log import OPENED
from itercomp.toolchain.ninja import BuildTarget

_LOG = "-DITERCOMP_LOG=itercomp_log_path"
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
    (listing := folder / "logger_paths.c").write_text(
        _definition("itercomp_log_path", folder / OPENED)
        + _definition("itercomp_preloaded_path", preloaded)
    )
    paths = harness_part(job.command, listing, folder)
    # An emulated program's children are this machine's own.
    is_local = job.runner.kind == "local"
    flags = [_LOG, *["-DITERCOMP_PRELOADED=itercomp_preloaded_path"] * is_local]
    flags += ["-DITERCOMP_WRAPPED", "-ffunction-sections"] * is_static
    part = harness_part(job.command, source, folder, flags)
    (folder / "child").mkdir(exist_ok=True)
    child = harness_part(job.command, source, folder / "child", [_LOG, "-DITERCOMP_IN_CHILD"])
    library = _library(job, (child.output, paths.output), preloaded)

    cache = HarnessCache([part, child], job.dialect)
    wanted = [paths, part, *[child, library] * is_local]
    logs = {**cache.restored, **build([t for t in wanted if t.output not in cache.restored])}
    cache.store(logs)
    for each in paths, part:
        if (failure := logs.get(each.output, "it took too long")) is not None:
            text = f"the harness does not compile for this target: {first_error(failure)}"
            raise CannotTune(Reason("cannot-run", text))
    is_built = logs.get(preloaded, "left out") is None
    linked = str(part.output), str(paths.output), WRAPPING if is_static else "-ldl"
    return FileLogger(linked, is_built)


def _library(job: Job, objects: tuple[Path, ...], output: Path) -> BuildTarget:
    command = job.command
    words = (*command.compiler, *target_flags(command.flags), *specs_flags(command.flags))
    start = (word for word in words if not re.fullmatch("--?static(-pie)?", word))
    step = (*start, "-shared", *map(str, objects), "-o", str(output), "-ldl")
    return BuildTarget(output, (step,), command.directory, objects)


def _definition(name: str, path: Path) -> str:
    escaped = "".join(f"\\{byte:03o}" for byte in os.fsencode(path))
    return f'__attribute__((visibility("hidden"))) const char {name}[] = "{escaped}";\n'
