"""The winner of one job: from the cache, or else from a search."""

import math
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from itercomp.analysis.sizes import describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job, Progress
from itercomp.core.outcome import TuningRecord
from itercomp.core.sequence import PREDICTORS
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


def find_winner(
    job: Job,
    mode: Mode,
    cache: Cache,
    work_dir: Path,
    progress: Progress,
    means: Means,
) -> Winner:
    key, allowance = key_of(job), means.allowance
    effort = replace(job.effort, total=allowance.total if allowance else None)
    goes_on = bool(allowance and allowance.is_second_round)

    def cached(anyway: bool = False) -> Winner | None:
        record = None if mode == "retune" else cache.winner(key)
        if record and (
            anyway or mode == "cached" or not (goes_on or asks_for_more(effort, record))
        ):
            # Its file may have gained a function since, which the flags would reach.
            record = record if takes_flags(job) else record.without_flags()
            scope = ", verified on the driver's inputs alone"
            scope *= bool(job.driver and not record.reason)
            progress.say(f"from the cache: {summary(record)}{scope}")
            return Winner(job, key, record, "cache")
        return None

    if winner := cached():
        return winner
    if mode == "cached":
        text = _why_missed(key, cache) or "it is not in the cache"
        remedy = "tune it with ITERCOMP_MODE=auto, or build the target itercomp-tune"
        raise CannotTune(Reason("not-cached", f"{text}, and the mode is cached", remedy=remedy))
    if means.looks_ahead:
        if allowance:
            allowance.waiting += 1
        elif means.workers and mode != "retune" and cache.imported(key) is None:
            means.workers.announce(_informed(job, key, cache))
        raise CannotTune(Reason("not-cached", "it is yet to be searched"))

    def search(job: Job) -> TuningRecord:
        job = _informed(job, key, cache)
        found = means.workers.search(job, progress) if means.workers else None
        return found or _search(job, key, cache, work_dir, progress)

    if not (seconds := min(effort.time_limit, allowance.grant() if allowance else math.inf)):
        if winner := cached(anyway=True):
            return winner
        remedy = "configure again, or raise it"
        raise CannotTune(Reason("time-limit", "ITERCOMP_TOTAL_TIME_LIMIT ran out", remedy=remedy))
    with cache.sole_tuner(on_wait=lambda: progress.say("waiting for another tuning to finish")):
        # That other tuning may have been of this very job.
        if winner := cached():
            return winner
        before = None if mode == "retune" else cache.winner(key)
        granted = replace(job, effort=replace(job.effort, time_limit=seconds))
        record = None
        if mode == "retune":
            cache.forget_measurements(key)
        elif before:
            progress.say(f"{_MORE_TIME if goes_on else _MORE_EFFORT}, so the search goes on")
        elif (points := cache.imported(key)) is not None:
            record = _from_import(replace(granted, imported=points), search, progress)
        elif why := _why_missed(key, cache):
            progress.say(why)
        record = record or search(granted)
        if goes_on and before:
            kept = before if record.reason and not before.reason else record
            record = replace(kept, executions=before.executions + record.executions)
        record = replace(record, effort=effort if seconds < effort.time_limit else job.effort)
        cache.put_winner(job.name, key, record)
    return Winner(job, key, record, "tuned")


def asks_for_more(effort: Effort, record: TuningRecord) -> bool:
    """Whether `effort` lifts the limit that stopped the recorded search."""
    before, tried = record.effort, len(record.trials)
    if record.exhausted or (effort.budget is not None and effort.budget <= tried):
        return False
    if before.budget is not None and tried >= before.budget:
        return True
    if before.total is not None:
        return (effort.total or math.inf) > before.total
    return effort.time_limit > before.time_limit or (effort.budget or 0) > (before.budget or 0)


def _from_import(
    job: Job, search: Callable[[Job], TuningRecord], progress: Progress
) -> TuningRecord | None:
    progress.say("verifying what was imported")
    record = search(job)
    if record.reason and job.imported:
        progress.say("the imported winner does not hold here, so a search follows")
        return None
    return record


def _informed(job: Job, key: Key, cache: Cache) -> Job:
    if job.spec.strategy == "auto":
        return replace(job, earlier=tuple(cache.winners_like(key)))
    return replace(job, models=cache.models) if job.spec.strategy in PREDICTORS else job


def _search(job: Job, key: Key, cache: Cache, work_dir: Path, progress: Progress) -> TuningRecord:
    # A cache hit must start fast, and this import brings in isl.
    from itercomp.pipeline.search import search

    shutil.rmtree(work_dir, ignore_errors=True)
    work_dir.mkdir(parents=True, exist_ok=True)
    record = search(job, work_dir, cache.measurements(job.name, key), progress)
    shutil.rmtree(work_dir, ignore_errors=True)
    return record


def _why_missed(key: Key, cache: Cache) -> str:
    changes = cache.changes(key)
    return f"not in the cache: {', '.join(changes)} changed" if changes else ""


def summary(record: TuningRecord) -> str:
    if record.reason:
        return f"the original is built: {record.reason}"
    at_least = "at least " if record.original_cut_short else ""
    sizes = "; ".join(map(describe, record.workloads))
    if record.speedup < 1:
        return f"{record.code_size:,} bytes, where the original has {record.original_code_size:,}"
    return f"{at_least}{record.speedup:.1f}x faster" + (f" at {sizes}" if sizes else "")
