"""Settles the winners of functions that call each other, which were each measured alone."""

from collections.abc import Iterable, Mapping

from itercomp.core.errors import Reason
from itercomp.core.variant import Rewrite
from itercomp.profile.hot_functions import Shares
from itercomp.search.program.function_search import Backdrop
from itercomp.search.program.measuring import Batch, Measurer
from itercomp.search.program.sites import Site, saved_by_callers

NEEDLESS = Reason("no-gain", "it gains as much from the winners of other functions")
_CLEARLY = 1.02
_THIN = 0.3  # of its time
_NOTICEABLE = 0.02  # of the caller's time
_WORTH_A_HOOK = 0.7  # a score


def remaining_share(scores: Mapping[Site, float], shares: Shares) -> float:
    """The program's time over the untuned one's, given each function's. It is only an estimate.

    What a caller saves may be what its callees in the same file save, so the greater counts.
    """
    saved = 0.0
    for site, score in scores.items():
        inner = (
            shares.within(each.function, [site.function]) * (1 - own)
            for each, own in scores.items()
            if each.function.unit == site.function.unit
        )
        saved += max(site.share * (1 - score) - sum(inner), 0)
    return max(1 - saved, 0.01)


def open_share(site: Site, scores: Mapping[Site, float], shares: Shares) -> float:
    """The time by now that a better variant of it could shorten, over the untuned program's.

    Long calls of another site are left to that site.
    """
    reach = by_callees = 0.0
    for inner, share in shares.reach(site.function).items():
        callees = [each for each in scores if each.function in inner]
        if all(each.has_short_calls for each in callees):
            reach += share
            by_callees += share * min((scores[each] for each in callees), default=1)
    score = scores.get(site, 1)
    # What it has saved need not all be within this reach.
    by_itself = max(reach - site.share * (1 - score), reach * score / 2)
    by_callers = max(reach - saved_by_callers(site.function, scores, shares), 0)
    return min(by_callees, by_itself, by_callers)


def is_thin(site: Site, others: Iterable[Site], shares: Shares) -> bool:
    """Whether most of its time is in those of `others` that lie in other files."""
    gone = {each.function: 0.0 for each in others}
    return shares.total_given(site.function, gone) < _THIN * site.share


def backdrop_of(
    site: Site, winners: Mapping[Site, tuple[Rewrite, float]], shares: Shares
) -> Backdrop:
    """`winners` have their scores."""
    inside = {
        each: pair
        for each, pair in winners.items()
        if each.function.unit != site.function.unit and pair[1] < _WORTH_A_HOOK
        if shares.within(each.function, [site.function]) > _NOTICEABLE * site.share
    }
    scores = {each.function: score for each, (_, score) in inside.items()}
    part = shares.total_given(site.function, scores) / site.share
    leaders = {each: rewrite for each, (rewrite, _) in inside.items()}
    return Backdrop(leaders, part) if part < _WORTH_A_HOOK else Backdrop()


def needless(
    measurer: Measurer,
    winners: Mapping[Site, Rewrite],
    shares: Shares,
    is_tolerant: bool,
    seconds: float,
) -> set[Site]:
    """The winners without which their callers are as fast. Inner callers are judged first."""
    dropped: set[Site] = set()
    for caller in sorted(winners, key=lambda site: site.share):
        inside = {
            site: part
            for site in winners.keys() - dropped
            if (part := shares.within(site.function, [caller.function]) / site.share) > 0.2
            if site.text is caller.text
            and (caller in measurer.in_place or site not in measurer.in_place)
        }
        cost = 5 * measurer.trial_seconds(caller) + 1
        if not inside or caller in dropped or cost > seconds:
            continue
        seconds -= cost
        callees, own = {site: winners[site] for site in inside}, {caller: winners[caller]}
        choices: list[Mapping[Site, Rewrite | None]] = [
            {caller: None, **callees},
            own | callees,
            own,
        ]
        (results,) = measurer.measure([Batch(caller, choices, is_tolerant, is_thorough=True)])
        times = [
            caller.weighted(each) if isinstance(each, tuple) else float("inf")
            for each in results or ()
        ]
        if not times:
            continue
        without_caller, both, without_callees = times
        if without_caller < _CLEARLY * min(both, without_callees):
            dropped.add(caller)
        elif without_callees < _CLEARLY * both:
            dropped |= {site for site, part in inside.items() if part > 0.85}
    return dropped
