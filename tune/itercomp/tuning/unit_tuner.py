"""Makes a job of one kernel in one compilation, and takes it to a winner or the reason for none."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.compiler.rewrites import splice
from itercomp.compiler.source import included
from itercomp.core.choices import REWRITING
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.params import Macros, macro_flags
from itercomp.core.snapshot import Edited, Snapshot
from itercomp.job.flags import unoptimised
from itercomp.job.job import Job
from itercomp.job.macro_sharing import check_unshared, header_sharers
from itercomp.job.make_job import make_job
from itercomp.job.target_machine import with_target_machine
from itercomp.request.request import CompileUnit, Request
from itercomp.search.spaces.choice import leaves_choice_to_us
from itercomp.tuning.cache_query import CacheQuery
from itercomp.tuning.calling_programs import CallingPrograms
from itercomp.tuning.context import TuningContext
from itercomp.tuning.decision import Decision, KernelResult, Winner
from itercomp.tuning.faults import fault_log, reason_for_fault
from itercomp.tuning.key_tracker import KeyTracker
from itercomp.tuning.link_inputs import Folders
from itercomp.tuning.macros_then_loops import macros_then_loops

MOST_RESTARTS = 2

WinnerOf = Callable[[CacheQuery], Winner | None]  # None in a dry run, where it would search


@dataclass(slots=True)
class _FilesRead:
    """What one attempt at a decision has read."""

    snapshot: Snapshot
    headers: tuple[Path, ...] = ()
    data: tuple[Path, ...] = ()
    edited: list[Path] = field(default_factory=list)

    def add(self, snapshot: Snapshot, headers: Iterable[Path], data: Iterable[Path] = ()) -> None:
        self.snapshot |= snapshot
        self.headers = tuple(dict.fromkeys((*self.headers, *headers)))
        self.data = tuple(dict.fromkeys((*self.data, *data)))


@dataclass(frozen=True, slots=True)
class UnitTuner:
    """For the units of one kernel. Those that compile it alike share one search."""

    result: KernelResult  # of the units before
    context: TuningContext
    earlier: Sequence[KernelResult]  # of other kernels
    is_dry_run: bool
    _winners: dict[tuple[str, str | None], Winner] = field(default_factory=dict)

    def decide(self, unit: CompileUnit, flags: tuple[str, ...], winner_of: WinnerOf) -> Decision:
        """`flags` are those that we add.

        It starts again if a file is saved meanwhile. Measurements that still hold are kept.
        """
        if not self.result.decisions:
            self._fault_log.unlink(missing_ok=True)
        for is_last in (*[False] * MOST_RESTARTS, True):
            read = _FilesRead(Snapshot.of([unit.command.source]))
            try:
                outcome = self._outcome(unit, flags, winner_of, read)
            except UserError:
                if not read.snapshot.changed():
                    raise
            if not (changed := read.snapshot.changed() or read.edited):
                break
            outcome = Edited(changed[0]).reason
            if not is_last:
                line = f"{changed[0].name} has changed, so its tuning starts again"
                self.result.progress.say(line)
        return Decision(unit, outcome, read.headers, snapshot=read.snapshot, data=read.data)

    def _outcome(
        self, unit: CompileUnit, flags: tuple[str, ...], winner_of: WinnerOf, read: _FilesRead
    ) -> Winner | Reason:
        try:
            winner = self._winner(unit, flags, winner_of, read)
            return winner or Reason("not-cached", "it is yet to be searched")
        except Edited as edit:
            read.edited.append(edit.path)
            return edit.reason
        except CannotTune as refusal:
            if len(read.snapshot.files) == 1:  # An edit to a header may let it be read.
                headers = included(unit.command)
                read.add(Snapshot.of((*headers.own, *headers.system)), headers.own)
            return unoptimised(unit) or _with_remedy(refusal.reason, self.context.request)
        except UserError as error:
            error.location = error.location or self.result.kernel.call.location
            raise
        except Exception as fault:
            return reason_for_fault(fault, self._fault_log)

    def _winner(
        self, unit: CompileUnit, flags: tuple[str, ...], winner_of: WinnerOf, read: _FilesRead
    ) -> Winner | None:
        kernel, progress, request = self.result.kernel, self.result.progress, self.context.request

        def under(macros: Macros) -> Job:
            job, own = make_job(kernel, unit, flags + macro_flags(macros), request)
            read.add(job.snapshot, own)
            if kernel.options.program and not unoptimised(unit):
                programs = CallingPrograms(self.result, self.context, self.earlier)
                job = programs.joined(job, unit, flags, macros)
                read.add(job.snapshot, ())
            return job

        def find(job: Job) -> Winner | None:
            return self._find(self._query(job), winner_of, read)

        job = under({})
        if reason := unoptimised(unit):
            raise CannotTune(reason)
        read.add(Snapshot.of(header_sharers(kernel, unit, request.units)), ())
        check_unshared(kernel, unit, request.units)
        if job.spec.params and set(job.spec.space) & {*REWRITING, "sequences"}:
            winner = macros_then_loops(job, find, under, progress)
        else:
            winner = find(job)
        if winner is None:
            return None
        is_first = not self.result.decisions and winner.origin == "tuned"
        if is_first and leaves_choice_to_us(job.spec) and not job.alone:
            progress.say(
                f"flags are not tuned, as they would reach the rest of {unit.source.name}:"
                " ask with SPACE loops flags"
            )
        if rewrite := winner.record.variant.rewrite:
            # A fault here costs this kernel alone; later it would cost the whole file.
            splice(job.kernel.source, [(winner.job.kernel, rewrite)], winner.job.text)
        return winner

    def _query(self, job: Job) -> CacheQuery:
        result, context = self.result, self.context
        request, cache = context.request, context.cache
        job = with_target_machine(
            job,
            result.kernel.call.settings.runner,
            request.emulator,
            request.cross_compiling,
            request.source,
            cache.directory,
            fresh=result.mode == "retune",
        )
        folders = {"source": request.source, "build": request.build, "private": request.private}
        roots = {label: folder.absolute() for label, folder in folders.items()}
        tracker, work_dir = KeyTracker(job, cache, Folders(roots)), context.work_dir(result.kernel)
        return CacheQuery(tracker, result.mode, cache, work_dir, result.progress, context.resources)

    def _find(self, query: CacheQuery, winner_of: WinnerOf, read: _FilesRead) -> Winner | None:
        profile_pass = query.job.profile_pass
        try:
            if alike := self._winners.get((query.key.digest, profile_pass)):
                return replace(alike, job=query.job, origin="cache")
            winner = winner_of(query)
        except Edited as edit:
            read.edited.append(edit.path)  # Macros and loops go on where the loops fail.
            raise
        except CannotTune:
            self._note_profiled(query, None)
            raise
        finally:
            read.add(query.job.snapshot, query.job.linked_texts, query.job.data)
        if winner:
            self._note_profiled(query, winner)
            self._winners[winner.key.digest, profile_pass] = winner
        return winner

    def _note_profiled(self, query: CacheQuery, winner: Winner | None) -> None:
        if not self.is_dry_run:
            query.note_profiled(winner)

    @property
    def _fault_log(self) -> Path:
        return fault_log(self.context.request.build, self.result.kernel.call.name)


def _with_remedy(reason: Reason, request: Request) -> Reason:
    if reason.code != "missing-header" or request.cmake is None:
        return reason
    if request.by_make:
        return replace(reason, remedy="if Make generates it, say  $(ITERCOMP_STAMP): <header>")
    remedy = "if the build generates it, name the target that does with DEPENDS"
    if request.cmake.probe is None:
        remedy += ", and leave ITERCOMP_PROBE on"
    return replace(reason, remedy=remedy)
