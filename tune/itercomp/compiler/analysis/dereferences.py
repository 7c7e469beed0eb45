"""When a helper's call may read a struct through a pointer: only where the source would."""

from collections.abc import Iterable, Iterator, Sequence

from itercomp.compiler.analysis.bindings import Bindings, changed_by, is_movable
from itercomp.compiler.analysis.lifting import refuse
from itercomp.compiler.analysis.liveness import names_in, read_by
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import Distance, Element, Expression, Variable
from itercomp.compiler.ir.kernel import (
    Aim,
    For,
    Kernel,
    Opaque,
    Statement,
    While,
    expressions,
    statements,
)
from itercomp.compiler.ir.nest import certain


def owners(kernel: Kernel, names: Iterable[str]) -> frozenset[str]:
    symbols = (kernel.scalars.get(name) or kernel.arrays.get(name) for name in names)
    return frozenset(symbol.owner for symbol in symbols if symbol and symbol.owner)


def dereferenced(kernel: Kernel, statement: Statement) -> frozenset[str]:
    """The pointers to structs that are followed whenever the statement starts."""
    if isinstance(statement, Opaque):
        return frozenset()
    names = {statement.array} if isinstance(statement, Aim) else set()
    for part in (part for root in expressions(statement) for part in certain(root)):
        if isinstance(part, Variable | Distance):
            names |= names_in(part)
        elif isinstance(part, Element):
            names.add(part.array)
    first = statement.initial if isinstance(statement, While) else ()
    return owners(kernel, names).union(*(dereferenced(kernel, each) for each in first))


def reaching_conditions(
    kernel: Kernel, source: For | While, loop: For, valid: frozenset[str]
) -> list[Expression]:
    """Tests, in order, under which the first passes follow each pointer that is not `valid` yet.

    `loop` is `source` in closed form. Raises `CannotTune` where there are none.
    """
    missing = set(owners(kernel, (n for s in statements([source]) for n in read_by(s))) - valid)
    closed = {s.number: s for s in statements([loop]) if isinstance(s, For)}
    changing = changed_by([loop])
    needed: dict[Expression, None] = {}

    def visit(body: Sequence[Statement], first: Bindings, tests: Sequence[Expression]) -> None:
        for statement in body:
            if found := missing & dereferenced(kernel, statement):
                missing.difference_update(found)
                needed.update(dict.fromkeys(tests))
            if isinstance(statement, For | While):
                counted = closed[statement.number]
                values = first.values | {counted.counter.name: first.of(counted.start)}
                inner = Bindings(first.wide, frozenset(), frozenset(), values)
                test = inner.of(counted.condition)
                read, known = names_in(test), evaluate(test, {})
                is_safe = is_movable(test) and not (owners(kernel, read) & missing)
                if is_safe and known != 0 and not read & changing and not counted.steps_first:
                    visit(list(_passes(statement)), inner, [*tests, *([] if known else [test])])

    visit([source], Bindings(kernel.pointer_difference, frozenset(), frozenset()), [])
    if missing:
        text = f"'{min(missing)}' is followed only under a condition, and may be null otherwise"
        raise refuse(text, source.location, "read its members before the loop")
    return list(needed)


def _passes(loop: For | While) -> Iterator[Statement]:
    yield from loop.body
    if isinstance(loop, While):
        yield from loop.step
