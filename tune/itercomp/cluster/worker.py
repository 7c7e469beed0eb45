"""Runs one task on a Dask worker, and sends its measurements and messages back as they come."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import dask.config
import msgspec
from distributed import get_client, get_worker

from itercomp.cluster.packed_job import PackedJob, unpacked
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.outcome import Outcome
from itercomp.core.progress import Progress
from itercomp.job.job import Job, Measurements
from itercomp.store.cache import OUTCOME

T = TypeVar("T")
Work = Callable[[Job, Measurements, Progress], T]

_ONE_AT_A_TIME = threading.Lock()  # however many threads the worker was started with
_SECONDS_BETWEEN_STATUSES = 1.0


@dataclass(slots=True)
class _Relay:
    topic: str
    known: dict[str, Outcome]
    last_status: float = 0.0

    def get(self, key: str) -> Outcome | None:
        return self.known.get(key)

    def put(self, key: str, outcome: Outcome) -> None:
        """Dask cannot stop a task, so one that nobody waits for must end itself."""
        if get_worker().state.tasks[task_key(self.topic)].state == "cancelled":
            raise CannotTune(Reason("cannot-run", "the search was called off"))
        self.known[key] = outcome
        get_worker().log_event(self.topic, ["outcome", key, msgspec.msgpack.encode(outcome)])

    def say(self, line: str) -> None:
        get_worker().log_event(self.topic, ["say", line, b""])

    def working(self, status: str) -> None:
        if time.monotonic() - self.last_status > _SECONDS_BETWEEN_STATUSES:
            self.last_status = time.monotonic()
            get_worker().log_event(self.topic, ["working", status, b""])


@contextmanager
def fit_for_timing() -> Iterator[None]:
    """Dask's nanny sets up malloc and OpenMP for Python, and timed programs would inherit that."""
    with _ONE_AT_A_TIME:
        if get_worker().nanny:
            for name in dask.config.get("distributed.nanny.pre-spawn-environ"):
                os.environ.pop(name, None)
        yield


def task_key(topic: str) -> str:
    return f"perform-{topic}"


def perform(
    packed: PackedJob, work: Work[T], stored: Mapping[str, Outcome], topic: str
) -> tuple[T] | Reason:
    """After another worker has died at it, this one goes on from that one's events."""
    relay = _Relay(topic, dict(stored))
    for _, (kind, key, outcome) in get_client().get_events(topic):
        if kind == "outcome":
            relay.known[key] = OUTCOME.decode(outcome)
    with fit_for_timing():
        relay.say(f"on the worker {get_worker().name}")
        try:
            with unpacked(packed) as job:
                return (work(job, relay, relay),)
        except CannotTune as refusal:
            return refusal.reason
        except UserError as error:
            return Reason("cannot-run", error.cause)
        finally:
            get_worker().log_event(topic, ["end", "", b""])
