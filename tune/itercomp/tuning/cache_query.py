"""The winner of one job: from the cache, or else from a search."""

import math
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from itercomp.compiler.analysis.sizes import describe
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.sequence import uses_sequences
from itercomp.core.snapshot import Edited
from itercomp.core.space import Value
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.job.key import Key
from itercomp.request.options.settings import Mode
from itercomp.search.spaces.choice import takes_flags
from itercomp.store.cache import TuningCache
from itercomp.store.earlier import from_older_export, of_another_generator
from itercomp.tuning.key_tracker import KeyTracker
from itercomp.tuning.resources import Resources

_MORE_EFFORT = "the budget or time limit is higher than before"
_IMPORTED = "what was imported"
_CARRIED_OVER = "the winner of another version of itercomp"
_MORE_TIME = "time is left, and it may gain the most"


@dataclass(frozen=True, slots=True)
class Winner:
    job: Job
    key: Key
    record: TuningRecord
    origin: Literal["tuned", "cache"]


@dataclass(frozen=True)
class Finder:
    tracker: KeyTracker
    mode: Mode
    cache: TuningCache
    work_dir: Path
    progress: Progress
    means: Resources

    @property
    def job(self) -> Job:
        return self.tracker.job

    def winner(self) -> Winner:
        """A profile fits only the text that made it, so its use overrules mode and effort."""
        job = self.job
        if job.profile_pass == "use" and (profiled := self.cache.profiled(self._key)):
            # Under that key lie the measurements by which a file's kernels agreed on flags.
            return replace(self._from_cache(profiled[1]), key=profiled[0])
        if job.profile_pass != "generate" or self.means.looks_ahead:
            return self._winner()
        try:
            winner = self._winner()
        except CannotTune as refusal:
            reason = Reason("not-cached", "its profile was made with the original")
            reason = replace(reason, remedy="generate the profile again with a tuned build")
            if not isinstance(refusal, Edited):
                record = TuningRecord(Variant(), {}, reason, job.spec.strategy, job.effort, ())
                self.cache.put_profiled(job.name, self._key, record)
            raise
        self.cache.put_profiled(job.name, winner.key, winner.record)
        return winner

    def _winner(self) -> Winner:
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
            self.tracker.look_up()
            stored = self._stored()
            if stored and self._suffices(stored):
                return self._from_cache(stored)
            record = self._tuned(stored, seconds)
            self.cache.put_winner(self.job.name, self._key, record)
        return Winner(self.job, self._key, record, "tuned")

    @property
    def _key(self) -> Key:
        return self.tracker.key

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
        only = self.job.inputs.sole_evidence(len(record.verified_sizes), len(record.workloads))
        scope = f", verified on {only} alone" if only and not record.reason else ""
        self.progress.say(f"from the cache: {summary(record)}{scope}")
        return Winner(self.job, self._key, record, "cache")

    def _known_points(self) -> tuple[str, tuple[Mapping[str, Value], ...]] | None:
        """What won elsewhere, or under another generator, and where it is from."""
        if self.mode == "retune":
            return None
        if (points := self.cache.imported(self._key)) is not None:
            return _IMPORTED, points
        if earlier := of_another_generator(self.cache, self._key):
            return None if asks_for_more(self._effort, earlier) else (_CARRIED_OVER, earlier.points)
        points = from_older_export(self.cache, self.job, self._key)
        return (_IMPORTED, points) if points else None

    def _refuse_unless_it_may_search(self) -> None:
        means, known = self.means, self._known_points()
        if self.mode == "cached":
            text = self._why_missed() or "it is not in the cache"
            text = f"{known[0]} is not verified yet" if known else text
            remedy = "tune it with ITERCOMP_MODE=auto, or build the target itercomp-tune"
            raise CannotTune(Reason("not-cached", f"{text}, and the mode is cached", remedy=remedy))
        if means.looks_ahead:
            if means.allowance:
                means.allowance.waiting += 1
            elif means.workers and self.mode != "retune" and not known:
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
        elif known := self._known_points():
            record = self._from_points(replace(job, imported=known[1]), known[0])
        elif why := self._why_missed():
            self.progress.say(why)
        record = record or self._search(job)
        if self._is_second_round and before:
            kept = before if record.reason and not before.reason else record
            record = replace(kept, executions=before.executions + record.executions)
        return replace(record, effort=self._effort if seconds < asked.time_limit else asked)

    def _from_points(self, job: Job, origin: str) -> TuningRecord | None:
        self.progress.say(f"verifying {origin}")
        record = self._search(job)
        if record.reason and job.imported:
            which = "the imported winner" if origin == _IMPORTED else "that winner"
            self.progress.say(f"{which} does not hold here, so a search follows")
            return None
        return record

    def _informed(self, job: Job) -> Job:
        if job.spec.strategy == "auto":
            job = replace(job, earlier=tuple(self.cache.winners_like(self._key)))
        return replace(job, models=self.cache.models) if uses_sequences(job.spec) else job

    def _search(self, job: Job) -> TuningRecord:
        # A cache hit must start fast, and this import brings in isl.
        from itercomp.search.kernel_search import search

        job, workers = self._informed(job), self.means.workers
        if workers and (record := workers.search(job, self.progress)):
            self.tracker.update()
            return record
        shutil.rmtree(self.work_dir, ignore_errors=True)
        self.work_dir.mkdir(parents=True, exist_ok=True)
        try:
            with self.tracker.following(self.work_dir, afresh=self.mode == "retune"):
                return search(job, self.work_dir, self.tracker, self.progress)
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
    span = record.uncertain_range
    doubt = f" (from {span[0]:.1f}x to {span[1]:.1f}x)" if span else ""
    return f"{at_least}{record.speedup:.1f}x faster{doubt}" + (f" at {sizes}" if sizes else "")
