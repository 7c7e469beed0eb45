"""The winner of one job: from the cache, or else from a search."""

import math
import shutil
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from itercomp.analysis.sizes import describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job, Progress
from itercomp.core.outcome import TuningRecord
from itercomp.core.sequence import uses_sequences
from itercomp.core.spec import Effort
from itercomp.pipeline.means import Means
from itercomp.pipeline.options.settings import Mode
from itercomp.spaces.choice import takes_flags
from itercomp.store.cache import Cache
from itercomp.store.key import Key, key_of

_MORE_EFFORT = "the budget or time limit is higher than before"
_MORE_TIME = "time is left, and it may gain the most"


@dataclass(frozen=True, slots=True)
class Winner:
    job: Job
    key: Key
    record: TuningRecord
    origin: Literal["tuned", "cache"]


@dataclass(frozen=True)
class Finder:
    job: Job
    mode: Mode
    cache: Cache
    work_dir: Path
    progress: Progress
    means: Means

    def winner(self) -> Winner:
        stored = self._stored()
        if stored and self._suffices(stored):
            return self._from_cache(stored)
        self._refuse_unless_it_may_search()
        allowance = self.means.allowance
        seconds = min(self.job.effort.time_limit, allowance.grant() if allowance else math.inf)
        if not seconds and stored:
            return self._from_cache(stored)
        if not seconds:
            text, remedy = "ITERCOMP_TOTAL_TIME_LIMIT ran out", "configure again, or raise it"
            raise CannotTune(Reason("time-limit", text, remedy=remedy))

        with self.cache.sole_tuner(
            lambda: self.progress.say("waiting for another tuning to finish")
        ):
            # That other tuning may have been of this very job.
            stored = self._stored()
            if stored and self._suffices(stored):
                return self._from_cache(stored)
            record = self._tuned(stored, seconds)
            self.cache.put_winner(self.job.name, self._key, record)
        return Winner(self.job, self._key, record, "tuned")

    @cached_property
    def _key(self) -> Key:
        return key_of(self.job)

    @property
    def _effort(self) -> Effort:
        allowance = self.means.allowance
        return replace(self.job.effort, total=allowance.total if allowance else None)

    @property
    def _is_second_round(self) -> bool:
        return bool(self.means.allowance and self.means.allowance.is_second_round)

    def _stored(self) -> TuningRecord | None:
        record = None if self.mode == "retune" else self.cache.winner(self._key)
        # The file may have gained a macro since. The stored measurements make the search short.
        rewrite = record.variant.rewrite if record else None
        return None if rewrite and self.job.kernel.reserved.intersection(rewrite.names) else record

    def _suffices(self, record: TuningRecord) -> bool:
        goes_on = self._is_second_round or asks_for_more(self._effort, record)
        return self.mode == "cached" or not goes_on

    def _from_cache(self, record: TuningRecord) -> Winner:
        # Its file may have gained a function since, which the flags would reach.
        record = record if takes_flags(self.job) else record.without_flags()
        scope = ", verified on the driver's inputs alone"
        scope *= bool(self.job.driver and not record.reason)
        self.progress.say(f"from the cache: {summary(record)}{scope}")
        return Winner(self.job, self._key, record, "cache")

    def _refuse_unless_it_may_search(self) -> None:
        means, is_imported = self.means, self.cache.imported(self._key) is not None
        if self.mode == "cached":
            text = self._why_missed() or "it is not in the cache"
            text = "what was imported is not verified yet" if is_imported else text
            remedy = "tune it with ITERCOMP_MODE=auto, or build the target itercomp-tune"
            raise CannotTune(Reason("not-cached", f"{text}, and the mode is cached", remedy=remedy))
        if means.looks_ahead:
            if means.allowance:
                means.allowance.waiting += 1
            elif means.workers and self.mode != "retune" and not is_imported:
                means.workers.announce(self._informed(self.job))
            raise CannotTune(Reason("not-cached", "it is yet to be searched"))

    def _tuned(self, before: TuningRecord | None, seconds: float) -> TuningRecord:
        asked, record = self.job.effort, None
        job = replace(self.job, effort=replace(asked, time_limit=seconds))
        if self.mode == "retune":
            self.cache.forget_measurements(self._key)
        elif before:
            why = _MORE_TIME if self._is_second_round else _MORE_EFFORT
            self.progress.say(f"{why}, so the search goes on")
        elif (points := self.cache.imported(self._key)) is not None:
            record = self._from_import(replace(job, imported=points))
        elif why := self._why_missed():
            self.progress.say(why)
        record = record or self._search(job)
        if self._is_second_round and before:
            kept = before if record.reason and not before.reason else record
            record = replace(kept, executions=before.executions + record.executions)
        return replace(record, effort=self._effort if seconds < asked.time_limit else asked)

    def _from_import(self, job: Job) -> TuningRecord | None:
        self.progress.say("verifying what was imported")
        record = self._search(job)
        if record.reason and job.imported:
            self.progress.say("the imported winner does not hold here, so a search follows")
            return None
        return record

    def _informed(self, job: Job) -> Job:
        if job.spec.strategy == "auto":
            job = replace(job, earlier=tuple(self.cache.winners_like(self._key)))
        return replace(job, models=self.cache.models) if uses_sequences(job.spec) else job

    def _search(self, job: Job) -> TuningRecord:
        # A cache hit must start fast, and this import brings in isl.
        from itercomp.pipeline.search import search

        job, workers = self._informed(job), self.means.workers
        if workers and (record := workers.search(job, self.progress)):
            return record
        shutil.rmtree(self.work_dir, ignore_errors=True)
        self.work_dir.mkdir(parents=True, exist_ok=True)
        try:
            stored = self.cache.measurements(job.name, self._key)
            return search(job, self.work_dir, stored, self.progress)
        finally:
            shutil.rmtree(self.work_dir, ignore_errors=True)

    def _why_missed(self) -> str:
        changes = self.cache.changes(self._key)
        return f"not in the cache: {', '.join(changes)} changed" if changes else ""


def asks_for_more(effort: Effort, record: TuningRecord) -> bool:
    """Whether `effort` lifts the limit that stopped the recorded search."""
    before, tried = record.effort, len(record.trials)
    if before.total is not None and record.reason and record.reason.code == "time-limit":
        return True  # Its share was too small, and the other kernels need none this time.
    if record.exhausted or (effort.budget is not None and effort.budget <= tried):
        return False
    if before.budget is not None and tried >= before.budget:
        return True
    if before.total is not None:
        return (effort.total or math.inf) > before.total
    return effort.time_limit > before.time_limit or (effort.budget or 0) > (before.budget or 0)


def summary(record: TuningRecord) -> str:
    if record.reason:
        return f"the original is built: {record.reason}"
    at_least = "at least " if record.original_cut_short else ""
    sizes = "; ".join(map(describe, record.workloads))
    if record.speedup < 1:
        size, before = record.code_size, record.original_code_size
        if size and before and size < before:
            return f"{size:,} bytes, where the original has {before:,}"
        return f"{record.speedup:.2f}x as fast, with the flags of its file"
    return f"{at_least}{record.speedup:.1f}x faster" + (f" at {sizes}" if sizes else "")
