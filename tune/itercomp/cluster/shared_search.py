"""Runs a search on one worker, which hands parts of each batch to idle workers."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from uuid import uuid4

from distributed import Future, get_client, get_worker
from msgspec import structs

from itercomp.cluster.fetching import fetched
from itercomp.cluster.packed_job import PackedJob, pack, unpacked
from itercomp.cluster.worker import fit_for_timing
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import Outcome, Timed, TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.spec import Workload
from itercomp.core.variant import Variant
from itercomp.job.job import Job, Measurements
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.link_log import LinkLog
from itercomp.measure.workload_mix import TimedWorkload, WorkloadMix
from itercomp.measure.workloads import measure_baseline, open_benches
from itercomp.search.kernel_search import search
from itercomp.target.connection import connected
from itercomp.target.runner import RunnerFailure

Measured = tuple[list[Outcome], list[float]]  # with the original's time at each workload

READS_FILES = "its driver reads files, or is linked with libraries"
_POLL_SECONDS = 0.02
_sessions: dict[str, tuple[WorkloadMix, ExitStack]] = {}  # at most one: a helper's latest


def search_with_helpers(
    workers: Sequence[str], job: Job, store: Measurements, progress: Progress
) -> TuningRecord:
    """`workers` are those of the job's kind. The verification and the race stay on this one."""
    _close_sessions()
    others = [address for address in workers if address != get_worker().address]
    with TemporaryDirectory(prefix="itercomp-") as folder:
        checked = _SelfContained(store, LinkLog(Path(folder)))
        record = search(job, Path(folder), checked, progress, spread=partial(_SpreadMix, others))
        checked.check()
        return record


@dataclass(frozen=True, slots=True)
class _SelfContained:
    """A worker lacks the driver's data files, or has its own, and they would be in no key."""

    store: Measurements
    log: LinkLog

    def check(self) -> None:
        self.log.read()
        if self.log.opened:
            raise CannotTune(Reason("cannot-run", READS_FILES))

    def get(self, key: str) -> Outcome | None:
        return self.store.get(key)

    def put(self, key: str, outcome: Outcome) -> None:
        self.check()
        self.store.put(key, outcome)


class _SpreadMix(WorkloadMix):
    def __init__(self, others: Sequence[str], own: WorkloadMix) -> None:
        super().__init__(own.workloads, own.original_size)
        self._others, self._session = list(others), uuid4().hex
        self.machines = 1 + len(others)
        job = self.bench.job
        # The sizes may have been picked or reduced here.
        workloads = tuple(Workload(each.baseline.case.args, each.weight) for each in self.workloads)
        job = replace(job, spec=replace(job.spec, args=workloads[0].args, workloads=workloads))
        self._packed = pack(replace(job, models=None))

    def measure(self, variants: Sequence[Variant]) -> Iterator[Outcome]:
        client = get_client()
        busy = client.processing()
        idle = [address for address in self._others if address in busy and not busy[address]]
        size = -(-len(variants) // (1 + len(idle)))
        own, *lent = [variants[at : at + size] for at in range(0, len(variants), size)]
        best = self.ratios([candidates.best for candidates in self.candidates])
        ask = partial(client.submit, _help, self._packed, self._session, best, pure=False)
        futures = [ask(part, workers=[address]) for part, address in zip(lent, idle, strict=False)]
        try:
            yield from super().measure(own)
            for part, address, future in zip(lent, idle, futures, strict=False):
                if (measured := self._awaited(future, address)) is None:
                    yield from super().measure(part)
                    continue
                for outcome in measured[0]:
                    self.note(scaled := self._scaled(outcome, measured[1]))
                    yield scaled
        finally:
            client.cancel(futures)

    def _awaited(self, future: "Future[Measured | None]", address: str) -> Measured | None:
        """None where the helper died, failed, or has been given a search of its own."""
        while not future.done():
            if self.bench.clock.remaining() <= 0:
                raise OutOfTime
            tasks = get_client().processing().get(address)
            if tasks is None or any(str(task).startswith("perform") for task in tasks):
                return None
            sleep(_POLL_SECONDS)
        measured = fetched(future) if future.status == "finished" else None
        if measured is None:
            self._others.remove(address)
        return measured

    def _scaled(self, outcome: Outcome, originals: Sequence[float]) -> Outcome:
        """A helper's times count only against its own run of the original."""
        if not isinstance(outcome, Timed):
            return outcome
        factors = [1 / ratio for ratio in self.ratios(originals)]
        pairs = zip(outcome.samples, factors, strict=True)
        samples = tuple(tuple(sample * factor for sample in own) for own, factor in pairs)
        time = self.weighted_time([min(own) for own in samples])
        return structs.replace(outcome, samples=samples, time=time)


def _help(
    packed: PackedJob, session: str, best: Sequence[float], variants: Sequence[Variant]
) -> Measured | None:
    """`best` are the best times so far, as shares of the original's."""
    with fit_for_timing(), suppress(CannotTune, OutOfTime, RunnerFailure):
        if session not in _sessions:
            _close_sessions()
            _sessions[session] = _open(packed)
        mix, _ = _sessions[session]
        originals = [workload.baseline.time for workload in mix.workloads]
        for candidates, share, original in zip(mix.candidates, best, originals, strict=True):
            candidates.best = share * original
        return list(mix.measure(variants)), originals
    return None


def _open(packed: PackedJob) -> tuple[WorkloadMix, ExitStack]:
    with ExitStack() as stack:
        job = stack.enter_context(unpacked(packed))
        runner = stack.enter_context(connected(job.runner, job.machine))
        clock = Clock(job.effort.time_limit, job)
        benches, sizes = open_benches(job, job.command.directory / "work", runner, clock)
        weights = [workload.weight for workload in job.spec.workloads] or [1]
        workloads = [
            TimedWorkload(bench, measure_baseline(bench, args), weight)
            for bench, args, weight in zip(benches, sizes, weights, strict=True)
        ]
        return WorkloadMix(workloads, None), stack.pop_all()


def _close_sessions() -> None:
    while _sessions:
        _sessions.popitem()[1][1].close()
