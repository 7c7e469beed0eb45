"""What a request's searches share: a total time limit, and the workers of a cluster."""

from dataclasses import dataclass
from typing import Protocol

from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.job.job import Job
from itercomp.tuning.time_budget import TimeBudget


class RemoteSearch(Protocol):
    def announce(self, job: Job) -> None:
        """Starts a search that will be asked for."""

    def search(self, job: Job, progress: Progress) -> TuningRecord | None:
        """None where it must be done here."""


@dataclass(frozen=True, slots=True)
class Resources:
    time_budget: TimeBudget | None = None
    cluster: RemoteSearch | None = None

    @property
    def are_shared(self) -> bool:
        """Then it pays to know of all the searches before the first one starts."""
        return bool(self.time_budget or self.cluster)

    @property
    def is_second_round(self) -> bool:
        return bool(self.time_budget and self.time_budget.is_second_round)
