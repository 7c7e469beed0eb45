"""Joins statements of one loop body into one operation."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from itercomp.compiler.ir.expressions import Expression, Reference, Variable
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.options import CompilerOptions


def can_merge(operations: Sequence[Operation]) -> bool:
    return len({_body(operation) for operation in operations}) == 1


def _body(operation: Operation) -> object:
    return operation.ranks, operation.counters, frozenset(operation.domain)


def merge(operations: Sequence[Operation]) -> Operation:
    steps = sorted((step for op in operations for step in op.steps), key=lambda step: step.rank)
    return replace(operations[0], steps=tuple(steps))


def merge_neighbours(operations: Sequence[Operation]) -> tuple[Operation, ...]:
    """Keeps each loop body whole, so that its statements share their loads.

    for i: x[i] = a[i] + 1              for i:
    for i: y[i] = a[i] * 2      ->          { x[i] = a[i] + 1; y[i] = a[i] * 2; }
    """
    return tuple(merge(list(run)) for _, run in groupby(operations, key=_body))


def keep_temporaries(nest: Nest, options: CompilerOptions) -> Nest:
    """Merges the statements around a scalar that lives for one pass, which then needs no storage.

    d[i][k] = x[i][k] - y[k];              { d = x[i][k] - y[k];
    sum[i] += d[i][k] * d[i][k];     ->      sum[i] += d * d; }
    """
    result = list(nest.operations)
    for name in (name for name, storage in nest.storage.items() if storage.source is None):
        uses = [(n, r) for n, op in enumerate(result) for r in op.references if r.array == name]
        if not uses:
            continue
        (first, reference), (last, _) = uses[0], uses[-1]
        run = result[first : last + 1]
        if can_merge(run) and len(reference.subscripts) == len(run[0].counters):
            result[first : last + 1] = [_with_variable(merge(run), reference)]
    return replace(nest, operations=tuple(result))


def _with_variable(operation: Operation, reference: Reference) -> Operation:
    temporary = Variable(reference.array, reference.type, is_temporary=True)

    def rule(part: Expression) -> Expression | None:
        return temporary if part == reference else None

    return operation.rewritten(rule)
