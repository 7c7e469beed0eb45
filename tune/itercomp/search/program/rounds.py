"""Shares a program's time among its functions' searches.

One run of the program measures a batch for each of several functions. A function gets a batch by
what that is expected to save: its share of the time as it is now, times its recent progress.
"""

from collections.abc import Callable, Sequence

from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.measuring import Measurer

_WORTH_A_BATCH = 0.004  # of the program's time
_NEAR_THE_BEST = 0.3  # of the greatest expected saving, to join its round
_MOST_IN_A_ROUND = 4
_LARGEST_BATCH = 24
_COMPILE_SECONDS = 0.35  # of one variant, on each core in turn


def saving(search: FunctionSearch) -> float:
    """Expected of its next batch, as a share of the untuned program's time."""
    return (
        0 if search.is_exhausted else search.site.share * search.score(search.leader) * search.hope
    )


def run_rounds(
    bench: ProgramBench,
    measurer: Measurer,
    searches: Sequence[FunctionSearch],
    spare: Callable[[], float],
    remaining_share: Callable[[], float],
) -> bool:
    """True if it stopped because no batch was worth its time.

    `spare` gives the seconds that are left, and `remaining_share` the program's time by now over
    the untuned one's. The first round is run however late it is.
    """
    pace, is_first = 1.0, True
    while chosen := _chosen(searches, remaining_share(), is_first):
        start, overhead = bench.clock.elapsed(), min(bench.seconds, 3) + 0.5
        seconds = min(spare() / pace, bench.clock.limit / 6) - overhead
        costs = [measurer.trial_seconds(each.site) + _COMPILE_SECONDS for each in chosen]
        total, batches = sum(map(saving, chosen)), []
        for search, cost in zip(chosen, costs, strict=True):
            # The reference is run too.
            size = min(int(seconds * saving(search) / total / cost) - 1, _LARGEST_BATCH)
            if is_first or size >= 2:
                batches.append((search, search.next_batch(max(size, 3)), cost))
        if not batches and len(chosen) > 1 and seconds > 3 * costs[0]:
            batches = [(chosen[0], chosen[0].next_batch(int(seconds / costs[0]) - 1), costs[0])]
        if not batches:
            return False
        if not (batches := [each for each in batches if each[1]]):
            continue
        results = measurer.measure([search.batch_of(own) for search, own, _ in batches])
        for (search, own, _), measured in zip(batches, results, strict=True):
            search.note(own, measured)
        expected = overhead + sum((len(own) + 1) * cost for _, own, cost in batches)
        pace = max((pace + (bench.clock.elapsed() - start) / expected) / 2, 0.5)
        is_first = any(not search.trials and saving(search) for search in searches) and spare() > 0
        tried = sum(len(search.trials) for search in searches)
        bench.progress.working(f"{tried} variants run, about {1 / remaining_share():.2f}x so far")
    return True


def _chosen(
    searches: Sequence[FunctionSearch], remaining_share: float, is_first: bool
) -> list[FunctionSearch]:
    """The most promising first. Every function gets its first batch before any gets a second."""
    ranked = sorted(filter(saving, searches), key=saving, reverse=True)
    if is_first and (new := [search for search in ranked if not search.trials]):
        return new[: 2 * _MOST_IN_A_ROUND]
    least = max(
        [_WORTH_A_BATCH * remaining_share, *(_NEAR_THE_BEST * saving(s) for s in ranked[:1])]
    )
    return [search for search in ranked if saving(search) >= least][:_MOST_IN_A_ROUND]
