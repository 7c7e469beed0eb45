"""Makes a short loop of narrow products one value, so that its sum needs no buffer.

    for i: for g:                                 for i: for g:
        s = 0                                         s = @dot(w[i][g][0], x[g][0], 32)
        for k in 0..32:                    ->         y[i] += s * scale[i][g]
            s += w[i][g][k] * x[g][k]
        y[i] += s * scale[i][g]

What is left is one band, whose lanes can each take a row.
"""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.codegen.vectors.shuffles import has_shuffles
from itercomp.compiler.ir.accumulations import narrow_factors
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.dot_products import dot_product
from itercomp.compiler.ir.expressions import (
    INT,
    Constant,
    Expression,
    Reference,
    Variable,
    walk,
)
from itercomp.compiler.ir.nest import Nest, Operation, Step, moved
from itercomp.compiler.polyhedra.sets import implies
from itercomp.compiler.transform.merging import can_merge, merge
from itercomp.core.machine import Dialect

_LENGTHS = range(8, 257, 8)


def has_dot_products(dialect: Dialect) -> bool:
    """Whether it multiplies and adds pairs of shorts in one instruction, and can shuffle."""
    has_pairs = "__SSE2__" in dialect.macros and dialect.vector_bytes > 0
    return has_pairs and has_shuffles(dialect)


def with_dot_products(nest: Nest) -> Nest | None:
    """None where it has none."""
    operations = nest.operations
    for name, storage in nest.storage.items():
        if storage.source is None and storage.type.size == INT.size:
            operations = _without_sum(name, operations, nest) or operations
    return None if operations is nest.operations else replace(nest, operations=operations)


def _without_sum(
    name: str, operations: Sequence[Operation], nest: Nest
) -> tuple[Operation, ...] | None:
    """The scalar is cleared before each loop, or else once and then again after each use."""
    uses = [(n, r) for n, op in enumerate(operations) for r in op.references if r.array == name]
    places = [place for place, _ in uses]
    if len(places) < 3 or len({reference for _, reference in uses}) > 1:
        return None
    total, (start, loop, *readers) = uses[0][1], (operations[place] for place in places)
    found = _as_one_value(loop, total, nest)
    if not found or not _clears(start, total):
        return None
    if _clears(readers[-1], total):
        if not (can_merge([found, readers.pop()]) and _precedes(start, found, total, nest)):
            return None
    elif not can_merge([start, found]):
        return None
    if not readers or any(total in reader.writes for reader in readers):
        return None
    end = places[1 + len(readers)]
    body = [found, *operations[places[1] + 1 : end + 1]]
    if not can_merge(body):
        return None
    temporary = Variable(name, total.type, is_temporary=True)
    joined = merge(body).rewritten(lambda part: temporary if part == total else None)
    joined = replace(joined, name=body[1].name)  # a statement of the source with these loops
    kept = (
        joined if place == places[1] else each
        for place, each in enumerate(operations)
        if place == places[1] or not (place in places or places[1] < place <= end)
    )
    return tuple(kept)


def _clears(operation: Operation, total: Reference) -> bool:
    match operation.steps:
        case (Step(target, Constant(0), None),):
            return target == total
    return False


def _precedes(start: Operation, body: Operation, total: Reference, nest: Nest) -> bool:
    """Whether it runs once for each copy of `total` that `body` uses."""
    depth, known = len(start.counters), nest.guard.context + body.domain
    is_around = (start.counters, start.ranks) == (body.counters[:depth], body.ranks[:depth])
    is_each = total.subscripts == tuple(map(Affine.name, start.counters))
    return is_around and is_each and all(implies(known, each) for each in start.domain)


def _as_one_value(loop: Operation, total: Reference, nest: Nest) -> Operation | None:
    """`total = @dot(...)`, in the body around the loop."""
    step = loop.steps[0]
    factors = narrow_factors(step) if len(loop.steps) == 1 and step.target == total else None
    if not factors or len(loop.counters) < 2 or loop.counters[-1] in total.names:
        return None
    counter, values = loop.counters[-1], loop.fixed_range(loop.counters[-1])
    first, second = (_first_of_run(each, counter, values.start, nest) for each in factors)
    if not (first and second and len(values) in _LENGTHS):
        return None
    value = dot_product(first, second, len(values), total.type)
    return replace(
        loop,
        counters=loop.counters[:-1],
        domain=tuple(each for each in loop.domain if not each[counter]),
        steps=(replace(step, value=value, rank=loop.ranks[-1], reduction=""),),
        ranks=loop.ranks[:-1],
        iterations=loop.iterations[:-1],
    )


def _first_of_run(factor: Expression, counter: str, start: int, nest: Nest) -> Reference | None:
    (element,) = (part for part in walk(factor) if isinstance(part, Reference))
    storage, steps = nest.storage[element.array], [each[counter] for each in element.subscripts]
    is_run = steps[-1:] == [1] and not any(steps[:-1])
    is_written = any(w.array == element.array for op in nest.operations for w in op.writes)
    if is_written or not is_run or storage.strides[-1:] != (Affine(constant=1),):
        return None
    first = moved(element, {counter: Affine(constant=start)})
    assert isinstance(first, Reference)
    return first
