"""Decides for each compilation of one kernel, given the winners of the kernels before it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import UserError
from itercomp.core.generator import generator_digest
from itercomp.core.progress import Console, Silent
from itercomp.job.flags import level_note, unoptimised
from itercomp.job.header_readers import SeenHeaders
from itercomp.lock.entry import LockEntry
from itercomp.lock.lookup import report_miss
from itercomp.request.last_good import as_reason, last_good
from itercomp.request.locate import LocatedKernel
from itercomp.request.options.settings import Mode
from itercomp.request.request import CompileUnit
from itercomp.tuning.context import TuningContext
from itercomp.tuning.decision import Decision, KernelResult, headers_for, winning_macros
from itercomp.tuning.unit_tuner import UnitTuner, WinnerOf


class KernelTuner:
    def __init__(
        self,
        kernel: LocatedKernel,
        context: TuningContext,
        earlier: Sequence[KernelResult],
        console: Console | None,
        mode: Mode | None = None,
    ) -> None:
        """Without a console it is a dry run. `mode` overrules the kernel's own."""
        name = kernel.call.name
        self._context, self._earlier, self._console = context, earlier, console or Silent()
        mode, progress = mode or context.modes[name], self._console.progress(name)
        self.result = KernelResult(kernel, mode, progress, context.files.defaults[name])
        self._units = UnitTuner(self.result, context, earlier, is_dry_run=console is None)
        if sign := kernel.call.settings.mode_set_by:
            progress.say(
                f"{sign} is set, so the mode is portable: nothing depends on this machine."
                " ITERCOMP_MODE=auto tunes"
            )
        if note := level_note(kernel.units[0], context.files.flags[kernel.units[0].copy]):
            progress.say(note)

    def decide_by_lock(self, unit: CompileUnit) -> bool:
        """False where the lock has no entry that fits, and the mode goes on to the cache."""
        result, readers, seen = self.result, self._context.readers, self._seen_by(unit)
        result.seen[unit.copy] = {**readers.untuned(unit), **seen}
        if (lookup := self._context.lock.get((result.kernel.call.name, unit.copy))) is None:
            return False
        if lookup.entry and lookup.entry.winning.source:
            locked = {**readers.untuned(unit), **lookup.entry.seen}
            if names := readers.differing(unit, locked, seen):
                changes = tuple(f"the winner of '{name}'" for name in names)
                lookup = replace(lookup, entry=None, changes=changes, stale=True)
            else:
                result.seen[unit.copy] = locked
        if lookup.entry:
            self._say_locked(lookup.entry)
        outcome = lookup.entry or report_miss(
            result.kernel.call.name,
            result.kernel.call.location,
            lookup,
            result.mode,
            self._context.request,
            self._console,
            result.progress,
        )
        if outcome:
            result.decisions.append(
                Decision(unit, outcome, headers=lookup.files, snapshot=lookup.snapshot)
            )
        return outcome is not None

    def decide_by_job(self, unit: CompileUnit, winner_of: WinnerOf) -> None:
        """Reads the kernel into a job, and asks `winner_of` what the cache or a search has."""
        result, context = self.result, self._context
        if result.decisions and not unit.selected:
            if reason := unoptimised(unit):
                result.decisions.append(Decision(unit, reason))
            return
        before = (decision for each in self._earlier for decision in each.decisions)
        flags = context.files.flags[unit.copy] + winning_macros(unit, before)
        as_read = context.readers.seeing(unit, self._seen_by(unit))
        try:
            decision = self._units.decide(as_read, flags, winner_of)
        except UserError as error:
            if not (good := last_good(result.kernel.call, context.request)):
                raise
            decision = Decision(unit, as_reason(error), watched=tuple(map(Path, good.inputs)))
        lookup = context.lock.get((result.kernel.call.name, unit.copy))
        watched = decision.watched + (lookup.files if lookup else ())
        result.decisions.append(replace(decision, unit=unit, watched=watched))

    def _seen_by(self, unit: CompileUnit) -> SeenHeaders:
        return headers_for(unit, self._context.readers.read_by(unit), self._earlier)

    def _say_locked(self, entry: LockEntry) -> None:
        self.result.progress.say(f"from the lock: {entry.winning.summary}")
        if entry.winning.source and entry.winning.generator != generator_digest():
            self.result.progress.say(
                "another version of itercomp wrote that code; ITERCOMP_MODE=retune makes it anew"
            )
