"""The experiment of Kisuki et al., "Pre- and Post Selection of Compiler Optimizations"."""

import hashlib
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from itercomp.compiler.source import read_kernel
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.files import write_if_changed
from itercomp.core.outcome import Timed
from itercomp.core.progress import Progress
from itercomp.core.spec import Effort, Spec
from itercomp.job.flags import float_mode
from itercomp.job.job import Job, Measurements
from itercomp.job.key import key_of
from itercomp.search.spaces.loops import tile_unroll_space
from itercomp.studies.cases import StudyCase
from itercomp.studies.laboratory import Laboratory
from itercomp.studies.replay import Replay
from itercomp.studies.runs import CaseResults, SearchRun, plan
from itercomp.studies.tasks import StudyTask
from itercomp.target.machine import this_machine
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe

FLAGS = ("-O3", "-march=native")


@dataclass(frozen=True, slots=True)
class Design:
    compiler: Sequence[str]
    parts: Collection[str]
    exhaustive: Collection[StudyCase]  # measured at every point, so that any more searches are free
    everywhere: bool  # the sweeps and searches run on the other cases too
    seeds: int
    exhaustive_seeds: int

    def parts_of(self, case: StudyCase) -> set[str]:
        if case in self.exhaustive:
            return set(self.parts)
        allowed = {"strategies", "sweeps", "searches"} if self.everywhere else {"strategies"}
        return allowed.intersection(self.parts)

    def runs(self, case: StudyCase, points: int) -> list[SearchRun]:
        seeds = self.exhaustive_seeds if case in self.exhaustive else self.seeds
        return plan(self.parts_of(case), seeds, points)


def case_task(
    case: StudyCase, design: Design, out: Path, progress: Progress
) -> StudyTask[CaseResults] | None:
    """It leaves the case's results in `out`. None where they are there already."""
    job = _job(case, design.compiler)
    space = tile_unroll_space(job, job.spec.args)
    runs, key = design.runs(case, space.size), key_of(job)
    digest = hashlib.sha256(msgspec.json.encode([key.digest, runs])).hexdigest()
    if (stored := stored_results(case, out)) and stored.key == digest:
        progress.say("done before")
        return None

    def keep(results: CaseResults) -> None:
        write_if_changed(_path(case, out), msgspec.json.encode(results))

    return StudyTask(job, partial(_measure, runs, digest), keep, progress)


def _measure(
    runs: Sequence[SearchRun], digest: str, job: Job, store: Measurements, progress: Progress
) -> CaseResults:
    space, l1 = tile_unroll_space(job, job.spec.args), job.machine.caches[0]
    laboratory = Laboratory(job, space, store, progress)
    replay = Replay(space, l1.size, laboratory)
    original_time, results = replay.results(runs)
    outcomes = [execution.outcome for execution in replay.executions.values()]
    failures = [outcome for outcome in outcomes if not isinstance(outcome, Timed)]
    setting = (
        f"{job.machine.cpu}, L1 {l1.size // 1024} KiB {l1.ways}-way with {l1.line}-byte lines,"
        f" {job.dialect.family} {job.dialect.version} {shlex.join(job.command.flags)}"
    )
    counts = space.size, len(outcomes), len(failures)
    if failures:
        progress.say(f"{len(failures)} variants failed, such as: {failures[0].detail}")
    progress.say(f"done, with {len(outcomes):,} variants")
    return CaseResults(job.name, digest, setting, *counts, original_time, tuple(results))


def stored_results(case: StudyCase, out: Path) -> CaseResults | None:
    try:
        return msgspec.json.decode(_path(case, out).read_bytes(), type=CaseResults)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _path(case: StudyCase, out: Path) -> Path:
    return out / "cases" / f"{case.name}.json"


def _job(case: StudyCase, compiler: Sequence[str]) -> Job:
    machine = this_machine()
    if not machine.caches:
        text = "this machine does not say how large its L1 cache is, which both models need"
        raise CannotTune(Reason("cannot-run", text, remedy="run the study on another"))
    command = from_flags(compiler, FLAGS, case.source, case.source.parent)
    dialect = probe(command)
    spec = Spec(args={"n": case.size}, space=("tile-unroll",))
    return Job(
        name=case.name,
        kernel=read_kernel(command, dialect, case.kernel),
        command=command,
        dialect=dialect,
        machine=machine,
        spec=spec,
        spec_path=case.source.with_name(f"{case.kernel}.yaml"),
        fp=float_mode(spec, dialect),
        effort=Effort(),
    )
