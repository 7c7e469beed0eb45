"""What the harness is asked to do. harness/harness.h has the same fields, in the same order."""

import struct
from dataclasses import dataclass, fields
from enum import IntEnum

from itercomp.core.machine import Meter
from itercomp.core.spec import Arguments


class Placement(IntEnum):
    ALIGNED = 0
    AT_END = 1  # flush against the guard page that follows
    AT_START = 2
    HEAP = 3  # where malloc would put it; this and the next need an operating system
    HUGE_PAGES = 4  # aligned, and each array at another offset in its page


class Home(IntEnum):
    ARGUMENT = 0
    GLOBAL = 1
    GLOBAL_POINTER = 2
    GUEST = 3  # it points into another slot's memory


class Kind(IntEnum):
    SIGNED = 0
    UNSIGNED = 1
    FLOAT = 2


class Pattern(IntEnum):
    CONSTANT = 0
    UNIFORM = 1
    DOMINANT = 2
    DEFINITE = 3
    RUNS = 4  # of `low`, of `high`, and of the value nearest to 0
    SPARSE = 5  # `low`, and rarely `high`
    ASCENDING = 6  # in uneven steps, and strictly where there are enough values


@dataclass(frozen=True, slots=True)
class Slot:
    home: Home
    kind: Kind
    size: int
    count: int = 1
    origin: int = 0
    pitch: int = 0
    fill: Pattern = Pattern.CONSTANT
    low: int | float = 0
    high: int | float = 0
    initialised: bool = False
    output: bool = False
    host: int = 0


@dataclass(frozen=True, slots=True)
class Case:
    """One call's arguments and data. Under a driver, `slots` holds just the workload's `args`."""

    args: Arguments
    slots: tuple[Slot, ...]
    operations: float
    description: str
    scalars: Arguments  # the kernel's own: `args`, or what the driver was seen to pass
    untimed: float = 0.0  # seconds that the driver takes to set up and to check

    @property
    def overlaps(self) -> bool:
        return any(slot.home == Home.GUEST for slot in self.slots)


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    watchdog: float  # give up on a first call that takes longer
    duration: float = 0.0  # go on calling for this long
    cutoff: float = 1e9  # stop early where a call takes longer
    flush: int = 0  # bytes to sweep before each of five timed calls, in place of `duration`


def encode(
    case: Case, seed: int, placement: Placement, report: bool, timing: Timing, meter: Meter
) -> list[str]:
    times = (timing.watchdog, 0 if meter.is_exact else timing.duration, timing.cutoff)
    ticks = [max(int(min(seconds, 1e9) * meter.ticks_per_second), 1) for seconds in times]
    words: list[int | float] = [seed, placement, report, *ticks, timing.flush, len(case.slots)]
    words += (getattr(slot, field.name) for slot in case.slots for field in fields(Slot))
    return [
        struct.pack(">d", word).hex() if isinstance(word, float) else f"{word % 2**64:x}"
        for word in words
    ]
