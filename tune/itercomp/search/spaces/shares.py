"""Divides a kernel's budget and time limit between its own space and the flags that follow.

Flags seldom gain more than a few percent on top of a rewrite. So unless they were asked for, they
take nothing from a small effort, and add little to a search that ends early.
"""

from dataclasses import dataclass

from itercomp.job.job import Job
from itercomp.search.spaces.choice import asks_for_flags, takes_flags
from itercomp.search.spaces.flags import PREFIX

_ASKED_SHARE = 0.3
_UNASKED_SHARE = 0.15
_AMPLE_BUDGET = 60
_AMPLE_SECONDS = 45
_MOST_UNASKED_TRIALS = 32
_LEAST_UNASKED_TRIALS = 16  # their finals take the time of about half
_LEAST_UNASKED_SECONDS = 4.0  # less would end before a winner is verified


@dataclass(frozen=True, slots=True)
class Share:
    budget: int | None
    seconds: float


def flags_follow(job: Job) -> bool:
    """A named strategy keeps all its budget for the space that it was named for."""
    return takes_flags(job) and (asks_for_flags(job.spec) or job.spec.strategy == "auto")


def kept_for_flags(job: Job, budget: int | None) -> tuple[int, float]:
    """The trials and the seconds that the first space must leave."""
    limit, trials = job.effort.time_limit, budget or 0
    if asks_for_flags(job.spec) and flags_follow(job):
        return max(int(_ASKED_SHARE * trials), int(trials > 1)), _ASKED_SHARE * limit
    is_ample = limit >= _AMPLE_SECONDS and (budget is None or budget >= _AMPLE_BUDGET)
    if not is_ample or not flags_follow(job):
        return 0, 0.0
    return min(int(_UNASKED_SHARE * trials), _MOST_UNASKED_TRIALS), _UNASKED_SHARE * limit


def is_worth_keeping(job: Job, seconds: float, pace: float) -> bool:
    """Whether a search that has a leader should stop early for flags. A trial takes `pace`."""
    return asks_for_flags(job.spec) or seconds >= _LEAST_UNASKED_TRIALS * pace


def left_for_flags(
    job: Job, budget: int | None, elapsed: float, is_rewritten: bool = True
) -> Share | None:
    """`budget` is what is left of it. None where that, or the time, is too little."""
    limit = job.effort.time_limit
    if budget == 0 or not flags_follow(job):
        return None
    if job.imported is not None:
        has_flags = any(name.startswith(PREFIX) for point in job.imported for name in point)
        return Share(budget, limit - elapsed) if has_flags else None
    if asks_for_flags(job.spec) or not is_rewritten:
        return Share(budget, limit - elapsed)
    seconds = min(limit - elapsed, limit / 5, max(elapsed / 2, 1.25 * _LEAST_UNASKED_SECONDS))
    trials = min(budget or _MOST_UNASKED_TRIALS, _MOST_UNASKED_TRIALS)
    return Share(trials, seconds) if seconds >= _LEAST_UNASKED_SECONDS else None
