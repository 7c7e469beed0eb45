"""Shares ITERCOMP_TOTAL_TIME_LIMIT among the kernels that must be searched."""

import math
import time
from dataclasses import dataclass, field

from itercomp.core.outcome import Timed, TuningRecord

LEAST_SECONDS = 8.0  # less seldom gets a winner verified
_SECOND_SHARE = 0.3  # of the time, for the kernels that may gain the most
_LEAST_HOPE = 0.02  # the gain to expect from a search that had stopped gaining


@dataclass(slots=True)
class TimeBudget:
    total: float
    is_second_round: bool = False
    waiting: int = 0  # searches
    _kept: float | None = None  # seconds, for the second round
    _start: float = field(default_factory=time.monotonic)

    def remaining(self) -> float:
        return self.total - (time.monotonic() - self._start)

    def grant(self) -> float:
        """Seconds for the next search; 0 for none."""
        left, sharers = self.remaining(), max(self.waiting, 1)
        self.waiting -= 1
        if self._kept is None:
            self._kept = _SECOND_SHARE * left if sharers > 1 else 0
        share = left / min(sharers, 2) if self.is_second_round else (left - self._kept) / sharers
        return (
            min(max(share, LEAST_SECONDS), left)
            if left >= min(LEAST_SECONDS, self.total / 2)
            else 0
        )


def expected_saving(record: TuningRecord) -> float:
    """The time of a call that more search may save, going by what its last half saved."""
    times = [trial.outcome.time for trial in record.trials if isinstance(trial.outcome, Timed)]
    if record.exhausted or len(record.trials) == record.effort.budget:
        return 0
    if len(times) < 2 or (record.reason and record.reason.code == "time-limit"):
        return record.original_time or math.inf
    return min(times) * (_LEAST_HOPE + 1 - min(times) / min(times[: len(times) // 2]))
