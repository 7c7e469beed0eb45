"""The points near a given one."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from itercomp.core.space import Axis, Point, Space, Value

Move = Mapping[int, Value]  # new values, by the axis's position
HOPELESS = 1.5  # times the model's cost of the centre: more than the model is often wrong by


def moved(space: Space, point: Point, move: Move) -> Point | None:
    return space.canonical(tuple(move.get(index, value) for index, value in enumerate(point)))


def difference(origin: Point, point: Point) -> Move:
    return {index: value for index, value in enumerate(point) if value != origin[index]}


def neighbours(space: Space, point: Point, reach: int) -> list[Point]:
    """Along one axis, or along its like in every part at once. The model's best come first."""
    moves = list(_single_moves(space, point, reach))
    points = [moved(space, point, move) for move in (*_mirrored(space.axes, moves), *moves)]
    return _promising(space, point, points)


def jumps(space: Space, point: Point, random: Random, count: int) -> list[Point]:
    """Along two or three axes at once, since tiles that share a cache trade against each other."""
    moves = list(_single_moves(space, point, 2))
    points = []
    for _ in range(count if len(moves) > 2 else 0):
        chosen = random.sample(moves, random.choice((2, 2, 3)))
        points.append(moved(space, point, {a: v for move in chosen for a, v in move.items()}))
    return _promising(space, point, points)


def _promising(space: Space, centre: Point, points: Iterable[Point | None]) -> list[Point]:
    costs = {p: space.estimate(p).cost or math.inf for p in points if p is not None and p != centre}
    bar = HOPELESS * (space.estimate(centre).cost or math.inf)
    return sorted((point for point in costs if costs[point] <= bar), key=costs.__getitem__)


def _single_moves(space: Space, point: Point, reach: int) -> Iterator[Move]:
    for index in space.live_axes(point):
        axis = space.axes[index]
        here = axis.values.index(point[index]) if point[index] in axis.values else 0
        if axis.role == "choice":
            yield from ({index: value} for value in axis.values if value != point[index])
            continue
        # On a fine axis the very next value differs by less than the noise.
        stride = max(len(axis.values) // 12, 1)
        for side in (axis.values[here + 1 :], axis.values[:here][::-1]):
            values = side[stride - 1 :: stride] or side[-1:]
            # A value may be illegal here, or stand for the same code: go on to the next.
            changing = (v for v in values if moved(space, point, {index: v}) not in (None, point))
            yield from ({index: value} for value, _ in zip(changing, range(reach), strict=False))


def _mirrored(axes: Sequence[Axis], moves: Iterable[Move]) -> Iterator[Move]:
    """Nests of one function are often alike, and a change to all shows above the noise sooner."""
    places = [
        (axis.role, sum((a.part, a.role) == (axis.part, axis.role) for a in axes[:index]))
        for index, axis in enumerate(axes)
    ]
    for move in moves:
        ((index, value),) = move.items()
        alike = [
            i for i, at in enumerate(places) if at == places[index] and value in axes[i].values
        ]
        if len(alike) > 1:
            yield dict.fromkeys(alike, value)
