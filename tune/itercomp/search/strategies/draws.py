"""Random points near a given one, for the searches that use no model."""

from collections.abc import Callable, Iterator

from itercomp.core.space import Axis, Point, Space, Value
from itercomp.search.strategies.exploration import Exploration
from itercomp.search.strategies.neighbours import moved

MOST_MISSES = 60  # draws on end that were illegal or known: nothing is left there
MOST_AXES = 3  # changed at once: a move along more is seldom legal


def position(axis: Axis, value: Value) -> int:
    return axis.values.index(value) if value in axis.values else 0


def free_axes(space: Space, point: Point) -> list[int]:
    return [index for index in space.live_axes(point) if len(space.axes[index].values) > 1]


def drawn(state: Exploration, draw: Callable[[], Point | None]) -> Iterator[Point]:
    """The new points that `draw` gives, until it seems to have no more."""
    seen: set[Point] = set()
    misses = 0
    while misses < MOST_MISSES:
        state.keep_time()
        point = draw()
        if point is None or point in seen or not state.is_new(point):
            misses += 1
        else:
            misses = 0
            seen.add(point)
            yield point


def shifted(state: Exploration, axis: Axis, value: Value, radius: float) -> Value:
    """Within `radius`, a share of the axis's length. For a choice, that is the chance of a draw."""
    if axis.role == "choice":
        return state.random.choice(axis.values) if state.random.random() < 2 * radius else value
    here, reach = position(axis, value), max(1, round(radius * len(axis.values)))
    return state.random.choice(axis.values[max(here - reach, 0) : here + reach + 1])


def around(state: Exploration, centre: Point, radius: float) -> Iterator[Point]:
    space = state.space
    free = free_axes(space, centre)

    def draw() -> Point | None:
        chosen = state.random.sample(free, min(len(free), MOST_AXES))
        move = {i: shifted(state, space.axes[i], centre[i], radius) for i in chosen}
        return moved(space, centre, move)

    return drawn(state, draw)
