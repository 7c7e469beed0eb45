"""Builds each variant of a kernel in the cheapest way that serves what it is wanted for."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import BuildFailed
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure import compiling
from itercomp.measure.build_errors import build_failure
from itercomp.measure.builder import RUNNABLE, Build, Builder
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import first_error
from itercomp.measure.demands import Demands
from itercomp.measure.file_targets import FileTargets
from itercomp.measure.harness_cache import HarnessCache
from itercomp.measure.shortcuts import Shortcuts
from itercomp.measure.trial_programs import TrialPrograms
from itercomp.target.board import Board
from itercomp.toolchain.ninja import BuildTarget
from itercomp.toolchain.sections import loaded_bytes, program_digest

WHOLE_FILE_SECONDS = 300  # the least that a compiler gets for all of the user's functions

Built = Path | BuildFailed | None


class Programs:
    def __init__(
        self, job: Job, folder: Path, clock: Clock, largest_array: int, board: Board | None = None
    ) -> None:
        folder = folder.absolute()
        folder.mkdir(parents=True, exist_ok=True)
        self.compile_seconds = clock.limit / 6  # of processor time, for one command
        self._trial_rounds: list[float] = []
        self._file_rounds: list[float] = []
        self._job, self._clock = job, clock
        self._builder = Builder(folder, clock, job.machine.cores)
        self._targets = FileTargets(job, folder, clock, largest_array, board)
        self._trials = TrialPrograms(job, folder, self._builder, self._targets)
        self._shortcuts, self._demands = Shortcuts(job), Demands(job)
        self.linker = self._targets.linker
        self.harness_objects = [target.output for target in self._targets.harness]
        # The project's libraries may start threads or open files as they load, which forks share.
        self.has_fork_server = "__linux__" in job.dialect.macros and not self._targets.links_project
        self._harness_cache = HarnessCache(self._targets.harness, job.dialect)
        self._builder.logs |= self._harness_cache.restored

    @property
    def batch_seconds(self) -> float:
        """What a search's variants took lately to compile, one on each core."""
        # One variant that is slow to compile must not end the search.
        return median(self._trial_rounds[-3:]) if self._trial_rounds else self.file_seconds

    @property
    def file_seconds(self) -> float:
        """The same for builds in the user's file, such as a finalist's."""
        return median(self._file_rounds[-3:] or [0])

    def build(self, builds: Sequence[Build]) -> list[Built]:
        """None for one that the deadline kept from finishing."""
        start, known = self._clock.elapsed(), len(self._builder.logs)
        results: list[Built] = [None] * len(builds)
        if trials := {at: each.variant for at, each in enumerate(builds) if each.kind == "trial"}:
            self._build([])
            built = self._trials.build(list(trials.values()), self._cpu_seconds)
            for at, program in zip(trials, built, strict=True):
                results[at] = self._within_stack(program) if isinstance(program, Path) else program
        rest = [at for at, result in enumerate(results) if result is None]
        in_file = [Build(trials[at]) if at in trials else builds[at] for at in rest]
        for at, result in zip(rest, self._build_in_file(in_file), strict=True):
            results[at] = result
        if new := len(self._builder.logs) - known:
            rounds = math.ceil((len(trials) or new) / self._job.machine.cores)
            seconds = (self._clock.elapsed() - start) / rounds
            (self._trial_rounds if trials else self._file_rounds).append(seconds)
        return results

    def command(self, program: Path) -> tuple[Path, list[str]]:
        """The executable that holds `program`, and the arguments that choose it there."""
        trial = self._trials.built.get(program)
        return (trial.executable, [f"@{trial.index}"]) if trial else (program, [])

    def object_file(self, program: Build) -> Path:
        """Of the kernel's own file. It is there even if the program did not link."""
        return Path(f"{self._targets.output(program)}.o")

    def code_digest(self, program: Path) -> str:
        """Equal for programs that run the same code on the same data."""
        trial = self._trials.built.get(program)
        return trial.code.digest if trial else program_digest(program)

    def object_size(self, program: Path) -> int | None:
        """Bytes of code and constants, without the harness."""
        trial = self._trials.built.get(program)
        return trial.code.size if trial else loaded_bytes(Path(f"{program}.o"))

    @property
    def _cpu_seconds(self) -> int:
        usual = max(self.batch_seconds, self.file_seconds)
        return int(min(max(self.compile_seconds, 5, 5 * usual), 3600))

    def _build(self, targets: Iterable[BuildTarget], least_seconds: int = 0) -> None:
        builder, harness = self._builder, self._targets.harness
        seconds = max(self._cpu_seconds, least_seconds)
        builder.build((*harness, *self._targets.entry, *targets), seconds)
        for output in self.harness_objects:
            if log := builder.logs.get(output):
                text = f"the harness does not compile for this target: {first_error(log)}"
                raise CannotTune(Reason("cannot-run", text))
        self._harness_cache.store(builder.logs)

    def _within_stack(self, program: Path) -> Path | BuildFailed:
        complaint = self._demands.stack_excess(self._trials.built[program].stack_report)
        return BuildFailed(complaint) if complaint else program

    def _build_in_file(self, wanted: Sequence[Build]) -> list[Built]:
        """An object comes from the variant's program if that will do, else from the whole file."""
        kinds = {b.kind for b in wanted if self._demands.needs_original(b.variant, b.kind)}
        plans: list[tuple[Build, list[BuildTarget]]] = [(Build(Variant(), k), []) for k in kinds]
        plans += ((each, self._shortcut(each)) for each in map(self._equal_object, wanted))
        # The limit is for variants that are slow to compile, which fail before the finals.
        is_whole = any(
            not shortcut and (each.kind == "object" or each.variant == Variant())
            for each, shortcut in plans
        )
        target = self._targets.target
        first = (step for each, shortcut in plans for step in shortcut or [target(each)])
        self._build(first, WHOLE_FILE_SECONDS * is_whole)
        if self._needs_whole_file(wanted):
            return self._build_in_file(wanted)
        self._build(target(each) for each, shortcut in plans if not self._has_served(shortcut))
        return [
            self.object_file(Build(each.variant))
            if self._has_served(shortcut)
            else self._result(each)
            for each, shortcut in plans
        ][len(kinds) :]

    def _equal_object(self, wanted: Build) -> Build:
        """Without link-time optimisation, an `object` that is built will do for `sized`."""
        as_object = replace(wanted, kind="object")
        if wanted.kind != "sized" or not self._builder.has_built(self._targets.output(as_object)):
            return wanted
        has_lto = any(map(compiling.NEEDS_LTO.fullmatch, self._targets.flags(as_object)))
        return wanted if has_lto else as_object

    def _shortcut(self, wanted: Build) -> list[BuildTarget]:
        """If all these can be built, then the variant's program stands in for `wanted`."""
        variant, targets = wanted.variant, self._targets
        if wanted.kind == "sized" and self._shortcuts.size_of_program_will_do(variant):
            return [targets.target(Build(variant))]
        if wanted.kind == "object" and self._shortcuts.syntax_check_will_do(variant):
            return [targets.target(Build(variant)), targets.syntax_check(variant)]
        return []

    def _has_served(self, shortcut: Sequence[BuildTarget]) -> bool:
        return bool(shortcut) and all(self._builder.has_built(each.output) for each in shortcut)

    def _needs_whole_file(self, wanted: Sequence[Build]) -> bool:
        """Whether a build has failed only for the functions that were dropped. None then are."""
        targets, builder = self._targets, self._builder
        for each in wanted:
            if targets.visible(each) and builder.logs.get(output := targets.output(each)):
                if not targets.links_project and Path(f"{output}.o").exists():
                    continue  # It lacks a function of another file, and so would the whole.
                targets.drops_unused = False
                self._build([whole := targets.target(each)])
                if builder.has_built(whole.output):
                    return True
                targets.drops_unused = True
        return False

    def _result(self, wanted: Build) -> Built:
        logs, output = self._builder.logs, self._targets.output(wanted)
        if output not in logs:
            return None
        earlier = (
            logs.get(target.output) for target in self._targets.entry if wanted.kind in RUNNABLE
        )
        log = next(filter(None, earlier), logs[output])
        if log is not None:
            return build_failure(log)
        if wanted.flags:  # such as a sanitizer's, which the project will not use
            return output
        complaint = self._demands.excess(wanted.variant, wanted.kind, output)
        return BuildFailed(complaint) if complaint else output
