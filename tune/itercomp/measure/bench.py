"""Builds the variants of one kernel, runs them on the target, and reads their reports."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp

from itercomp.compiler.calls import Shapes
from itercomp.core.outcome import BuildFailed
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure.builder import Build
from itercomp.measure.callers import caller_of
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.comparison import Comparison, float_sizes
from itercomp.measure.driver_text import argument_names
from itercomp.measure.inputs.board_memory import other_bytes
from itercomp.measure.inputs.made_up import slot_names
from itercomp.measure.programs import Programs
from itercomp.measure.report import Failure, Report, read_report
from itercomp.measure.request import Case, Placement, Slot, Timing, encode
from itercomp.measure.shared_images import MOST_RUNS, SharedImages
from itercomp.target.board_runner import BoardRunner
from itercomp.target.fork_server import ForkingRunner
from itercomp.target.runner import Finished, Runner

ORIGINAL = Variant()
EDGE_CASE_BYTES = 64 << 20  # the most that a case other than the tuned one may hold
SLOWEST_FILL = 2e7  # bytes a second
FILL_CYCLES = 2000  # to make up a byte and to sum it up, where doubles are done in software
EMULATION = 10  # times as slow


@dataclass(frozen=True, slots=True)
class Run:
    program: Path
    case: Case
    timing: Timing
    placement: Placement = Placement.ALIGNED
    outputs: bool = True

    @property
    def key(self) -> "_Key":
        return self.program, self.case.slots, self.placement, self.outputs


_Key = tuple[Path, tuple[Slot, ...], Placement, bool]


class Bench:
    """Nothing else runs on a bare-metal board, so there a run that went well is never repeated."""

    def __init__(
        self, job: Job, shapes: Shapes, args: Arguments, folder: Path, runner: Runner, clock: Clock
    ) -> None:
        self.job = job
        self.shapes = shapes
        self.clock = clock
        self.compare = Comparison(job)
        self.argument_names = argument_names(job.spec)
        self._caller = caller_of(job)
        largest = self._caller.array_bytes(args)
        board = runner.board if isinstance(runner, BoardRunner) else None
        largest = max(largest, other_bytes(job) if board else EDGE_CASE_BYTES)
        self.programs = Programs(job, folder, clock, largest, board)
        self._images = None
        if isinstance(runner, BoardRunner) and not job.inputs.links_project:
            self._images = SharedImages(job, self.programs, runner, folder, clock)
        self._known: dict[_Key, Report] = {}
        self._answers: dict[_Key, Report | Failure] = {}
        # Otherwise the program itself is either exact, or may differ by more than fusing does.
        self.has_unfused_builds = job.fp == "contract" and bool(
            self._caller.hides_types or float_sizes(job.kernel)
        )
        # The user's macros may choose code that relies on aligned arrays.
        is_aligned = job.machine.bare_metal or job.spec.params
        self.placement = Placement.ALIGNED if is_aligned else Placement.HEAP  # for timing
        self._runner = runner
        self._start = runner.run
        if isinstance(runner, ForkingRunner) and self.programs.has_fork_server:
            self._start = runner.fork
        self._folder = folder
        self._names = slot_names(job.kernel)

    def at(self, shapes: Shapes) -> "Bench":
        """For another workload, with the same programs and clock."""
        bench = copy.copy(self)
        bench.job, bench.shapes = replace(self.job, spec=shapes.spec), shapes
        return bench

    def beside(self, job: Job, shapes: Shapes, args: Arguments) -> "Bench":
        """For another job, on the same runner and clock."""
        folder = Path(mkdtemp(dir=self._folder))
        return Bench(job, shapes, args, folder, self._runner, self.clock)

    def placed(self, placement: Placement) -> "Bench":
        """For timing with the arrays elsewhere."""
        bench = copy.copy(self)
        bench.placement = placement
        return bench

    def reference(self, variant: Variant) -> Build:
        """The build whose outputs must equal the original's, bit for bit."""
        return Build(variant, "unfused" if self.has_unfused_builds else "program")

    def build(self, *builds: Build) -> list[Path | BuildFailed]:
        results = self.programs.build(builds)
        if None in results:
            raise OutOfTime
        return [result for result in results if result is not None]

    def check(
        self, program: Path, case: Case, watchdog: float, placement: Placement = Placement.AT_END
    ) -> Report | Failure:
        """One call, for its outputs."""
        return self._run(Run(program, case, Timing(watchdog), placement))

    def answer(
        self, program: Path, case: Case, watchdog: float, placement: Placement = Placement.AT_END
    ) -> Report | Failure:
        """As `check`, but once: for a build of the original, to which all variants are held."""
        run = Run(program, case, Timing(watchdog), placement)
        if run.key not in self._answers:
            self._answers[run.key] = self._run(run)
        return self._answers[run.key]

    def time(
        self, program: Path, case: Case, timing: Timing, outputs: bool = False
    ) -> Report | Failure:
        with self.clock.alone():
            return self._run(Run(program, case, timing, self.placement, outputs))

    @property
    def latency(self) -> float:
        """The seconds that it takes to start any program."""
        return self._runner.latency if isinstance(self._runner, BoardRunner) else 0.0

    def run_ahead(self, runs: Iterable[Run]) -> None:
        """Announces runs that will be asked for, so that one flashing of a board does many."""
        if self._images is None:
            return
        new = list({run.key: run for run in runs if not self._recalled(run)}.values())
        requests = [(run.program, self._words(run)) for run in new]
        for index, finished in self._images.run(requests, [self._timeout(run) for run in new]):
            self._read(new[index], finished)

    def ahead(
        self,
        cases: Iterable[Case],
        checks: Sequence[tuple[Path, Placement]],
        timeout: Callable[[Case], float],
    ) -> Iterator[Case]:
        """`cases`, with the `checks` of a few at a time run ahead."""
        waiting, size = iter(cases), MOST_RUNS // len(set(checks)) if self._images else 1
        while group := list(islice(waiting, size)):
            self.run_ahead(
                Run(program, case, Timing(timeout(case)), placement)
                for case in group
                for program, placement in checks
            )
            yield from group

    def _run(self, run: Run) -> Report | Failure:
        if report := self._recalled(run):
            return report
        timeout, remaining = self._timeout(run), self.clock.remaining()
        if remaining <= 0:
            raise OutOfTime
        executable, choice = self.programs.command(run.program)
        finished = self._start(executable, [*choice, *self._words(run)], min(timeout, remaining))
        if finished.status is None and remaining < timeout:
            raise OutOfTime
        return self._read(run, finished)

    def _recalled(self, run: Run) -> Report | None:
        return self._known.get(replace(run, outputs=True).key) or self._known.get(run.key)

    def _words(self, run: Run) -> list[str]:
        seed, meter = self.job.spec.seed, self.job.machine.meter
        return encode(run.case, seed, run.placement, run.outputs, run.timing, meter)

    def _timeout(self, run: Run) -> float:
        case, timing, machine = run.case, run.timing, self.job.machine
        rate = SLOWEST_FILL
        if machine.bare_metal:
            rate = machine.meter.counts_per_second / FILL_CYCLES
        elif machine.meter.metric == "emulated-seconds":
            rate /= EMULATION
        filling = 2 + sum(slot.count * slot.size for slot in case.slots) / rate
        filling += self._caller.untimed_seconds(case, timing)
        return filling + (7 if timing.flush else 2) * timing.watchdog + timing.duration

    def _read(self, run: Run, finished: Finished) -> Report | Failure:
        if mistake := self._caller.mistake(run.case, finished.output):
            raise mistake
        result = read_report(finished, self._names, run.timing.watchdog, self.job.machine.meter)
        if self.job.machine.bare_metal and isinstance(result, Report):
            self._known[run.key] = result
        return result
