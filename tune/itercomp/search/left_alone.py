"""Tells the user of the hot loops that are not rewritten, before they spend effort on them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from itercomp.core.errors import CannotTune
from itercomp.core.space import Space, UnchangedLoop
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite
from itercomp.job.job import Job
from itercomp.search.spaces.choice import asks_for_loops

_MOST_NAMED = 3
_WANTED = {"needs-driver": "a DRIVER", "unknown-extent": "the sizes of its arrays in a spec"}


def left_alone(space: Space, winner: Rewrite | None) -> Iterator[str]:
    """A line for each hot loop that was refused, or that the winner does not rewrite."""
    loops = space.unchanged_loops(winner)
    for loop in loops[:_MOST_NAMED]:
        remedy = f"; {loop.reason.remedy}" if loop.reason.remedy else ""
        yield f"{_name(loop)} stays as it is: {loop.reason}{remedy}"
    if len(loops) > _MOST_NAMED:
        yield f"so do {len(loops) - _MOST_NAMED} more: 'itercomp explain' says why"


def first_obstacle(
    job: Job, obstacle: CannotTune, space_at: Callable[[Job, Arguments], Space]
) -> CannotTune:
    """Nobody is asked for a driver or an array's size only to hear that the loops are refused."""
    reason = obstacle.reason
    if reason.code not in _WANTED or not asks_for_loops(job.spec):
        return obstacle
    try:
        space = space_at(job, job.spec.by_workload()[0].args)
    except CannotTune as refusal:
        remedy = f"{refusal.reason.remedy}, and give {_WANTED[reason.code]}"
        return CannotTune(replace(refusal.reason, remedy=remedy))
    if space.refusal:
        note = f"only its flags can be tuned, as its loops stay as they are: {space.refusal}"
    elif loops := space.unchanged_loops(None):
        note = f"{_name(loops[0])} will stay as it is all the same: {loops[0].reason}"
    else:
        return obstacle
    return CannotTune(replace(reason, text=f"{reason.text}; {note}"))


def _name(loop: UnchangedLoop) -> str:
    share = f", with about {loop.share:.0%} of the operations," if loop.share else ""
    return f"the loop at line {loop.location.line}{share}"
