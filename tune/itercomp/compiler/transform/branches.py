"""Makes one store of two that the arms of an `if` make to the same element."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Expression,
    Reference,
    Select,
    Unary,
    Variable,
    operands,
    walk,
)
from itercomp.compiler.ir.nest import Nest, Operation, Step
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.transform.early_loads import is_flag


def join_branches(nest: Nest, options: CompilerOptions) -> Nest:
    """A vector can then store all its lanes.

    if (c) y[i] = a;                 if (c) t = a;
    if (c) z[i] = b;         ->      if (c) u = b;
    if (!c) y[i] = d;                y[i] = c ? t : d;
    if (!c) z[i] = e;                z[i] = c ? u : e;
    """
    if not options.helper_dialect.vector_bytes:
        return nest
    return replace(nest, operations=tuple(map(_joined, nest.operations)))


def _joined(operation: Operation) -> Operation:
    """A join under an inner `if` may allow one under the `if` around it."""
    steps = list(operation.steps)
    for place, step in enumerate(steps):
        flag = step.predicate
        # Vectors may store a local variable under any condition.
        if step.target_exists or not isinstance(step.target, Reference):
            continue
        if not (flag and is_flag(flag, operation)):
            continue
        around = _around(flag, operation)
        fails: Expression = Unary("!", flag, INT)
        fails = Binary("&&", around, fails, INT) if around else fails
        if (later := _next_store(steps, place, fails)) is not None:
            other, kind = steps[later], step.target.type
            name = f"{step.target.array.partition('@')[0]}@then{step.rank}"
            held = Variable(name, kind, is_temporary=True)
            steps[place] = replace(step, target=held, target_exists=True)
            value = Select(flag, held, other.value, kind)
            steps[later] = replace(other, value=value, predicate=around)
            return _joined(replace(operation, steps=tuple(steps)))
    return operation


def _around(flag: Expression, operation: Operation) -> Expression | None:
    """The condition under which its `if` runs at all, if that cannot change in the arms."""
    match next(step.value for step in operation.steps if step.target == flag):
        case Binary("&&", left):
            leaves = (part for part in walk(left) if not operands(part))
            return left if all(is_flag(leaf, operation) for leaf in leaves) else None
    return None


def _next_store(steps: Sequence[Step], place: int, fails: Expression) -> int | None:
    """The one to the same element in the other arm, if nothing needs the first before then."""
    target = steps[place].target
    assert isinstance(target, Reference)
    for later, step in enumerate(steps[place + 1 :], place + 1):
        if step.predicate == fails:
            if step.target == target:
                return later
        elif any(_may_meet(target, each) for each in step.reads + step.writes):
            return None
    return None


def _may_meet(first: Reference, second: Reference) -> bool:
    if first.array != second.array:
        return False
    gaps = (a - b for a, b in zip(first.subscripts, second.subscripts, strict=True))
    return not any(gap.constant and not gap.terms for gap in gaps)
