"""When a rewrite may read `p->n` ahead of its loops: only where the source reads it too."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import Expression, Value, names_in, rewrite, values_in
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import certain
from itercomp.compiler.ir.ssa import (
    Assign,
    If,
    Opaque,
    SourceLoop,
    Statement,
    children,
    expressions,
    path_to,
    statements,
)
from itercomp.compiler.ir.sums import is_movable


def reaching_conditions(region: Region) -> list[Expression]:
    """Tests, in order, under which the first passes follow each pointer to a struct.

    They read each bound in a table too.
    Raises `CannotTune` where there are none.
    """
    kernel, named = region.kernel, {*region.effects.reads, *region.effects.assigns}
    missing = _owners(kernel, named) - _followed_before(kernel, region.loops[0])
    tables = {element: scalar.name for element, scalar in region.tables.items()}
    missing.update(tables.values())
    needed: dict[Expression, None] = {}

    def visit(
        body: Sequence[Statement], first: dict[Expression, Expression], tests: list[Expression]
    ) -> None:
        for statement in body:
            if found := missing & (_followed_by(kernel, statement) | _read_by(statement, tables)):
                missing.difference_update(found)
                needed.update(dict.fromkeys(tests))
            if missing and isinstance(statement, SourceLoop):
                enter(statement, first, tests)
            if any(isinstance(each, Opaque) for each in statements([statement])):
                return  # an assertion may be what keeps a null pointer from the rest

    def enter(
        statement: SourceLoop, first: dict[Expression, Expression], tests: list[Expression]
    ) -> None:
        passes = region.range(statement)
        start = rewrite(region.local(passes.start, assume=False), first.get)
        inner = first | {passes.counter: start}
        test = rewrite(region.local(passes.condition, assume=False), inner.get)
        is_fixed = not any(value in region.inside for value in values_in(test))
        names = names_in(test)
        is_safe = is_movable(test) and not missing & (_owners(kernel, names) | names)
        if is_fixed and is_safe and (known := evaluate(test, {})) != 0:
            visit(statement.body + statement.step, inner, [*tests, *([] if known else [test])])

    visit(region.loops, {}, [])
    for scalar in (each for each in region.tables.values() if each.name in missing):
        text = f"the bound '{scalar.label}' is read only under a condition"
        raise refuse(text, region.location, "read it before the loop")
    if missing:
        text = f"'{min(missing)}' is followed only under a condition, and may be null otherwise"
        raise refuse(text, region.location, "read its members before the loop")
    return list(needed)


def follows_at_once(kernel: Kernel, loop: SourceLoop, names: Iterable[str]) -> bool:
    """Whether the source has followed the pointers to their structs by the loop's first test."""
    return _owners(kernel, names) <= _followed_before(kernel, loop) | _followed_by(kernel, loop)


def _owners(kernel: Kernel, names: Iterable[str]) -> set[str]:
    symbols = (kernel.scalars.get(name) or kernel.arrays.get(name) for name in names)
    return {symbol.owner for symbol in symbols if symbol and symbol.owner}


def _followed_by(kernel: Kernel, statement: Statement) -> set[str]:
    """The pointers to structs that are followed whenever the statement starts."""
    if isinstance(statement, Opaque):
        return set()
    parts = [part for root in expressions(statement) for part in certain(root)]
    parts += [statement.target] if isinstance(statement, Assign) else []
    found = _owners(kernel, (part.name for part in parts if isinstance(part, Value)))
    prologue = statement.prologue if isinstance(statement, SourceLoop) else ()
    return found.union(*(_followed_by(kernel, each) for each in prologue))


def _read_by(statement: Statement, tables: Mapping[Expression, str]) -> set[str]:
    """The names of the elements that are read whenever the statement starts."""
    if isinstance(statement, Opaque) or not tables:
        return set()
    parts = (part for root in expressions(statement) for part in certain(root))
    found = {tables[part] for part in parts if part in tables}
    prologue = statement.prologue if isinstance(statement, SourceLoop) else ()
    return found.union(*(_read_by(each, tables) for each in prologue))


def _followed_before(kernel: Kernel, loop: SourceLoop) -> set[str]:
    """A call may free a struct, and a jump may skip the statement that followed a pointer."""

    def is_plain(statement: Statement) -> bool:
        return all(s.kind == "return" for s in statements([statement]) if isinstance(s, Opaque))

    valid: set[str] = set()
    path = path_to(kernel.body, loop)
    for owner, inner in zip((None, *path), path, strict=False):
        if owner and not is_plain(owner):
            valid.clear()
        for statement in _earlier(kernel, owner, inner):
            valid = valid | _followed_by(kernel, statement) if is_plain(statement) else set()
    return valid


def _earlier(kernel: Kernel, owner: Statement | None, statement: Statement) -> Iterable[Statement]:
    """The statements of the same list that come before it."""
    lists = [kernel.body if owner is None else children(owner)]
    if isinstance(owner, If):
        lists = [owner.then, owner.otherwise]
    own = next(each for each in lists if any(other is statement for other in each))
    return takewhile(lambda other: other is not statement, own)
