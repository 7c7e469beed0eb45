"""A loop in terms of what the variables hold where it starts, which is where a helper is called."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from itercomp.compiler.analysis.bindings import (
    Bindings,
    NoClosedForm,
    Target,
    changed_by,
    is_movable,
)
from itercomp.compiler.analysis.induction import Closer
from itercomp.compiler.analysis.lifting import refuse
from itercomp.compiler.analysis.liveness import live_after, names_in, read_by
from itercomp.compiler.analysis.sums import is_clamped, modular_closed_forms
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    Call,
    Distance,
    Expression,
    Select,
    Variable,
    rewrite,
    walk,
)
from itercomp.compiler.ir.kernel import (
    Aim,
    Assign,
    Declare,
    For,
    If,
    Kernel,
    Opaque,
    Scalar,
    Statement,
    While,
    expressions,
    rewritten,
    statements,
)


@dataclass(frozen=True, slots=True)
class Entered:
    kernel: Kernel  # with the scalars that were made up
    loop: For
    live: frozenset[str]
    conditions: tuple[Expression, ...]  # under which `loop` means what the source does
    finals: tuple[Assign | Aim, ...]  # what the source leaves in variables that `loop` does not set


def enter(kernel: Kernel, source: For | While, values: Mapping[str, int]) -> Entered:
    """`values` are those of the call that is tuned. Raises `CannotTune`."""
    closer = Closer(kernel, by_count=False)
    closed = closer.body([source])
    for statement in statements(closed):
        if isinstance(statement, Opaque):
            raise refuse(statement.reason, statement.location)
    live = live_after(kernel, source) - {s.name for s in closed if isinstance(s, Declare)}
    loop = next(s for s in closed if isinstance(s, For))
    changing = changed_by([loop])
    around = changed_by([s for s in closed if s is not loop])
    if stuck := sorted((around - closer.followed) | (around & changing)):
        raise refuse(f"the loop's first clause also sets '{stuck[0]}'", source.location)
    known = Bindings(kernel.pointer_difference, closer.followed, changing, dropped=around)
    if around:
        try:
            run = known.run([s for s in closed if not isinstance(s, Declare)])
        except NoClosedForm:
            raise refuse("the loop starts from a value that may change", source.location) from None
        loop = next(s for s in run if isinstance(s, For))
    loop = _without_unread(loop, live, closer.followed)
    for statement in statements([loop]):
        if isinstance(statement, Aim):
            raise refuse(_why_aimed(kernel, statement, live), statement.location)

    conditions: dict[Expression, None] = {}

    def is_fixed(part: Expression) -> bool:
        return part.type == known.wide and is_movable(part) and not names_in(part) & changing

    def rule(part: Expression) -> Expression | None:
        if isinstance(part, Distance):
            name = distance_name(part)
            text = " - ".join(kernel.arrays[end].spelling for end in (part.to, part.origin))
            closer.scalars[name] = Scalar(name, f"({text})", part.type, "local")
            return Variable(name, part.type)
        # Without the clamp, `p += max(n, 0); p -= n` is seen to leave `p` where it was.
        if isinstance(part, Select) and is_clamped(part) and is_fixed(part):
            test = rewrite(part.condition, rule)
            if evaluate(test, values):
                conditions[test] = None
                return rewrite(part.if_true, rule)
        return None

    finals = _finals(kernel, known, sorted(around & live), source)
    loop, finals = rewritten(loop, rule), tuple(rewritten(final, rule) for final in finals)
    finals = tuple(
        replace(final, value=modular_closed_forms(final.value, known.wide))
        if isinstance(final, Assign)
        else final
        for final in finals
    )
    return Entered(replace(kernel, scalars=closer.scalars), loop, live, tuple(conditions), finals)


def distance_name(distance: Distance) -> str:
    return f"{distance.to}_minus_{distance.origin}_"


def _why_aimed(kernel: Kernel, aim: Aim, live: frozenset[str]) -> str:
    name = kernel.arrays[aim.pointer].spelling
    if aim.pointer in live and aim.array != aim.pointer:
        return f"the pointer '{name}' is set in the loop, and may be used after it"
    return f"the pointer '{name}' does not move by a fixed amount"


def _without_unread(loop: For, live: frozenset[str], followed: frozenset[str]) -> For:
    """Drops the assignments whose values have been put where they were used."""
    inner = list(statements([loop]))
    own = {s.name for s in inner if isinstance(s, Declare)}
    unread = (changed_by([loop]) & followed) - (live - own).union(*map(read_by, inner))
    # A call may set `errno`, whatever becomes of its value.
    unread -= changed_by([s for s in inner if isinstance(s, Assign | Aim) and _calls(s)])

    def kept(body: Sequence[Statement]) -> Iterator[Statement]:
        for statement in body:
            match statement:
                case Declare(name=name) | Aim(pointer=name) | Assign(Variable(name)) if (
                    name in unread
                ):
                    pass
                case If():
                    then, otherwise = tuple(kept(statement.then)), tuple(kept(statement.otherwise))
                    yield replace(statement, then=then, otherwise=otherwise)
                case For():
                    yield replace(statement, body=tuple(kept(statement.body)))
                case _:
                    yield statement

    body = tuple(kept(loop.body))
    return loop if body == loop.body else _without_unread(replace(loop, body=body), live, followed)


def _calls(statement: Statement) -> bool:
    return any(isinstance(part, Call) for root in expressions(statement) for part in walk(root))


def _finals(
    kernel: Kernel, known: Bindings, names: Sequence[str], source: For | While
) -> tuple[Assign | Aim, ...]:
    """In an order in which each still reads the values from before the loop."""
    finals: dict[str, Assign | Aim] = {}
    for name in names:
        value = known.values[name]
        if not isinstance(value, Target):
            finals[name] = Assign(Variable(name, value.type), value, source.location)
        elif kernel.arrays[value.array].const and not kernel.arrays[name].const:
            raise refuse(f"the pointer '{name}' drops a 'const'", source.location)
        else:
            finals[name] = Aim(name, value.array, value.indices, source.location)
    readers = {n: [m for m in names if m != n and n in read_by(finals[m])] for n in names}
    try:
        return tuple(finals[name] for name in TopologicalSorter(readers).static_order())
    except CycleError as error:
        first, second = error.args[1][:2]
        text = f"'{first}' and '{second}' both count this loop, and may be used after it"
        raise refuse(text, source.location) from None
