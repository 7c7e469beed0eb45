"""`random`: the control against which the other strategies are judged."""

from collections.abc import Iterator, Sequence

from itercomp.core.space import Point
from itercomp.strategies.exploration import Exploration, in_batches


def random_search(state: Exploration) -> Iterator[Sequence[Point]]:
    return in_batches(state.random_points(), state.batch)
