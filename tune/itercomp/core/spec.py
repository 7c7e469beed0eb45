"""What the user says about one kernel, from the spec file and the keywords together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from itercomp.core.machine import Cache

FloatMode = Literal["exact", "contract", "reassociate"]
Fill = Literal["uniform", "diagonally-dominant", "positive-definite", "zero"]
Arguments = Mapping[str, int | float]


@dataclass(frozen=True, slots=True)
class ArraySpec:
    """`size` and `range` are formulas over the arguments."""

    size: str | None = None
    range: tuple[str, str] | None = None
    fill: Fill | None = None


@dataclass(frozen=True, slots=True)
class Selection:
    """The constants of Pre- and Post-Selection, and the filter that a search sits behind."""

    alpha: float = 0.999  # of the fastest version's hit rate
    beta: float = 0.5  # this and the next two: of the cache's size
    gamma: float = 0.4
    delta: float = 0.5
    filter: Literal["pre-sim", "pre-mod"] | None = None


@dataclass(frozen=True, slots=True)
class Spec:
    """What shapes the result. All of it is in the cache key."""

    args: Arguments = field(default_factory=dict)
    arrays: Mapping[str, ArraySpec] = field(default_factory=dict)
    assume: tuple[str, ...] = ()
    space: tuple[str, ...] = ()
    strategy: str = "auto"
    seed: int = 0
    fp: FloatMode | None = None  # None: as the project's flags imply
    no_alias: bool = False
    heap: bool = True
    max_stack: int = 65536
    relative_tolerance: float | None = None
    cache: Cache | None = None
    selection: Selection = Selection()


@dataclass(frozen=True, slots=True)
class Effort:
    """How hard to search. None of it is in the cache key."""

    budget: int | None = None
    time_limit: float = 60.0
