"""A cluster that is connected to at first use, so that a cache hit never loads Dask."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from itercomp.core.extras import require_extra
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.job.job import Job
from itercomp.store.cache import TuningCache

if TYPE_CHECKING:
    from itercomp.cluster.client import Cluster


class Connection:
    def __init__(self, address: str, cache: TuningCache) -> None:
        self._address, self._cache = address, cache

    @cached_property
    def cluster(self) -> Cluster:
        require_extra("cluster")
        from itercomp.cluster.client import Cluster

        return Cluster(self._address, self._cache)

    def announce(self, job: Job) -> None:
        self.cluster.announce(job)

    def search(self, job: Job, progress: Progress) -> TuningRecord | None:
        return self.cluster.search(job, progress)


@contextmanager
def connected_to(address: str | None, cache: TuningCache) -> Iterator[Connection | None]:
    connection = Connection(address, cache) if address else None
    try:
        yield connection
    finally:
        if connection and "cluster" in vars(connection):
            connection.cluster.close()
