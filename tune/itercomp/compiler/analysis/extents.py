"""Which elements of each array a call touches, so that just those can be allocated."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from itercomp.compiler.analysis.accesses import Touch, Touches
from itercomp.compiler.analysis.indexed import indexed
from itercomp.compiler.ir.formula import evaluate_formula
from itercomp.compiler.ir.kernel import Array, Kernel, Opaque, statements
from itercomp.core.errors import Location
from itercomp.core.spec import Arguments, ArraySpec, Spec


@dataclass(frozen=True, slots=True)
class Extent:
    """Flat indices, both included. The least may be negative."""

    least: int = 0
    greatest: int = -1
    pitch: int = 0  # elements from one row to the next; 0 where there are no rows

    @property
    def count(self) -> int:
        return self.greatest - self.least + 1


class UnknownExtent(Exception):
    def __init__(self, array: Array, why: str, location: Location | None) -> None:
        super().__init__(f"cannot infer how many elements '{array.spelling}' has: {why}")
        self.array = array
        self.location = location


class OutOfBounds(Exception):
    """At these arguments the kernel itself leaves an array's declared or given size."""

    def __init__(self, array: Array, index: float, size: int, location: Location | None) -> None:
        super().__init__(
            f"a subscript of '{array.spelling}' reaches {index}, but its size is {size}"
        )
        self.location = location


def data_ranges(spec: Spec, args: Arguments) -> dict[str, tuple[int, int]]:
    """The least and greatest value of each array for which the spec gives them."""
    return {
        name: (evaluate_formula(array.range[0], args), evaluate_formula(array.range[1], args))
        for name, array in spec.arrays.items()
        if array.range
    }


def infer_extents(kernel: Kernel, spec: Spec, args: Arguments) -> dict[str, Extent]:
    """For the arrays that a caller provides. Raises `UnknownExtent` and `OutOfBounds`."""
    touches = Touches(kernel, args, data_ranges(spec, args))
    escapes = hidden_uses(kernel)
    extents = {}
    for name, array in kernel.arrays.items():
        own = [touch for touch in touches.all if touch.element.array == name]
        _check_dimensions(array, own, touches)
        if array.storage not in ("parameter", "global"):
            continue
        dimensions = touches.dimensions(name)
        formula = spec.arrays.get(name, ArraySpec()).size
        size = None
        if None not in dimensions:
            size = math.prod(max(dimension or 0, 0) for dimension in dimensions)
        if formula and (array.is_pointer or size is None):
            size = max(evaluate_formula(formula, args), 0)
            for touch in own:
                _check_range(array, touch, None, size, touches)

        if size is not None:
            least, greatest = 0, size - 1
        elif name in escapes and not own:
            raise hidden_use_error(array, escapes[name])
        else:
            least, greatest = _touched(array, own, touches)
        extents[name] = Extent(least, greatest, _pitch(own, dimensions))
    return extents


def data_bytes(kernel: Kernel, extents: Mapping[str, Extent]) -> int:
    return sum(extent.count * kernel.arrays[name].element.size for name, extent in extents.items())


def hidden_uses(kernel: Kernel) -> dict[str, Opaque]:
    """Arrays that a statement beyond the IR names: it may touch more of them than we see."""
    return {
        name: statement
        for statement in reversed(list(statements(indexed(kernel).body)))
        if isinstance(statement, Opaque)
        for name in sorted(statement.mentions)
        if name in kernel.arrays
    }


def hidden_use_error(array: Array, statement: Opaque) -> UnknownExtent:
    why = f"it is used where we cannot follow ({statement.reason})"
    return UnknownExtent(array, why, statement.location)


def _touched(array: Array, own: list[Touch], touches: Touches) -> tuple[int, int]:
    ends: list[int] = []
    for touch in own:
        bounds = touches.facts.bounds(touch.flat, touch.where) or ()
        if math.inf in map(abs, bounds):
            sources = touches.facts.sources(touch.flat.names)
            sources += touches.facts.sources(touch.where.names)
            why = f"its index depends on {sources[0]}" if sources else "its index has no bound"
            raise UnknownExtent(array, why, touch.element.location)
        ends += map(int, bounds)
    return (min(ends), max(ends)) if ends else (0, -1)


def _check_dimensions(array: Array, own: list[Touch], touches: Touches) -> None:
    for position, dimension in enumerate(touches.dimensions(array.name)):
        if dimension is not None:
            for touch in own:
                _check_range(array, touch, position, dimension, touches)


def _check_range(
    array: Array, touch: Touch, position: int | None, size: int, touches: Touches
) -> None:
    """Only an index that is known exactly can be shown to be out of bounds."""
    index = touch.flat if position is None else touch.subscripts[position]
    if touches.facts.sources(index.names):
        return
    for end in touches.facts.bounds(index, touch.where) or ():
        if not 0 <= end < size and abs(end) != math.inf:
            raise OutOfBounds(array, end, size, touch.element.location)


def _pitch(own: list[Touch], dimensions: list[int | None]) -> int:
    if len(dimensions) > 1:
        return dimensions[-1] or 0
    steps = [[abs(step) for _, step in touch.flat.terms] for touch in own]
    longest = [max(each) for each in steps if len(each) > 1]
    # The commonest, since the step along a diagonal is one more than a row's.
    pitch = max(sorted(longest), key=longest.count, default=0)
    return pitch if pitch > 1 else 0
