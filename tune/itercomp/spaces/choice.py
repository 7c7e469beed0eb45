"""Which space a kernel is tuned in."""

from itercomp.core.job import Job
from itercomp.core.space import Space
from itercomp.core.spec import Arguments

SPACES = ("loops", "tile-unroll")


def choose_space(job: Job, args: Arguments) -> Space:
    # Imported here: a cache hit must not pay for isl.
    from itercomp.spaces.loops import loops_space
    from itercomp.spaces.tile_unroll import tile_unroll_space

    if "tile-unroll" in job.spec.space and "loops" not in job.spec.space:
        return tile_unroll_space(job, args)
    return loops_space(job, args)
