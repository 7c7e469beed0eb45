"""Refuses the loops in which a rewrite would lose something that the compiler's flags promise."""

from collections.abc import Iterable, Sequence

from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.ir.expressions import (
    Address,
    Call,
    Expression,
    Variable,
    may_overflow,
    outside_subscripts,
)
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, SourceLoop, Statement, children, expressions
from itercomp.core.errors import Location, Reason
from itercomp.core.machine import Dialect
from itercomp.core.semantics import has_excess_precision


def forbidden_by_flags(kernel: Kernel, dialect: Dialect) -> Reason | None:
    """Most watch single operations, of which a rewrite has others, in another order."""
    if names := dialect.semantics.sanitizers:
        text = f"a rewrite would escape the checks of -fsanitize={names[0]}"
    elif dialect.semantics.throws_on_traps:
        text = "under -fnon-call-exceptions, a handler could see results in another order"
    elif dialect.semantics.recodes_characters:
        text = "the values of characters under -fexec-charset are not known"
    else:
        return None
    return Reason("not-analysable", text, kernel.location, "tune a build without it")


def check_overflow(body: Sequence[Statement], dialect: Dialect) -> None:
    """Under -ftrapv. Bounds and indices may stay, since the guard can test those in advance."""
    if not dialect.semantics.traps_overflow:
        return
    for statement in body:
        roots, inner = expressions(statement), children(statement)
        if isinstance(statement, SourceLoop) and statement.stepped and statement.step:
            setting = (s for s in statement.prologue if not _sets(s, statement.stepped))
            roots, inner = (), (*setting, *statement.body)
        parts = (
            p for root in roots if not isinstance(root, Address) for p in outside_subscripts(root)
        )
        if any(map(may_overflow, parts)):
            text = "its signed arithmetic must trap on overflow under -ftrapv"
            raise refuse(text, statement.location, "compute in an unsigned type, or drop the flag")
        check_overflow(inner, dialect)


def _sets(statement: Statement, name: str) -> bool:
    target = statement.target if isinstance(statement, Assign) else None
    return isinstance(target, Variable) and target.name == name


def check_floats(computed: Iterable[Expression], dialect: Dialect, location: Location) -> None:
    """`computed` has every part of the loops' expressions."""
    parts = [part for part in computed if part.type.is_float]
    if not parts:
        return
    semantics = dialect.semantics
    if has_excess_precision(semantics, dialect.macros):
        raise refuse(f"the target computes '{parts[0].type.name}' in a higher precision", location)
    if semantics.keeps_exceptions:
        text = "the flags ask for its floating-point exceptions in the source's order"
        raise refuse(text, location, "use -ffp-exception-behavior=maytrap")
    if semantics.protects_parentheses and dialect.reassociates:
        raise refuse("a rewrite would lose the parentheses that -fprotect-parens keeps", location)
    calls = (part.function for part in parts if isinstance(part, Call))
    if semantics.signaling_nans and any(name.startswith(("fmin", "fmax")) for name in calls):
        raise refuse("only the library's fmin and fmax honour -fsignaling-nans", location)
