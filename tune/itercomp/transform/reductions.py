"""Marks the sums, minima and maxima whose order does not matter."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.core.folds import fold_of
from itercomp.core.nest import Operation, Step


def free_reductions(operations: Sequence[Operation], reassociate: bool) -> tuple[Operation, ...]:
    """Integer arithmetic is exact in any order. Floating point takes `reassociate`."""

    def marked(step: Step, operation: Operation) -> Step:
        fold = fold_of(step)
        alone = all(
            step.target not in other.reads + other.writes
            for other in operation.steps
            if other is not step
        )
        allowed = not step.target.type.is_float or (reassociate and fold == "sum")
        return replace(step, reorderable=bool(fold and alone and allowed))

    return tuple(replace(op, steps=tuple(marked(s, op) for s in op.steps)) for op in operations)
