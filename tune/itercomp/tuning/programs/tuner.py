"""Decides for each configuration of each program, given the calls before it. It needs no CMake."""

from dataclasses import dataclass, field, replace

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.folder_names import FolderNames
from itercomp.core.progress import Console, Progress
from itercomp.core.snapshot import Edited
from itercomp.core.spec import Effort
from itercomp.job.flags import unoptimised
from itercomp.job.program_key import c_units, program_key
from itercomp.job.program_sources import ProgramSources, read_sources
from itercomp.lock.entry import entry_folders
from itercomp.lock.lookup import report_miss
from itercomp.lock.program_entry import PROGRAMS
from itercomp.lock.program_lookup import look_up_program
from itercomp.request.options.settings import Mode
from itercomp.request.program import Program, ProgramCall
from itercomp.request.request import CompileUnit, Request
from itercomp.store.cache import TuningCache
from itercomp.toolchain.profiles import profile_pass
from itercomp.tuning.faults import fault_log, reason_for_fault
from itercomp.tuning.programs import retune
from itercomp.tuning.programs.changed_files import changed_files, exact_files
from itercomp.tuning.programs.decision import (
    EarlierCalls,
    ProgramDecision,
    ProgramResult,
)
from itercomp.tuning.programs.inputs import ProgramInputs
from itercomp.tuning.programs.jobs import program_job, unknown_excludes
from itercomp.tuning.programs.locked import from_lock
from itercomp.tuning.programs.query import ProgramQuery
from itercomp.tuning.time_budget import LEAST_SECONDS, SEARCHING, TimeBudget
from itercomp.tuning.unit_tuner import MOST_RESTARTS

_OFF = Reason("off", "ITERCOMP_MODE is off")
_LOCK_ONLY = ("portable", "locked")


@dataclass(frozen=True, slots=True)
class ProgramTuner:
    request: Request
    cache: TuningCache
    console: Console
    earlier: EarlierCalls = field(default_factory=EarlierCalls)
    budget: TimeBudget | None = None

    def tune(self, call: ProgramCall) -> ProgramResult:
        """Raises `UserError`. Any other failure is a decision's reason."""
        mode, progress = retune.acting_mode(call, self.request), self.console.progress(call.target)
        result = ProgramResult(call, [])
        log = fault_log(self.request.build, call.target)
        log.unlink(missing_ok=True)
        if sign := call.settings.mode_set_by:
            progress.say(
                f"{sign} is set, so the mode is portable: nothing depends on this machine."
                " ITERCOMP_MODE=auto tunes"
            )
        for config in dict.fromkeys(unit.config for unit in self.request.units) or [""]:
            try:
                decision = _Configuration(self, call, config, mode, progress).decide()
            except UserError as error:
                error.location = error.location or call.location
                raise
            except Exception as fault:
                decision = ProgramDecision.untuned(reason_for_fault(fault, log))
            result.decisions.append(replace(decision, config=config))
            self.earlier.add(decision)
        retune.note(result, self.request, self.console)
        return result

    def seconds_for(self, call: ProgramCall) -> float:
        """What is left of a total limit is shared with the programs that follow. 0 for none."""
        if self.budget is None:
            return call.time_limit
        self.budget.reserved = 0
        calls = self.request.programs
        later = calls[calls.index(call) + 1 :] if call in calls else ()
        others = sum(each.time_limit for each in later if each.settings.mode in SEARCHING)
        left = self.budget.remaining()
        share = max(left * call.time_limit / (call.time_limit + others), LEAST_SECONDS)
        is_enough = left >= min(LEAST_SECONDS, self.budget.total / 2)
        return min(call.time_limit, share, left) if is_enough else 0


