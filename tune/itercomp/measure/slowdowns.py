"""Finds calls, unlike the tuned one, on which a variant is slower than the original."""

import math
from functools import cache, cached_property
from pathlib import Path

from itercomp.core.outcome import TimedOut
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.race import interleave
from itercomp.measure.request import Case, Timing
from itercomp.measure.workloads import suite_of

SLOWER = 1.2
SLOWER_WHEN_SMALL = 1.4  # a call of some nanoseconds varies more with its address
SMALL_SIZES = (2, 8, 32)
ROUNDS = 4
DURATION = 0.002


class Slowdowns:
    """Each method says where `program` is clearly slower than the original, or returns None."""

    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench, self._baseline = bench, baseline
        self._suite = suite_of(bench, baseline)
        self._branch_cases = cache(self._suite.branch_cases)

    def on_untimed_data(self, variant: Variant) -> TimedOut | None:
        """A rewrite may do the work that the original skips."""
        if variant.rewrite and self._suite.misses_shortcut(variant.rewrite):
            return TimedOut("it cannot be timed on data for which the original skips work")
        return None

    def on_other_branches(self, program: Path, guarding_only: bool = False) -> TimedOut | None:
        for case, usual in self._branch_cases(guarding_only):
            if (ratio := self._ratio(program, case, SLOWER)) > SLOWER:
                # Where it loses on the usual data too, the sizes are to blame.
                is_useless = self._ratio(program, usual, SLOWER) > SLOWER
                remedy = "if no call is like that, say so with 'range' or 'assume'"
                return None if is_useless else _slower(ratio, case, remedy)
        return None

    def on_small_calls(self, program: Path) -> TimedOut | None:
        for case in self._small_cases:
            if (ratio := self._ratio(program, case, SLOWER_WHEN_SMALL)) > SLOWER_WHEN_SMALL:
                return _slower(ratio, case, "if no call is so small, say so with 'assume'")
        return None

    @cached_property
    def _small_cases(self) -> list[Case]:
        return self._suite.small_cases(SMALL_SIZES)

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


def _slower(ratio: float, case: Case, remedy: str) -> TimedOut:
    if ratio == math.inf:
        return TimedOut(f"it did not finish at {case.description}")
    text = f"it takes {ratio:.1f} times as long as the original at {case.description}"
    return TimedOut(f"{text}; {remedy} in the spec", slowdown=ratio)
