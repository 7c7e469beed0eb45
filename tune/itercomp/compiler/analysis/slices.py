"""Smaller calls that behave like a long one, for timing it in less time."""

import math

from itercomp.compiler.analysis.accesses import Accesses
from itercomp.compiler.analysis.extents import data_ranges
from itercomp.compiler.analysis.operation_count import count_operations
from itercomp.compiler.analysis.shapes import Shapes
from itercomp.compiler.ir.expressions import names_in, values_in
from itercomp.compiler.ir.ssa import SourceLoop
from itercomp.core.spec import Arguments

LEAST_STEPS = 16  # fewer would leave tiles in time little to gain
SAME_DATA = 0.9


def slice_of(shapes: Shapes, args: Arguments, operations: float) -> Arguments | None:
    """A call of at most `operations`. Time steps are cut first, as that keeps its use of caches."""
    sizes = {name: int(args[name]) for name in shapes.roles.sizes}
    for name in _time_steps(shapes, args):
        while sizes[name] > LEAST_STEPS and count_operations(shapes.kernel, args) > operations:
            sizes[name] = max(sizes[name] // 2, LEAST_STEPS)
            fewer = {**args, name: sizes[name]}
            args = fewer if shapes.is_valid(fewer) else shapes.at(sizes) or args
    return shapes.shrunk(args, operations)


def _time_steps(shapes: Shapes, args: Arguments) -> list[str]:
    """The sizes that bound an outermost loop, and say next to nothing of the data that is used."""
    ranges = (
        each.range for each in shapes.kernel.body if isinstance(each, SourceLoop) and each.range
    )
    ends = (end for passes in ranges for end in (passes.start, passes.bound))
    outermost = names_in(*shapes.kernel.definitions.behind(ends, values_in))
    whole = _footprint(shapes, args)
    return [
        name
        for name in shapes.roles.sizes
        if name in outermost
        if _footprint(shapes, {**args, name: int(args[name]) // 2}) >= SAME_DATA * whole
    ]


def _footprint(shapes: Shapes, args: Arguments) -> float:
    """In elements. Declared dimensions do not tell, since a call may use a corner of its array."""
    accesses = Accesses(shapes.kernel, args, data_ranges(shapes.spec, args))
    spans = (accesses.facts.bounds(access.flat, access.where) for access in accesses.all)
    return sum(high - low + 1 for low, high in filter(None, spans) if high - low < math.inf)
