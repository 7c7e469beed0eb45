"""The `sequences` space: one list of loop options and flags that applies to every kernel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import prod
from random import Random
from typing import TYPE_CHECKING

from itercomp.core.errors import Reason
from itercomp.core.sequence import FLAG_OPTIONS, OPTIONS, Settings, random_sequence
from itercomp.core.space import Axis, Estimate, Point, Space, UnchangedLoop, Value
from itercomp.core.variant import Rewrite, Variant
from itercomp.search.spaces.flags import DEFAULT, PREFIX, FlagsSpace

if TYPE_CHECKING:
    from itercomp.compiler.spaces.loops import LoopsSpace

# Where clang has an option to the same end under another name. The rest are idle there.
_IN_CLANG: dict[tuple[str, Value], tuple[str, Value]] = {
    ("MAX_UNROLL_TIMES", 2): ("UNROLL_COUNT", 2),
    ("MAX_UNROLL_TIMES", 4): ("UNROLL_COUNT", 4),
    ("VECT_EPILOGUES_NOMASK", 0): ("ENABLE_EPILOGUE_VECTORIZATION", "off"),
    ("VECT_COST_MODEL", "unlimited"): ("VECTORIZER_MAXIMIZE_BANDWIDTH", "on"),
    ("PREFETCH_LOOP_ARRAYS", "on"): ("PREFETCH_DISTANCE", 200),
    ("TREE_SLP_VECTORIZE", "off"): ("SLP_VECTORIZE", "off"),
    ("IVOPTS", "off"): ("DISABLE_LSR", "on"),
    ("SCHEDULE_INSNS2", "off"): ("ENABLE_POST_MISCHED", "off"),
    ("PEEL_LOOPS", "off"): ("UNROLL_ALLOW_PEELING", "off"),
    ("TREE_PARTIAL_PRE", "off"): ("ENABLE_LOAD_PRE", "off"),
    ("TREE_SINK", "off"): ("DISABLE_MACHINE_SINK", "on"),
}


class SequencesSpace(Space):
    """Either part may be missing: loops that cannot be rewritten, or flags that may not change."""

    def __init__(
        self, loops: LoopsSpace | None, flags: FlagsSpace | None, refusal: Reason | None = None
    ) -> None:
        self.refusal, self.rewrites_loops, self.sets_flags = refusal, bool(loops), bool(flags)
        self._loops, self._flags = loops, flags
        self.axes = tuple(Axis(option.name, option.values, "choice") for option in OPTIONS)
        self.size = prod(len(option.values) for option in OPTIONS)
        self._first: dict[tuple[Point | None, Point | None], Point] = {}
        self._parts = cache(self._parts_of)
        self._rewritten = cache(loops.variant) if loops else None

    def point(self, settings: Settings) -> Point:
        """A model from another release may lack an option, or know a value that is gone."""
        return tuple(
            settings[o.name] if settings.get(o.name) in o.values else o.values[0] for o in OPTIONS
        )

    def _parts_of(self, point: Point) -> tuple[Point | None, Point | None]:
        settings = {option.name: value for option, value in zip(OPTIONS, point, strict=True)}
        in_loops, in_flags = self._loops.point_for(settings) if self._loops else None, None
        if self._flags:
            asked = [(option.name, settings[option.name]) for option in FLAG_OPTIONS]
            asked += filter(None, map(_IN_CLANG.get, asked.copy()))
            named = {PREFIX + name: value for name, value in asked}
            in_flags = self._flags.canonical(
                tuple(
                    named[axis.name] if named.get(axis.name) in axis.values else DEFAULT
                    for axis in self._flags.axes
                )
            )
        return in_loops, in_flags

    def live_axes(self, point: Point) -> list[int]:
        parts = (self._flags if option in FLAG_OPTIONS else self._loops for option in OPTIONS)
        return [index for index, part in enumerate(parts) if part]

    def canonical(self, point: Point) -> Point | None:
        """None for one that changes nothing."""
        parts = self._parts(point)
        return None if parts == (None, None) else self._first.setdefault(parts, point)

    def sample(self, random: Random) -> Point:
        draws = (self.canonical(self.point(random_sequence(random))) for _ in range(1000))
        return next(filter(None, draws))

    def sequence_reader(self) -> SequencesSpace:
        return self

    def unchanged_loops(self, winner: Rewrite | None) -> Sequence[UnchangedLoop]:
        return self._loops.unchanged_loops(winner) if self._loops else ()

    def estimate(self, point: Point) -> Estimate:
        own, _ = self._parts(point)
        return self._loops.estimate(own) if self._loops and own else Estimate()

    def cost_of(self, settings: Settings) -> float:
        """As the predictors take it: 0 where the cost model has no opinion."""
        return float(f"{self.estimate(self.point(settings)).cost or 0:.4g}")

    def hit_rate(self, point: Point) -> float | None:
        own, _ = self._parts(point)
        return self._loops.hit_rate(own) if self._loops and own else None

    def original_hit_rate(self) -> float | None:
        return self._loops.original_hit_rate() if self._loops else None

    def parameters(self, point: Point) -> dict[str, Value]:
        pairs = zip((self._loops, self._flags), self._parts(point), strict=True)
        return {
            n: v for part, own in pairs if part and own for n, v in part.parameters(own).items()
        }

    def variant(self, point: Point) -> Variant:
        in_loops, in_flags = self._parts(point)
        base = self._rewritten(in_loops) if self._rewritten and in_loops else Variant()
        flags = self._flags.variant(in_flags).flags if self._flags and in_flags else ()
        return replace(base, flags=flags)
