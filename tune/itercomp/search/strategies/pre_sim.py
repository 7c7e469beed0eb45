"""`pre-sim`: Pre-Selection by simulated hit rate (Kisuki et al., section 4.2)."""

import itertools
from collections.abc import Sequence

from itercomp.core.space import Point
from itercomp.search.strategies.exploration import Batches, Exploration
from itercomp.search.strategies.post_selection import NO_SIMULATOR
from itercomp.search.strategies.pre_selection import preselect


class HitRateFilter:
    """H_next >= alpha * H_current, where the current version is the fastest so far."""

    def __init__(self, state: Exploration) -> None:
        original, alpha = state.space.original_hit_rate(), state.selection.alpha
        self.obstacle = NO_SIMULATOR if original is None else None
        self.demand = f"an L1 hit rate of at least {100 * alpha:g}% of the original's"
        self._state = state
        self._time, self._hit_rate = state.original_time, original or 0.0
        self._compared = 0

    def passes(self, point: Point, waiting: Sequence[Point]) -> bool | None:
        state = self._state
        if (hit_rate := state.hit_rate(point)) is None:
            return False
        # Any waiting point may turn out to be the current one.
        rivals = [self._current(), *(state.hit_rate(each) or 0.0 for each in waiting)]
        verdicts = {hit_rate >= state.selection.alpha * rival for rival in rivals}
        return verdicts.pop() if len(verdicts) == 1 else None

    def _current(self) -> float:
        state = self._state
        for point in itertools.islice(state.outcomes, self._compared, None):
            if state.time(point) < self._time:
                self._time, self._hit_rate = state.time(point), state.hit_rate(point) or 0.0
        self._compared = len(state.outcomes)
        return self._hit_rate


def pre_sim(state: Exploration) -> Batches:
    return preselect(state, HitRateFilter(state), [state.random_points()])
