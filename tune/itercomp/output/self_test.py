"""The CTest test of a kernel: checks the tuned file, as it is built, against the original."""

from pathlib import Path
from tempfile import TemporaryDirectory

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.progress import Progress
from itercomp.core.variant import Rewrite, Variant
from itercomp.job.job import Job
from itercomp.measure.clock import Clock, OutOfTime
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workloads import measure_baseline, open_benches, with_fair_inputs
from itercomp.output.instructions import Swap
from itercomp.target.connection import connected

_SECONDS = 120.0
_USUAL_BLOCKS = (8, 32, 64)  # a lock does not keep the winner's own


def differences(job: Job, swap: Swap, progress: Progress) -> list[str]:
    """One for each workload at which it fails. Raises `CannotTune` if it cannot be run."""
    job, found = with_fair_inputs(job), []
    defined = (flag[2:].partition("=") for flag in swap.flags if flag.startswith("-D"))
    variant = Variant(
        Rewrite("", (), block_sizes=_USUAL_BLOCKS),
        {name: value for name, _, value in defined if name in job.spec.params},
        swap.flags,
        str(swap.copy),
    )
    with (
        TemporaryDirectory(prefix="itercomp-") as folder,
        connected(job.runner, job.machine) as runner,
    ):
        try:
            for bench, args in zip(
                *open_benches(job, Path(folder), runner, Clock(_SECONDS, job)), strict=True
            ):
                verifier = Verifier(bench, measure_baseline(bench, args))
                if isinstance(result := verifier.verify(variant), Verified):
                    progress.say(f"it answers as the original does, at {len(result.sizes)} sizes")
                else:
                    found.append(result.detail)
        except OutOfTime:
            raise CannotTune(Reason("time-limit", f"it takes over {_SECONDS:g} s")) from None
    return found
