"""Which scalars and pointers may be read after a loop."""

from collections.abc import Sequence

from itercomp.compiler.ir.expressions import Distance, Element, Expression, Variable, walk
from itercomp.compiler.ir.kernel import (
    Aim,
    Assign,
    Declare,
    For,
    If,
    Kernel,
    Opaque,
    Statement,
    While,
    children,
    expressions,
    statements,
)

Names = frozenset[str]


def variables(*roots: Expression) -> Names:
    return frozenset(p.name for root in roots for p in walk(root) if isinstance(p, Variable))


def names_in(*roots: Expression) -> Names:
    """Scalars and arrays."""
    names = set(variables(*roots))
    for part in (part for root in roots for part in walk(root)):
        if isinstance(part, Element):
            names.add(part.array)
        elif isinstance(part, Distance):
            names |= {part.to, part.origin}
    return frozenset(names)


def read_by(statement: Statement) -> Names:
    """The scalars and pointers that the statement itself reads, its children aside."""
    if isinstance(statement, Assign) and isinstance(statement.target, Variable):
        return names_in(statement.value)
    if isinstance(statement, Aim):
        return names_in(*statement.indices) | {statement.array}
    named = statement.mentions if isinstance(statement, Opaque) else frozenset()
    return named | names_in(*expressions(statement))


def assigned(body: Sequence[Statement]) -> Names:
    names: set[str] = set()
    for statement in statements(body):
        match statement:
            case Assign(target=Variable(name=name)) | For(counter=Variable(name=name)):
                names.add(name)
            case Aim():
                names.add(statement.pointer)
            case Opaque():
                names |= statement.modifies
    return frozenset(names)


def live_after(kernel: Kernel, loop: For | While) -> Names:
    """All that may be read later, and perhaps more."""
    visible = frozenset(
        name
        for name, scalar in kernel.scalars.items()
        if scalar.address_taken or scalar.storage in ("global", "static-local")
    )
    if any(isinstance(s, Opaque) and s.kind == "goto" for s in statements(kernel.body)):
        inside = {id(statement) for statement in statements([loop])}
        outside = (s for s in statements(kernel.body) if id(s) not in inside)
        return visible.union(_before([loop], frozenset(), frozenset()), *map(read_by, outside))
    return visible | _find(kernel.body, loop, frozenset(), frozenset())


def _find(body: Sequence[Statement], loop: For | While, after: Names, at_jump: Names) -> Names:
    index, holder = next(
        (index, statement)
        for index, statement in enumerate(body)
        if any(inner is loop for inner in statements([statement]))
    )
    live = _before(body[index + 1 :], after, at_jump)
    if holder is loop:
        return live
    if isinstance(holder, If):
        in_then = any(inner is loop for inner in statements(holder.then))
        return _find(holder.then if in_then else holder.otherwise, loop, live, at_jump)
    if isinstance(holder, While) and any(inner is loop for inner in statements(holder.body)):
        again = _at_test(holder, live | at_jump)
        return _find(holder.body, loop, again, again)
    if isinstance(holder, While):
        return live.union(at_jump, *map(read_by, statements([holder])))
    again = live | at_jump | read_by(holder) | _before([holder], live, at_jump)
    return _find(children(holder), loop, again, again)


def _at_test(loop: While, after: Names) -> Names:
    parts = loop.before_test, loop.after_test, loop.body, loop.step
    return read_by(loop).union(*(_before(part, after, after) for part in parts))


def _before(body: Sequence[Statement], after: Names, at_jump: Names) -> Names:
    """What is live before `body`, given what is live after it and where it may jump to."""
    live = after
    for statement in reversed(body):
        match statement:
            case Declare():
                live -= {statement.name}
            case Assign(target=Variable(name=name)) | Aim(pointer=name):
                live = live - {name} | read_by(statement)
            case If():
                arms = (
                    _before(arm, live, at_jump) for arm in (statement.then, statement.otherwise)
                )
                live = read_by(statement).union(*arms)
            case For():
                live |= names_in(statement.condition) | _before(statement.body, live, live)
                live = live - {statement.counter.name} | names_in(statement.start)
            case While():
                live = _before(statement.initial, live | _at_test(statement, live), at_jump)
            case Opaque(kind="loop"):
                live |= read_by(statement) | _before(statement.body, live, live)
            case _:
                # The labels of a switch can skip any assignment within.
                live = live.union(at_jump, *map(read_by, statements([statement])))
    return live
