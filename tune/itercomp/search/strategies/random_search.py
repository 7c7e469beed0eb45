"""`random`: the control against which the other strategies are judged."""

from itercomp.search.strategies.exploration import Batches, Exploration, in_batches


def random_search(state: Exploration) -> Batches:
    return in_batches(state.random_points(), state.batch)
