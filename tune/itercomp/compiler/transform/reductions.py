"""Marks the sums, minima and maxima whose order does not matter."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.ir.accumulations import reduction_kind, takes_lesser
from itercomp.compiler.ir.nest import Nest, Operation, Step
from itercomp.compiler.options import CompilerOptions


def free_reductions(nest: Nest, options: CompilerOptions) -> Nest:
    """Integer arithmetic is exact in any order. Floating point takes `reassociate`.

    for i: total += x[i]      ->      for i, in any order: total += x[i]
    """
    return replace(nest, operations=with_free_reductions(nest.operations, options.reassociate))


def with_free_reductions(
    operations: Sequence[Operation], reassociate: bool
) -> tuple[Operation, ...]:
    def reduction(step: Step, operation: Operation) -> str:
        kind = reduction_kind(step)
        if kind == "extreme" and not step.target.type.is_float:
            return "minimum" if takes_lesser(step) else "maximum"
        if kind == "sum" and (reassociate or not step.target.type.is_float):
            # Each statement's is its own: mixed with another's, a signed sum could overflow.
            return f"sum {operation.name} {step.rank}"
        return ""

    def marked(step: Step, operation: Operation) -> Step:
        own = reduction(step, operation)
        alone = all(
            (other.target, reduction(other, operation)) == (step.target, own)
            for other in operation.steps
            if step.target in other.reads + other.writes
        )
        return replace(step, reduction=own if alone else "")

    return tuple(replace(op, steps=tuple(marked(s, op) for s in op.steps)) for op in operations)
