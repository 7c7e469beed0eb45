"""`pyramid`: a coarse grid, refined around its best points."""

import itertools
import math
from collections.abc import Iterator, Sequence

from itercomp.core.space import Axis, Point, Value
from itercomp.search.strategies.draws import MOST_AXES, drawn, free_axes, position
from itercomp.search.strategies.exploration import Batches, Exploration, attempt
from itercomp.search.strategies.neighbours import Move, moved

LINES = 4  # of the first grid, along each axis
LEADERS = 2  # points refined at each spacing
PLANE = 2  # axes: with more, a grid has too many nodes to run, and is sampled


def pyramid(state: Exploration) -> Batches:
    """The spacing halves down to one value. Then all begins again, on a grid twice as dense."""
    longest = max((len(axis.values) for axis in state.space.axes), default=1)
    lines = LINES
    while True:
        ran = yield from attempt(state, _grid(state, lines), lines**PLANE)
        finer = lines
        while finer < longest:
            finer *= 2
            for leader in state.ranking(ran)[:LEADERS]:
                ran += yield from attempt(state, _beside(state, leader, finer), 3**PLANE - 1)
        if lines >= longest:
            break
        lines *= 2
    anywhere = state.random_points()
    while (yield from attempt(state, anywhere, state.batch)):
        pass


def _lines(axis: Axis, count: int) -> Sequence[Value]:
    """The middles of `count` equal stretches."""
    if axis.role == "choice" or count >= len(axis.values):
        return axis.values
    return [axis.values[(2 * n + 1) * len(axis.values) // (2 * count)] for n in range(count)]


def _grid(state: Exploration, count: int) -> Iterator[Point]:
    space = state.space
    lines = [_lines(axis, count) for axis in space.axes]
    if math.prod(map(len, lines)) <= count**PLANE:
        nodes = list(itertools.product(*lines))
        state.random.shuffle(nodes)  # a budget that ends within the grid still spans the space
        return _legal(state, nodes[0], [dict(enumerate(node)) for node in nodes])

    def nearest(index: int, value: Value) -> Value:
        axis = space.axes[index]
        return min(lines[index], key=lambda v: abs(position(axis, v) - position(axis, value)))

    def draw() -> Point | None:
        # From the space's own sample, as few other combinations are legal.
        point = space.sample(state.random)
        return moved(space, point, {i: nearest(i, point[i]) for i in free_axes(space, point)})

    return drawn(state, draw)


def _beside(state: Exploration, centre: Point, count: int) -> Iterator[Point]:
    """The nodes next to `centre`, in a grid of `count` lines through it."""
    space, random = state.space, state.random
    steps = {i: _steps(space.axes[i], centre[i], count) for i in free_axes(space, centre)}
    if len(steps) <= PLANE:
        nodes = list(itertools.product(*steps.values()))
        random.shuffle(nodes)
        return _legal(state, centre, [dict(zip(steps, node, strict=True)) for node in nodes])

    def draw() -> Point | None:
        chosen = random.sample(list(steps), MOST_AXES)
        return moved(space, centre, {index: random.choice(steps[index]) for index in chosen})

    return drawn(state, draw)


def _steps(axis: Axis, value: Value, count: int) -> Sequence[Value]:
    if axis.role == "choice":
        return axis.values
    here, last = position(axis, value), len(axis.values) - 1
    spacing = max(len(axis.values) // count, 1)
    return [axis.values[at] for at in (max(here - spacing, 0), here, min(here + spacing, last))]


def _legal(state: Exploration, origin: Point, moves: Sequence[Move]) -> Iterator[Point]:
    seen: set[Point] = set()
    for move in moves:
        state.keep_time()
        if (point := moved(state.space, origin, move)) is not None and point not in seen:
            seen.add(point)
            yield point
