"""A space: the ways in which a kernel can be built, as points that a search can try."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, Protocol

from itercomp.core.errors import Location, Reason
from itercomp.core.variant import Rewrite, Variant

Value = int | str
Point = tuple[Value, ...]  # one value for each axis
ModelKind = Literal["working-set", "hit-rate", "predictor"]  # what a strategy may rely on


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


@dataclass(frozen=True, slots=True)
class UnchangedLoop:
    location: Location
    reason: Reason
    share: float | None  # of the call's operations; None where the count cannot be known


class SequenceReader(Protocol):
    """Says what a predictor's optimisation sequence means in a space."""

    def point(self, settings: Mapping[str, Value]) -> Point: ...

    def cost_of(self, settings: Mapping[str, Value]) -> float: ...


class Space(ABC):
    """The search asks a space what it needs to know, and never which space it is."""

    axes: Sequence[Axis]
    size: int  # how many points it has, at most
    listed_points: Sequence[Point] | None = None  # where they are few of the axes' combinations

    rewrites_loops = True  # so its variants hold the original too, and are larger
    sets_flags = False  # so no search over flags need follow
    is_prunable = False  # each axis is a change of its own, which a winner may do without
    reports_failures = False  # the user wrote its values, and so hears of each that fails
    refusal: Reason | None = None  # why it rewrites no loops, though that was asked for

    @abstractmethod
    def canonical(self, point: Point) -> Point | None:
        """The one point that stands for all that give this point's code; None if it is illegal."""

    @abstractmethod
    def sample(self, random: Random) -> Point:
        """A legal, canonical point."""

    @abstractmethod
    def variant(self, point: Point) -> Variant: ...

    def parameters(self, point: Point) -> Mapping[str, Value]:
        """The point by name, as the header and result.json show it."""
        return {axis.name: value for axis, value in zip(self.axes, point, strict=True)}

    def live_axes(self, point: Point) -> Sequence[int]:
        """The positions of the axes that can matter, given the choices that `point` makes."""
        return range(len(self.axes))

    def starts(self) -> Sequence[Point]:
        """Legal, canonical points that the models favour and that differ in kind, best first."""
        return ()

    def plain_points(self) -> Sequence[Point]:
        """Legal, canonical points with little code, smallest first."""
        return ()

    # For the strategies that rely on a model.

    def estimate(self, point: Point) -> Estimate:
        return Estimate()

    def hit_rate(self, point: Point) -> float | None:
        """Of L1, by simulation: dearer than an estimate. None where no simulation applies."""
        return None

    def original_hit_rate(self) -> float | None:
        return None

    def sequence_reader(self) -> SequenceReader | None:
        """None where the predictors cannot suggest its points."""
        return None

    def objection_to(self, strategy: str, model: ModelKind) -> str | None:
        """Where `model` cannot judge its points, tells the user that `auto` searches them."""
        return None

    # For the finals, and the report.

    def without_one(self, point: Point, axis: int) -> Point:
        """Where it `is_prunable`, the first value of an axis changes nothing."""
        return (*point[:axis], self.axes[axis].values[0], *point[axis + 1 :])

    def needs_pool(self, point: Point) -> bool:
        """Whether it is known, without generating the code, to take buffers from a static pool."""
        return False

    def without_packs(self, point: Point) -> Point | None:
        """The same loops, reading their operands in place, where the space has such a point."""
        return None

    def unchanged_loops(self, winner: Rewrite | None) -> Sequence[UnchangedLoop]:
        """The hot loops that were refused, or that `winner` passes over, hottest first."""
        return ()
