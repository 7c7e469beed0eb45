"""Unrolls inner loops of constant length whole, so that a sum stays in a register throughout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from itercomp.compiler.analysis.dependences import shared_depth
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Reference, Variable
from itercomp.compiler.ir.nest import Constraints, Nest, Operation
from itercomp.compiler.polyhedra.sets import greatest, is_empty, least, negated, simplify
from itercomp.compiler.polyhedra.tuned_sizes import at_tuned_sizes
from itercomp.compiler.transform.pieces import outside, renamed

_MOST_STEPS = 56  # of the unrolled body
_MOST_EDGE_OPERATIONS = 16


def unroll_inner_loops(nest: Nest) -> Nest | None:
    """Where an edge cuts them, the passes near that edge keep their loops.

    for x in 0..n:                           for x in 1..n:
        sum = 0                                  { sum = 0; sum += w[0] * a[x - 1];
        for k in 0..2:                 ->          sum += w[1] * a[x]; y[x] = sum / 4; }
            sum += w[k] * a[max(x + k - 1, 0)]   for x in 0..1: as it was
        y[x] = sum / 4
    """
    if not (body := _innermost_body(nest.operations)):
        return None
    outer, context = min(body, key=lambda op: len(op.counters)), nest.guard.context
    others = [operation for operation in nest.operations if operation not in body]
    used = {reference.array for operation in body for reference in operation.references}
    private = {name for name in used if nest.storage[name].source is None}
    private -= {reference.array for operation in others for reference in operation.references}
    if not all(_lives_within(name, body, outer, nest) for name in private):
        return None
    if not (passes := _passes(body, outer, context)) or not (middle := _middle(outer, nest)):
        return None
    inside, running = _around(middle, passes, nest)
    if not 1 < sum(len(each.steps) for each in running) <= _MOST_STEPS:
        return None

    storage, edges = dict(nest.storage), list[Operation]()
    for number, piece in enumerate(outside([()], inside, context)):
        names = {name: f"{name}@edge{number}" for name in sorted(private)}
        storage |= {new: replace(storage[old], name=new) for old, new in names.items()}
        for operation in body:
            if not is_empty(context + (domain := operation.domain + piece)):
                own = replace(operation, name=f"{operation.name}_{number}")
                edges.append(replace(renamed(own, names), domain=simplify(domain, context)))
    if len(edges) > _MOST_EDGE_OPERATIONS:
        return None
    first, whole = nest.operations.index(body[0]), _joined(running, outer, inside, private)
    operations = (*others[:first], whole, *edges, *others[first:])
    return replace(nest, operations=operations, storage=storage)


def _innermost_body(operations: Sequence[Operation]) -> list[Operation]:
    """That of the deepest loop that has both statements and loops."""
    around = [
        each
        for each in operations
        if each.counters
        and any(
            _is_within(other, each)
            for other in operations
            if len(other.counters) > len(each.counters)
        )
    ]
    outer = max(around, key=lambda each: len(each.counters), default=None)
    return [each for each in operations if outer and _is_within(each, outer)]


def _is_within(operation: Operation, outer: Operation) -> bool:
    return shared_depth(operation, outer) == len(outer.counters)


def _lives_within(name: str, body: Sequence[Operation], outer: Operation, nest: Nest) -> bool:
    """Whether it is a scalar that each pass sets afresh."""
    own = tuple(map(Affine.name, outer.counters))
    references = (r for operation in body for r in operation.references if r.array == name)
    return not nest.storage[name].lengths and all(
        r.subscripts[: len(own)] == own for r in references
    )


def _passes(body: Sequence[Operation], outer: Operation, context: Constraints) -> list[Operation]:
    """Each operation at each value of its inner counters, in the source's order."""
    found, depth = [], len(outer.counters)
    for operation in body:
        inner, ranges = operation.counters[depth:], []
        for counter in map(Affine.name, inner):
            low, high = (end(context + operation.domain, counter) for end in (least, greatest))
            if low is None or high is None or high - low >= _MOST_STEPS:
                return []
            ranges.append(range(low, high + 1))
        if prod(map(len, ranges)) > _MOST_STEPS:
            return []
        for values in product(*ranges):
            constants = (Affine(constant=value) for value in values)
            found.append(operation.substitute(dict(zip(inner, constants, strict=True))))
    if any(iteration.terms for each in found for iteration in each.iterations[depth:]):
        return []

    def place(operation: Operation) -> list[int]:
        levels = zip(operation.ranks[depth:], operation.iterations[depth:], strict=True)
        return [*(n for rank, at in levels for n in (rank, at.constant)), operation.steps[0].rank]

    # Steps are sorted one by one, since an operation may have some on both sides of a loop.
    return sorted((replace(op, steps=(step,)) for op in found for step in op.steps), key=place)


def _middle(operation: Operation, nest: Nest) -> dict[str, int]:
    """A pass that is far from the edges, in the call that is tuned."""
    values: dict[str, int] = {}
    for counter in operation.counters:
        domain = tuple(each.at(values) for each in at_tuned_sizes(operation.domain, nest))
        low, high = (end(domain, Affine.name(counter)) for end in (least, greatest))
        if low is None or high is None:
            return {}
        values[counter] = (low + high) // 2
    return values


def _around(
    middle: dict[str, int], passes: Sequence[Operation], nest: Nest
) -> tuple[Constraints, list[Operation]]:
    """Where just those of `passes` run that do in the middle; and which those are."""
    values, context = {**nest.values, **middle}, nest.guard.context

    def broken(operation: Operation) -> Iterator[Affine]:
        return (each for each in operation.domain if each.evaluate(values) < 0)

    running = [each for each in passes if next(broken(each), None) is None]
    inside = simplify(tuple(c for each in running for c in each.domain if c.terms), context)
    for each in passes:
        if (reason := next(broken(each), None)) is not None and not is_empty(
            context + inside + each.domain
        ):
            inside += (negated(reason),)
    return simplify(inside, context), running


def _joined(
    passes: Sequence[Operation], outer: Operation, domain: Constraints, private: set[str]
) -> Operation:
    def rule(part: Expression) -> Expression | None:
        if isinstance(part, Reference) and part.array in private:
            place = "_".join(str(each.constant) for each in part.subscripts[len(outer.counters) :])
            return Variable(
                f"{part.array}@unrolled{place.replace('-', 'm')}", part.type, is_temporary=True
            )
        return None

    steps = (step.rewritten(rule) for each in passes for step in each.steps)
    in_order = (replace(step, rank=rank, reduction="") for rank, step in enumerate(steps))
    return replace(outer, domain=domain, steps=tuple(in_order))
