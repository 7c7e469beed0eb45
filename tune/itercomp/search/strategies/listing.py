"""All the points of a space, in order or at random, however many there are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from itercomp.core.space import Point, Space, Value

SMALL = 2000  # points: such a space is listed, and a larger one is sampled
MOST_REPEATS = 2000  # samples on end that were all seen before: sampling finds no more
MOST_SWEPT = 100_000  # points of a space that is then swept for what sampling missed


def in_order(space: Space, keep_time: Callable[[], None]) -> Iterator[Point]:
    """From a legal point on: an illegal value on a slow axis would last for ages."""
    wheels = [axis.values for axis in space.axes]
    for start in space.starts()[:1]:
        wheels = [
            values if len(values) > MOST_SWEPT else tuple(dict.fromkeys((first, *values)))
            for first, values in zip(start, wheels, strict=True)
        ]
    return _distinct(space, _combinations(space, wheels), set(), keep_time)


def shuffled(space: Space, random: Random, keep_time: Callable[[], None]) -> Iterator[Point]:
    seen: set[Point] = set()
    repeats = 0
    while space.size > SMALL and repeats < min(100 + 20 * len(seen), MOST_REPEATS + 5 * len(seen)):
        keep_time()
        point = space.sample(random)
        repeats = repeats + 1 if point in seen else 0
        if not repeats:
            seen.add(point)
            yield point
    if space.size <= MOST_SWEPT:
        rest = list(_combinations(space, [axis.values for axis in space.axes]))
        random.shuffle(rest)
        yield from _distinct(space, rest, seen, keep_time)


def _distinct(
    space: Space, combinations: Iterable[Point], seen: set[Point], keep_time: Callable[[], None]
) -> Iterator[Point]:
    for combination in combinations:
        keep_time()
        point = space.canonical(combination)
        if point is not None and point not in seen:
            seen.add(point)
            yield point


def _combinations(space: Space, wheels: Sequence[Sequence[Value]]) -> Iterator[Point]:
    """An odometer that skips idle axes. An axis precedes those that it makes live."""
    if space.listed_points is not None:
        yield from space.listed_points
        return
    turns = [0] * len(wheels)
    while True:
        point = tuple(wheel[turn] for wheel, turn in zip(wheels, turns, strict=True))
        yield point
        unfinished = [i for i in space.live_axes(point) if turns[i] + 1 < len(wheels[i])]
        if not unfinished:
            return
        last = max(unfinished)
        turns[last:] = [turns[last] + 1] + [0] * (len(turns) - last - 1)
