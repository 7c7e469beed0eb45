"""One kernel in one unit, from its compile command to a winner or the reason for none."""

import traceback
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.analysis.sizes import check_arguments
from itercomp.codegen.splice import splice
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.job import Job, Progress
from itercomp.core.spec import Effort
from itercomp.frontend.reader import read_kernel
from itercomp.pipeline.flags import float_mode, foreign, unoptimised
from itercomp.pipeline.locate import Located, is_c
from itercomp.pipeline.options.settings import Mode
from itercomp.pipeline.outputs import result_path, write_if_changed
from itercomp.pipeline.request import Request, Unit
from itercomp.pipeline.winner import Winner, find_winner
from itercomp.store.cache import Cache
from itercomp.store.key import key_of
from itercomp.target.machine import this_machine
from itercomp.toolchain.compiler import probe


@dataclass(frozen=True, slots=True)
class Verdict:
    unit: Unit
    outcome: Winner | Reason
    headers: tuple[Path, ...] = ()


@dataclass(frozen=True, slots=True)
class KernelTuner:
    located: Located
    mode: Mode
    request: Request
    cache: Cache
    progress: Progress

    def verdict(self, unit: Unit, flags: tuple[str, ...], earlier: list[Verdict]) -> Verdict:
        """`flags` are those that we add. `earlier` has this kernel's other units."""
        if not earlier:
            self._fault_log.unlink(missing_ok=True)
        job = None
        outcome: Winner | Reason
        try:
            job = self._job(unit, flags)
            outcome = self._winner(unit, job, earlier)
        except CannotTune as refusal:
            outcome = unoptimised(unit) or refusal.reason
        except UserError as error:
            error.location = error.location or self.located.call.location
            raise
        except Exception as fault:
            outcome = self._internal_error(fault)
        return Verdict(unit, outcome, job.kernel.headers if job else ())

    def _job(self, unit: Unit, flags: tuple[str, ...]) -> Job:
        if not is_c(unit):
            raise CannotTune(Reason("not-c", f"{unit.source.name} is not a C file"))
        command = replace(unit.command, flags=unit.command.flags + flags)
        dialect = probe(command)
        call, options = self.located.call, self.located.options
        kernel = read_kernel(command, dialect, self.located.function)
        for spec in options.spec.by_workload():
            check_arguments(kernel, spec)
        return Job(
            name=call.name,
            kernel=kernel,
            command=command,
            dialect=dialect,
            machine=this_machine(),
            spec=options.spec,
            spec_path=self.located.spec_path,
            fp=float_mode(options.spec, dialect),
            effort=Effort(options.budget, options.time_limit or call.settings.time_limit),
        )

    def _winner(self, unit: Unit, job: Job, earlier: list[Verdict]) -> Winner:
        if reason := unoptimised(unit) or foreign(job.dialect, self.request.cross_compiling):
            raise CannotTune(reason)
        for verdict in earlier:
            if isinstance(twin := verdict.outcome, Winner) and twin.key == key_of(job):
                return replace(twin, job=job, origin="cache")
        work_dir = self.request.private / "work" / job.name
        winner = find_winner(job, self.mode, self.cache, work_dir, self.progress)
        if rewrite := winner.record.variant.rewrite:
            # A fault here costs this kernel alone; later it would cost the whole file.
            splice(job.kernel.source, [(job.kernel, rewrite)])
        return winner

    @property
    def _fault_log(self) -> Path:
        return result_path(self.request.build, self.located.call.name).with_name("fault.txt")

    def _internal_error(self, fault: Exception) -> Reason:
        log = self._fault_log
        write_if_changed(log, traceback.format_exc().encode(errors="replace"))
        summary = f"{type(fault).__name__}: {fault}".splitlines()[0]
        return Reason("internal-error", f"itercomp failed ({summary}); please report {log}")
