"""Dynamic counts from the kernel's loops, and misses from our cache simulator."""

from itercomp.compiler.features import loop_features
from itercomp.core.spec import Arguments
from itercomp.job.job import Job
from itercomp.search.predict.features.geometry import TLB, data_caches
from itercomp.search.spaces.loops import compiler_options


def simulated_features(job: Job, args: Arguments) -> dict[str, float] | None:
    """None where no loop can be read."""
    return loop_features(job.kernel, compiler_options(job), args, data_caches(job.machine), TLB)
