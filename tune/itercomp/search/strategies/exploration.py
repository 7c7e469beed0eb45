"""The state that a strategy sees, and the loop that measures the points it asks for."""

import itertools
import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from itercomp.core.outcome import Outcome, Timed
from itercomp.core.space import Point, Space
from itercomp.core.spec import Selection
from itercomp.search.strategies.listing import shuffled

BATCH = 4


@dataclass(slots=True)
class Exploration:
    space: Space
    random: Random
    cache_size: int | None  # bytes of L1
    batch: int = BATCH
    keep_time: Callable[[], None] = lambda: None  # may raise, to end a long run of estimates
    selection: Selection = field(default_factory=Selection)
    original_time: float = math.inf  # in the unit of the outcomes' times
    spare_time: Callable[[], float] = lambda: math.inf  # seconds left for the search
    suggestions: Iterable[Point] = ()  # of a trained model, best first
    budget: int | None = None  # set by `explore`
    outcomes: dict[Point, Outcome] = field(default_factory=dict)  # in the order tried
    rejected: set[Point] = field(default_factory=set)  # by a Pre-Selection filter
    hit_rates: dict[Point, float | None] = field(default_factory=dict)  # those simulated so far
    steps: int = 0  # points considered, where that is more than were tried
    fitting: int | None = None  # of those, how many a cache model let through
    remark: str = ""  # for the user, where the strategy found nothing to try

    def time(self, point: Point) -> float:
        """Infinite for a point that failed, or was not tried."""
        outcome = self.outcomes.get(point)
        return outcome.time if isinstance(outcome, Timed) else math.inf

    def ranking(self, among: Iterable[Point] | None = None) -> list[Point]:
        """The points that worked, fastest first."""
        points = self.outcomes if among is None else among
        return sorted((p for p in points if self.time(p) < math.inf), key=self.time)

    def hit_rate(self, point: Point) -> float | None:
        if point not in self.hit_rates:
            self.hit_rates[point] = self.space.hit_rate(point)
        return self.hit_rates[point]

    def is_new(self, point: Point) -> bool:
        return point not in self.outcomes and point not in self.rejected

    def random_points(self) -> Iterator[Point]:
        return shuffled(self.space, self.random, self.keep_time)


# A strategy yields batches of canonical points. When it resumes, each is in `outcomes`, or in
# `rejected` if the strategy is behind a filter.
Batches = Iterator[Sequence[Point]]
Strategy = Callable[[Exploration], Batches]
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


def attempt(
    state: Exploration, points: Iterable[Point], count: int
) -> Generator[Sequence[Point], None, list[Point]]:
    """Offer new `points` until `count` have run or none is left, and return those that ran.

    What a filter rejects does not count, so a round of a search is as long behind one as without.
    """
    new = filter(state.is_new, points)
    ran: list[Point] = []
    while batch := list(itertools.islice(new, min(state.batch, count - len(ran)))):
        yield batch
        ran += [point for point in batch if point in state.outcomes]
    return ran


def explore(strategy: Strategy, state: Exploration, evaluate: Evaluate, budget: int | None) -> bool:
    """Try at most `budget` points, none twice. True if the strategy stopped by itself."""
    state.budget = budget
    for batch in strategy(state):
        fresh = [point for point in dict.fromkeys(batch) if point not in state.outcomes]
        room = len(fresh) if budget is None else budget - len(state.outcomes)
        for point, outcome in evaluate(fresh[:room]):
            state.outcomes[point] = outcome
        if len(state.outcomes) == budget:
            return False
    return True
