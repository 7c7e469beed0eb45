"""Reads a struct member such as `a->rows` as a variable, where it always means one object."""

from collections.abc import Set

from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import LOOPS, bare, variable_of
from itercomp.compiler.ir.expressions import Constant, Expression, Type
from itercomp.compiler.ir.kernel import Array, Scalar

_REASON = "it uses a member of a struct or union"


def scalar_field(member: Node, symbols: Symbols) -> Scalar:
    spelling, owner = _path(member, symbols)
    type_ = member.type.arithmetic
    if type_ is None:
        raise UnsupportedError(f"'{spelling}' has the type '{member.type.spelling}'", member)
    name, is_enum = symbols.names.of_member(spelling), member.type.is_enum
    scalar = Scalar(name, spelling, type_, "field", True, owner=owner, is_enum=is_enum)
    symbols.scalar_fields[spelling] = symbols.all_scalars.setdefault(name, scalar)
    return symbols.all_scalars[name]


def array_field(member: Node, symbols: Symbols, index: Type) -> Array:
    spelling, owner = _path(member, symbols)
    first, *inner = member.type.levels
    element = inner[-1].arithmetic if inner else None
    if element is None or any(level.length is None for level in inner[:-1]):
        raise UnsupportedError(f"'{spelling}' has the type '{member.type.spelling}'", member)
    if may_be_misaligned(member, symbols.aligned):
        raise UnsupportedError(f"'{spelling}' has a type that need not be aligned", member)
    if first.form != "pointer" and _may_swap_bytes(symbols.unit):
        raise UnsupportedError(f"'{spelling}' may be stored in another byte order", member)
    rows: list[Expression] = [Constant(level.length or 0, index) for level in inner[:-1]]
    array = Array(
        name=symbols.names.of_member(spelling),
        spelling=spelling,
        element=element,
        dimensions=(None, *rows),
        storage="field",
        is_pointer=True,  # two names may lead to one struct
        const=inner[-1].const,
        volatile=inner[-1].volatile,
        owner=owner,
        in_memory=first.form == "pointer",
        may_alias=symbols.may_alias,
    )
    symbols.array_fields[spelling] = symbols.all_arrays.setdefault(array.name, array)
    return symbols.all_arrays[array.name]


def _may_swap_bytes(unit: Unit) -> bool:
    """libclang knows nothing of this attribute, pragma and flag of gcc's."""
    has_flag = any(flag.startswith("-fsso-struct") for flag in unit.command.flags)
    pragmas = (text for _, text in unit.file.pragmas)
    return has_flag or any("scalar_storage_order" in text for text in (unit.text, *pragmas))


def unset_members(used: Set[str], symbols: Symbols) -> tuple[str, ...]:
    """Those of static structs that are `used`, but for inputs that an initialiser gives."""
    members: list[Scalar | Array] = [*symbols.scalar_fields.values()]
    members += symbols.array_fields.values()
    return tuple(
        member.spelling
        for member in members
        if member.name in used
        and (is_set := symbols.static_structs.get(member.spelling.partition(".")[0])) is not None
        and not (is_set and (isinstance(member, Scalar) or member.const))
    )


def _is_named_alike(variable: Node, kernel: Symbols) -> bool:
    """Whether a global's bare name, as a helper in some namespace has it, suits the kernel too."""
    others = (node for node, _ in kernel.unit.named(variable.name) if node.kind == "variable")
    is_around = kernel.function.scopes[: len(variable.scopes)] == variable.scopes
    return is_around and all(node.identity == variable.identity for node in others)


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
    if own is None or own.type.form not in ("plain", "pointer"):
        raise UnsupportedError(_REASON, member)
    if own.type.form == "pointer" and (own.has_linkage or own.storage == "static"):
        raise UnsupportedError(f"'{own.name}' may point at different structs", member)
    if symbols.usage.is_hidden(own) or any(o.kind in LOOPS for o in own.ancestors()):
        raise UnsupportedError(_REASON, member)
    if not symbols.function.contains(member) and not _is_named_alike(own, symbols):
        raise UnsupportedError(_REASON, member)
    if own.type.form == "plain":
        if own.storage == "register":
            raise UnsupportedError(f"'{own.name}' is declared register", member)
        if own.has_linkage or own.storage == "static":
            symbols.static_structs[own.name] = own.initialiser is not None
        return f"{own.name}.{member.name}", None
    if symbols.usage.may_change(own):
        raise UnsupportedError(f"'{own.name}' may point at different structs", member)
    return f"{own.name}->{member.name}", own.name
