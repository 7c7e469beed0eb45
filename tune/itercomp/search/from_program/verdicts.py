"""Whether macro values or flags may win. The program's next run will have other sizes and data."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from itercomp.compiler.function import Kernel
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.outcome import WrongAnswer
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.calling_program import read_called
from itercomp.job.inputs import MadeUp
from itercomp.job.macro_reach import changed_callees, changed_exports
from itercomp.job.narrowing import narrowed
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock
from itercomp.measure.inputs.supplements import OPERATIONS, made_up_job
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workload_mix import TimedWorkload
from itercomp.measure.workloads import measure_baseline
from itercomp.search.from_program.builds import Fault, VariantBuilds
from itercomp.search.from_program.calls import RealCalls
from itercomp.search.program.candidates import arguments_of
from itercomp.search.verdicts.verdicts import WorkloadChecks
from itercomp.target.runner import Runner

_UNSEEN = WrongAnswer(
    "nothing checks it: no inputs can be made up, and the program's output is the same without the"
    " kernel; print a checksum of its results, or name a file that holds them with OUTPUT_FILES"
)


class FileVerdicts:
    def __init__(self, calls: RealCalls, builds: VariantBuilds, runner: Runner) -> None:
        """`runner` is for made-up inputs."""
        self._calls, self._job, self._builds, self._runner = calls, calls.job, builds, runner
        self._clock = Clock(self._job.effort.time_limit, self._job)
        self._name = self._job.kernel.function.rpartition("::")[2]
        self._is_called: dict[str, bool] = {}
        self._verifiers: dict[str, Verifier | None] = {}

    def of(self, variant: Variant) -> tuple[Arguments, ...] | Fault:
        """The made-up sizes at which it is right, or what is wrong with it."""
        with self._clock.overtime():
            verdict = self._fault_in_others(variant) or self._on_made_up(variant)
        return (self._builds.fault(variant) or verdict) if isinstance(verdict, tuple) else verdict

    def _on_made_up(self, variant: Variant) -> tuple[Arguments, ...] | Fault:
        checks = self._checks
        if checks and not (variant.macros and checks.needs_real_data(variant)):
            verdict = checks.verdict(variant)
            return verdict.sizes if isinstance(verdict, Verified) else verdict
        if variant.macros and (what := narrowed(self._job, variant.macros, [self._name])):
            return WrongAnswer(f"it may narrow {what}, and no extreme inputs can be made up for it")
        return _UNSEEN if self._outputs_ignore_kernel else ()

    def _fault_in_others(self, variant: Variant) -> WrongAnswer | None:
        """A function that the macros change is run by the program, or else on made-up inputs."""
        if not (macros := variant.macros):
            return None
        job = self._job
        changed = list(dict.fromkeys(changed_callees(job, macros) + changed_exports(job, macros)))
        called = self._called(changed)
        for name in (name for name in changed if name not in called):
            if not (verifier := self._verifier(name)):
                return WrongAnswer(
                    f"it also changes '{name}', which the program does not call, and for which no"
                    " inputs can be made up; add a RUN that calls it, or keep the macro out of it"
                )
            verdict = verifier.verify(Variant(macros=macros, flags=variant.flags))
            if not isinstance(verdict, Verified):
                return WrongAnswer(f"it also changes '{name}': {verdict.detail}")
        if called and (what := narrowed(job, macros, called, barrier=self._name)):
            return WrongAnswer(f"it may narrow {what}, which only the program's data has tested")
        return None

    def _called(self, names: list[str]) -> list[str]:
        if new := [name for name in names if name not in self._is_called]:
            kernels = [kernel for name in new if name != "main" and (kernel := self._read(name))]
            found = self._builds.called(kernels) if kernels else set()
            self._is_called |= {name: name in found or name == "main" for name in new}
        return [name for name in names if self._is_called[name]]

    def _verifier(self, name: str) -> Verifier | None:
        if name not in self._verifiers:
            kernel = self._read(name)
            made_up = self._made_up(kernel) if kernel else None
            self._verifiers[name] = Verifier(made_up.bench, made_up.baseline) if made_up else None
        return self._verifiers[name]

    def _read(self, name: str) -> Kernel | None:
        with suppress(CannotTune, UserError):
            return read_called(self._job.command, self._job.dialect, name)
        return None

    @cached_property
    def _checks(self) -> WorkloadChecks | None:
        workload = self._made_up(self._job.kernel)
        return WorkloadChecks(workload) if workload else None

    @cached_property
    def _outputs_ignore_kernel(self) -> bool:
        return self._builds.outputs_ignore_kernel()

    def _made_up(self, kernel: Kernel) -> TimedWorkload | None:
        site = self._calls.site
        # One whose statements were not read has no known parameters.
        if kernel.function == "main" or (kernel.frozen and not kernel.parameters):
            return None
        with suppress(CannotTune, UserError):
            args = arguments_of(site, site.groups[0])
            job, shapes, sizes = made_up_job(self._job, kernel, args, MadeUp())
            sizes = shapes.shrunk(sizes, OPERATIONS) or sizes
            folder = Path(mkdtemp(dir=self._calls.bench.folder))
            bench = Bench(job, shapes, sizes, folder, self._runner, self._clock)
            return TimedWorkload(bench, measure_baseline(bench, sizes), 1)
        return None
