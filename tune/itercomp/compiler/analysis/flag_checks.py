"""Refuses the loops in which a rewrite would lose something that the compiler's flags promise."""

from collections.abc import Iterator, Sequence

from itercomp.compiler.analysis.lifting import refuse
from itercomp.compiler.ir.expressions import Call, Element, Expression, may_overflow, operands
from itercomp.compiler.ir.kernel import Aim, For, Kernel, While, expressions, statements
from itercomp.compiler.ir.nest import Operation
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


def check_overflow(source: For | While, dialect: Dialect) -> None:
    """Under -ftrapv. Bounds and indices may stay, since the guard can test those in advance."""
    if not dialect.semantics.traps_overflow:
        return
    for statement in statements([source]):
        roots = () if isinstance(statement, For | Aim) else expressions(statement)
        parts = (part for root in roots for part in _outside_indices(root))
        if any(map(may_overflow, parts)):
            text = "its signed arithmetic must trap on overflow under -ftrapv"
            raise refuse(text, statement.location, "compute in an unsigned type, or drop the flag")


def _outside_indices(expression: Expression) -> Iterator[Expression]:
    yield expression
    if not isinstance(expression, Element):
        for operand in operands(expression):
            yield from _outside_indices(operand)


def check_floats(operations: Sequence[Operation], dialect: Dialect, location: Location) -> None:
    parts = [part for operation in operations for part in operation.parts if part.type.is_float]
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
