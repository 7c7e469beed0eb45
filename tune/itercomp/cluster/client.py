"""Our side of a cluster: sends jobs out, and stores what comes back."""

import logging
import time
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from uuid import uuid4

from distributed import Client, Future

from itercomp.cluster.fetching import fetched
from itercomp.cluster.packed_job import PackedJob, WorkerFit, fit_of, fitting, pack
from itercomp.cluster.shared_search import READS_FILES, search_with_helpers
from itercomp.cluster.worker import Work, perform, task_key
from itercomp.core.errors import Reason, UserError
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.job.job import CALLED_SOURCES, LINK_INPUTS, Job
from itercomp.job.key import key_of
from itercomp.store.cache import OUTCOME, StoredMeasurements, TuningCache

T = TypeVar("T")

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.1
_LAST_EVENTS_SECONDS = 2.0  # they travel apart from the result


@dataclass(slots=True)
class _Task:
    store: StoredMeasurements
    workers: list[str]
    future: "Future[Any] | None"  # None where no worker fits
    refusal: str
    lines: list[tuple[str, str]] = field(default_factory=list)
    has_ended: bool = False


class Cluster:
    def __init__(self, address: str, cache: TuningCache) -> None:
        logging.getLogger("distributed").setLevel(logging.ERROR)
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            remedy = "start one with: dask scheduler; or unset ITERCOMP_SCHEDULER"
            raise UserError(f"cannot reach the scheduler {address}: {error}", remedy) from None
        self._cache = cache
        self._tasks: dict[str, _Task] = {}
        self._events: SimpleQueue[tuple[_Task, Any]] = SimpleQueue()

    def close(self) -> None:
        self._client.close()

    def announce(self, job: Job) -> None:
        self.start(job, None)

    def search(self, job: Job, progress: Progress) -> TuningRecord | None:
        return self.result(job, None, progress)

    def start(self, job: Job, work: Work[Any] | None) -> _Task:
        """Once for a job. Without `work`, it is a search."""
        key = key_of(job)
        if key.digest not in self._tasks:
            packed, store = pack(job), self._cache.measurements(job.name, key)
            job.snapshot.check()
            workers, refusal = self._fitting(packed)
            task = self._tasks[key.digest] = _Task(store, workers, None, refusal)
            if workers:
                topic, work = (
                    f"itercomp-{uuid4().hex}",
                    work or partial(search_with_helpers, workers),
                )
                self._client.subscribe_topic(
                    topic, lambda event: self._events.put((task, event[1]))
                )
                call = partial(perform, packed, work, store.everything(), topic)
                task.future = self._client.submit(call, key=task_key(topic), workers=workers)
        return self._tasks[key.digest]

    def result(self, job: Job, work: Work[T] | None, progress: Progress) -> T | None:
        """None where it must be done here, with what the workers did measure."""
        task = self.start(job, work)
        del self._tasks[key_of(job).digest]
        while task.future and not task.future.done() and self._is_served(task):
            self._take_events(task, progress)
        end = time.monotonic() + _LAST_EVENTS_SECONDS
        while task.future and time.monotonic() < end and (task.lines or not task.has_ended):
            self._take_events(task, progress)

        why = task.refusal if task.future is None else "its workers are gone"
        if task.future and task.future.status == "finished":
            returned: tuple[T] | Reason | None = fetched(task.future)
            if isinstance(returned, tuple):
                return returned[0]
            why = returned.text if returned else "its worker is gone"
        elif task.future and task.future.status == "error":
            why = f"a worker failed: {task.future.exception()}"
        progress.say(f"measuring here, not on the cluster: {why}")
        return None

    def _fitting(self, packed: PackedJob) -> tuple[list[str], str]:
        if CALLED_SOURCES in packed.job.context:
            return [], "it calls other sources"
        if not packed.job.context.keys().isdisjoint(LINK_INPUTS):
            return [], READS_FILES
        try:
            answers = self._client.run(fit_of, packed, on_error="return")
        except (OSError, RuntimeError):
            return [], "the scheduler is gone"
        fits = {
            at: a if isinstance(a, WorkerFit) else WorkerFit(repr(a)) for at, a in answers.items()
        }
        reasons = (f"no worker fits; of {at}: {own.mismatch}" for at, own in fits.items())
        return fitting(fits), next(reasons, "it has no workers")

    def _is_served(self, task: _Task) -> bool:
        try:
            return self._client.status == "running" and any(
                address in task.workers for address in self._client.nthreads()
            )
        except (OSError, RuntimeError):
            return False

    def _take_events(self, shown: _Task, progress: Progress) -> None:
        """Every task's outcomes are stored at once. Lines wait for their task's turn."""
        try:
            while True:
                task, (kind, text, outcome) = self._events.get(timeout=_POLL_SECONDS)
                task.has_ended = kind == "end"
                if kind == "outcome":
                    task.store.put(text, OUTCOME.decode(outcome))
                elif kind != "end":
                    task.lines.append((kind, text))
                if self._events.empty():
                    break
        except Empty:
            pass
        while shown.lines:
            kind, text = shown.lines.pop(0)
            (progress.say if kind == "say" else progress.working)(text)
