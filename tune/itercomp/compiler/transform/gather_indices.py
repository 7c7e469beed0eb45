"""Puts an index that a temporary holds into the gathers that use it."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.ir.expressions import (
    Cast,
    Expression,
    Gather,
    Reference,
    Variable,
    is_lane_index,
    replaced,
    walk,
)
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.options import CompilerOptions


def inline_indices(nest: Nest, options: CompilerOptions) -> Nest:
    """j = near[k]; s += x[j] * y[j];    ->    s += x[near[k]] * y[near[k]];

    Each lane then takes its index from memory, which is quicker than from a vector.
    """
    return replace(
        nest, operations=tuple(_inlined(op) if op.gathers else op for op in nest.operations)
    )


def _inlined(operation: Operation) -> Operation:
    written = {write.array for write in operation.writes}
    targets = [step.target for step in operation.steps]
    # From the last, since a helper's parameter may copy an earlier temporary.
    for target in reversed(targets):
        if not isinstance(target, Variable) or targets.count(target) > 1:
            continue
        (step,) = (each for each in operation.steps if each.target == target)
        arrays = {part.array for part in walk(step.value) if isinstance(part, Reference)}
        is_short = is_lane_index(step.value) or _is_copy(step.value, targets, target)
        if not step.predicate and is_short and written.isdisjoint(arrays):
            operation = _with_index(operation, target, step.value)
    return operation


def _is_copy(value: Expression, targets: Sequence[Expression], own: Variable) -> bool:
    """Whether it converts an integer temporary that one earlier step sets."""
    source = value.operand if isinstance(value, Cast) else value
    is_settled = targets.count(source) == 1 and targets.index(source) < targets.index(own)
    return isinstance(source, Variable) and is_settled and not source.type.is_float


def _with_index(operation: Operation, index: Variable, value: Expression) -> Operation:
    def rule(part: Expression) -> Expression | None:
        return replaced(part, index, value) if isinstance(part, Gather) else None

    new = operation.rewritten(rule)
    rest = replace(new, steps=tuple(step for step in new.steps if step.target != index))
    # The step may be all that shows the index to be there under any condition.
    is_shown = value in rest.certain or not any(
        isinstance(p, Reference | Gather) for p in walk(value)
    )
    return rest if is_shown and index not in rest.parts else new
