"""The winner of one job: from the cache, or else from a search."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from itercomp.analysis.sizes import describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job, Progress
from itercomp.core.outcome import TuningRecord
from itercomp.core.spec import Effort
from itercomp.pipeline.options.settings import Mode
from itercomp.spaces.choice import takes_flags
from itercomp.store.cache import Cache
from itercomp.store.key import Key, key_of


@dataclass(frozen=True, slots=True)
class Winner:
    job: Job
    key: Key
    record: TuningRecord
    origin: Literal["tuned", "cache"]


def find_winner(job: Job, mode: Mode, cache: Cache, work_dir: Path, progress: Progress) -> Winner:
    key = key_of(job)

    def cached() -> Winner | None:
        record = None if mode == "retune" else cache.winner(key)
        if record and (mode == "cached" or not asks_for_more(job.effort, record)):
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
    with cache.sole_tuner(on_wait=lambda: progress.say("waiting for another tuning to finish")):
        # That other tuning may have been of this very job.
        if winner := cached():
            return winner
        if mode == "retune":
            cache.forget_measurements(key)
        elif cache.winner(key):
            progress.say("the budget or time limit is higher than before, so the search goes on")
        elif why := _why_missed(key, cache):
            progress.say(why)
        record = _search(job, key, cache, work_dir, progress)
        cache.put_winner(job.name, key, record)
    return Winner(job, key, record, "tuned")


def asks_for_more(effort: Effort, record: TuningRecord) -> bool:
    """Whether `effort` lifts the limit that stopped the recorded search."""
    before, tried = record.effort, len(record.trials)
    if record.exhausted or (effort.budget is not None and effort.budget <= tried):
        return False
    if before.budget is not None and tried >= before.budget:
        return True
    return effort.time_limit > before.time_limit or (effort.budget or 0) > (before.budget or 0)


def _search(job: Job, key: Key, cache: Cache, work_dir: Path, progress: Progress) -> TuningRecord:
    # A cache hit must start fast, and this import brings in isl.
    from itercomp.pipeline.search import search

    shutil.rmtree(work_dir, ignore_errors=True)
    work_dir.mkdir(parents=True, exist_ok=True)
    if job.spec.strategy == "auto":
        job = replace(job, earlier=tuple(cache.winners_like(key)))
    job = replace(job, models=cache.models)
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
