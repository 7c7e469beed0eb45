"""`auto`: start where the models point, and climb. Without a model, learn one."""

import itertools
import math
from collections.abc import Callable, Sequence

from itercomp.core.space import Point, Value
from itercomp.search.strategies.exploration import Batches, Exploration, in_batches
from itercomp.search.strategies.neighbours import HOPELESS, difference, jumps, moved, neighbours
from itercomp.search.strategies.predicted import suggested

GAIN = 0.99  # a time must be below this share of another to count as better
RESTARTS = 3
CROSSINGS = 2  # for each part
PROMISING = 1.5  # times the best: a start that is slower is not climbed from
RESTART_STALL_LIMIT = 12  # trials without a gain
STALL_LIMIT = 40
RANDOM_STARTS = 8
PREDICTED_STARTS = 10
FIRST_STARTS = 8  # of those below, before the first climb
# Times the model's cost of its favourite. Beyond the second, points are slow to build and to run.
LIKELY, POSSIBLE = 2.2, 6


def auto(state: Exploration) -> Batches:
    space = state.space
    starts = list(space.starts())
    if picks := list(itertools.islice(suggested(state), PREDICTED_STARTS)):
        starts += picks
        yield from in_batches(picks, state.batch)
    least = space.estimate(starts[0] if starts else space.sample(state.random)).cost
    if least is None:
        yield from in_batches(starts, state.batch)
        # Imported here: numpy is slow to load, and a cache hit loads this file.
        from itercomp.search.strategies.surrogate import surrogate

        yield from surrogate(state)
        return

    def untried(factor: float, most: int | None = None) -> Batches:
        within = [p for p in starts if (space.estimate(p).cost or 0) <= factor * (least or 1)]
        return in_batches(filter(state.is_new, within[:most]), state.batch)

    yield from untried(LIKELY, FIRST_STARTS)
    if min(map(state.time, starts), default=math.inf) >= state.original_time:
        yield from untried(math.inf)
    if not state.ranking():
        fresh = (point for point in state.random_points() if point not in state.outcomes)
        for batch in in_batches(itertools.islice(fresh, STALL_LIMIT), state.batch):
            starts += batch
            yield batch
            if state.ranking() and len(starts) >= RANDOM_STARTS:
                break
    if not state.ranking():
        return
    yield from _cross_parts(state)

    def near(point: Point) -> list[Point]:
        return neighbours(space, point, reach=1)

    def far(point: Point) -> list[Point]:
        pairs = itertools.zip_longest(
            neighbours(space, point, reach=2), jumps(space, point, state.random, 2 * STALL_LIMIT)
        )
        return [each for pair in pairs for each in pair if each is not None]

    yield from _climb(state, state.ranking()[0], near, RESTART_STALL_LIMIT)
    yield from untried(POSSIBLE)
    yield from _climb(state, state.ranking()[0], near, STALL_LIMIT - RESTART_STALL_LIMIT)
    for start in sorted(starts, key=state.time)[1 : 1 + RESTARTS]:
        if state.time(start) < PROMISING * state.time(state.ranking()[0]):
            yield from _climb(state, start, near, RESTART_STALL_LIMIT)
    yield from _cross_parts(state)
    yield from _climb(state, state.ranking()[0], far, STALL_LIMIT)


def _climb(
    state: Exploration, centre: Point, around: Callable[[Point], list[Point]], stall_limit: int
) -> Batches:
    """Move as soon as a batch has a better point, until `stall_limit` trials on end have none."""
    while True:
        for batch in _best_first(state, around(centre), stall_limit):
            yield batch
            if better := [p for p in batch if state.time(p) < GAIN * state.time(centre)]:
                break
        else:
            return
        better.sort(key=state.time)
        if len(better) > 1 and (together := _combined(state, centre, better)):
            yield [together]
            better.append(together)
        centre = min(better, key=state.time)


def _best_first(state: Exploration, points: list[Point], count: int) -> Batches:
    """Each batch is chosen in the light of those before."""
    from itercomp.search.strategies.correction import most_promising  # late, for numpy's sake

    while count > 0 and (points := [point for point in points if state.is_new(point)]):
        yield most_promising(state, points, min(count, state.batch))
        count -= state.batch


def _combined(state: Exploration, centre: Point, better: Sequence[Point]) -> Point | None:
    """All the changes that helped. Where two clash, the one that helped more."""
    move: dict[int, Value] = {}
    for point in reversed(better):
        move |= difference(centre, point)
    return moved(state.space, centre, move)


def _cross_parts(state: Exploration) -> Batches:
    """Only the sum of the parts' times is known, so a runner-up may hold a better part."""
    axes = state.space.axes
    parts = sorted({axis.part for axis in axes})
    for part in parts if len(parts) > 1 else ():
        best, *others = state.ranking()
        own = [index for index, axis in enumerate(axes) if axis.part == part]
        crossed = (moved(state.space, best, {i: other[i] for i in own}) for other in others)
        bar = HOPELESS * (state.space.estimate(best).cost or math.inf)
        fresh = dict.fromkeys(p for p in crossed if p is not None and p not in state.outcomes)
        yield [p for p in fresh if (state.space.estimate(p).cost or 0) <= bar][:CROSSINGS]
