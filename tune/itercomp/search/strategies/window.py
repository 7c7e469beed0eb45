"""`window`: random samples in a window that moves to the best point and shrinks."""

from itercomp.search.strategies.draws import around
from itercomp.search.strategies.exploration import Batches, Exploration, attempt

ROUND = 12  # samples in one window
RADII = tuple(0.3 * 0.65**n for n in range(7))  # as shares of each axis's length


def window(state: Exploration) -> Batches:
    """The first window is the whole space, and so is the one after the smallest."""
    anywhere = state.random_points()
    while (yield from attempt(state, anywhere, ROUND)):
        for radius in RADII:
            for best in state.ranking()[:1]:
                yield from attempt(state, around(state, best, radius), ROUND)
