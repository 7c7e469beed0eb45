"""What follows a miss in the cache: a search, here or on a cluster, whose winner is stored."""

import math
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.sequence import uses_sequences
from itercomp.job.calling_program import calling_program
from itercomp.job.job import Job, Measurements
from itercomp.tuning.cache_query import CacheQuery, KnownPoints
from itercomp.tuning.decision import Winner
from itercomp.tuning.resources import RemoteSearch

_MORE_EFFORT = "the budget or time limit is higher than before"
_MORE_TIME = "time is left, and it may gain the most"


def announce(query: CacheQuery) -> None:
    """In place of a search, in the dry run: the time budget counts it, or the cluster starts it."""
    resources = query.resources
    if resources.time_budget:
        resources.time_budget.waiting += 1
    elif (cluster := _cluster(query)) and query.mode != "retune" and not query.known_points():
        cluster.announce(_with_hints(query, query.job))


def search_and_store(query: CacheQuery) -> Winner:
    budget, cache = query.resources.time_budget, query.cache
    seconds = min(query.job.effort.time_limit, budget.grant() if budget else math.inf)
    if not seconds:
        if stored := query.stored():
            return query.hit(stored)
        text, remedy = "ITERCOMP_TOTAL_TIME_LIMIT ran out", "configure again, or raise it"
        raise CannotTune(Reason("time-limit", text, remedy=remedy))

    with cache.sole_tuner(lambda: query.progress.say("waiting for another tuning to finish")):
        # That other tuning may have been of this very job.
        query.tracker.look_up()
        if (stored := query.stored()) and query.suffices(stored):
            return query.hit(stored)
        record = _new_record(query, stored, seconds)
        cache.put_winner(query.job.name, query.key, record)
    return Winner(query.job, query.key, record, "tuned")


def _new_record(query: CacheQuery, before: TuningRecord | None, seconds: float) -> TuningRecord:
    asked, is_second_round, record = query.job.effort, query.resources.is_second_round, None
    job = replace(query.job, effort=replace(asked, time_limit=seconds))
    if query.mode == "retune":
        query.cache.forget_measurements(query.key)
    elif before:
        why = _MORE_TIME if is_second_round else _MORE_EFFORT
        query.progress.say(f"{why}, so the search goes on")
    elif known := query.known_points():
        record = _verified(query, job, known)
    elif why := query.why_missed():
        query.progress.say(why)
    record = record or _search(query, job)
    if is_second_round and before:
        kept = before if record.reason and not before.reason else record
        record = replace(kept, executions=before.executions + record.executions)
    return replace(record, effort=query.effort if seconds < asked.time_limit else asked)


def _verified(query: CacheQuery, job: Job, known: KnownPoints) -> TuningRecord | None:
    query.progress.say(f"verifying {known.origin}")
    record = _search(query, replace(job, imported=known.points))
    if record.reason and known.points:
        query.progress.say(f"{known.name} does not hold here, so a search follows")
        return None
    return record


def _with_hints(query: CacheQuery, job: Job) -> Job:
    """Other winners on this machine to start from, and the user's own trained models."""
    if job.spec.strategy == "auto":
        job = replace(job, earlier=tuple(query.cache.winners_like(query.key)))
    return replace(job, models=query.cache.models) if uses_sequences(job.spec) else job


def _cluster(query: CacheQuery) -> RemoteSearch | None:
    """A whole program and its data are not sent to workers."""
    return None if calling_program(query.job) else query.resources.cluster


def _search(query: CacheQuery, job: Job) -> TuningRecord:
    # A cache hit must start fast, and these imports bring in isl.
    search: Callable[[Job, Path, Measurements, Progress], TuningRecord]
    if calling_program(job):
        from itercomp.search.from_program.search import search_in_program as search
    else:
        from itercomp.search.kernel_search import search

    job, cluster, folder = _with_hints(query, job), _cluster(query), query.work_dir
    if cluster and (record := cluster.search(job, query.progress)):
        query.tracker.update()
        return record
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with query.tracker.following(folder, afresh=query.mode == "retune"):
            return search(job, folder, query.tracker, query.progress)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
