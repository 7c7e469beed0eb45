"""What the original function answered on one workload, and how long it took."""

from dataclasses import dataclass
from pathlib import Path

from itercomp.measure.clock import Clock
from itercomp.measure.inputs.made_up import Style
from itercomp.measure.report import Report
from itercomp.measure.request import Case

ORIGINAL_SHARE = 0.1  # of the time limit, which is all that one run of the original costs
QUICK_OPERATIONS = 3e6
DURATION = 0.04


@dataclass(frozen=True, slots=True)
class Baseline:
    program: Path
    style: Style
    case: Case
    time: float
    cut_short: bool  # `time` is a lower bound
    checked: Case  # where `expected` comes from: `case`, or a smaller one if that was cut short
    expected: Report

    def predict(self, case: Case) -> float:
        """About how long the original takes on another case."""
        return self.expected.time * case.operations / max(self.checked.operations, 1)

    def operations_in(self, seconds: float) -> float:
        return self.checked.operations * seconds / self.expected.time

    def timeout(self, case: Case) -> float:
        """How long any correct variant may take there, on a busy machine too."""
        return 0.5 + 10 * self.predict(case)


def original_seconds(clock: Clock) -> float:
    """The most that a run of the original costs. A short limit gives it a larger share."""
    return max(ORIGINAL_SHARE * clock.limit, min(3 * ORIGINAL_SHARE * clock.limit, 3))
