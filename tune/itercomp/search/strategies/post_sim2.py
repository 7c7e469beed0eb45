"""`post-sim2`: the highest hit rates of each unroll factor (Kisuki et al., section 4.1)."""

from itercomp.search.strategies.exploration import Batches, Exploration, in_batches
from itercomp.search.strategies.post_selection import NO_SIMULATOR, by_unroll_factor, rankings


def post_sim2(state: Exploration) -> Batches:
    for ranking in rankings(state, state.hit_rate):
        yield from in_batches(by_unroll_factor(state.space, ranking), state.batch)
    if not state.outcomes:
        state.remark = NO_SIMULATOR
