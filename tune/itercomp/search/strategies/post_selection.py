"""Post-Selection: a model ranks the space, and its best run (Kisuki et al., section 4.1)."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from itercomp.core.space import Point, Space
from itercomp.search.strategies.exploration import Exploration
from itercomp.search.strategies.listing import SMALL

RANKING_SHARE = 0.5  # of the time that is left; the rest is for executions
NO_SIMULATOR = "the cache simulator cannot follow this kernel's accesses"

Score = Callable[[Point], float | tuple[float, ...] | None]  # higher is better; None: never run


def rankings(state: Exploration, score: Score) -> Iterator[list[Point]]:
    """A small space whole, or a sample of a large one, best first. Ties fall by the seed.

    There is one ranking, unless time is short: then the points that it left out make the next.
    """
    points = itertools.islice(state.random_points(), SMALL)
    while True:
        scores, before = {}, state.steps
        enough = (1 - RANKING_SHARE) * state.spare_time()
        for point in points:
            state.steps += 1
            if (value := score(point)) is not None:
                scores[point] = value
            if scores and state.spare_time() < enough:
                break
        if state.steps == before:
            return
        if scores:
            yield sorted(scores, key=scores.__getitem__, reverse=True)


def by_unroll_factor(space: Space, ranking: Sequence[Point]) -> list[Point]:
    """The best point of each unroll factor, then the second best of each, and so on.

    Single factors ascend. Register tiles have no such order, and outnumber most budgets, so they
    come in the order of their best points.
    """
    queues: dict[Point, list[Point]] = defaultdict(list)
    for point in ranking:
        factors = tuple(point[i] for i in space.live_axes(point) if space.axes[i].role == "unroll")
        queues[factors].append(point)
    order = sorted(queues) if all(len(factors) == 1 for factors in queues) else list(queues)
    turns = itertools.zip_longest(*(queues[factors] for factors in order))
    return [point for turn in turns for point in turn if point is not None]
