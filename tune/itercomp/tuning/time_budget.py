"""Shares ITERCOMP_TOTAL_TIME_LIMIT among the kernels and programs that must be searched."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from itercomp.core.outcome import Timed, TuningRecord
from itercomp.request.kernels import FoundKernels
from itercomp.tuning.decision import KernelResult, Winner

LEAST_SECONDS = 8.0  # less seldom gets a winner verified
SEARCHING = ("auto", "retune")  # the modes
_SECOND_SHARE = 0.3  # of the time, for the kernels that may gain the most
_LEAST_GAIN = 0.02  # the gain to expect from a search that had stopped gaining


@dataclass(slots=True)
class TimeBudget:
    total: float
    is_second_round: bool = False
    waiting: int = 0  # searches
    reserved: float = 0  # seconds, for whole programs
    _kept: float | None = None  # seconds, for the second round
    _start: float = field(default_factory=time.monotonic)

    def remaining(self) -> float:
        return self.total - self.reserved - (time.monotonic() - self._start)

    def grant(self) -> float:
        """Seconds for the next search; 0 for none."""
        left, searches = self.remaining(), max(self.waiting, 1)
        self.waiting -= 1
        if self._kept is None:
            self._kept = _SECOND_SHARE * left if searches > 1 else 0
        share = left / min(searches, 2) if self.is_second_round else (left - self._kept) / searches
        return (
            min(max(share, LEAST_SECONDS), left)
            if left >= min(LEAST_SECONDS, self.total / 2)
            else 0
        )


def time_budget(found: FoundKernels) -> TimeBudget | None:
    """Kernels and programs share it in the ratio of their own limits."""
    if not (total := found.request.total_time_limit):
        return None
    calls = found.request.programs
    programs = sum(call.time_limit for call in calls if call.settings.mode in SEARCHING)
    settings = (kernel.call.settings for kernel in found.kernels)
    kernels = sum(each.time_limit for each in settings if each.mode in SEARCHING)
    return TimeBudget(total, reserved=programs and total * programs / (programs + kernels))


def second_round(results: Sequence[KernelResult], budget: TimeBudget | None) -> Iterator[int]:
    """The kernels that the total cut short, the most promising first, while time is left."""
    if budget is None:
        return iter(())
    savings = {
        index: expected_saving(winner.record)
        for index, result in enumerate(results)
        if isinstance(winner := result.decisions[0].outcome, Winner) and winner.origin == "tuned"
        # Other macros would void the winners of the file's other kernels.
        if winner.record.effort.total and not result.kernel.options.spec.params
    }
    order = sorted(filter(savings.get, savings), key=lambda index: -savings[index])
    budget.is_second_round, budget.waiting = True, len(order)
    return takewhile(lambda _: budget.remaining() >= LEAST_SECONDS, order)


def expected_saving(record: TuningRecord) -> float:
    """The time of a call that more search may save, going by what its last half saved."""
    times = [trial.outcome.time for trial in record.trials if isinstance(trial.outcome, Timed)]
    if record.exhausted or len(record.trials) == record.effort.budget:
        return 0
    if len(times) < 2 or (record.reason and record.reason.code == "time-limit"):
        return record.original_time or math.inf
    return min(times) * (_LEAST_GAIN + 1 - min(times) / min(times[: len(times) // 2]))
