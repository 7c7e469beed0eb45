"""Shares a program's time among its functions' searches.

One run of the program measures a batch for each of several functions. A function gets a batch by
what that is expected to save: its share of the time as it is now, times its recent progress.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from itercomp.profile.hot_functions import Shares
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import Candidate
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.nesting import open_share, remaining_share
from itercomp.search.program.sites import Site

_WORTH_A_BATCH = 0.002  # of the program's time
_NEAR_THE_BEST = 0.15  # of the greatest expected saving a second, to join its round
_MOST_IN_A_ROUND = 12
_LARGEST_BATCH = 24
_LEAST_BATCH, _LEAST_FIRST_BATCH = 3, 4  # and one less once time is short
_CHEAP_TRIAL = 0.3  # seconds: below this, it is compiling that takes the time
# Of the time limit, for a round but for its analyses. The first shows where the time goes by then.
_FIRST_ROUND, _ROUND = 1 / 14, 1 / 9
_OVERDUE = 1 / 7  # of the time limit, that first batches may take beyond the spare time
_IN_PLACE_PACE = 1.5  # close variants are run twice
_LEAST_IN_PLACE = 0.12  # of the time of its calls: a gain in less is lost in a whole run's noise


class Prospect(NamedTuple):
    """Of a function's next batch."""

    search: FunctionSearch
    saving: float  # as a share of the program's time by now
    trial_seconds: float

    @property
    def rate(self) -> float:
        return self.saving / max(self.trial_seconds, _CHEAP_TRIAL)


class Rounds:
    def __init__(
        self,
        bench: ProgramBench,
        measurer: Measurer,
        shares: Shares,
        scores: Callable[[], Mapping[Site, float]],
        spare: Callable[[], float],
    ) -> None:
        """`scores` gives each site's time by now over its original's, `spare` the seconds left."""
        self._bench, self._measurer, self._shares = bench, measurer, shares
        self._scores, self._spare = scores, spare
        self._pace = max(bench.slowness / 2, 1)  # what rounds have taken, over what was expected

    def run(
        self,
        searches: Sequence[FunctionSearch],
        newcomers: Callable[[], Sequence[FunctionSearch]] = tuple,
    ) -> bool:
        """True if it stopped because no batch was worth its time.

        The first round is run however late it is. After each round, the `newcomers` join.
        """
        is_first, untried = True, False
        while chosen := chosen_for_a_round(self._prospects(searches), is_first):
            if not self._round(chosen, is_first):
                return False
            searches = [*searches, *newcomers()]
            untried = any(not each.search.trials for each in self._prospects(searches))
            is_first = untried and (self._spare() > 0 or not any(s.trials for s in searches))
            gain = 1 / remaining_share(self._scores(), self._shares)
            tried = sum(len(search.trials) for search in searches)
            status = f"{tried} variants run, about {gain:.{1 + (gain < 2)}f}x so far"
            self._bench.progress.working(status)
        return not untried

    def _prospects(self, searches: Sequence[FunctionSearch]) -> list[Prospect]:
        scores, prospects = self._scores(), []
        remaining = remaining_share(scores, self._shares)
        for search in searches:
            site = search.site
            least = _LEAST_IN_PLACE * site.share * search.backdrop.part
            if site in self._measurer.in_place and self._shares.reached(site.function) < least:
                search.is_exhausted = search.is_drowned = True
            if not search.is_exhausted:
                saving = search.hope * open_share(site, scores, self._shares) / remaining
                trial = self._measurer.trial_seconds(site)
                prospects.append(Prospect(search, max(saving, 1e-6), trial))
        return prospects

    def _round(self, chosen: Sequence[Prospect], is_first: bool) -> bool:
        """False if there is no time for it."""
        bench, clock, measurer = self._bench, self._bench.clock, self._measurer
        # With copies, the hot files are compiled again.
        has_copies = any(each.search.may_try_copies for each in chosen)
        overhead = min(bench.seconds, 3) + 0.5 + bench.hooking_seconds * has_copies
        least = 3 * self._pace * chosen[0].trial_seconds + 0.5
        if not is_first and self._spare() - overhead < least:
            return False
        batches: list[tuple[FunctionSearch, list[Candidate]]] = []
        expected, planned = overhead, overhead
        length = max((_FIRST_ROUND if is_first else _ROUND) * clock.limit, 2 * overhead)
        waiting = total = sum(each.saving for each in chosen)
        for search, saving, trial in chosen:
            part, waiting = min(saving / waiting, 1), max(waiting - saving, 1e-9)
            left = self._spare() - planned
            is_due = not search.trials and is_first and self._spare() > -_OVERDUE * clock.limit
            if batches and left <= 0 and not is_due:
                break
            pace = _IN_PLACE_PACE if search.site in measurer.in_place else self._pace
            with clock.compiling():
                own, cost = self._batch(search, trial, pace, part * left, length * saving / total)
            if own:
                batches.append((search, own))
                expected, planned = expected + cost, planned + pace * cost
        if batches:
            start = clock.elapsed()
            self._measure(batches)
            self._pace = max((self._pace + (clock.elapsed() - start) / expected) / 2, 0.3)
        return True

    def _batch(
        self, search: FunctionSearch, trial: float, pace: float, seconds: float, length: float
    ) -> tuple[list[Candidate], float]:
        """As many as fit `seconds`, and `length` from the first of them on. With their cost."""
        clock, batch = self._bench.clock, list[Candidate]()
        start = analysed = clock.elapsed()
        cost = trial  # The reference is run too.
        least = _LEAST_BATCH if search.trials else _LEAST_FIRST_BATCH
        for candidate in search.candidates():
            analysed = analysed if batch else clock.elapsed()
            batch.append(candidate)
            if candidate.rewrite:  # It is compiled while the next is generated.
                self._measurer.hooked.begin(search.site, candidate.rewrite)
            cost += trial + candidate.compile_seconds(self._bench.job.machine.cores)
            is_late = clock.elapsed() - start + pace * cost >= seconds
            is_full = is_late or clock.elapsed() - analysed + pace * cost >= length
            if len(batch) == _LARGEST_BATCH or (is_full and len(batch) >= least - is_late):
                break
        search.site.analysis_seconds = max(search.site.analysis_seconds, analysed - start)
        return batch, cost

    def _measure(self, batches: Sequence[tuple[FunctionSearch, list[Candidate]]]) -> None:
        measurer = self._measurer
        known = set(measurer.in_place)
        results = measurer.measure([s.batch_of(own) for s, own in batches], falls_back=False)
        for (search, own), measured in zip(batches, results, strict=True):
            if search.site in measurer.in_place - known:  # The batch was sized for replays.
                search.put_back(own)
            else:
                search.note(own, measured)


def chosen_for_a_round(prospects: Sequence[Prospect], is_first: bool) -> list[Prospect]:
    """The most promising first. A function that is new joins whatever it promises."""
    ranked = sorted(prospects, key=lambda each: -each.rate)
    new = [each for each in ranked if is_first and not each.search.trials]
    worthy = [each for each in ranked if each not in new and each.saving >= _WORTH_A_BATCH]
    near = [each for each in worthy if each.rate >= _NEAR_THE_BEST * worthy[0].rate]
    return [*new, *near][:_MOST_IN_A_ROUND]
