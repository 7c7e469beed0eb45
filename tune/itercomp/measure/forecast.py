"""Estimates how long a slow original takes, by timing smaller parts of its work."""

import math
from contextlib import suppress
from dataclasses import dataclass

from itercomp.compiler.calls import count_operations
from itercomp.core.errors import CannotTune
from itercomp.core.spec import Arguments
from itercomp.measure.baseline import QUICK_OPERATIONS, Baseline, original_seconds
from itercomp.measure.bench import Bench
from itercomp.measure.workloads import measure_baseline, suite_class

GROWTH = 8  # times the work, from one slice to the next
CACHE_CLIFF = 8  # times as slow an operation may get once the data leaves the caches
MARGIN = 0.75  # of the forecast, which makes it a lower bound in spite of noise


@dataclass(frozen=True, slots=True)
class Forecast:
    args: Arguments
    operations: float
    seconds: float  # more data seldom makes an operation faster, so the truth is apt to be more
    slice: Baseline  # the largest that was run

    @property
    def lower_bound(self) -> float:
        return MARGIN * self.seconds


def trial_seconds(bench: Bench) -> float:
    """The longest call of which a search can afford enough."""
    return original_seconds(bench.clock) / 4


def forecast(bench: Bench, args: Arguments) -> Forecast | None:
    """None where the original can simply be run: it is quick, or its sizes cannot change."""
    job, affordable = bench.job, trial_seconds(bench)
    whole = count_operations(job.kernel, args)
    if whole < GROWTH * QUICK_OPERATIONS or job.machine.bare_metal:
        return None
    found, operations = None, QUICK_OPERATIONS
    # A slice at which the original fails says nothing of the sizes that the user gave.
    with suppress(CannotTune):
        while smaller := suite_class(job).sliced(bench, args, rounded(whole, operations)):
            if found and count_operations(job.kernel, smaller) <= found.slice.case.operations:
                break
            ran = measure_baseline(bench, smaller)
            if ran.cut_short:
                break
            found = Forecast(args, whole, _extrapolated(found, ran, whole), ran)
            if CACHE_CLIFF * found.seconds < affordable:
                break
            growth = min(GROWTH, affordable / 3 / ran.time)
            if growth < 2 or (operations := growth * ran.case.operations) >= whole:
                break
    return found if found and found.seconds > affordable else None


def rounded(whole: float, operations: float) -> float:
    """Down to `whole` over a power of two: a resumed search should come to the same sizes."""
    return float(whole / 2 ** max(math.ceil(math.log2(whole / operations)), 0))


def _extrapolated(before: Forecast | None, ran: Baseline, whole: float) -> float:
    """In proportion to the operations, unless the time has been growing more slowly than they."""
    exponent, operations = 1.0, max(ran.case.operations, 1)
    if before:
        more_work = operations / max(before.slice.case.operations, 1)
        exponent = math.log(ran.time / before.slice.time) / math.log(max(more_work, 1.01))
    return float(ran.time * (whole / operations) ** min(max(exponent, 0), 1))