@dataclass(slots=True)
class _Configuration:
    tuner: ProgramTuner
    call: ProgramCall
    config: str
    mode: Mode
    progress: Progress
    # What the latest attempt has read, which a refusal rests on too.
    sources: ProgramSources = field(default_factory=ProgramSources)
    inputs: ProgramInputs | None = None

    def decide(self) -> ProgramDecision:
        if self.mode == "off":
            return ProgramDecision.untuned(_OFF)
        call, request = self.call, self.tuner.request
        units = [unit for unit in request.units if unit.config == self.config]
        program: Program | Reason
        try:
            program = request.program_of(call.target, self.config)
            linked = units = c_units(program)
        except CannotTune as refusal:
            program = refusal.reason  # A lock may serve it all the same.
            linked = [unit for unit in units if unit.target == call.target]
        decision = self._decide(program, units)
        if call.spec.fp != "exact":
            return decision
        rest = (unit for unit in linked if unit not in decision.files)
        exact = exact_files(rest, self.tuner.earlier.files)
        return replace(decision, changed=(*decision.changed, *exact))

    def _decide(self, program: Program | Reason, units: list[CompileUnit]) -> ProgramDecision:
        call, request, earlier = self.call, self.tuner.request, self.tuner.earlier
        reasons = [unoptimised(unit) for unit in units]
        if reasons and reasons[0] and all(reasons):
            text = reasons[0].text.replace("the file is", "it is")
            return ProgramDecision.untuned(replace(reasons[0], text=text))

        has_entries = call.lock and entry_folders(call.lock, PROGRAMS, call.target)
        if isinstance(program, Program) and (has_entries or self.mode not in _LOCK_ONLY):
            try:
                program.generate()
            except CannotTune as refusal:
                program = refusal.reason
        lookup = look_up_program(call, self.config, request, earlier.files)
        if lookup.entry and self.mode != "retune":
            return from_lock(lookup, call, request, earlier, self.progress)
        reason = None
        if self.mode != "retune":
            told = self.tuner.console, self.progress
            reason = report_miss(call.target, call.location, lookup.miss, self.mode, request, *told)
        outcome = reason or program
        if isinstance(outcome, Reason):
            return replace(ProgramDecision.untuned(outcome), lookup=lookup)
        return replace(self._steadily(outcome), lookup=lookup)

    def _steadily(self, program: Program) -> ProgramDecision:
        """It starts again if a file is saved meanwhile. Functions' winners that hold are kept."""
        for is_last in (*[False] * MOST_RESTARTS, True):
            self.sources, self.inputs = ProgramSources(), None
            try:
                decision = self._attempt(program)
            except UserError:
                if not self.sources.snapshot.changed():
                    raise
            except CannotTune as refusal:
                decision = ProgramDecision.untuned(refusal.reason)
            except Exception as fault:
                log = fault_log(self.tuner.request.build, self.call.target)
                decision = ProgramDecision.untuned(reason_for_fault(fault, log))
            if not (changed := self.sources.snapshot.changed()):
                break
            decision = ProgramDecision.untuned(Edited(changed[0]).reason)
            if not is_last:
                self.progress.say(f"{changed[0].name} has changed, so its tuning starts again")
        if decision.refusal and self.inputs:
            decision = replace(decision, inputs=self.inputs.paths(None))
        own = {unit.copy: unit for unit in program.units}
        texts = {own[unit.copy]: files for unit, files in self.sources.files.items()}
        return replace(decision, texts=texts, snapshot=self.sources.snapshot)

    def _attempt(self, program: Program) -> ProgramDecision:
        tuner, call, request = self.tuner, self.call, self.tuner.request
        job = program_job(call, program, request, tuner.earlier, tuner.cache, self.mode == "retune")
        probe = request.cmake.probe if request.cmake else None
        folders = FolderNames.of(program.source, program.build, probe)
        self.sources = read_sources(job.program, folders, request.is_ours)
        self.inputs = ProgramInputs(job, folders, tuner.cache.programs)
        seconds = tuner.seconds_for(call)
        total = tuner.budget.total if tuner.budget and seconds < call.time_limit else None
        passes = (profile_pass(unit.command.flags) for unit in program.units)
        tuned = ProgramQuery(
            job,
            program_key(job, self.sources, folders),
            self.sources.snapshot,
            self.inputs,
            self.mode,
            next(filter(None, passes), None),
            Effort(time_limit=call.time_limit, total=total),
            seconds,
            tuner.cache,
            request.private / "programs" / call.target,
            self.progress,
        ).tuned()
        for name in unknown_excludes(job, self.sources, tuned.record, request):
            tuner.console.warn(
                f"{call.target}: EXCLUDE names '{name}', which is neither a target nor in its"
                " sources\nname a function as the table shows it"
            )
        return ProgramDecision(
            tuned.origin,
            tuned.record,
            tuple(changed_files(tuned, job, program, folders, probe)),
            inputs=self.inputs.paths(tuned.inputs),
            is_raced=tuned.is_raced,
            metric=job.machine.meter.metric,
        )
