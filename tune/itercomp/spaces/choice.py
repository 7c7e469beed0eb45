"""Which spaces a kernel is tuned in."""

from dataclasses import replace

from itercomp.core.errors import CannotTune
from itercomp.core.job import Job
from itercomp.core.space import Space
from itercomp.core.spec import Arguments, Spec
from itercomp.core.variant import Variant
from itercomp.spaces.flags import FlagsSpace
from itercomp.spaces.params import ParamsSpace

REWRITING = ("loops", "tile-unroll")
SPACES = (*REWRITING, "params", "flags")


def choose_space(job: Job, args: Arguments) -> Space:
    """The first. Flags may follow it."""
    spec = job.spec
    if spec.params:
        return ParamsSpace(job.name, spec, [{**args, **each.args} for each in spec.by_workload()])
    if set(spec.space) == {"flags"}:
        return FlagsSpace(job, Variant(), {})
    try:
        return _rewriting_space(job, args)
    except CannotTune as refusal:
        reason = refusal.reason
        if takes_flags(job):
            return FlagsSpace(job, Variant(), {}, reason)
        hint = "to tune the flags of its whole file, ask with SPACE flags"
        remedy = f"{reason.remedy}; or, {hint}" if reason.remedy else hint
        raise CannotTune(replace(reason, remedy=remedy)) from None


def _rewriting_space(job: Job, args: Arguments) -> Space:
    # Imported here: a cache hit must not pay for isl.
    from itercomp.spaces.loops import loops_space
    from itercomp.spaces.tile_unroll import tile_unroll_space

    if "tile-unroll" in job.spec.space and "loops" not in job.spec.space:
        return tile_unroll_space(job, args)
    return loops_space(job, args)


def leaves_choice_to_us(spec: Spec) -> bool:
    return not spec.space and not spec.params


def takes_flags(job: Job) -> bool:
    """Flags reach the whole file, whose other functions nobody times."""
    return "flags" in job.spec.space or (leaves_choice_to_us(job.spec) and job.alone)
