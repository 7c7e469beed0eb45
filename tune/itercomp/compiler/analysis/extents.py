"""Which elements of each array a call touches, so that just those can be allocated."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from itercomp.compiler.analysis.accesses import Access, Accesses
from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.ir.formula import evaluate_formula
from itercomp.compiler.ir.kernel import Array, Kernel
from itercomp.compiler.ir.ssa import Opaque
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
    accesses = Accesses(kernel, args, data_ranges(spec, args))
    escapes = hidden_uses(kernel)
    extents = {}
    for name, array in kernel.arrays.items():
        own = [access for access in accesses.all if access.array == name]
        _check_dimensions(array, own, accesses)
        if array.storage not in ("parameter", "global"):
            continue
        dimensions = accesses.dimensions(name)
        formula = spec.arrays.get(name, ArraySpec()).size
        size = None
        if None not in dimensions:
            size = math.prod(max(dimension or 0, 0) for dimension in dimensions)
        if formula and (array.is_pointer or size is None):
            size = max(evaluate_formula(formula, args), 0)
            for access in own:
                _check_range(array, access, None, size, accesses)

        if size is not None:
            least, greatest = 0, size - 1
        elif name in escapes and not own:
            raise hidden_use_error(array, escapes[name])
        else:
            least, greatest = _touched(array, own, accesses)
        extents[name] = Extent(least, greatest, _pitch(own, dimensions))
    return extents


def data_bytes(kernel: Kernel, extents: Mapping[str, Extent]) -> int:
    return sum(extent.count * kernel.arrays[name].element.size for name, extent in extents.items())


def hidden_uses(kernel: Kernel) -> dict[str, Opaque]:
    """Arrays that a statement beyond the IR names: it may touch more of them than we see."""
    return effects(kernel).hidden


def hidden_use_error(array: Array, statement: Opaque) -> UnknownExtent:
    why = f"it is used where we cannot follow ({statement.reason})"
    return UnknownExtent(array, why, statement.location)


def _touched(array: Array, own: list[Access], accesses: Accesses) -> tuple[int, int]:
    ends: list[int] = []
    for access in own:
        bounds = accesses.facts.bounds(access.flat, access.where) or ()
        if math.inf in map(abs, bounds):
            sources = accesses.facts.sources(access.flat.names)
            sources += accesses.facts.sources(access.where.names)
            why = f"its index depends on {sources[0]}" if sources else "its index has no bound"
            raise UnknownExtent(array, why, access.location)
        ends += map(int, bounds)
    return (min(ends), max(ends)) if ends else (0, -1)


def _check_dimensions(array: Array, own: list[Access], accesses: Accesses) -> None:
    dimensions = accesses.dimensions(array.name)
    for position, dimension in enumerate(dimensions):
        for access in own:
            if dimension is not None and access.subscripts:
                _check_range(array, access, position, dimension, accesses)
    for access in own:
        if not access.subscripts and None not in dimensions:
            _check_range(array, access, None, math.prod(n or 0 for n in dimensions), accesses)


def _check_range(
    array: Array, access: Access, position: int | None, size: int, accesses: Accesses
) -> None:
    """Only an index that is known exactly can be shown to be out of bounds."""
    index = access.flat if position is None else access.subscripts[position]
    if accesses.facts.sources(index.names):
        return
    for end in accesses.facts.bounds(index, access.where) or ():
        if not 0 <= end < size and abs(end) != math.inf:
            raise OutOfBounds(array, end, size, access.location)


def _pitch(own: list[Access], dimensions: list[int | None]) -> int:
    if len(dimensions) > 1:
        return dimensions[-1] or 0
    steps = [[abs(step) for _, step in access.flat.terms] for access in own]
    longest = [max(each) for each in steps if len(each) > 1]
    # The commonest, since the step along a diagonal is one more than a row's.
    pitch = max(sorted(longest), key=longest.count, default=0)
    return pitch if pitch > 1 else 0
