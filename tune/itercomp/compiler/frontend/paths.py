"""Follows an expression such as `p->inner` back to a variable that the kernel can name."""

from dataclasses import replace

from itercomp.compiler.frontend.cplusplus import is_in_inner_function
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import LOOPS, bare, variable_of

REASON = "it uses a member of a struct or union"


def struct_of(node: Node | None, symbols: Symbols, at: Node) -> StructPath:
    """`node` is a struct or a pointer to one, and None for an implicit `this`."""
    node = node and bare(node)
    if node is None or node.is_this:
        if symbols.this is None or is_in_inner_function(at):
            raise UnsupportedError(REASON, at)
        return symbols.this
    if node.kind == "unary" and node.operator in ("*", "&"):
        return struct_of(node.operands[0], symbols, at)
    if node.kind == "member" and node.type.form == "plain" and node.record:
        return member_of(node, symbols)
    variable = variable_of(node)
    if variable is None or not variable.record or symbols.unit.source_of(node).endswith(">"):
        raise UnsupportedError(REASON, at)
    return symbols.bound.get(variable.identity) or _root(variable, symbols, at)


def member_of(member: Node, symbols: Symbols) -> StructPath:
    """Of any type. Its `record` is empty unless it is a struct."""
    field = member.declaration
    if not field or not (field.is_plain_field or field.is_overlaid_pointer) or not member.name:
        raise UnsupportedError(REASON, member)
    if "::" in symbols.unit.source_of(member):
        raise UnsupportedError(REASON, member)
    if member.type.volatile:
        raise UnsupportedError(f"'{member.name}' is volatile", member)
    if symbols.has_excess_precision(member.type):
        raise UnsupportedError(f"the target computes '{member.name}' in a higher precision", member)
    whole = struct_of(member.operands[0] if member.operands else None, symbols, member)
    spelling, label = whole.member(member.name)
    kernel = symbols.kernel.function
    if symbols.is_inlined and field.owner_record != kernel.owner_record:
        if field.start > kernel.start:
            symbols.kernel.declared_later.add(field.name)
            raise UnsupportedError(f"the type that has '{member.name}' is defined later", member)
        if field.is_private:
            spelling = _by_offset(whole, field, member)
    if symbols.is_inlined and field.owner_record != whole.record:
        raise UnsupportedError(f"'{member.name}' is inherited", member)
    const = (whole.const and not field.is_reference) or field.referent.const
    return replace(
        whole, spelling=spelling, label=label, record=field.record, is_pointer=False, const=const
    )


def passed_struct(
    parameter: Node | None, argument: Node | None, record: str, symbols: Symbols, at: Node
) -> StructPath:
    """What a helper's parameter stands for. For `this`, the parameter is None."""
    is_copy = bool(parameter and parameter.type.form == "plain" and not parameter.is_reference)
    if parameter and argument and is_copy and symbols.unit.is_cplusplus:
        copying = bare(argument)
        is_copied = copying.kind == "call" and len(copying.operands) == 1
        constructor = copying.declaration if is_copied else None
        if not (parameter.is_plain_data and constructor and constructor.is_copy_constructor):
            raise UnsupportedError(f"it passes a '{parameter.type.spelling}' by value", at)
        argument = copying.operands[0]
    path = struct_of(argument, symbols, at)
    if path.record != record or (argument and may_be_misaligned(argument, symbols.kernel.aligned)):
        raise UnsupportedError(f"it passes '{path.label}' as another type", at)
    return replace(path, is_copy=path.is_copy or is_copy)


def array_root(variable: Node, symbols: Symbols, at: Node) -> StructPath:
    """Of a variable that is declared as an array of structs."""
    kernel = symbols.kernel
    is_named = not symbols.is_inlined or (variable.has_linkage and kernel.can_name(variable))
    own = kernel.usage.variables.get(variable.identity, variable)
    if not is_named or (own.has_linkage and not kernel.is_unambiguous(own)):
        raise UnsupportedError(REASON, at)
    check_fixed(own, kernel, at)
    if own.kind == "parameter" and kernel.usage.may_change(own):
        raise UnsupportedError(f"'{own.name}' may point at different structs", at)
    const, is_static = own.type.levels[-1].const, own.has_linkage or own.storage == "static"
    is_initialised = own.initialiser is not None if is_static else None
    return StructPath(
        kernel.spelling(own), own.name, "", const=const, is_initialised=is_initialised
    )


def check_fixed(variable: Node, symbols: Symbols, at: Node) -> None:
    """That the kernel's variable is the same object before its loops as within them."""
    if symbols.usage.is_hidden(variable) or any(o.kind in LOOPS for o in variable.ancestors()):
        raise UnsupportedError(REASON, at)
    is_shared = variable.has_linkage or variable.storage == "static"
    if variable.type.form == "pointer" and (is_shared or symbols.usage.may_change(variable)):
        raise UnsupportedError(f"'{variable.name}' may point at different structs", at)


def _root(variable: Node, symbols: Symbols, at: Node) -> StructPath:
    kernel = symbols.kernel
    own = kernel.usage.variables.get(variable.identity)
    if symbols.is_inlined and not (variable.has_linkage and kernel.can_name(variable)):
        raise UnsupportedError(REASON, at)
    own = own or (variable if symbols.is_inlined else None)
    if own is None or own.type.form not in ("plain", "pointer") or own.referent.volatile:
        raise UnsupportedError(REASON, at)
    check_fixed(own, kernel, at)
    if own.has_linkage and not kernel.is_unambiguous(own):
        raise UnsupportedError(REASON, at)
    is_static = own.has_linkage or own.storage == "static"
    is_pointer = own.type.form == "pointer"
    if own.storage == "register" and not is_pointer:
        raise UnsupportedError(f"'{own.name}' is declared register", at)
    held = own.type.inner or own.referent
    if held.volatile:
        raise UnsupportedError(f"'{own.name}' is volatile", at)
    return StructPath(
        spelling=kernel.spelling(own),
        label=own.name,
        record=own.record,
        is_pointer=is_pointer,
        owner=own.name if is_pointer else None,
        const=held.const,
        is_given=is_static or own.kind == "parameter",
        is_initialised=own.initialiser is not None if is_static else None,
    )


def _by_offset(whole: StructPath, field: Node, at: Node) -> str:
    """A private member that a method has read. It compiles only if our layout has the right size.

    grid.columns_    ->    (*(int *)((const char *)&grid + 24))
    """
    if field.is_reference or field.type.levels[-1].is_enum or not field.has_public_type:
        raise UnsupportedError(f"'{field.name}' is private", at)
    size = f"sizeof(char[sizeof *{whole.address} == {field.owner_size} ? 1 : -1])"
    place = f"(const char *){whole.address} + {field.offset} * {size}"
    return f"(*(__typeof__({field.type.spelling}) *)(const void *)({place}))"
