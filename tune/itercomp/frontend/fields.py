"""Members of a struct that the function names in one way throughout, such as `a->rows`."""

from itercomp.core.expressions import Constant, Expression, Type
from itercomp.core.kernel import Array, Scalar
from itercomp.frontend.symbols import Symbols, UnsupportedError
from itercomp.frontend.syntax import Node
from itercomp.frontend.usage import LOOPS, bare, variable_of

_REASON = "it uses a member of a struct or union"


def scalar_field(member: Node, symbols: Symbols) -> Scalar:
    spelling, owner = _path(member, symbols)
    type_ = member.type.arithmetic
    if type_ is None:
        raise UnsupportedError(f"'{spelling}' has the type '{member.type.spelling}'", member)
    scalar = Scalar(symbols.field_name(spelling), spelling, type_, "field", True, owner=owner)
    return symbols.scalar_fields.setdefault(spelling, scalar)


def array_field(member: Node, symbols: Symbols, index: Type) -> Array:
    spelling, owner = _path(member, symbols)
    first, *inner = member.type.levels
    element = inner[-1].arithmetic if inner else None
    if element is None or any(level.length is None for level in inner[:-1]):
        raise UnsupportedError(f"'{spelling}' has the type '{member.type.spelling}'", member)
    rows: list[Expression] = [Constant(level.length or 0, index) for level in inner[:-1]]
    array = Array(
        name=symbols.field_name(spelling),
        spelling=spelling,
        element=element,
        dimensions=(None, *rows),
        storage="field",
        is_pointer=True,  # two names may lead to one struct
        const=inner[-1].const,
        volatile=inner[-1].volatile,
        owner=owner,
        in_memory=first.form == "pointer",
    )
    return symbols.array_fields.setdefault(spelling, array)


def _path(member: Node, symbols: Symbols) -> tuple[str, str | None]:
    """The member as C, and the pointer that leads to it."""
    field = member.declaration
    if not field or not member.operands or not field.is_plain_field or not member.name:
        raise UnsupportedError(_REASON, member)
    if "::" in symbols.unit.source_of(member):
        raise UnsupportedError(_REASON, member)
    if member.type.volatile:
        raise UnsupportedError(f"'{member.name}' is volatile", member)
    if symbols.has_excess_precision(member.type):
        raise UnsupportedError(f"the target computes '{member.name}' in a higher precision", member)
    base = bare(member.operands[0])
    if base.kind == "member" and base.type.form == "plain":
        outer, owner = _path(base, symbols)
        return f"{outer}.{member.name}", owner
    if (base.kind, base.operator) == ("unary", "*"):
        base = bare(base.operands[0])
    variable = variable_of(base)
    own = symbols.usage.variables.get(variable.identity) if variable else None
    if own is None or own.has_linkage or own.storage or own.type.form not in ("plain", "pointer"):
        raise UnsupportedError(_REASON, member)
    start, end = symbols.function.start, symbols.function.end
    if symbols.usage.is_hidden(own, start, end) or any(o.kind in LOOPS for o in own.ancestors()):
        raise UnsupportedError(_REASON, member)
    if own.type.form == "plain":
        return f"{own.name}.{member.name}", None
    if symbols.usage.may_change(own, start, end):
        raise UnsupportedError(f"'{own.name}' may point at different structs", member)
    return f"{own.name}->{member.name}", own.name
