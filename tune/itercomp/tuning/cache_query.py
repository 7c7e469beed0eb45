"""What the cache holds for one job, and whether that is enough."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.compiler.rewrites import still_fits
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.space import Value
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.job.key import Key
from itercomp.request.options.settings import Mode
from itercomp.search.spaces.choice import takes_flags
from itercomp.store.cache import TuningCache
from itercomp.store.older_versions import from_older_export, of_another_generator
from itercomp.tuning.decision import Winner, summary
from itercomp.tuning.key_tracker import KeyTracker
from itercomp.tuning.resources import Resources


@dataclass(frozen=True, slots=True)
class KnownPoints:
    """Parameters that won before, whose code must be generated and verified again."""

    points: tuple[Mapping[str, Value], ...]
    origin: str = "what was imported"
    name: str = "the imported winner"


@dataclass(frozen=True, slots=True)
class CacheQuery:
    """Its job and its key follow the tracker, which learns of files as programs read them."""

    tracker: KeyTracker
    mode: Mode
    cache: TuningCache
    work_dir: Path
    progress: Progress
    resources: Resources

    @property
    def job(self) -> Job:
        return self.tracker.job

    @property
    def key(self) -> Key:
        return self.tracker.key

    @property
    def effort(self) -> Effort:
        budget = self.resources.time_budget
        return replace(self.job.effort, total=budget.total if budget else None)

    def winner(self) -> Winner | None:
        """None where a search is due. Raises `CannotTune` if the mode forbids one."""
        # A profile fits only the text that made it, so its use overrules mode and effort.
        if self.job.profile_pass == "use" and (profiled := self.cache.profiled(self.key)):
            # Under that key lie the measurements by which a file's kernels agreed on flags.
            return replace(self.hit(profiled[1]), key=profiled[0])
        if (stored := self.stored()) and self.suffices(stored):
            return self.hit(stored)
        if self.mode != "cached":
            return None
        text = self.why_missed() or "it is not in the cache"
        text = f"{known.origin} is not verified yet" if (known := self.known_points()) else text
        remedy = "tune it with ITERCOMP_MODE=auto, or build the target itercomp-tune"
        raise CannotTune(Reason("not-cached", f"{text}, and the mode is cached", remedy=remedy))

    def stored(self) -> TuningRecord | None:
        record = None if self.mode == "retune" else self.cache.winner(self.key)
        # The file may have gained a macro since. The stored measurements make the search short.
        return record if record and still_fits(self.job.kernel, record.variant.rewrite) else None

    def suffices(self, record: TuningRecord) -> bool:
        goes_on = self.resources.is_second_round or asks_for_more(self.effort, record)
        return self.mode == "cached" or not goes_on

    def hit(self, record: TuningRecord) -> Winner:
        # Its file may have gained a function since, which the flags would reach.
        record = record if takes_flags(self.job) else record.without_flags()
        only = self.job.inputs.sole_evidence(len(record.verified_sizes), len(record.workloads))
        scope = f", verified on {only} alone" if only and not record.reason else ""
        self.progress.say(f"from the cache: {summary(record)}{scope}")
        return Winner(self.job, self.key, record, "cache")

    def known_points(self) -> KnownPoints | None:
        """What won on another machine, or under another version of the generator."""
        if self.mode == "retune":
            return None
        if (points := self.cache.imported(self.key)) is not None:
            return KnownPoints(points)
        if earlier := of_another_generator(self.cache, self.key):
            origin = "the winner of another version of itercomp"
            is_enough = not asks_for_more(self.effort, earlier)
            return KnownPoints(earlier.points, origin, "that winner") if is_enough else None
        points = from_older_export(self.cache, self.job, self.key)
        return KnownPoints(points) if points else None

    def why_missed(self) -> str:
        changes = self.cache.changes(self.key)
        return f"not in the cache: {', '.join(changes)} changed" if changes else ""

    def note_profiled(self, winner: Winner | None) -> None:
        """What a build that generates a profile gets, the build that uses it must get too."""
        job = self.job
        if job.profile_pass != "generate":
            return
        if winner:
            self.cache.put_profiled(job.name, winner.key, winner.record)
            return
        reason = Reason("not-cached", "its profile was made with the original")
        reason = replace(reason, remedy="generate the profile again with a tuned build")
        record = TuningRecord(Variant(), {}, reason, job.spec.strategy, job.effort, ())
        self.cache.put_profiled(job.name, self.key, record)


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
