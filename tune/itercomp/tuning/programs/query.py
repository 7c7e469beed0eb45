"""Takes a program's job to its tuned files: from the cache, or through a search that it stores."""

import math
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.folder_names import SOURCE
from itercomp.core.program_record import FunctionWinner, ProgramRecord
from itercomp.core.progress import Progress
from itercomp.core.snapshot import Snapshot
from itercomp.core.spec import Effort
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.job.program_key import ProgramKey
from itercomp.job.tuned_files import tuned_files
from itercomp.request.options.settings import Mode
from itercomp.request.request import CompileUnit
from itercomp.store.cache import TuningCache
from itercomp.store.programs import CachedProgram
from itercomp.toolchain.profiles import Pass
from itercomp.tuning.programs.decision import ProgramOrigin
from itercomp.tuning.programs.inputs import ProgramInputs
from itercomp.tuning.programs.survivors import surviving
from itercomp.tuning.programs.winners import CachedWinners

_MOST_CHANGES_SHOWN = 5
_PROFILED_UNTUNED = Reason(
    "not-cached",
    "its profile was made with the original",
    remedy="generate the profile again with a tuned build",
)


@dataclass(frozen=True, slots=True)
class TunedProgram:
    origin: ProgramOrigin
    record: ProgramRecord
    files: Mapping[CompileUnit, TunedFile]
    inputs: Mapping[str, str] | None = None  # as stored with the record
    is_raced: bool = True


@dataclass(frozen=True, slots=True)
class ProgramQuery:
    job: ProgramJob
    key: ProgramKey
    snapshot: Snapshot  # of the files of that key
    inputs: ProgramInputs
    mode: Mode
    profile_pass: Pass | None
    effort: Effort  # its `total` is set where a total limit leaves it only `seconds`
    seconds: float
    cache: TuningCache
    folder: Path
    progress: Progress

    def tuned(self) -> TunedProgram:
        """Raises `CannotTune`, and `Edited` where a file is saved meanwhile."""
        given = ProgramRecord(reason=_PROFILED_UNTUNED)
        try:
            tuned = self._from_cache() or self._searched()
            self.snapshot.check()
            given = tuned.record
            return tuned
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)
            # What a build that generates a profile gets, the build that uses it must get too.
            if self.profile_pass == "generate":
                self.cache.programs.put_profiled(self.key, given)

    def _from_cache(self) -> TunedProgram | None:
        # A profile fits only the text that made it, so its use overrules mode and effort.
        if self.profile_pass == "use" and (record := self.cache.programs.profiled(self.key)):
            return self._with_files("cache", record, {})
        if hit := self._hit():
            return hit
        if self.mode != "cached":
            return None
        nearest, why = self._nearest()
        if nearest and (record := surviving(nearest, self.key, self._fits)):
            self.progress.say(f"{why}; the mode is cached, so what still fits is kept")
            return replace(self._with_files("cache", record, nearest.inputs), is_raced=False)
        remedy = "tune it with ITERCOMP_MODE=auto, or build the target itercomp-tune"
        text = f"{why or 'it is not in the cache'}, and the mode is cached"
        raise CannotTune(Reason("not-cached", text, remedy=remedy))

    def _stored(self) -> CachedProgram | None:
        alike = [] if self.mode == "retune" else self.cache.programs.with_key(self.key)
        return next((each for each in alike if not self.inputs.changes(each.inputs)), None)

    def _hit(self) -> TunedProgram | None:
        stored = self._stored()
        may_search = self.mode != "cached" and self.seconds
        if stored is None or (may_search and self._asks_for_more(stored)):
            return None
        try:
            return self._with_files("cache", stored.record, stored.inputs)
        except CannotTune:
            return None  # A function rests on more than the key has, such as a system header.

    def _asks_for_more(self, stored: CachedProgram) -> bool:
        before = stored.effort
        if stored.record.exhausted:
            return False
        if before.total is not None:
            return (self.effort.total or math.inf) > before.total
        return self.seconds > before.time_limit

    def _searched(self) -> TunedProgram:
        if not self.seconds:
            text, remedy = "ITERCOMP_TOTAL_TIME_LIMIT ran out", "configure again, or raise it"
            raise CannotTune(Reason("time-limit", text, remedy=remedy))
        with self.cache.sole_tuner(
            lambda: self.progress.say("waiting for another tuning to finish")
        ):
            # That other tuning may have been of this very program.
            if hit := self._hit():
                return hit
            stored = self._stored()
            if stored and self._asks_for_more(stored):
                self.progress.say("the time limit is higher than before, so the search goes on")
            elif self.mode != "retune" and (why := self._nearest()[1]):
                self.progress.say(why)
            record = self._search()
            # A race on a machine that is busy now does not undo the one that was won.
            is_undecided = record.reason and record.reason.code in ("no-gain", "time-limit")
            if is_undecided and stored and self._still_wins(stored.record):
                record = stored.record
            inputs = self.inputs.untouched()
            tuned = self._with_files("tuned", record, inputs)
            self.snapshot.check()
            self.cache.programs.put(CachedProgram(self.key, inputs, record, self.effort))
        return tuned

    def _search(self) -> ProgramRecord:
        # A cache hit must start fast, and this import brings in isl.
        from itercomp.search.program.whole import search_program

        call, folder = self.job.call, self.folder / "search"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        job = replace(self.job, call=replace(call, time_limit=self.seconds))
        winners = CachedWinners(self.cache, call.target, afresh=self.mode == "retune")
        return search_program(job, folder, winners, self.progress)

    def _with_files(
        self, origin: ProgramOrigin, record: ProgramRecord, inputs: Mapping[str, str]
    ) -> TunedProgram:
        files = self._files(record.winners, record.flags)
        return TunedProgram(origin, record, files, inputs)

    def _still_wins(self, record: ProgramRecord) -> bool:
        return not record.reason and all(map(self._fits, record.winners))

    def _fits(self, winner: FunctionWinner) -> bool:
        try:
            return bool(self._files((winner,), {}))
        except CannotTune:
            return False

    def _files(
        self, winners: Sequence[FunctionWinner], flags: Mapping[str, tuple[str, ...]]
    ) -> Mapping[CompileUnit, TunedFile]:
        (self.folder / "files").mkdir(parents=True, exist_ok=True)
        return tuned_files(self.job, winners, flags, self.folder / "files")

    def _nearest(self) -> tuple[CachedProgram | None, str]:
        """The stored program that differs the least, and a line that says how."""

        def changes(old: CachedProgram) -> list[str]:
            found = self.key.changes_since(old.key) or self.inputs.changes(old.inputs)
            return [name.removeprefix(f"{SOURCE}/") for name in found]

        # Other projects have targets of the same name.
        recent = self.cache.programs.recent(self.key.target)
        alike = [old for old in recent if old.key.units.keys() & self.key.units.keys()]
        nearest = min(
            alike,
            key=lambda old: (not self.key.admits_winners_of(old.key), len(changes(old))),
            default=None,
        )
        if nearest is None:
            return None, ""
        names = changes(nearest) or ["what one of its functions uses"]
        if (more := len(names) - _MOST_CHANGES_SHOWN) > 1:
            names[_MOST_CHANGES_SHOWN:] = [f"and {more} more"]
        return nearest, f"not in the cache: {', '.join(names)} changed"
