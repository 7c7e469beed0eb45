"""A job with the files that it reads, for a worker that shares no file system with us."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from itercomp import __version__
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.generator import generator_digest
from itercomp.core.machine import CompileCommand
from itercomp.core.project import Project
from itercomp.core.snapshot import Snapshot
from itercomp.job.job import Job
from itercomp.target.choice import Destination, choose_destination
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.options import FOLDERS, SEARCHED_FILES, flatten, options
from itercomp.toolchain.texts import content_digest, read_texts


@dataclass(frozen=True, slots=True)
class PackedJob:
    job: Job
    files: Mapping[Path, bytes]
    system_headers: Mapping[Path, str]  # digests of those that the project brings
    version: str = __version__
    generator: str = field(default_factory=generator_digest)


@dataclass(frozen=True, slots=True)
class WorkerFit:
    """A worker's answer to whether it can measure a job."""

    mismatch: str  # why its times would say nothing of the job's target; empty where they do
    board: str = ""  # the ssh URL at which it would measure, and which others may reach too


def pack(job: Job) -> PackedJob:
    command = job.command
    paths = [*read_texts(command, command.source, job.kernel.headers).files, job.kernel.source]
    paths += (
        path for text in job.inputs.texts.values() for path in read_texts(command, text).files
    )
    paths += job.models.glob("*.model.json.gz") if job.models else ()
    files = {_tidy(path): path.read_bytes() for path in paths if path.is_file()}
    roots = (command.source, *job.inputs.texts.values())
    reached = (path for root in roots for path in read_texts(command, root, system=True).files)
    system = {path: content_digest(path) for path in reached if path not in paths}
    return PackedJob(replace(job, project=Project(), snapshot=Snapshot()), files, system)


def fit_of(packed: PackedJob) -> WorkerFit:
    if packed.version != __version__:
        return WorkerFit(f"it has itercomp {__version__}")
    if packed.generator != generator_digest():
        return WorkerFit("it has another build of itercomp")
    for path, digest in packed.system_headers.items():
        if content_digest(path) != digest:
            return WorkerFit(f"it lacks our {path}")
    try:
        with unpacked(packed) as own:
            mismatch = _mismatch(packed.job, own)
    except (CannotTune, UserError, OSError) as error:
        return WorkerFit(str(error))
    return WorkerFit(mismatch, own.runner.device if own.runner.kind == "ssh" else "")


def fitting(fits: Mapping[str, WorkerFit]) -> list[str]:
    """Of workers by address. Two on one board would spoil each other's times."""
    return list({o.board or at: at for at, o in fits.items() if not o.mismatch}.values())


def _mismatch(job: Job, own: Job) -> str:
    ours, theirs = job.dialect, probe(own.command)
    if (theirs.family, theirs.version, theirs.triple) != (ours.family, ours.version, ours.triple):
        return f"its compiler is {theirs.family} {theirs.version} for {theirs.triple}"
    if "_OPENMP" in ours.macros and own.machine.target_cores != job.machine.target_cores:
        return f"it has {own.machine.target_cores} cores, and OpenMP is on"
    return "" if own.machine.key == job.machine.key else f"it is another machine, {own.machine.cpu}"


@contextmanager
def unpacked(packed: PackedJob) -> Iterator[Job]:
    """The job, with this worker's copies of the files, and its own compiler and board."""
    job = packed.job
    with TemporaryDirectory(prefix="itercomp-") as root:

        def moved(path: Path) -> Path:
            return Path(root, *_tidy(path).parts[1:])

        for path, content in packed.files.items():
            moved(path).parent.mkdir(parents=True, exist_ok=True)
            moved(path).write_bytes(content)
        flags = (
            option.with_value(str(moved(Path(option.value))))
            if option.name in (*FOLDERS, *SEARCHED_FILES)
            and option.value
            and any(path.is_relative_to(option.value) for path in packed.files)
            else option
            for option in options(job.command.flags)
        )
        program, *rest = job.command.compiler
        compiler = (shutil.which(program) or Path(program).name, *rest)
        site = _site(job)
        yield replace(
            job,
            kernel=replace(job.kernel, source=moved(job.kernel.source)),
            command=CompileCommand(compiler, flatten(flags), moved(job.command.source), Path(root)),
            inputs=job.inputs.moved(moved),
            models=job.models and moved(job.models),
            machine=site.machine,
            runner=site.runner,
        )


def _site(job: Job) -> Destination:
    """The worker's own ITERCOMP_RUNNER comes before the project's."""
    emulator = job.runner.words if job.runner.kind == "emulator" else ()
    own = os.environ.get("ITERCOMP_RUNNER") or job.runner.setting
    return choose_destination(own, job.dialect, emulator, cross_compiling=bool(emulator))


def _tidy(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))
