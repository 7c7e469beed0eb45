"""`post-mod`: Post-Selection by working set (Kisuki et al., section 4.1)."""

import math

from itercomp.core.space import Point
from itercomp.search.strategies.exploration import Batches, Exploration, in_batches
from itercomp.search.strategies.post_selection import by_unroll_factor, rankings


def post_mod(state: Exploration) -> Batches:
    """For each unroll factor in turn, the next largest working set within beta of the cache."""
    if state.cache_size is None:
        state.remark = "post-mod needs the size of the L1 cache: give 'cache' in the spec"
        return
    space, beta = state.space, state.selection.beta
    effective = beta * state.cache_size

    def size(point: Point) -> tuple[int, int] | None:
        working_set = space.estimate(point).working_set
        if working_set is None or working_set > effective:
            return None
        tiles = (int(point[i]) for i in space.live_axes(point) if space.axes[i].role == "tile")
        return working_set, math.prod(tiles)

    state.fitting = 0
    for ranking in rankings(state, size):
        state.fitting += len(ranking)
        yield from in_batches(by_unroll_factor(space, ranking), state.batch)
    if not state.fitting:
        state.remark = (
            f"none of {state.steps:,} variants has a working set within {100 * beta:g}% of L1"
        )
