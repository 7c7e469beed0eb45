"""Long measurements of several kernels: one after another here, or side by side on a cluster."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from itercomp.cluster.connection import Connection
from itercomp.core.errors import CannotTune
from itercomp.job.job import Job, Measurements, Progress
from itercomp.job.key import key_of
from itercomp.store.cache import TuningCache

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Errand(Generic[T]):
    job: Job
    measure: Callable[[Job, Measurements, Progress], T]  # it may be sent to a worker
    keep: Callable[[T], None]
    progress: Progress


def run_errands(
    errands: Sequence[Errand[T]],
    cache: TuningCache,
    connection: Connection | None,
    on_refusal: Callable[[Errand[T], CannotTune], None] | None = None,
) -> None:
    for errand in errands if connection else ():
        assert connection
        connection.cluster.start(errand.job, errand.measure)
    for errand in errands:
        job, progress = errand.job, errand.progress
        try:
            found = connection.cluster.result(job, errand.measure, progress) if connection else None
            errand.keep(
                found or errand.measure(job, cache.measurements(job.name, key_of(job)), progress)
            )
        except CannotTune as refusal:
            if on_refusal is None:
                raise
            on_refusal(errand, refusal)
