"""One kernel in one unit, from its compile command to a winner or the reason for none."""

import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.frontend.preprocessor import included
from itercomp.core.choices import REWRITING
from itercomp.core.errors import FULL_DISK, CannotTune, Reason, UserError
from itercomp.core.files import kernel_folder, write_if_changed
from itercomp.core.params import Macros, macro_flags
from itercomp.core.progress import Progress
from itercomp.core.snapshot import Edited, Snapshot
from itercomp.job.flags import unoptimised
from itercomp.job.job import Job
from itercomp.job.macro_sharing import check_unshared, header_sharers
from itercomp.job.make_job import make_job
from itercomp.job.placement import placed
from itercomp.lock.entry import LockEntry
from itercomp.request.locate import LocatedKernel
from itercomp.request.options.settings import Mode
from itercomp.request.request import CompileUnit, Request
from itercomp.search.spaces.choice import leaves_choice_to_us
from itercomp.store.cache import TuningCache
from itercomp.toolchain.host import missing_module
from itercomp.tuning.cache_query import Finder, Winner
from itercomp.tuning.key_tracker import KeyTracker
from itercomp.tuning.link_inputs import Folders
from itercomp.tuning.macros_then_loops import macros_then_loops
from itercomp.tuning.resources import Resources

_MOST_RESTARTS = 2


@dataclass(frozen=True, slots=True)
class Decision:
    unit: CompileUnit
    outcome: Winner | LockEntry | Reason
    headers: tuple[Path, ...] = ()  # the project's own
    watched: tuple[Path, ...] = ()  # an edit to one may make an entry of the lock fit
    snapshot: Snapshot = field(default_factory=Snapshot)  # of every file that the outcome rests on
    data: tuple[Path, ...] = ()  # of those: a driver's data files and libraries, which are no text


@dataclass(slots=True)
class _Read:
    """What one attempt at a verdict has read."""

    snapshot: Snapshot
    headers: tuple[Path, ...] = ()
    data: tuple[Path, ...] = ()
    edited: list[Path] = field(default_factory=list)

    def add(self, snapshot: Snapshot, headers: Iterable[Path], data: Iterable[Path] = ()) -> None:
        self.snapshot |= snapshot
        self.headers = tuple(dict.fromkeys((*self.headers, *headers)))
        self.data = tuple(dict.fromkeys((*self.data, *data)))


