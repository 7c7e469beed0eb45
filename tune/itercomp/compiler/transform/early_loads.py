"""Moves a load out of its condition where the nest touches that element anyway.

Vectors compute both arms of a condition, so they cannot take a load that only one arm may do.
"""

from collections.abc import Iterator
from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    INT,
    Expression,
    Reference,
    Select,
    Unary,
    Variable,
    replaced,
)
from itercomp.compiler.ir.nest import Constraints, Nest, Operation, Step, certain
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.polyhedra.sets import equal, projection
from itercomp.compiler.transform.pieces import outside

_MOST_PIECES = 16  # of the elements that are not yet known to be touched


def load_early(nest: Nest, options: CompilerOptions) -> Nest:
    """y[i] = x[i] > 0 ? b[i] : b[i] / 8;    ->    t = b[i]; y[i] = x[i] > 0 ? t : t / 8;

    Both arms read the element, or other statements or iterations touch it under no condition.
    """
    if not options.helper_dialect.vector_bytes:
        return nest
    return replace(nest, operations=tuple(_with_early_loads(op, nest) for op in nest.operations))


def _with_early_loads(operation: Operation, nest: Nest) -> Operation:
    """All of its doubtful loads or none, since one keeps it off vectors."""
    doubtful = [each for each in operation.reads if each not in operation.certain]
    in_both = _read_in_both_arms(operation)
    if not doubtful or not all(
        each not in operation.writes and (each in in_both or _is_touched(each, operation, nest))
        for each in doubtful
    ):
        return operation
    steps: list[Step] = []
    for step in operation.steps:
        for element in (each for each in doubtful if each in step.reads):
            name = f"{element.array.partition('@')[0]}@early{step.rank}_{len(steps)}"
            loaded = Variable(name, element.type, is_temporary=True)
            steps.append(Step(loaded, element, None, step.rank, step.location))
            test = step.predicate and replaced(step.predicate, element, loaded)
            step = replace(step, value=replaced(step.value, element, loaded), predicate=test)
        steps.append(step)
    return replace(operation, steps=tuple(steps))


def _read_in_both_arms(operation: Operation) -> set[Expression]:
    under: dict[Expression | None, set[Expression]] = {}
    for step in operation.steps:
        under.setdefault(step.predicate, set()).update(_surely_read(step.value))
    flags = (each for each in under if isinstance(each, Variable) and is_flag(each, operation))
    both = (under[flag] & under.get(Unary("!", flag, INT), set()) for flag in flags)
    return under.get(None, set()).union(*both)


def is_flag(test: Expression, operation: Operation) -> bool:
    """A temporary that holds the condition of an `if` throughout both arms."""
    writes = [step for step in operation.steps if step.target == test]
    return isinstance(test, Variable) and [step.predicate for step in writes] == [None]


def _surely_read(value: Expression) -> Iterator[Expression]:
    for part in certain(value):
        yield part
        if isinstance(part, Select):
            yield from set(_surely_read(part.if_true)) & set(_surely_read(part.if_false))


def _is_touched(element: Reference, operation: Operation, nest: Nest) -> bool:
    if nest.storage[element.array].source is None:
        return False
    left = [_elements(element, operation)[0]]
    for other in nest.operations:
        for each in other.references:
            if each.array == element.array and each in other.certain and left:
                touched, is_exact = _elements(each, other)
                left = outside(left, touched, nest.guard.context) if is_exact else left
                if len(left) > _MOST_PIECES:
                    return False
    return not left


def _elements(reference: Reference, operation: Operation) -> tuple[Constraints, bool]:
    """The subscripts that it takes, or more; and whether it takes them all."""
    places = enumerate(reference.subscripts)
    named = (each for n, subscript in places for each in equal(Affine.name(f"@at{n}"), subscript))
    return projection((*operation.domain, *named), frozenset(operation.counters))
