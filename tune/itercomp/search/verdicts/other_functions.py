"""Verifies the other functions of a kernel's file that a variant's macros change."""

from itercomp.compiler.source import read_kernel
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.outcome import WrongAnswer
from itercomp.core.variant import Variant
from itercomp.job.inputs import MadeUp
from itercomp.job.macro_reach import changed_exports, reached_by_driver
from itercomp.job.narrowing import narrowed
from itercomp.measure.inputs.supplements import made_up_workload
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workload_mix import TimedWorkload
from itercomp.toolchain.language import language_of

_REMEDY = "call it from a DRIVER, or keep the macro out of it"


class OtherFunctions:
    def __init__(self, workload: TimedWorkload) -> None:
        self._bench, self._args = workload.bench, workload.baseline.case.scalars
        self._verifiers: dict[str, Verifier | str] = {}  # or why there is none

    def fault(self, variant: Variant) -> WrongAnswer | None:
        """One that cannot be checked counts as wrong."""
        if not variant.macros:
            return None
        for name in changed_exports(self._bench.job, variant.macros):
            if name not in self._verifiers:
                self._verifiers[name] = self._verifier(name)
            verifier = self._verifiers[name]
            if isinstance(verifier, str):
                text = f"it also changes '{name}', which cannot be checked, as {verifier}"
                return WrongAnswer(f"{text}; {_REMEDY}")
            verdict = verifier.verify(Variant(macros=variant.macros, flags=variant.flags))
            if not isinstance(verdict, Verified):
                return WrongAnswer(f"it also changes '{name}': {verdict.detail}")
        return self._fault_in_drivers_callees(variant)

    def _fault_in_drivers_callees(self, variant: Variant) -> WrongAnswer | None:
        """Those that a driver calls have met only its data."""
        job = self._bench.job
        if language_of(job.command) == "fortran" or not (called := reached_by_driver(job)):
            return None
        kernel = job.kernel.function.rpartition("::")[2]
        if what := narrowed(job, variant.macros, called, barrier=kernel):
            return WrongAnswer(f"it may narrow {what}, which only the driver's data has tested")
        return None

    def _verifier(self, name: str) -> Verifier | str:
        job = self._bench.job
        if name == "main" or language_of(job.command) == "fortran":
            return "we cannot call it"
        try:
            kernel = read_kernel(job.command, job.dialect, name)
        except (CannotTune, UserError):
            return "it is not a function that we can read"
        try:
            workload = made_up_workload(self._bench, kernel, self._args, MadeUp())
        except (CannotTune, UserError):
            return "it cannot be run on made-up inputs"
        return Verifier(workload.bench, workload.baseline)
