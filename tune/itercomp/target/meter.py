"""What a target's timer counts."""

from dataclasses import dataclass

# About what an emulator runs on a busy machine. It only turns counts into time-outs.
INSTRUCTIONS_PER_SECOND = 5e7


@dataclass(frozen=True, slots=True)
class Meter:
    """A search reckons in seconds, to plan its time. Its results are turned into `metric`."""

    metric: str = "seconds"
    ticks_per_second: float = 1e9
    counts_per_second: float = 1.0

    @property
    def is_exact(self) -> bool:
        """Every run gives the same number."""
        return self.metric == "instructions"

    def seconds(self, ticks: float) -> float:
        seconds = ticks / self.ticks_per_second
        return max(self.count(seconds), 1) / self.counts_per_second if self.is_exact else seconds

    def count(self, seconds: float) -> float:
        count = seconds * self.counts_per_second
        return round(count, 0) if self.is_exact else count
