"""`pre-mod`: Pre-Selection by working set (Kisuki et al., section 4.2)."""

from collections.abc import Sequence

from itercomp.core.space import Point
from itercomp.search.strategies.exploration import Batches, Exploration
from itercomp.search.strategies.pre_selection import preselect


class WorkingSetFilter:
    """gamma * CS <= WS <= delta * CS"""

    def __init__(self, state: Exploration) -> None:
        gamma, delta, size = state.selection.gamma, state.selection.delta, state.cache_size or 0
        self.obstacle = (
            None if size else "pre-mod needs the size of the L1 cache: give 'cache' in the spec"
        )
        self.demand = f"a working set of {100 * gamma:g}% to {100 * delta:g}% of L1"
        self._space, self._least, self._most = state.space, gamma * size, delta * size

    def passes(self, point: Point, waiting: Sequence[Point]) -> bool:
        working_set = self._space.estimate(point).working_set
        return working_set is not None and self._least <= working_set <= self._most


def pre_mod(state: Exploration) -> Batches:
    return preselect(state, WorkingSetFilter(state), [state.random_points()])
