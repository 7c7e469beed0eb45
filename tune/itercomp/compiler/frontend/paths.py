"""Follows an expression such as `p->inner` back to a variable that the kernel can name."""

from dataclasses import replace

from itercomp.compiler.frontend.call_sites import CallSite, call_site
from itercomp.compiler.frontend.cplusplus import is_in_inner_function
from itercomp.compiler.frontend.inlining import definition_to_inline, only_result
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import bare, is_in_loop, variable_of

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
    if found := accessor(node, symbols):
        site, fields = found
        path = passed_struct(site.object, site.function.owner_record, symbols, at)
        for field in fields:
            path = field_of(path, field, symbols, at, is_written=False)
        return path
    variable = variable_of(node)
    if variable is None or not variable.record or symbols.unit.source_of(node).endswith(">"):
        raise UnsupportedError(REASON, at)
    if variable.identity in symbols.objects:
        raise UnsupportedError(REASON, at)
    return symbols.bound.get(variable.identity) or _root(variable, symbols, at)


def accessor(call: Node, symbols: Symbols) -> tuple[CallSite, list[Node]] | None:
    """A call such as `T &x() { return a.x; }` for a struct, and the fields on its way."""
    site = call_site(call) if call.kind == "call" and call.record else None
    if not site or not site.has_object or site.arguments or not site.function.result_referent:
        return None
    function = definition_to_inline(site.function, symbols.unit)
    node = only_result(function) if function else None
    fields: list[Node] = []
    record = call.record
    while node and not (node := bare(node)).is_this:
        field = node.declaration if node.kind == "member" and not node.type.inner else None
        if (
            field is None
            or not field.is_plain_field
            or field.record != record
            or node.type.volatile
        ):
            return None
        fields.insert(0, field)
        node, record = next(iter(node.operands), None), field.owner_record
    return (site, fields) if fields and record == site.function.owner_record else None


def member_of(member: Node, symbols: Symbols, whole: StructPath | None = None) -> StructPath:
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
    whole = whole or struct_of(member.operands[0] if member.operands else None, symbols, member)
    if symbols.is_inlined and field.owner_record != whole.record:
        raise UnsupportedError(f"'{member.name}' is inherited", member)
    return field_of(whole, field, symbols, member, is_written=not symbols.is_inlined)


def field_of(
    whole: StructPath, field: Node, symbols: Symbols, member: Node, is_written: bool
) -> StructPath:
    """It `is_written` if the kernel's own text names it, as a call before its loops then may."""
    spelling, label = whole.member(field.name)
    kernel = symbols.kernel.function
    if not is_written and field.owner_record != kernel.owner_record:
        if field.start > (kernel.start if symbols.is_inlined else kernel.end):
            symbols.kernel.declared_later.add(field.name)
            raise UnsupportedError(f"the type that has '{field.name}' is defined later", member)
        if field.is_private:
            spelling = _by_offset(whole, field, member)
    const = (whole.const and not field.is_reference) or field.referent.const
    return replace(
        whole, spelling=spelling, label=label, record=field.record, is_pointer=False, const=const
    )


def passed_struct(argument: Node | None, record: str, symbols: Symbols, at: Node) -> StructPath:
    """What a helper's parameter, or its `this`, stands for."""
    path = struct_of(argument, symbols, at)
    if path.record != record or (argument and may_be_misaligned(argument, symbols.kernel.aligned)):
        raise UnsupportedError(f"it passes '{path.label}' as another type", at)
    return path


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
        kernel.spelling(own),
        own.name,
        "",
        const=const,
        is_initialised=is_initialised,
        scope=_scope(own),
    )


def check_fixed(variable: Node, symbols: Symbols, at: Node) -> None:
    """That the kernel's variable is the same object before its loops as within them."""
    if is_in_loop(variable):
        is_named = variable.identity in symbols.unread  # no nest holds an opaque declaration
    else:
        is_named = not symbols.usage.is_hidden(variable)
    if not is_named:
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
        scope=_scope(own),
    )


def _scope(variable: Node) -> int:
    return variable.identity if is_in_loop(variable) else 0


def _by_offset(whole: StructPath, field: Node, at: Node) -> str:
    """A private member that a method has read. It compiles only if our layout has the right size.

    grid.columns_    ->    (*(int *)((const char *)&grid + 24))
    """
    if field.is_reference or field.type.levels[-1].is_enum or not field.has_public_type:
        raise UnsupportedError(f"'{field.name}' is private", at)
    size = f"sizeof(char[sizeof *{whole.address} == {field.owner_size} ? 1 : -1])"
    place = f"(const char *){whole.address} + {field.offset} * {size}"
    return f"(*(__typeof__({field.type.spelling}) *)(const void *)({place}))"
