"""Tells the user of the hot loops that are not rewritten, before they spend effort on them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from itercomp.compiler.analysis.loop_shares import HotLoop, hot_loops
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.space import Space
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite
from itercomp.job.job import Job
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.search.spaces.sequences import SequencesSpace

_MOST_NAMED = 3
_NO_GAIN = Reason("no-gain", "no faster variant of it was found")
_WANTED = {"needs-driver": "a DRIVER", "unknown-extent": "the sizes of its arrays in a spec"}


def left_alone(job: Job, args: Arguments, winner: Rewrite | None) -> Iterator[str]:
    """A line for each hot loop that was refused, or that the winner does not rewrite."""
    _, loops = _analysed(job, args, winner)
    for loop in loops[:_MOST_NAMED]:
        remedy = f"; {loop.reason.remedy}" if loop.reason.remedy else ""
        yield f"{_name(loop)} stays as it is: {loop.reason}{remedy}"
    if len(loops) > _MOST_NAMED:
        yield f"so do {len(loops) - _MOST_NAMED} more: 'itercomp explain' says why"


def first_obstacle(
    job: Job, obstacle: CannotTune, space_at: Callable[[Job, Arguments], Space]
) -> CannotTune:
    """Nobody is asked for a driver or an array's size only to hear that the loops are refused."""
    reason, args = obstacle.reason, job.spec.by_workload()[0].args
    if reason.code not in _WANTED:
        return obstacle
    has_none, loops = _analysed(job, args, None)
    note = f"{_name(loops[0])} will stay as it is all the same: {loops[0].reason}" if loops else ""
    if has_none:
        try:
            space = space_at(job, args)
        except CannotTune as refusal:
            remedy = f"{refusal.reason.remedy}, and give {_WANTED[reason.code]}"
            return CannotTune(replace(refusal.reason, remedy=remedy))
        if isinstance(space, FlagsSpace | SequencesSpace) and space.refusal:
            note = f"only its flags can be tuned, as its loops stay as they are: {space.refusal}"
    return CannotTune(replace(reason, text=f"{reason.text}; {note}")) if note else obstacle


def _analysed(job: Job, args: Arguments, winner: Rewrite | None) -> tuple[bool, list[HotLoop]]:
    """Whether no nest can be rewritten, and the hot loops that are not."""
    if job.spec.params or set(job.spec.space) == {"flags"}:
        return False, []
    try:
        from itercomp.compiler.analysis.nests import find_nests  # late: isl may be missing
        from itercomp.search.spaces.rewriter import analysed_in_time

        with analysed_in_time(job):
            findings = find_nests(job.kernel, job.dialect, args, job.spec.no_alias)
    except CannotTune:
        return True, []
    left = dict(findings.refused)
    for nest in findings.nests if winner else ():
        if winner and not any(r.first <= nest.loop <= r.last for r in winner.replacements):
            left[nest.location] = _NO_GAIN
    rewritten = {nest.location for nest in findings.nests} - left.keys()
    return not findings.nests, hot_loops(job.kernel, args, left, rewritten) if left else []


def _name(loop: HotLoop) -> str:
    share = f", with about {loop.share:.0%} of the operations," if loop.share else ""
    return f"the loop at line {loop.location.line}{share}"
