"""Whether a variant may win: it is right, and nowhere clearly slower. Each is judged once."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from itercomp.core.outcome import BuildFailed
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.hidden_state import hidden_global
from itercomp.measure.build_errors import is_unlinked
from itercomp.measure.builder import Build
from itercomp.measure.inputs.supplements import with_made_up_inputs
from itercomp.measure.report import Failure
from itercomp.measure.slowdowns import Slowdowns
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workload_mix import TimedWorkload, WorkloadMix
from itercomp.search.verdicts.fixed_inputs import FixedInputChecks
from itercomp.search.verdicts.other_functions import OtherFunctions

Verdict = Verified | BuildFailed | Failure


class Verdicts:
    def __init__(self, mix: WorkloadMix) -> None:
        self.seconds = 0.0  # that the latest verification took
        self._clock = mix.bench.clock
        self._checks = [WorkloadChecks(workload) for workload in mix.workloads]
        self._other_functions = OtherFunctions(mix.largest)
        self._known: dict[str, Verdict] = {}

    def of(self, variant: Variant) -> Verdict:
        if (key := repr(variant)) not in self._known:
            start = self._clock.elapsed()
            with self._clock.overtime():
                self._known[key] = self._other_functions.fault(variant) or self._verify(variant)
            self.seconds = self._clock.elapsed() - start
        return self._known[key]

    def has_passed(self, variant: Variant) -> bool:
        return isinstance(self._known.get(repr(variant)), Verified)

    def _verify(self, variant: Variant) -> Verdict:
        sizes: list[Arguments] = []
        for checks in self._checks:
            verified = checks.verdict(variant)
            if not isinstance(verified, Verified):
                return verified
            sizes += [args for args in verified.sizes if args not in sizes]
            program = verified.program
        return Verified(program, tuple(sizes))


class WorkloadChecks:
    """At one workload. They keep their cases, so a second variant costs less than the first."""

    def __init__(self, workload: TimedWorkload) -> None:
        self._workload, self._job = workload, workload.bench.job
        self._verifier = Verifier(workload.bench, workload.baseline)
        self._slowdowns = Slowdowns(workload.bench, workload.baseline)
        self._fixed_inputs = FixedInputChecks(workload)

    def verdict(self, variant: Variant) -> Verdict:
        verified = self._verifier.verify(variant)
        if not isinstance(verified, Verified):
            return verified
        made_up = self._supplement
        if made_up and not (variant.macros and made_up.needs_real_data(variant)):
            more = made_up.verdict(variant)
            if not isinstance(more, Verified):
                return more
            sizes = (args for args in more.sizes if args not in verified.sizes)
            return Verified(verified.program, (*verified.sizes, *sizes))
        if fault := self._fixed_inputs.fault(variant):
            return fault
        if self._job.spec.objective == "size":
            return verified
        return (
            self._slowdowns.on_untimed_data(variant)
            or self._slowdowns.on_other_branches(verified.program)
            or self._slower_when_small(variant, verified.program)
            or verified
        )

    @cached_property
    def _supplement(self) -> "WorkloadChecks | None":
        workload = with_made_up_inputs(self._workload)
        return WorkloadChecks(workload) if workload and workload is not self._workload else None

    def needs_real_data(self, variant: Variant) -> bool:
        """It calls into another file, asserts what our data lacks, or reads a table."""
        (program,) = self._workload.bench.build(Build(variant))
        if is_unlinked(program) or not self._verifier.takes_mild_data():
            return True
        reads_state = hidden_global(self._job, variant.macros) is not None
        agrees = (self._verifier.agrees_on_mild_data(variant, smaller) for smaller in (False, True))
        return reads_state and not all(agrees)

    def _slower_when_small(self, variant: Variant, program: Path) -> Failure | None:
        """A rewrite sends small calls to the original loops, but macros and flags reach those."""
        if not variant.is_unproved:
            return None
        failure = self._slowdowns.on_small_calls(program)
        if failure and variant.rewrite and not variant.rewrite.least_sizes:
            (fallback,) = self._workload.bench.build(Build(replace(variant, rewrite=None)))
            if isinstance(fallback, Path):
                return self._slowdowns.on_small_calls(fallback)
        return failure
