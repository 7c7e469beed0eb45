"""The result of measuring one variant, and the record of a whole search."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from msgspec import Struct

from itercomp.core.errors import Reason
from itercomp.core.space import Value
from itercomp.core.spec import Arguments, Effort, Workload
from itercomp.core.variant import Variant

WIDE_RANGE = 1.2

# The linker missed a symbol, ran out of a board's memory, or failed in another way.
LinkError = Literal["undefined", "overflow", "other"]


class Timed(Struct, frozen=True, tag="timed"):
    samples: tuple[tuple[float, ...], ...]  # of one call, for each workload
    time: float  # what a search minimises
    cut_short: bool = False  # a clear loser: `time` is a lower bound
    code_size: int | None = None  # measured only where it matters to the search
    object_size: int | None = None  # of the file as it was measured, which costs nothing to read

    @property
    def times(self) -> list[float]:
        return [min(samples) for samples in self.samples]


class BuildFailed(Struct, frozen=True, tag="build-failed"):
    detail: str
    code_size: int | None = None  # where it compiled, but is too large
    link_error: LinkError | None = None


class WrongAnswer(Struct, frozen=True, tag="wrong-answer"):
    detail: str


class Crashed(Struct, frozen=True, tag="crashed"):
    detail: str


class TimedOut(Struct, frozen=True, tag="timed-out"):
    detail: str
    slowdown: float | None = None  # times the original, where it finished but lost on another call


Outcome = Timed | BuildFailed | WrongAnswer | Crashed | TimedOut


@dataclass(frozen=True, slots=True)
class Trial:
    parameters: Mapping[str, Value]
    outcome: Outcome
    working_set: int | None = None
    hit_rate: float | None = None
    cost: float | None = None  # by the model, proportional to the time


@dataclass(frozen=True, slots=True)
class Branch:
    """One case of a dispatch on size. Without parameters, it runs the original."""

    condition: str
    parameters: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class TuningRecord:
    """The end of a search, as the cache keeps it. With a `reason`, the original won."""

    variant: Variant
    parameters: Mapping[str, Value]
    reason: Reason | None
    strategy: str
    effort: Effort
    workloads: tuple[Arguments, ...]
    trials: tuple[Trial, ...] = ()
    executions: int = 0  # trials that were run, not reused
    steps: int = 0  # points that the strategy considered
    exhausted: bool = False  # the strategy stopped by itself, so more effort would change nothing
    speedup: float = 1.0
    original_time: float | None = None
    original_cut_short: bool = False  # `original_time` and `speedup` are lower bounds
    winner_time: float | None = None
    metric: str = "seconds"
    verified_sizes: tuple[Arguments, ...] = field(default=())
    weights: tuple[int | float, ...] = (1,)  # this and the next: one for each workload
    speedups: tuple[float, ...] = ()
    dispatch: tuple[Branch, ...] = ()
    code_size: int | None = None  # of what is built
    original_code_size: int | None = None
    points: tuple[Mapping[str, Value], ...] = ()  # what won, by the names of its spaces' axes
    filtered: tuple[Mapping[str, Value], ...] = ()  # some of what a cache model kept from running
    rounds: tuple[tuple[float, float], ...] = ()  # of the final race: the original, and the winner
    before_flags: "TuningRecord | None" = None  # where the winner has flags; it lists no trials
    speedup_range: tuple[float, float] | None = None  # over rounds, and placements of the arrays

    @property
    def uncertain_range(self) -> tuple[float, float] | None:
        """The range of the speedup, where it is too wide to leave unsaid."""
        low, high = self.speedup_range or (1, 1)
        return (low, high) if high > WIDE_RANGE * low and not self.original_cut_short else None

    def without_flags(self) -> "TuningRecord":
        if self.before_flags is None:
            return self
        search = ("trials", "executions", "steps", "exhausted", "filtered")
        return replace(self.before_flags, **{name: getattr(self, name) for name in search})

    @property
    def weighted_workloads(self) -> list[Workload]:
        return [Workload(*pair) for pair in zip(self.workloads, self.weights, strict=False)]
