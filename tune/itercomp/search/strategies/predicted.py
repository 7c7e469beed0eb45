"""`sequence`, `speedup` and `tournament`: try what a trained model suggests, in its order."""

from collections.abc import Iterator

from itercomp.core.space import Point
from itercomp.search.strategies.exploration import Batches, Exploration, in_batches


def predicted(state: Exploration) -> Batches:
    return in_batches(suggested(state), state.batch)


def suggested(state: Exploration) -> Iterator[Point]:
    """Sequences that give the same code for this kernel come once."""
    seen = set()
    for suggestion in state.suggestions:
        state.keep_time()
        point = state.space.canonical(suggestion)
        if point is not None and state.is_new(point) and point not in seen:
            seen.add(point)
            yield point
