"""What a point of a space asks of the passes over one schedule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Team


@dataclass(frozen=True, slots=True)
class Threading:
    team: Team
    loop: int  # which of the loops that may be shared, from 0; the last if there are fewer
    pieces: int  # for each thread
    sets_errno: bool = False  # another thread would set its own
    keeps_rounding: bool = False  # another thread may have another rounding mode


@dataclass(frozen=True, slots=True)
class Directives:
    plans: Sequence[Plan] = ()  # for each band, in order
    tile_sizes: Mapping[str, int] = field(default_factory=dict)  # of the tiles around bands
    threading: Threading | None = None
    paddings: Mapping[str, int] = field(default_factory=dict)  # elements after an array's rows
