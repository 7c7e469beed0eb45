"""What the user says about one kernel, from the spec file and the keywords together."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from itercomp.core.machine import Cache
from itercomp.core.params import Params

FloatMode = Literal["exact", "contract", "reassociate"]
Fill = Literal["uniform", "diagonally-dominant", "positive-definite", "zero"]
Objective = Literal["time", "size"]
Isa = Literal["auto", "project", "host"]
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
class Workload:
    args: Arguments
    weight: int | float = 1


@dataclass(frozen=True, slots=True)
class Spec:
    """What shapes the result. All of it is in the cache key."""

    args: Arguments = field(default_factory=dict)  # with `workloads`, those of the weightiest
    arrays: Mapping[str, ArraySpec] = field(default_factory=dict)
    assume: tuple[str, ...] = ()
    space: tuple[str, ...] = ()
    strategy: str = "auto"
    seed: int = 0
    fp: FloatMode | None = None  # None: as the project's flags imply
    no_alias: bool = False
    heap: bool | None = None  # only True allows it
    max_stack: int = 2048
    max_static: int | None = None  # None: as suits the target
    relative_tolerance: float | None = None
    cache: Cache | None = None
    selection: Selection = Selection()
    workloads: tuple[Workload, ...] = ()
    objective: Objective = "time"
    max_code_size: int | None = None
    params: Params = field(default_factory=dict)
    constraints: tuple[str, ...] = ()  # this and the next: formulas over arguments and parameters
    working_set: str | None = None
    isa: Isa = "auto"
    threads: int | Literal["all"] | None = None  # None: only where the source has OpenMP

    @property
    def minds_size(self) -> bool:
        return self.objective == "size" or self.max_code_size is not None

    def by_workload(self) -> list["Spec"]:
        """For each workload, the spec that has it as its only one."""
        return [replace(self, args=each.args, workloads=()) for each in self.workloads] or [self]


@dataclass(frozen=True, slots=True)
class Effort:
    """How hard to search. None of it is in the cache key."""

    budget: int | None = None
    time_limit: float = 60.0
    total: float | None = None  # for all kernels, where that is what stopped the search
