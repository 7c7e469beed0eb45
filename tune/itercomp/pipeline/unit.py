"""One kernel in one unit, from its compile command to a winner or the reason for none."""

import traceback
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.codegen.splice import splice
from itercomp.core.errors import FULL_DISK, CannotTune, Reason, UserError
from itercomp.core.job import Job, Progress
from itercomp.core.params import Macros, macro_flags
from itercomp.core.snapshot import Snapshot
from itercomp.pipeline.chain import macros_then_loops
from itercomp.pipeline.flags import unoptimised
from itercomp.pipeline.jobs import make_job
from itercomp.pipeline.locate import Located
from itercomp.pipeline.lock.entry import Entry
from itercomp.pipeline.means import Means
from itercomp.pipeline.options.settings import Mode
from itercomp.pipeline.outputs import result_path, write_if_changed
from itercomp.pipeline.placement import placed
from itercomp.pipeline.request import Request, Unit
from itercomp.pipeline.winner import Finder, Winner
from itercomp.spaces.choice import REWRITING, leaves_choice_to_us
from itercomp.store.cache import Cache
from itercomp.store.key import key_of


@dataclass(frozen=True, slots=True)
class Verdict:
    unit: Unit
    outcome: Winner | Entry | Reason
    headers: tuple[Path, ...] = ()  # the project's own
    watched: tuple[Path, ...] = ()  # an edit to one may make an entry of the lock fit
    snapshot: Snapshot = field(default_factory=Snapshot)  # of every file that the outcome rests on


@dataclass(frozen=True, slots=True)
class KernelTuner:
    located: Located
    mode: Mode
    request: Request
    cache: Cache
    progress: Progress
    means: Means
    _found: dict[str, Winner] = field(default_factory=dict)

    def verdict(self, unit: Unit, flags: tuple[str, ...], earlier: list[Verdict]) -> Verdict:
        """`flags` are those that we add. `earlier` has this kernel's other units."""
        if not earlier:
            self._fault_log.unlink(missing_ok=True)
        inputs: tuple[Path, ...] = ()
        snapshot = Snapshot()
        outcome: Winner | Reason
        try:
            job, inputs = make_job(self.located, unit, flags, self.request)
            snapshot = job.snapshot
            outcome = self._winner(unit, job, flags, earlier)
        except CannotTune as refusal:
            outcome = unoptimised(unit) or self._with_remedy(refusal.reason)
        except UserError as error:
            error.location = error.location or self.located.call.location
            raise
        except Exception as fault:
            if isinstance(fault, OSError) and fault.errno in FULL_DISK:
                raise
            outcome = self._internal_error(fault)
        return Verdict(unit, outcome, inputs, snapshot=snapshot)

    def _winner(
        self, unit: Unit, job: Job, flags: tuple[str, ...], earlier: list[Verdict]
    ) -> Winner:
        if reason := unoptimised(unit):
            raise CannotTune(reason)

        def under(macros: Macros) -> Job:
            return make_job(self.located, unit, flags + macro_flags(macros), self.request)[0]

        if job.spec.params and set(job.spec.space) & {*REWRITING, "sequences"}:
            winner = macros_then_loops(job, self._find, under, self.progress)
        else:
            winner = self._find(job)
        is_first = not earlier and winner.origin == "tuned"
        if is_first and leaves_choice_to_us(job.spec) and not job.alone:
            self.progress.say(
                f"flags are not tuned, as they would reach the rest of {unit.source.name}:"
                " ask with SPACE loops flags"
            )
        if rewrite := winner.record.variant.rewrite:
            # A fault here costs this kernel alone; later it would cost the whole file.
            splice(job.kernel.source, [(winner.job.kernel, rewrite)])
        return winner

    def _find(self, job: Job) -> Winner:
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
        digest = key_of(job).digest
        if twin := self._found.get(digest):
            return replace(twin, job=job, origin="cache")
        finder = Finder(job, self.mode, self.cache, self.work_dir, self.progress, self.means)
        self._found[digest] = finder.winner()
        return self._found[digest]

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
        return result_path(self.request.build, self.located.call.name).with_name("fault.txt")

    def _internal_error(self, fault: Exception) -> Reason:
        log = self._fault_log
        write_if_changed(log, traceback.format_exc().encode(errors="replace"))
        summary = f"{type(fault).__name__}: {fault}".splitlines()[0]
        return Reason("internal-error", f"itercomp failed ({summary}); please report {log}")
