"""What a strategy sees of a search, and the loop that drives it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from itercomp.core.outcome import Outcome, Timed
from itercomp.core.space import Point, Space

BATCH = 4
MOST_REPEATS = 2000  # samples on end that were all seen before: the space is used up


@dataclass(slots=True)
class Exploration:
    space: Space
    random: Random
    cache_size: int | None  # bytes of L1
    batch: int = BATCH
    keep_time: Callable[[], None] = lambda: None  # may raise, to end a long run of estimates
    outcomes: dict[Point, Outcome] = field(default_factory=dict)  # in the order tried
    steps: int = 0  # points considered, where that is more than were tried
    fitting: int | None = None  # of those, how many a cache model let through
    remark: str = ""  # for the user, where the strategy found nothing to try

    def time(self, point: Point) -> float:
        """Infinite for a point that failed, or was not tried."""
        outcome = self.outcomes.get(point)
        return outcome.time if isinstance(outcome, Timed) else math.inf

    def ranking(self) -> list[Point]:
        """The points that worked, fastest first."""
        return sorted((p for p in self.outcomes if self.time(p) < math.inf), key=self.time)

    def random_points(self) -> Iterator[Point]:
        """The space in random order, without listing it."""
        seen: set[Point] = set()
        repeats = 0
        while repeats < min(100 + 20 * len(seen), MOST_REPEATS + 5 * len(seen)):
            self.keep_time()
            point = self.space.sample(self.random)
            repeats = repeats + 1 if point in seen else 0
            if not repeats:
                seen.add(point)
                yield point


# A strategy yields batches of canonical points. When it resumes, `outcomes` has them all.
Strategy = Callable[[Exploration], Iterator[Sequence[Point]]]
Evaluate = Callable[[Sequence[Point]], Iterable[tuple[Point, Outcome]]]


def in_batches(points: Iterable[Point], size: int) -> Iterator[list[Point]]:
    batch: list[Point] = []
    for point in points:
        batch.append(point)
        if len(batch) == size:
            yield batch
            batch = []
    if batch:
        yield batch


def explore(strategy: Strategy, state: Exploration, evaluate: Evaluate, budget: int | None) -> bool:
    """Try at most `budget` points, none twice. True if the strategy stopped by itself."""
    for batch in strategy(state):
        fresh = [point for point in dict.fromkeys(batch) if point not in state.outcomes]
        room = len(fresh) if budget is None else budget - len(state.outcomes)
        for point, outcome in evaluate(fresh[:room]):
            state.outcomes[point] = outcome
        if len(state.outcomes) == budget:
            return False
    return True
