"""About how many assignments one call of a kernel runs."""

import math
from collections.abc import Sequence, Set

from itercomp.compiler.analysis.estimates import Estimates
from itercomp.compiler.analysis.sizes import integer_values
from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.expressions import Element, Pointer, Value, names_in, values_in
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, If, Opaque, SourceLoop, Statement
from itercomp.core.spec import Arguments

UNKNOWN_TRIPS = 8


def count_operations(
    kernel: Kernel, args: Arguments, body: Sequence[Statement] | None = None
) -> float:
    """Of `body`, or else of the whole kernel. Infinite where a loop would never end."""
    estimates = Estimates(kernel, integer_values(kernel, args))
    return _count(kernel.body if body is None else body, estimates, frozenset())


def _count(body: Sequence[Statement], estimates: Estimates, counting: Set[str]) -> float:
    """Pointers, and the variables that are `counting` passes, cost nothing."""
    total = 0.0
    for statement in body:
        match statement:
            case Assign(target=target):
                is_free = not isinstance(target, Element) and target.name in counting
                total += not (is_free or isinstance(target, Pointer))
            case If():
                arms = statement.then, statement.otherwise
                total += max(_count(arm, estimates, counting) for arm in arms)
            case SourceLoop():
                total += _count_loop(statement, estimates, counting)
            case Opaque():
                trips = _guess(statement.reads, estimates) if statement.kind == "loop" else 1
                total += trips * (1 + _count(statement.body, estimates, counting))
    return total


def _count_loop(loop: SourceLoop, estimates: Estimates, counting: Set[str]) -> float:
    if loop.range is None:
        once, each = (_count(part, estimates, counting) for part in (loop.prologue, loop.one_pass))
        return once + _guess(values_in(loop.condition), estimates) * (1 + each)
    closed = names_in(*(each.target for each in loop.head if isinstance(each, Assign)))
    counting = {*counting, *closed, loop.range.counter.name}
    trips = estimates.trips[loop.range.counter]
    if trips is None:
        own = Definitions(loop.prologue)
        trips = _guess([v for v in values_in(loop.range.bound) if v not in own], estimates)
    once = _count(loop.prologue, estimates, counting)
    if trips in (0, math.inf):
        return once + trips
    return once + trips * max(_count(loop.one_pass, estimates, counting), 1)


def _guess(tested: Sequence[Value], estimates: Estimates) -> int:
    largest = estimates.largest(tested)
    return UNKNOWN_TRIPS if largest is None else largest
