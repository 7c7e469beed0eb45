"""Which spaces a kernel is tuned in."""

from dataclasses import replace

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.sequence import uses_sequences
from itercomp.core.space import Space
from itercomp.core.spec import Arguments, Spec
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.search.spaces.params import ParamsSpace
from itercomp.search.spaces.sequences import SequencesSpace


def choose_space(job: Job, args: Arguments) -> Space:
    """The first. Flags may follow it."""
    spec = job.spec
    if spec.params:
        return ParamsSpace(job.name, spec, [{**args, **each.args} for each in spec.by_workload()])
    if uses_sequences(spec):
        return sequences_space(job, args)
    if _asks_only_for_flags(spec):
        return FlagsSpace(job, Variant(), {})
    try:
        return _rewriting_space(job, args)
    except CannotTune as refusal:
        reason = refusal.reason
        if takes_flags(job):
            return FlagsSpace(job, Variant(), {}, reason)
        raise _without_flags(reason) from None


def sequences_space(job: Job, args: Arguments) -> SequencesSpace:
    flags = FlagsSpace(job, Variant(), {}) if takes_flags(job) else None
    if _asks_only_for_flags(job.spec):
        return SequencesSpace(None, flags)
    try:
        from itercomp.search.spaces.loops import affine_space  # late, for isl's sake

        return SequencesSpace(affine_space(job, args), flags)
    except CannotTune as refusal:
        if flags is None:
            raise _without_flags(refusal.reason) from None
        return SequencesSpace(None, flags, refusal.reason)


def _without_flags(reason: Reason) -> CannotTune:
    hint = "to tune the flags of its whole file, ask with SPACE flags"
    return CannotTune(
        replace(reason, remedy=f"{reason.remedy}; or, {hint}" if reason.remedy else hint)
    )


def _rewriting_space(job: Job, args: Arguments) -> Space:
    # Imported here: a cache hit must not pay for isl.
    from itercomp.search.spaces.loops import loops_space, tile_unroll_space

    is_classic = "tile-unroll" in job.spec.space and "loops" not in job.spec.space
    return tile_unroll_space(job, args) if is_classic else loops_space(job, args)


def leaves_choice_to_us(spec: Spec) -> bool:
    return set(spec.space) <= {"sequences"} and not spec.params


def asks_for_flags(spec: Spec) -> bool:
    return "flags" in spec.space


def _asks_only_for_flags(spec: Spec) -> bool:
    return set(spec.space) == {"flags"}


def asks_for_loops(spec: Spec) -> bool:
    return not spec.params and not _asks_only_for_flags(spec)


def takes_flags(job: Job) -> bool:
    """Flags reach the whole file, whose other functions nobody times."""
    return asks_for_flags(job.spec) or (leaves_choice_to_us(job.spec) and job.alone)
