"""The `params` space: the user's own macros, within their constraints."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from random import Random

from itercomp.compiler.arguments import evaluate_formula
from itercomp.core.errors import UserError
from itercomp.core.params import (
    UNDEFINED,
    expand,
    macros_of,
    numeric,
    symbols,
)
from itercomp.core.space import Axis, Estimate, ModelKind, Point, Space, Value
from itercomp.core.spec import Arguments, Spec
from itercomp.core.variant import Variant

_ALL_TRIED = 32  # points: the user who lists so few expects to hear of each
_STARTS = 12
_MOST_LISTED = 20_000
_DRAWS = 8  # before a sample gives up on chance, and walks from a legal point


class ParamsSpace(Space):
    rewrites_loops, reports_failures = False, True

    def __init__(self, kernel: str, spec: Spec, workloads: Sequence[Arguments]) -> None:
        self._kernel, self._spec, self._workloads = kernel, spec, workloads
        self._symbols = symbols(spec.params)
        self.axes = tuple(_axis(name, expand(words)) for name, words in spec.params.items())
        self.size = prod(len(axis.values) for axis in self.axes)
        if not self._legal_points:
            scope = "no values" if self.size <= _MOST_LISTED else f"none of {_MOST_LISTED:,} draws"
            raise UserError(
                f"{scope} of the parameters meet the constraints: {'; '.join(spec.constraints)}",
                "loosen the constraints, or list values that meet them",
            )

    @cached_property
    def _legal_points(self) -> list[Point]:
        """All of a small space. Of a large one, a few that lie far apart."""
        random = Random(self._spec.seed)
        candidates: Iterator[Point]
        if self.size <= _ALL_TRIED:
            return list(filter(self._is_legal, self._every_point()))
        if self.size <= _MOST_LISTED:
            every = list(self._every_point())
            candidates = iter(random.sample(every, len(every)))
        else:
            # Constraints mostly set upper bounds, which small values meet.
            candidates = (self._draw(random, low=True) for _ in range(_MOST_LISTED))
        found: dict[Point, None] = {}
        for point in filter(self._is_legal, itertools.chain(self._diagonal(), candidates)):
            found[point] = None
            if len(found) == _STARTS:
                break
        return list(found)

    @cached_property
    def _is_sparse(self) -> bool:
        """Whether even draws seldom meet the constraints."""
        random = Random(self._spec.seed)
        return not any(self._is_legal(self._draw(random, low=False)) for _ in range(8 * _DRAWS))

    def _every_point(self) -> Iterator[Point]:
        return itertools.product(*(axis.values for axis in self.axes))

    def _diagonal(self) -> Iterator[Point]:
        for quarter in (2, 1, 3, 0, 4):
            yield tuple(axis.values[(len(axis.values) - 1) * quarter // 4] for axis in self.axes)

    def _draw(self, random: Random, low: bool) -> Point:
        return tuple(_draw_value(axis, random, low) for axis in self.axes)

    def _numbers(self, point: Point, args: Arguments) -> dict[str, int | float]:
        values = {name: numeric(v, self._symbols) for name, v in self.parameters(point).items()}
        return {**self._symbols, **args, **values}

    def _is_legal(self, point: Point) -> bool:
        try:
            return all(
                evaluate_formula(constraint, self._numbers(point, args))
                for constraint in self._spec.constraints
                for args in self._workloads
            )
        except UserError:
            return False  # Names were checked before: this is `n % BLOCK` with a BLOCK of 0.

    def canonical(self, point: Point) -> Point | None:
        return point if self._is_legal(point) else None

    def sample(self, random: Random) -> Point:
        for _ in range(_DRAWS):
            if self._is_legal(point := self._draw(random, low=self._is_sparse)):
                return point
        point = random.choice(self._legal_points)
        for _ in range(2 * len(self.axes)):
            at = random.randrange(len(self.axes))
            value = _draw_value(self.axes[at], random, low=random.random() < 0.5)
            point = self.canonical((*point[:at], value, *point[at + 1 :])) or point
        return point

    def starts(self) -> list[Point]:
        return self._legal_points

    def plain_points(self) -> list[Point]:
        """Small values mostly unroll less."""
        lowest = self.canonical(tuple(axis.values[0] for axis in self.axes))
        return list(dict.fromkeys([*([lowest] if lowest else []), *self._legal_points]))

    def estimate(self, point: Point) -> Estimate:
        if (formula := self._spec.working_set) is None:
            return Estimate()
        try:
            sizes = [evaluate_formula(formula, self._numbers(point, a)) for a in self._workloads]
        except UserError:
            return Estimate()
        return Estimate(working_set=max(sizes))

    def objection_to(self, strategy: str, model: ModelKind) -> str | None:
        if model == "working-set":
            text = f"{strategy} needs a working_set in the spec, so macros are searched with auto"
            return None if self._spec.working_set else text
        subject = "the predictors say" if model == "predictor" else "the cache simulator says"
        return f"{subject} nothing of macros, which are searched with auto"

    def variant(self, point: Point) -> Variant:
        return Variant(macros=macros_of(self._kernel, self.parameters(point)))


def _axis(name: str, values: Sequence[Value]) -> Axis:
    if isinstance(values, range):
        return Axis(name, values, "number")
    numbers = sorted(value for value in values if isinstance(value, int))
    others = [value for value in values if isinstance(value, str)]
    if others in ([], [UNDEFINED]):
        return Axis(name, (*others, *numbers), "number")
    return Axis(name, values, "choice")


def _draw_value(axis: Axis, random: Random, low: bool) -> Value:
    """With `low`, each order of magnitude is as likely as the next."""
    if not low or axis.role == "choice":
        return random.choice(axis.values)
    count = len(axis.values)
    return axis.values[min(int((count + 1) ** random.random()), count) - 1]
