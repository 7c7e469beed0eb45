"""More checks for macros and flags, where plain made-up inputs cannot stand in for a driver's."""

from dataclasses import replace
from functools import cached_property

from itercomp.compiler.function import Kernel, effects
from itercomp.compiler.source import read_kernel
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.params import macro_flags
from itercomp.core.variant import Variant
from itercomp.job.hidden_state import hidden_global
from itercomp.job.narrowing import narrowed
from itercomp.measure.build_errors import is_unlinked
from itercomp.measure.builder import Build
from itercomp.measure.inputs.supplements import after_set_up
from itercomp.measure.report import Failure
from itercomp.measure.unseen_files import unseen_reading
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workload_mix import TimedWorkload


class FixedInputChecks:
    def __init__(self, workload: TimedWorkload) -> None:
        self._workload, self._job = workload, workload.bench.job

    def fault(self, variant: Variant) -> BuildFailed | Failure | None:
        """For a variant that has passed on the driver's own inputs."""
        if not (variant.is_unproved and self._job.inputs.supplement()):
            return None
        if variant.macros and self._made_up and self._takes_made_up_inputs(variant, *self._made_up):
            workload, verifier = self._made_up
            if not isinstance(verdict := verifier.verify(variant), Verified):
                return verdict
            if (
                workload.baseline.style != "zero"
            ):  # Else its assertions let few of our cases through.
                return None
        return self._doubt(variant)

    def _doubt(self, variant: Variant) -> WrongAnswer | None:
        """Why the driver's inputs alone cannot vouch for it."""
        kernel = self._job.kernel.function.rpartition("::")[2]
        if variant.macros and (what := narrowed(self._job, variant.macros, [kernel])):
            return WrongAnswer(f"it may narrow {what}, and no extreme inputs can be made up for it")
        if sign := unseen_reading(self._workload.bench):
            return WrongAnswer(
                f"only the driver can test it, whose files ({sign}) cannot be watched on this"
                " runner; have the driver compute its data, or #include it"
            )
        return None

    @cached_property
    def _made_up(self) -> tuple[TimedWorkload, Verifier] | None:
        workload = after_set_up(self._workload)
        return (workload, Verifier(workload.bench, workload.baseline)) if workload else None

    def _takes_made_up_inputs(
        self, variant: Variant, workload: TimedWorkload, verifier: Verifier
    ) -> bool:
        """Not where it reads a table that was made for the driver's sizes, or from its arrays."""
        if is_unlinked(*workload.bench.build(Build(variant))):
            workload.bench.programs.linker.add_rest_of_target()
        if hidden_global(workload.bench.job, variant.macros) is None:
            return True
        if verifier.agrees_on_mild_data(variant):
            return verifier.agrees_on_mild_data(variant, smaller=True)
        return not self._ignores_an_array(variant)

    def _ignores_an_array(self, variant: Variant) -> bool:
        """As one does that reads a packed copy in its place."""
        job = self._job
        command = replace(job.command, flags=job.command.flags + macro_flags(variant.macros))
        try:
            changed = read_kernel(command, job.dialect, job.kernel.function)
        except (CannotTune, UserError):
            return False
        return bool(_used_arrays(job.kernel) - _used_arrays(changed))


def _used_arrays(kernel: Kernel) -> set[str]:
    used = (kernel.arrays[name] for name in effects(kernel).arrays)
    return {array.spelling for array in used if array.storage != "local"}
