"""Builds and runs one program for a search, and keeps the time."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from itercomp.core.errors import Reason
from itercomp.core.program_record import FunctionWinner
from itercomp.core.progress import Progress
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.job.tuned_files import ReadFunctions, tuned_files
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import first_error
from itercomp.profile.building import Edit, Executable, FailedBuild, ProgramBuilder
from itercomp.profile.running import ProgramRun, ProgramRunner
from itercomp.request.request import CompileUnit

UnitFlags = Mapping[str, tuple[str, ...]]  # by `Program.label`

# Of the time limit. Builds are aside, but a small program's are counted, to end within it.
_COUNTED_BUILDS = 0.2
_OPTIONAL_BUILDS = 0.2  # that the builds with variants may take beyond it
_LEFT_BY_BUILDS = 70.0  # seconds: builds are counted too as long as they leave this much


@dataclass(slots=True)
class ProgramBench:
    job: ProgramJob
    builder: ProgramBuilder
    runner: ProgramRunner
    clock: Clock
    folder: Path
    progress: Progress
    untuned_runs: list[list[ProgramRun]] = field(default_factory=list)  # by workload
    first_build_seconds: float = 0.0
    rebuild_seconds: float = 0.0  # that its hot files take to compile and link
    hooking_seconds: float = 0.0  # the same with hooks, and perhaps without their unused functions
    kernels: ReadFunctions = field(default_factory=dict)
    _building: float = 0.0
    _set_aside: float = 0.0

    @property
    def workloads(self) -> range:
        return range(len(self.job.call.runs.arguments))

    def seconds_of(self, workload: int) -> float:
        return median(run.seconds for run in self.untuned_runs[workload])

    @property
    def seconds(self) -> float:
        """That the untuned program takes, over all workloads."""
        return sum(map(self.seconds_of, self.workloads))

    @property
    def slowness(self) -> float:
        """How many times longer work takes than it would if other programs left us the CPUs."""
        runs = [run for own in self.untuned_runs for run in own[-5:]]
        whole = sum(run.seconds for run in runs)
        return whole / max(whole - sum(run.queued or 0 for run in runs), whole / 8, 1e-9) or 1

    def edits(
        self, files: Mapping[CompileUnit, TunedFile] | None = None
    ) -> dict[CompileUnit, Edit]:
        """`files`, on top of what earlier calls have changed."""
        merged = {**self.job.base, **(files or {})}
        return {unit: Edit(own.text, own.flags) for unit, own in merged.items()}

    def tuned_files(
        self, winners: Sequence[FunctionWinner], flags: UnitFlags
    ) -> dict[CompileUnit, TunedFile]:
        return tuned_files(self.job, winners, flags, self.folder, self.kernels)

    def build_tuned(
        self, winners: Sequence[FunctionWinner], flags: UnitFlags, more: Sequence[str] = ()
    ) -> Executable | Reason:
        with self.building():
            files = self.tuned_files(winners, flags)
            edits = self.edits(files)
            edits |= {u: replace(edits[u], flags=(*edits[u].flags, *more)) for u in files}
            built = self.builder.build(edits)
        if isinstance(built, FailedBuild):
            log = next(iter(built.logs.values()))
            return Reason("build-failed", f"its winner does not compile here: {first_error(log)}")
        return built

    def note_untuned(self, runs: Sequence[Sequence[ProgramRun]]) -> None:
        self.untuned_runs = self.untuned_runs or [[] for _ in self.workloads]
        for known, new in zip(self.untuned_runs, runs, strict=True):
            known += new

    @contextmanager
    def building(self, is_optional: bool = False) -> Iterator[None]:
        """For compiling the project's own files. Only so much of optional builds is set aside."""
        start, limit = self.clock.elapsed(), self.clock.limit
        counted = max(_COUNTED_BUILDS * limit, limit - _LEFT_BY_BUILDS)
        cost = max(counted - self._building, 0)
        aside = max(_OPTIONAL_BUILDS * limit - self._set_aside, 0) if is_optional else math.inf
        with self.clock.compiling(), self.clock.costing_at_most(cost, aside):
            began = time.monotonic()
            yield
            taken = time.monotonic() - began
        self._set_aside += max(taken - (self.clock.elapsed() - start), 0) * is_optional
        self._building += self.clock.elapsed() - start
