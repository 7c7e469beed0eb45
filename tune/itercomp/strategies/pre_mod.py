"""`pre-mod`: Pre-Selection by working set (Kisuki et al., section 4.2)."""

from collections.abc import Iterator, Sequence

from itercomp.core.space import Point
from itercomp.strategies.exploration import Exploration, in_batches

GAMMA, DELTA = 0.4, 0.5
MOST_REJECTIONS = 5000  # on end; a huge space cannot be examined whole


def pre_mod(state: Exploration) -> Iterator[Sequence[Point]]:
    """Random search, in which only a working set of 40% to 50% of the cache is run."""
    if state.cache_size is None:
        state.remark = "pre-mod needs the size of the L1 cache: give 'cache' in the spec"
        return
    yield from in_batches(_passing(state, state.cache_size), state.batch)
    if not state.fitting:
        state.remark = f"none of {state.steps:,} variants has a working set of 40% to 50% of L1"


def _passing(state: Exploration, cache_size: int) -> Iterator[Point]:
    state.fitting, last_passed = 0, 0
    for point in state.random_points():
        state.steps += 1
        working_set = state.space.estimate(point).working_set
        if working_set is not None and GAMMA <= working_set / cache_size <= DELTA:
            state.fitting, last_passed = state.fitting + 1, state.steps
            yield point
        elif state.steps - last_passed >= MOST_REJECTIONS:
            return
