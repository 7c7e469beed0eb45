"""Caches a space's model results, but counts their time for each search that uses them."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Generic, TypeVar

from itercomp.core.space import Estimate, Point, Space, Value
from itercomp.core.variant import Variant

T = TypeVar("T")


class _Meter(Generic[T]):
    def __init__(self, model: Callable[[Point], T]) -> None:
        self.charges: dict[Point, float] = {}
        self._model = model
        self._known: dict[Point, tuple[T, float]] = {}

    def ask(self, point: Point) -> T:
        if point not in self._known:
            start = time.process_time()
            self._known[point] = self._model(point), time.process_time() - start
        answer, self.charges[point] = self._known[point]
        return answer


class MeteredSpace(Space):
    def __init__(self, space: Space) -> None:
        self.axes, self.size = space.axes, space.size
        self._space = space
        self._canonical = cache(space.canonical)
        self._estimates = _Meter(space.estimate)
        self._hit_rates = _Meter(lambda p: space.hit_rate(p) if p else space.original_hit_rate())

    def settle(self) -> float:
        """The seconds that the models would have taken since the last call."""
        seconds = 0.0
        for charges in (self._estimates.charges, self._hit_rates.charges):
            seconds += sum(charges.values())
            charges.clear()
        return seconds

    def estimate(self, point: Point) -> Estimate:
        return self._estimates.ask(point)

    def hit_rate(self, point: Point) -> float | None:
        return self._hit_rates.ask(point)

    def original_hit_rate(self) -> float | None:
        return self._hit_rates.ask(())

    def canonical(self, point: Point) -> Point | None:
        return self._canonical(point)

    def live_axes(self, point: Point) -> Sequence[int]:
        return self._space.live_axes(point)

    def sample(self, random: Random) -> Point:
        return self._space.sample(random)

    def starts(self) -> Sequence[Point]:
        return self._space.starts()

    def plain_points(self) -> Sequence[Point]:
        return self._space.plain_points()

    def parameters(self, point: Point) -> Mapping[str, Value]:
        return self._space.parameters(point)

    def variant(self, point: Point) -> Variant:
        return self._space.variant(point)
