"""The seam between what varies and the searches over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, Protocol

from itercomp.core.variant import Variant

Value = int | str
Point = tuple[Value, ...]  # one value for each axis


@dataclass(frozen=True, slots=True)
class Axis:
    """`name` is a C identifier. Values of a `choice` have no order; the others ascend.

    Axes of one `part` belong to one loop nest. Parts hardly affect each other's time.
    """

    name: str
    values: Sequence[Value]  # may be a range that is too long to list
    role: Literal["tile", "unroll", "number", "choice"]
    part: int = 0


@dataclass(frozen=True, slots=True)
class Estimate:
    """What the models say of a point. None where no model applies."""

    working_set: int | None = None  # bytes that one tile touches
    cost: float | None = None  # proportional to the expected time


class Listed:
    """A space that knows its points, which may be very few of its axes' combinations."""

    points: Sequence[Point]


class Space(Protocol):
    @property
    def axes(self) -> Sequence[Axis]: ...

    @property
    def size(self) -> int:
        """How many points it has, at most."""

    def live_axes(self, point: Point) -> Sequence[int]:
        """The positions of the axes that can matter, given the choices that `point` makes."""

    def canonical(self, point: Point) -> Point | None:
        """The one point that stands for all that give this point's code; None if it is illegal."""

    def sample(self, random: Random) -> Point:
        """A legal, canonical point."""

    def starts(self) -> Sequence[Point]:
        """Legal, canonical points that the models favour and that differ in kind, best first."""

    def estimate(self, point: Point) -> Estimate: ...

    def hit_rate(self, point: Point) -> float | None:
        """Of L1, by simulation: dearer than an estimate. None where no simulation applies."""

    def original_hit_rate(self) -> float | None: ...

    def plain_points(self) -> Sequence[Point]:
        """Legal, canonical points with little code, smallest first."""

    def parameters(self, point: Point) -> Mapping[str, Value]:
        """The point by name, as the header and result.json show it."""

    def variant(self, point: Point) -> Variant: ...
