"""Replaces a temporary scalar with the array element that it ends up in, so loops can split."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.ir.expressions import Expression, Reference
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.polyhedra.sets import equal, implies, is_empty


def accumulate_in_place(nest: Nest, options: CompilerOptions) -> Nest:
    """The element must be of the scalar's type, and unused while the scalar lives.

    sum = 0;                          y[i] = 0;
    for k: sum += x[i + k];     ->    for k: y[i] += x[i + k];
    y[i] = sqrt(sum);                 y[i] = sqrt(y[i]);
    """
    result = nest.operations
    for name in (name for name, storage in nest.storage.items() if storage.source is None):
        if found := _home(nest, result, name):
            result = _moved(result, *found)
    return replace(nest, operations=result)


def _home(
    nest: Nest, operations: Sequence[Operation], name: str
) -> tuple[Reference, Reference] | None:
    """The private scalar, and an element that is dead while the scalar lives."""
    uses = [(n, r) for n, op in enumerate(operations) for r in op.references if r.array == name]
    if not uses:
        return None
    (start, private), (end, _) = uses[0], uses[-1]
    first, last = operations[start], operations[end]
    home, depth = last.steps[0].target, len(private.subscripts)
    if not (
        isinstance(home, Reference)
        and nest.storage[home.array].source is not None
        and home.type == private.type
        and home.names >= private.names
        and all(len(op.counters) == depth and len(op.steps) == 1 for op in (first, last))
        and last.steps[0].predicate is None
    ):
        return None
    context = nest.guard.context
    for operation in operations[start : end + 1]:
        if private in operation.references and not all(
            implies(context + operation.domain, constraint) for constraint in last.domain
        ):
            return None
        others = operation.writes if operation is first else operation.references
        for other in operation.reads if operation is last else others:
            if other.array == home.array:
                same = (
                    c
                    for pair in zip(other.subscripts, home.subscripts, strict=True)
                    for c in equal(*pair)
                )
                if not is_empty((*context, *operation.domain, *same)):
                    return None
    return private, home


def _moved(
    operations: Sequence[Operation], private: Reference, home: Reference
) -> tuple[Operation, ...]:
    def rule(part: Expression) -> Expression | None:
        return home if part == private else None

    moved = (operation.rewritten(rule) for operation in operations)
    return tuple(op for op in moved if any(step.value != step.target for step in op.steps))
