"""Brings a finished task's result from its worker."""

from concurrent.futures import CancelledError
from contextlib import suppress
from typing import TypeVar

from distributed import Future, KilledWorker

T = TypeVar("T")


def fetched(future: "Future[T]", seconds: float = 30) -> T | None:
    """None if the worker has died since: Dask would wait for ever for it to come back."""
    with suppress(TimeoutError, CancelledError, KilledWorker):
        result: T = future.result(timeout=seconds)
        return result
    return None
