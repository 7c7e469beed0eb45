"""What `auto` does where no cost model applies: it learns one from each run."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from itercomp.core.space import Axis, Point
from itercomp.search.strategies.exploration import Batches, Exploration, in_batches
from itercomp.search.strategies.gaussian_process import Floats, expected_improvement, features, fit
from itercomp.search.strategies.neighbours import jumps, neighbours

FIRST_POINTS = 4
POOL = 12_000  # points that are considered, besides those near the best
POOL_CELLS = 250_000  # points times axes: a space of many axes gets a smaller pool
STALL_LIMIT = 40  # trials without a gain, where there is no budget
GAIN = 0.99
LARGE = 16  # an axis that ends below this is a count, not a size


def surrogate(state: Exploration) -> Batches:
    """Runs the point of the greatest expected improvement, until that no longer pays."""
    space, points = state.space, state.random_points()
    missing = max(0, FIRST_POINTS - len(state.outcomes))
    drawn = list(islice(points, max(min(POOL, POOL_CELLS // len(space.axes)), FIRST_POINTS)))
    roundest = sorted(filter(state.is_new, drawn), key=partial(_odd_sizes, space.axes))
    yield from in_batches(roundest[:missing], state.batch)
    pool = dict.fromkeys([*state.outcomes, *drawn])

    listed: list[Point] = []
    best, since, table = np.inf, 0, np.zeros(0)
    while state.budget is not None or len(state.outcomes) - since < STALL_LIMIT:
        state.keep_time()
        for leader in state.ranking()[:1]:
            if state.time(leader) < GAIN * best:
                best, since = state.time(leader), len(state.outcomes)
                pool |= dict.fromkeys(neighbours(space, leader, reach=2))
                pool |= dict.fromkeys(jumps(space, leader, state.random, 200))
        if len(pool) == len(state.outcomes):
            pool |= dict.fromkeys(islice(points, POOL))
        if len(pool) > len(listed):
            listed = list(pool)
            table = features(space.axes, listed)
        if not (batch := _most_promising(state, listed, table)):
            return
        yield batch


def _odd_sizes(axes: Sequence[Axis], point: Point) -> int:
    """Hardware favours powers of two, so a search does well to begin among them."""
    return sum(
        isinstance(value, int) and value.bit_count() > 1
        for axis, value in zip(axes, point, strict=True)
        if axis.role != "choice" and isinstance(end := axis.values[-1], int) and end >= LARGE
    )


def _most_promising(state: Exploration, listed: list[Point], table: Floats) -> list[Point]:
    known = [row for row, point in enumerate(listed) if point in state.outcomes]
    unknown = [row for row, point in enumerate(listed) if point not in state.outcomes]
    times = _standardised([state.time(listed[row]) for row in known])
    process, chosen = fit(table[known], times), []
    for _ in range(min(state.batch, len(unknown))):
        mean, deviation = process.predict(table[known], times, table[unknown])
        pick = int(expected_improvement(mean, deviation, times.min()).argmax())
        # Believing the prediction makes the batch's next point a different kind.
        times = np.append(times, mean[pick])
        known.append(unknown.pop(pick))
        chosen.append(listed[known[-1]])
    return chosen


def _standardised(times: list[float]) -> Floats:
    """Speeds, negated: they tell the good points apart, where times would tell the bad ones."""
    slowness = -1 / np.maximum(times, 1e-12)
    standard: Floats = (slowness - slowness.mean()) / (slowness.std() or 1)
    return standard
