"""Shares a program's time among its functions' searches.

One run of the program measures a batch for each of several functions. A function gets a batch by
what that is expected to save: its share of the time as it is now, times its recent progress.
"""

from collections.abc import Callable, Sequence

from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import Candidate
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.measuring import Measurer

_WORTH_A_BATCH = 0.004  # of the program's time
_NEAR_THE_BEST = 0.3  # of the greatest expected saving, to join its round
_MOST_IN_A_ROUND = 4
_LARGEST_BATCH = 24
_LEAST_FIRST_BATCH = 3
_LONGEST_ROUND = 1 / 7  # of the time limit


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
    newcomers: Callable[[], Sequence[FunctionSearch]] = tuple,
) -> bool:
    """True if it stopped because no batch was worth its time.

    `spare` gives the seconds that are left, and `remaining_share` the program's time by now over
    the untuned one's. The first round is run however late it is. After each round, the
    `newcomers` join.
    """
    pace, is_first = 1.0, True  # `pace`: what rounds have taken, over what was expected
    overdue = _LONGEST_ROUND * bench.clock.limit  # that first batches may take beyond `spare`
    while chosen := chosen_for_a_round(searches, remaining_share(), is_first):
        # First batches have copies, so the hot files are compiled again.
        overhead, building = min(bench.seconds, 3) + 0.5, bench.hooking_seconds * is_first
        seconds = min(spare() - building, _LONGEST_ROUND * bench.clock.limit) - overhead
        if not is_first and seconds < 3 * pace * measurer.trial_seconds(chosen[0].site) + 0.5:
            return False
        batches: list[tuple[FunctionSearch, list[Candidate]]] = []
        expected, waiting = overhead + building, sum(map(saving, chosen))
        for search in chosen:
            share = min(saving(search) / waiting, 1)
            waiting = max(waiting - saving(search), 1e-9)
            if seconds <= 0 and batches and (not is_first or spare() <= -overdue):
                break
            start = bench.clock.elapsed()
            with bench.clock.compiling():
                own, cost = _batch(bench, measurer, search, share * seconds, pace)
            batches += [(search, own)] * bool(own)
            seconds -= bench.clock.elapsed() - start + pace * cost
            expected += cost
        if not batches:
            continue
        start = bench.clock.elapsed()
        results = measurer.measure([search.batch_of(own) for search, own in batches])
        for (search, own), measured in zip(batches, results, strict=True):
            search.note(own, measured)
        pace = max((pace + (bench.clock.elapsed() - start) / expected) / 2, 0.3)
        searches = [*searches, *newcomers()]
        is_first = any(not search.trials and saving(search) for search in searches) and spare() > 0
        gain, tried = 1 / remaining_share(), sum(len(search.trials) for search in searches)
        bench.progress.working(f"{tried} variants run, about {gain:.{1 + (gain < 2)}f}x so far")
    return True


def _batch(
    bench: ProgramBench, measurer: Measurer, search: FunctionSearch, seconds: float, pace: float
) -> tuple[list[Candidate], float]:
    """As many as can be generated and measured in `seconds`, and what measuring should take."""
    batch: list[Candidate] = []
    start, least = bench.clock.elapsed(), 1 if search.trials else _LEAST_FIRST_BATCH
    cost = trial = measurer.trial_seconds(search.site)  # The reference is run too.
    for candidate in search.candidates():
        batch.append(candidate)
        if candidate.rewrite:  # It is compiled while the next is generated.
            measurer.hooked.begin(search.site, candidate.rewrite)
        cost += trial + candidate.compile_seconds(bench.job.machine.cores)
        is_full = bench.clock.elapsed() - start + pace * cost >= seconds
        if len(batch) == _LARGEST_BATCH or (is_full and len(batch) >= least):
            break
    return batch, cost


def chosen_for_a_round(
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
