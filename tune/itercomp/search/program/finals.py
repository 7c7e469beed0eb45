"""Races each function's best variants against its original, and picks its winner."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from itercomp.compiler.arguments import settable
from itercomp.compiler.rewrites import can_stand_by, dispatch, with_standby
from itercomp.search.program.candidates import Candidate
from itercomp.search.program.function_search import ORIGINAL, FunctionSearch
from itercomp.search.program.measuring import Batch, Measurer, Ratios

LEAST_GAIN = 1.03
_LEADERS = 3
_NEAR = 1.15  # times the leader's time, for the best of the other kind: loops, or a copy
_SIMPLER = 1.015  # each further copy, or test of constants, must gain this much

Standing = list[tuple[Candidate, Ratios]]  # those that beat the original, the best first


def run_finals(
    measurer: Measurer, searches: Sequence[FunctionSearch], seconds: float
) -> dict[FunctionSearch, Standing]:
    """A function whose calls are too long for `seconds` keeps what its search measured."""
    standings = {s: [(each, s.ratios(each)) for each in s.ranking()] for s in searches}
    hopeful = [s for s in searches if s.score(s.ranking()[0]) * LEAST_GAIN < 1.01]
    entered: dict[FunctionSearch, list[Candidate]] = {}
    allowed: dict[FunctionSearch, float] = {}
    savings = {s: 0.05 * s.site.share * s.backdrop.part + s.saved for s in hopeful}
    for search in hopeful:
        # The original is run twice, and the finalists at their own pace.
        trial = measurer.trial_seconds(search.site)
        share = (1 / len(hopeful) + savings[search] / sum(savings.values())) / 2
        allowed[search] = share * seconds
        # The leader may owe its place to one lucky timing.
        least = _LEADERS if _LEADERS * trial * len(hopeful) < seconds else 1
        left, own = allowed[search] - 2 * trial, list[Candidate]()
        for candidate in {each.key: each for each in _finalists(search)}.values():
            left -= 2 * trial * search.score(search.leader)
            left -= _compile_seconds(search, candidate)
            if left < 0 and (len(own) >= least or 4 * trial > seconds):
                break
            own.append(candidate)
        entered |= {search: own} if own else {}
    batches = []
    for search, own in entered.items():
        choices = search.choices((ORIGINAL, *own))
        batches.append(Batch(search.site, choices, search.is_tolerant, True, allowed[search]))
    results = measurer.measure(batches) if batches else []
    for (search, own), measured in zip(entered.items(), results, strict=True):
        if measured:
            pairs = zip(own, measured[1:], strict=True)
            standings[search] = [(each, r) for each, r in pairs if isinstance(r, tuple)]
    return {
        search: [(_for_any_values(search, each), ratios) for each, ratios in ranked(search, own)]
        for search, own in standings.items()
    }


def _compile_seconds(search: FunctionSearch, candidate: Candidate) -> float:
    cores, loops = search.job.machine.cores, candidate.with_copies()
    if search.has_tried(candidate):
        return 0
    return candidate.compile_seconds(cores) - search.has_tried(loops) * loops.compile_seconds(cores)


def ranked(search: FunctionSearch, standing: Standing) -> Standing:
    def handicapped(pair: tuple[Candidate, Ratios]) -> float:
        candidate, ratios = pair
        parts = len(candidate.copies) + bool(candidate.constants) + candidate.has_loops
        return search.site.weighted(ratios) * _SIMPLER**parts

    gaining = (pair for pair in standing if search.site.weighted(pair[1]) * LEAST_GAIN < 1)
    return sorted((pair for pair in gaining if pair[0].rewrite), key=handicapped)


def varied_finalists(search: FunctionSearch) -> list[Candidate]:
    """For a function whose replays are rough: the best of each kind, and then the next best."""
    ranking = [_for_any_values(search, each) for each in search.ranking() if each.rewrite]
    kinds: dict[tuple[bool, bool], Candidate] = {}
    for each in ranking:
        kinds.setdefault((each.has_loops, any(copy.constants for copy in each.copies)), each)
    return list({each.key: each for each in (*kinds.values(), *ranking)}.values())


def _finalists(search: FunctionSearch) -> Iterator[Candidate]:
    """The most likely first."""
    ranking = [each for each in search.ranking() if each.rewrite and search.score(each) < 1]
    leaders = [each for each in (search.leader, *ranking[:_LEADERS]) if each.rewrite]
    yield from leaders[:1]
    others = (each for each in ranking if each.has_loops != search.leader.has_loops)
    near = (each for each in others if search.score(each) < _NEAR * search.score(search.leader))
    yield from islice(near, 1)
    yield from leaders[1:3]
    # Among small gains the ranking is much luck, and this one is what -march=native gives.
    if search.reference is ORIGINAL:
        yield from filter(search.has_tried, map(ORIGINAL.with_copies, search.copies[:1]))
    if loops := next((each for each in ranking if each.has_loops), None):
        # The rest of the function, and the loops where they decline a call, gain from a copy.
        best = search.best_copy
        if best and search.score(best) * LEAST_GAIN < 1:
            yield loops.with_copies(*best.copies)
            yield loops.with_copies(best.copies[-1])
        yield from (loops.with_copies(copy) for copy in search.copies[:1])
        yield from _by_size(search, ranking)
    yield from leaders[3:]
    yield from islice((e for e in ranking if e.has_loops and not e.constants), 1)
    yield from islice((e for e in ranking if len(e.copies) == 1 and not e.copies[0].constants), 1)


def _for_any_values(search: FunctionSearch, candidate: Candidate) -> Candidate:
    """Loops that rely on constants leave other calls to the best loops that do not.

    The calls that are measured have those constants, so the two are not compiled together for that.
    """
    gaining = (each for each in search.ranking() if search.score(each) < 1)
    general = next((e.rewrite for e in gaining if e.has_loops and not e.constants), None)
    own = candidate.rewrite
    if not (candidate.constants and own and general and can_stand_by(general, own)):
        return candidate
    return replace(candidate, rewrite=with_standby(own, general))


def _by_size(search: FunctionSearch, ranking: Sequence[Candidate]) -> Iterator[Candidate]:
    """Other loops, or the original's, for the calls below some size, if that promises a gain."""
    site, groups = search.site, search.site.groups
    options = [ORIGINAL, *(each for each in ranking if each.has_loops)]
    # A member may not be read where the loops would not read it.
    plain = {own.spelling for own in settable(site.kernel).values() if not own.owner}

    def best_for(members: Sequence[int]) -> tuple[float, Candidate]:
        times = (
            (sum(search.ratios(c)[at] * groups[at].share for at in members), c) for c in options
        )
        return min(times, key=lambda pair: pair[0])

    splits = []
    for place in (at for at in groups[0].values if site.values[at] in plain):
        sizes = sorted({group.values[place] for group in groups})
        for below, above in pairwise(sizes):
            small = [at for at, group in enumerate(groups) if group.values[place] <= below]
            one, other = (
                best_for(small),
                best_for([a for a in range(len(groups)) if a not in small]),
            )
            middle = max(int((max(below, 0) * max(above, 0)) ** 0.5), below)
            splits.append(
                (one[0] + other[0], f"{site.values[place]} <= {middle}", one[1], other[1])
            )
    if not splits:
        return
    time, condition, for_small, for_large = min(splits, key=lambda split: split[0])
    if time * LEAST_GAIN < best_for(range(len(groups)))[0] and for_small is not for_large:
        both = dispatch([(condition, for_small.rewrite), ("1", for_large.rewrite)])
        yield replace(for_large if for_large.rewrite else for_small, rewrite=both, constants={})
