"""`post-sim1`: the highest simulated hit rates (Kisuki et al., section 4.1)."""

from itercomp.search.strategies.exploration import Batches, Exploration, in_batches
from itercomp.search.strategies.post_selection import NO_SIMULATOR, rankings


def post_sim1(state: Exploration) -> Batches:
    for ranking in rankings(state, state.hit_rate):
        yield from in_batches(ranking, state.batch)
    if not state.outcomes:
        state.remark = NO_SIMULATOR
