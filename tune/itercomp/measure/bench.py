"""Builds and runs the variants of one kernel."""

import copy
import re
from dataclasses import replace
from pathlib import Path

from itercomp.analysis.extents import data_bytes, infer_extents
from itercomp.analysis.shapes import Shapes
from itercomp.core.errors import UserError
from itercomp.core.job import Job
from itercomp.core.outcome import BuildFailed
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.comparison import Comparison, float_sizes
from itercomp.measure.driver_text import argument_names
from itercomp.measure.inputs import slot_names
from itercomp.measure.programs import Build, Programs
from itercomp.measure.report import Failure, Report, read_report
from itercomp.measure.request import Case, Placement, Timing, encode
from itercomp.target.runner import Runner

ORIGINAL = Variant()
EDGE_CASE_BYTES = 64 << 20  # the most that a case other than the tuned one may hold
SLOWEST_FILL = 2e7  # bytes a second


class Bench:
    def __init__(
        self, job: Job, shapes: Shapes, args: Arguments, folder: Path, runner: Runner, clock: Clock
    ) -> None:
        self.job = job
        self.shapes = shapes
        self.clock = clock
        self.compare = Comparison(job)
        self.argument_names = argument_names(job.spec)
        extents = {} if job.driver else infer_extents(job.kernel, job.spec, args)
        largest = data_bytes(job.kernel, extents)
        self.programs = Programs(job, folder, clock, max(largest, EDGE_CASE_BYTES))
        # Otherwise the program itself is either exact, or may differ by more than fusing does.
        self.has_twins = job.fp == "contract" and bool(job.driver or float_sizes(job.kernel))
        self._runner = runner
        self._names = slot_names(job.kernel)

    def at(self, shapes: Shapes) -> "Bench":
        """For another workload, with the same programs and clock."""
        bench = copy.copy(self)
        bench.job, bench.shapes = replace(self.job, spec=shapes.spec), shapes
        return bench

    def twin(self, variant: Variant) -> Build:
        """The build whose outputs give the verdict."""
        return Build(variant, "twin" if self.has_twins else "program")

    def build(self, *builds: Build) -> list[Path | BuildFailed]:
        results = self.programs.build(builds)
        if None in results:
            raise OutOfTime
        return [result for result in results if result is not None]

    def check(
        self, program: Path, case: Case, watchdog: float, placement: Placement = Placement.AT_END
    ) -> Report | Failure:
        """One call, for its outputs."""
        return self._run(program, case, placement, True, Timing(watchdog))

    def time(
        self, program: Path, case: Case, timing: Timing, outputs: bool = False
    ) -> Report | Failure:
        with self.clock.alone():
            return self._run(program, case, Placement.ALIGNED, outputs, timing)

    def _run(
        self, program: Path, case: Case, placement: Placement, outputs: bool, timing: Timing
    ) -> Report | Failure:
        filling = 2 + sum(slot.count * slot.size for slot in case.slots) / SLOWEST_FILL
        filling += 4 * case.untimed + (8 * timing.duration if self.job.driver else 0)
        patience, remaining = (
            filling + 2 * timing.watchdog + timing.duration,
            self.clock.remaining(),
        )
        if remaining <= 0:
            raise OutOfTime
        words = encode(case, self.job.spec.seed, placement, outputs, timing)
        finished = self._runner.run(program, words, min(patience, remaining))
        if finished.status is None and remaining < patience:
            raise OutOfTime
        if refused := re.search(r"^(unknown|fraction) (.*)\n\Z", finished.output, re.MULTILINE):
            raise self._argument_mistake(case, refused[2], is_known=refused[1] == "fraction")
        return read_report(finished, self._names, timing.watchdog)

    def _argument_mistake(self, case: Case, name: str, is_known: bool) -> UserError:
        asks = f'{self.job.driver}: the driver asks for itercomp_arg("{name}")'
        if is_known:
            cause = f"{asks}, but {case.args[name]} is not a whole number"
            return UserError(cause, f'read it with itercomp_arg_f64("{name}")')
        given = f"the workload has only {case.description}" if case.args else "there are no ARGS"
        remedy = f"add {name}=<value> to ARGS, or to every workload in the spec"
        return UserError(f"{asks}, but {given}", remedy)
