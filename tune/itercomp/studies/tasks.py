"""Long measurements of several kernels: one after another here, or side by side on a cluster."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from itercomp.cluster.connection import Connection
from itercomp.core.errors import CannotTune
from itercomp.core.progress import Progress
from itercomp.job.job import Job, Measurements
from itercomp.job.key import key_of
from itercomp.store.cache import TuningCache

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class StudyTask(Generic[T]):
    job: Job
    measure: Callable[[Job, Measurements, Progress], T]  # it may be sent to a worker
    keep: Callable[[T], None]
    progress: Progress


def run_tasks(
    tasks: Sequence[StudyTask[T]],
    cache: TuningCache,
    connection: Connection | None,
    on_refusal: Callable[[StudyTask[T], CannotTune], None] | None = None,
) -> None:
    for task in tasks if connection else ():
        assert connection
        connection.cluster.start(task.job, task.measure)
    for task in tasks:
        job, progress = task.job, task.progress
        try:
            found = connection.cluster.result(job, task.measure, progress) if connection else None
            task.keep(
                found or task.measure(job, cache.measurements(job.name, key_of(job)), progress)
            )
        except CannotTune as refusal:
            if on_refusal is None:
                raise
            on_refusal(task, refusal)
