"""Which space a kernel is tuned in."""

from itercomp.core.job import Job
from itercomp.core.space import Space
from itercomp.core.spec import Arguments

SPACES = ("loops",)


def choose_space(job: Job, args: Arguments) -> Space:
    # Imported here: a cache hit must not pay for isl.
    from itercomp.spaces.loops import loops_space

    return loops_space(job, args)