@dataclass(frozen=True, slots=True)
class KernelTuner:
    located: LocatedKernel
    mode: Mode
    request: Request
    cache: TuningCache
    progress: Progress
    means: Resources
    _found: dict[tuple[str, str | None], Winner] = field(default_factory=dict)

    def verdict(
        self, unit: CompileUnit, flags: tuple[str, ...], earlier: list[Decision]
    ) -> Decision:
        """`flags` are those that we add. `earlier` has this kernel's other units.

        It starts again if a file is saved meanwhile. Measurements that still hold are kept.
        """
        if not earlier:
            self._fault_log.unlink(missing_ok=True)
        for is_last in (*[False] * _MOST_RESTARTS, True):
            read = _Read(Snapshot.of([unit.command.source]))
            try:
                outcome = self._outcome(unit, flags, earlier, read)
            except UserError:
                if not read.snapshot.changed():
                    raise
            if not (changed := read.snapshot.changed() or read.edited):
                break
            outcome = Edited(changed[0]).reason
            if not is_last:
                self.progress.say(f"{changed[0].name} has changed, so its tuning starts again")
        return Decision(unit, outcome, read.headers, snapshot=read.snapshot, data=read.data)

    def _outcome(
        self, unit: CompileUnit, flags: tuple[str, ...], earlier: list[Decision], read: _Read
    ) -> Winner | Reason:
        try:
            return self._winner(unit, flags, earlier, read)
        except Edited as edit:
            read.edited.append(edit.path)
            return edit.reason
        except CannotTune as refusal:
            if len(read.snapshot.files) == 1:  # An edit to a header may let it be read.
                headers = included(unit.command)
                read.add(Snapshot.of((*headers.own, *headers.system)), headers.own)
            return unoptimised(unit) or self._with_remedy(refusal.reason)
        except UserError as error:
            error.location = error.location or self.located.call.location
            raise
        except Exception as fault:
            if isinstance(fault, OSError) and fault.errno in FULL_DISK:
                raise
            return self._internal_error(fault)

    def _winner(
        self, unit: CompileUnit, flags: tuple[str, ...], earlier: list[Decision], read: _Read
    ) -> Winner:
        def under(macros: Macros) -> Job:
            job, own = make_job(self.located, unit, flags + macro_flags(macros), self.request)
            read.add(job.snapshot, own)
            return job

        def find(job: Job) -> Winner:
            return self._find(job, read)

        job = under({})
        if reason := unoptimised(unit):
            raise CannotTune(reason)
        read.add(Snapshot.of(header_sharers(self.located, unit, self.request.units)), ())
        check_unshared(self.located, unit, self.request.units)
        if job.spec.params and set(job.spec.space) & {*REWRITING, "sequences"}:
            winner = macros_then_loops(job, find, under, self.progress)
        else:
            winner = find(job)
        is_first = not earlier and winner.origin == "tuned"
        if is_first and leaves_choice_to_us(job.spec) and not job.alone:
            self.progress.say(
                f"flags are not tuned, as they would reach the rest of {unit.source.name}:"
                " ask with SPACE loops flags"
            )
        if rewrite := winner.record.variant.rewrite:
            # A fault here costs this kernel alone; later it would cost the whole file.
            splice(job.kernel.source, [(winner.job.kernel, rewrite)], winner.job.text)
        return winner

    def _find(self, job: Job, read: _Read) -> Winner:
        """Targets that compile the kernel alike share one search."""
        request = self.request
        job = placed(
            job,
            self.located.call.settings.runner,
            request.emulator,
            request.cross_compiling,
            request.source,
            self.cache.directory,
            fresh=self.mode == "retune",
        )
        folders = {"source": request.source, "build": request.build, "private": request.private}
        roots = {label: folder.absolute() for label, folder in folders.items()}
        tracker = KeyTracker(job, self.cache, Folders(roots))
        try:
            if twin := self._found.get((tracker.key.digest, job.profile_pass)):
                return replace(twin, job=tracker.job, origin="cache")
            finder = Finder(
                tracker, self.mode, self.cache, self.work_dir, self.progress, self.means
            )
            winner = finder.winner()
        except Edited as edit:
            read.edited.append(edit.path)  # Macros and loops go on where the loops fail.
            raise
        finally:
            read.add(tracker.job.snapshot, tracker.job.linked_texts, tracker.job.data)
        self._found[winner.key.digest, job.profile_pass] = winner
        return winner

    def _with_remedy(self, reason: Reason) -> Reason:
        if reason.code != "missing-header" or self.request.cmake is None:
            return reason
        if self.request.by_make:
            return replace(reason, remedy="if Make generates it, say  $(ITERCOMP_STAMP): <header>")
        remedy = "if the build generates it, name the target that does with DEPENDS"
        if self.request.cmake.probe is None:
            remedy += ", and leave ITERCOMP_PROBE on"
        return replace(reason, remedy=remedy)

    @property
    def work_dir(self) -> Path:
        return self.request.private / "work" / self.located.call.name

    @property
    def _fault_log(self) -> Path:
        return kernel_folder(self.request.build, self.located.call.name) / "fault.txt"

    def _internal_error(self, fault: Exception) -> Reason:
        if isinstance(fault, ImportError) and (missing := missing_module(fault)):
            return missing
        log = self._fault_log
        write_if_changed(log, traceback.format_exc().encode(errors="replace"))
        summary = f"{type(fault).__name__}: {fault}".splitlines()[0]
        return Reason("internal-error", f"itercomp failed ({summary}); please report {log}")
