"""Gives each pass of a loop its own copy of a scratch array, so that passes can run side by side.

for i:                              for i:
    for j: row[j] = f(i, j)    ->       for j: own[i][j] = f(i, j)
    for j: a[i][j] = g(row)             for j: a[i][j] = g(own[i])
                                        if i is the last: for j: row[j] = own[i][j]
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod

from itercomp.compiler.analysis.coverage import is_written_first, single_steps
from itercomp.compiler.analysis.dependences import shared_depth
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Reference
from itercomp.compiler.ir.nest import Constraints, Nest, Operation, Storage
from itercomp.compiler.polyhedra.sets import greatest, is_empty, least, project, simplify
from itercomp.compiler.polyhedra.tuned_sizes import at_tuned_sizes

_MOST_BYTES = 128 << 10  # for one pass
_HEADROOM = 2  # times the tuned size: larger calls run the original
AFTER_ALL = 1 << 20  # a rank beyond those of the source
SCRATCH_SUFFIX = "@scratch"

Use = tuple[Operation, Reference]


@dataclass(frozen=True, slots=True)
class Scratch:
    array: str
    counter: str  # of the loop whose passes each start afresh
    depth: int  # of the loops down to that one
    lengths: tuple[int, ...]


def find_scratch(nest: Nest, operations: Sequence[Operation]) -> Iterator[Scratch]:
    for array in sorted({w.array for op in operations for w in op.writes if w.subscripts}):
        if nest.storage[array].source is None:
            continue
        uses = _uses(operations, array)
        first = uses[0][0]
        named = {name for _, reference in uses for name in reference.names}
        deepest = min(shared_depth(first, op) for op, _ in uses)
        depths = [d for d in range(deepest, 0, -1) if named.isdisjoint(first.counters[:d])]
        if not (depths and (lengths := _lengths(uses, nest))):
            continue
        for depth in depths:
            outer = frozenset(first.counters[:depth])
            if is_written_first(array, operations, outer, nest.guard.context):
                yield Scratch(array, first.counters[depth - 1], depth, lengths)
                break


def _uses(operations: Sequence[Operation], array: str) -> list[Use]:
    return [(op, r) for op in operations for r in op.references if r.array == array]


def _lengths(uses: Sequence[Use], nest: Nest) -> tuple[int, ...]:
    """Empty where a copy would be too large."""
    lengths = []
    for dimension in range(len(uses[0][1].subscripts)):
        length = 2
        for operation, reference in uses:
            subscript = reference.subscripts[dimension]
            *domain, tuned = at_tuned_sizes((*operation.domain, subscript), nest)
            low, high = least(tuple(domain), tuned), greatest(tuple(domain), tuned)
            if low is not None and low < 0:
                return ()
            is_constant = greatest(operation.domain, subscript) == high
            length = max(length, ((high or 0) + 1) * (1 if is_constant else _HEADROOM))
        lengths.append(length)
    return tuple(lengths) if prod(lengths) * uses[0][1].type.size <= _MOST_BYTES else ()


def expand(
    nest: Nest, operations: Sequence[Operation], scratch: Scratch, interleaved: bool
) -> tuple[Nest, list[Operation]]:
    """With `interleaved`, the copies of an element lie side by side, for vectors across passes."""
    name, own = scratch.array + SCRATCH_SUFFIX, Affine.name(scratch.counter)

    def private(part: Expression) -> Reference | None:
        if not (isinstance(part, Reference) and part.array == scratch.array):
            return None
        subscripts = (*part.subscripts, own) if interleaved else (own, *part.subscripts)
        return Reference(name, subscripts, part.type)

    # The first write to an element cannot read it, so these reach every element that is written.
    copies = [
        _copy_back(op, target, private(target), scratch)
        for op in single_steps(operations)
        for target in op.writes
        if target.array == scratch.array and target not in op.reads
    ]
    lengths = (*scratch.lengths, 0) if interleaved else (0, *scratch.lengths)
    storage = Storage(name, nest.storage[scratch.array].type, (), None, lengths)
    too_large = _overflows(_uses(operations, scratch.array), scratch, nest.guard.context)
    guard = replace(nest.guard, forbidden=tuple(dict.fromkeys((*nest.guard.forbidden, *too_large))))
    return (
        replace(nest, storage={**nest.storage, name: storage}, guard=guard),
        [*(operation.rewritten(private) for operation in operations), *copies],
    )


def _copy_back(
    writer: Operation, target: Reference, value: Reference | None, scratch: Scratch
) -> Operation:
    assert value
    (step,), ranks = writer.steps, writer.ranks
    later = (*ranks[: scratch.depth], *(rank + AFTER_ALL for rank in ranks[scratch.depth :]))
    copy = replace(step, target=target, value=value, rank=step.rank + AFTER_ALL)
    return replace(
        writer,
        name=f"{writer.name}_{step.rank}_back",
        domain=writer.domain + _last_pass(writer, scratch),
        steps=(replace(copy, orders_errno=False, reduction=""),),
        ranks=later,
    )


def _last_pass(writer: Operation, scratch: Scratch) -> Constraints:
    """Empty unless that pass overwrites all that the others wrote."""
    bounds = [constraint for constraint in writer.domain if constraint[scratch.counter]]
    ends = [bound for bound in bounds if bound[scratch.counter] < 0]
    inner = set(writer.counters[scratch.depth :])
    is_regular = [end[scratch.counter] for end in ends] == [-1]
    return (-ends[0],) if is_regular and not any(bound.names & inner for bound in bounds) else ()


def _overflows(
    uses: Sequence[Use], scratch: Scratch, context: Constraints
) -> Iterator[Constraints]:
    """The sizes at which a subscript would leave the copy."""
    for operation, reference in uses:
        for subscript, length in zip(reference.subscripts, scratch.lengths, strict=True):
            for outside in (subscript - length, -subscript - 1):
                sizes = project((*operation.domain, outside), operation.counters)
                if not is_empty(context + sizes):
                    yield simplify(sizes, context)
