"""Races a variant on calls unlike the tuned one, where no test can send them to the original."""

import math
from functools import cached_property
from pathlib import Path

from itercomp.core.outcome import TimedOut
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import EDGE_CASE_BYTES, Bench
from itercomp.measure.inputs.branches import branch_cases, conditions
from itercomp.measure.inputs.driver_sizes import small_cases
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.race import interleave
from itercomp.measure.request import Case, Timing

CASE_SECONDS = 0.02  # for the original, on the usual data
LEAST_OPERATIONS = 2e6
SLOWER = 1.2
SLOWER_WHEN_SMALL = 1.4  # a call of some nanoseconds varies more with its address
SMALL_SIZES = (2, 8, 32)
ROUNDS = 4
DURATION = 0.002
_TIMES = "times as long as the original"


class Slowdowns:
    """Each method says where `program` is clearly slower than the original, or returns None."""

    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench, self._baseline = bench, baseline
        self._cases: dict[bool, list[Case]] = {}

    def on_other_branches(self, program: Path, guarding_only: bool = False) -> TimedOut | None:
        if guarding_only not in self._cases:
            shapes, style = self._bench.shapes, self._baseline.style
            args = self._ordinary.args
            self._cases[guarding_only] = branch_cases(shapes, args, style, guarding_only)
        for case in self._cases[guarding_only]:
            if (ratio := self._ratio(program, case, SLOWER)) > SLOWER:
                # Where it loses on the usual data too, the sizes are to blame.
                is_useless = self._ratio(program, self._ordinary, SLOWER) > SLOWER
                remedy = "if no call is like that, say so with 'range' or 'assume'"
                return None if is_useless else _slower(ratio, case, remedy)
        return None

    def on_small_calls(self, program: Path) -> TimedOut | None:
        for case in self._small_cases:
            if (ratio := self._ratio(program, case, SLOWER_WHEN_SMALL)) > SLOWER_WHEN_SMALL:
                return _slower(ratio, case, "if no call is so small, say so with 'assume'")
        return None

    @cached_property
    def _ordinary(self) -> Case:
        bench, baseline = self._bench, self._baseline
        operations = LEAST_OPERATIONS
        # What skipping saves grows with the sizes. What a predictable branch saves does not.
        if any(condition.guards_work for condition in conditions(bench.job.kernel)):
            operations = max(baseline.operations_in(CASE_SECONDS), operations)
        args = bench.shapes.shrunk(baseline.checked.args, operations) or baseline.checked.args
        return make_case(bench.job.kernel, bench.job.spec, args, baseline.style)

    @cached_property
    def _small_cases(self) -> list[Case]:
        if self._bench.job.driver:
            return small_cases(self._bench, self._baseline, SMALL_SIZES)
        job, shapes, tuned = self._bench.job, self._bench.shapes, self._baseline.case.args
        cases = {}
        for size in SMALL_SIZES:
            sizes = {name: min(size, int(tuned[name])) for name in shapes.roles.sizes}
            args = shapes.at(sizes)
            is_smaller = args and any(args[name] < tuned[name] for name in sizes)
            if args and is_smaller and shapes.is_valid(args, EDGE_CASE_BYTES):
                case = make_case(job.kernel, job.spec, args, self._baseline.style)
                cases[case.description] = case
        return list(cases.values())

    def _ratio(self, program: Path, case: Case, limit: float) -> float:
        """Of its best time to the original's. Only a loss is timed again, as noise only adds."""
        timing = Timing(self._baseline.timeout(case), DURATION)
        programs, old, new = [self._baseline.program, program], math.inf, math.inf
        with self._bench.clock.overtime():
            for _ in range(ROUNDS):
                times = interleave(self._bench, programs, case, timing, 1, 1)
                old, new = min(old, *times[0]), min(new, *times[1])
                if new <= limit * old:
                    break
        return 0 if old == math.inf else new / old


def is_slowdown(outcome: TimedOut) -> bool:
    return _TIMES in outcome.detail


def _slower(ratio: float, case: Case, remedy: str) -> TimedOut:
    if ratio == math.inf:
        return TimedOut(f"it did not finish at {case.description}")
    return TimedOut(f"it takes {ratio:.1f} {_TIMES} at {case.description}; {remedy} in the spec")
