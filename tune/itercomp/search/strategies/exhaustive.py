"""`exhaustive`: every point, from the models' first choice on."""

from itercomp.search.strategies.exploration import Batches, Exploration, in_batches
from itercomp.search.strategies.listing import in_order


def exhaustive(state: Exploration) -> Batches:
    return in_batches(in_order(state.space, state.keep_time), state.batch)
