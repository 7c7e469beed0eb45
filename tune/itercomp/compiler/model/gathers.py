"""What gathers and ordered sums add to the cost of a register block."""

from math import prod

from itercomp.compiler.ir.expressions import Gather
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.ordered_sums import ordered_sums
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.model.instruction_counts import counters_of

_WORD = 4  # bytes: a lane loads narrower neighbours together


def gather_loads(operation: Operation, plan: Plan) -> float:
    loads = 0.0
    for gather in operation.gathers:
        counters = counters_of(gather, operation)
        count: float = prod(jam for counter, jam in plan.jams.items() if counter in counters)
        if plan.vector in counters and not _is_dense(gather, plan.vector, operation):
            neighbours = (n for c, n in plan.jams.items() if _is_dense(gather, c, operation))
            count *= plan.lanes / min(prod(neighbours), max(1, _WORD // gather.type.size))
        loads += count
    return loads


def lane_additions(operation: Operation, plan: Plan) -> int:
    """The sums to which each lane adds in turn."""
    steps = (step for step in operation.steps if not step.reorderable)
    totals = ordered_sums(operation).intersection(step.target for step in steps)
    return sum(plan.vector not in total.names for total in totals) if plan.vector else 0


def _is_dense(gather: Gather, counter: str, operation: Operation) -> bool:
    is_fixed = not any(counter in counters_of(index, operation) for index in gather.indices)
    return is_fixed and gather.offset.value[counter] == 1
