"""What came of tuning a whole program, as the cache keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from itercomp.core.errors import Reason
from itercomp.core.space import Value
from itercomp.core.variant import Rewrite


@dataclass(frozen=True, slots=True)
class FunctionPlace:
    """Where a function is defined. It holds no folder of this machine, and no offset."""

    name: str  # with its namespaces and classes, but without template arguments
    unit: str  # the source that compiles it, as `Program.label` gives it
    file: str = ""  # the header that defines it, relative to that source's folder; else empty
    line: int = 0  # tells overloads apart


@dataclass(frozen=True, slots=True)
class FunctionWinner:
    place: FunctionPlace
    rewrite: Rewrite
    fingerprint: Mapping[str, str]  # of the function that it was made for
    parameters: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class FunctionResult:
    """A line of the table."""

    name: str
    share: float  # of the untuned run, 0..1
    speedup: float = 1.0
    reason: Reason | None = None  # why it gains nothing
    change: str = ""  # what was done to it, in a few words
    location: str = ""  # `file:line` without the folder, or the library that holds it
    calls: int | None = None
    arguments: str = ""  # its usual ones


@dataclass(frozen=True, slots=True)
class PermissionGain:
    """What a keyword that the user did not give was measured to be worth."""

    keyword: str  # such as "FP reassociate"
    speedup: float  # of the whole program, over the untuned one


@dataclass(frozen=True, slots=True)
class ProgramRecord:
    """With a `reason`, the untuned program is built, and there are no winners and no flags."""

    functions: tuple[FunctionResult, ...] = ()  # the hottest first
    winners: tuple[FunctionWinner, ...] = ()
    flags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by `Program.label`
    reason: Reason | None = None
    speedup: float = 1.0  # from the race against the untuned program
    rounds: tuple[tuple[float, float], ...] = ()  # of that race, in seconds: untuned, and tuned
    permissions: tuple[PermissionGain, ...] = ()
    time_limit: float = 0.0
    exhausted: bool = False  # more time would change nothing
