"""What a search may spend: time, and other machines."""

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
    allowance: TimeBudget | None = None
    workers: RemoteSearch | None = None
    looks_ahead: bool = False  # a search only makes itself known to those two
