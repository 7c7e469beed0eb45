"""Pre-Selection: a search proposes, and a model says what runs (Kisuki et al., section 4.2)."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

from itercomp.core.space import Point
from itercomp.search.strategies.exploration import Batches, Exploration
from itercomp.search.strategies.listing import SMALL

MOST_REJECTIONS = SMALL  # on end: a small space is examined whole, and a huge one cannot be
LONGEST_WAIT = 200  # rejections for which a point waits for its batch to fill


class Filter(Protocol):
    @property
    def obstacle(self) -> str | None:
        """Why it cannot judge this kernel."""

    @property
    def demand(self) -> str:
        """What a variant must have."""

    def passes(self, point: Point, waiting: Sequence[Point]) -> bool | None:
        """None if that depends on the times of `waiting`, which have passed but not yet run."""


def preselect(
    state: Exploration,
    model: Filter,
    proposals: Iterable[Iterable[Point]],
    most_rejections: float = MOST_REJECTIONS,
) -> Batches:
    """Each group of proposals is settled before the next is asked for.

    The decisions and the count of steps are those of running one point at a time.
    """
    if model.obstacle:
        state.remark = model.obstacle
        return
    state.fitting = rejections = 0
    for group in proposals:
        waiting: list[Point] = []
        for point in filter(state.is_new, group):
            state.keep_time()
            while (passes := model.passes(point, waiting)) is None:
                yield waiting
                waiting = []
            state.steps += 1
            if passes:
                waiting.append(point)
                state.fitting, state.remark, rejections = state.fitting + 1, "", 0
            else:
                state.rejected.add(point)
                rejections += 1
            if not state.fitting:  # said at once, since time may run out at any step
                state.remark = f"none of {state.steps:,} variants has {model.demand}"
            if waiting and (len(waiting) >= _room(state) or rejections >= LONGEST_WAIT):
                yield waiting
                waiting = []
            if rejections >= most_rejections:
                return
        if waiting:
            yield waiting


def _room(state: Exploration) -> float:
    left = math.inf if state.budget is None else state.budget - len(state.outcomes)
    return min(state.batch, left)
