"""Reads an array of structs as one of numbers, whose members are then interleaved channels.

struct { float x, y, z; } *p;    p[i].y    ->    ((float *)p)[3 * i + 1]
"""

from dataclasses import dataclass, replace

from itercomp.compiler.frontend.containers import container_call, container_start
from itercomp.compiler.frontend.fields import add_array, is_const, may_swap_bytes
from itercomp.compiler.frontend.paths import REASON, array_root, member_of, struct_of
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import bare, variable_of
from itercomp.compiler.ir.kernel import Array


@dataclass(frozen=True, slots=True)
class Channel:
    """The member lies at `array[index * stride + offset]`."""

    array: Array
    index: Node
    stride: int
    offset: int


def is_in_element(node: Node, symbols: Symbols) -> bool:
    """As `p[i].x` and `p[i].position.x` are."""
    if node.kind != "member":
        return False
    while node.kind == "member" and node.operands:
        node = bare(node.operands[0])
        if node.type.inner:
            return False
    return node.kind == "subscript" or bool(container_call(node, symbols, "operator[]"))


def channel_of(member: Node, symbols: Symbols) -> Channel:
    """`member` is a number, or an array of them."""
    *rows, last = member.type.levels
    kind, node, offset, size = last.arithmetic, member, 0, 0
    if kind is None or last.is_enum or [row.form for row in rows] not in ([], ["fixed-array"]):
        raise UnsupportedError(f"'{member.name}' has the type '{member.type.spelling}'", member)
    while node.kind == "member":
        field, node = node.declaration, bare(node.operands[0])
        if not field or not field.is_plain_field or field.is_reference:
            raise UnsupportedError(REASON, member)
        if field.owner_record != node.record:
            raise UnsupportedError(f"'{field.name}' is inherited", member)
        offset, size = offset + field.offset, field.owner_size
    if offset % kind.size or size % kind.size or may_be_misaligned(member, symbols.kernel.aligned):
        raise UnsupportedError(f"'{member.name}' need not be aligned", member)
    if last.volatile or may_swap_bytes(symbols.unit) or symbols.has_excess_precision(last):
        raise UnsupportedError(REASON, member)
    path, index, holder = _start(node, symbols)
    if path.is_copy:
        raise UnsupportedError(f"'{path.label}' is copied with its struct", member)
    array = Array(
        name="",
        spelling="",
        element=kind,
        dimensions=(None,),
        storage="field",
        is_pointer=True,
        const=path.const,
        in_memory=bool(holder),
        may_alias=symbols.may_alias,
        holder=holder,
    )
    spelling = f"(({'const ' * path.const}{kind.name} *)(const void *){path.spelling})"
    flat = replace(path, spelling=spelling, label=f"(({kind.name} *){path.label})")
    return Channel(add_array(array, flat, symbols), index, size // kind.size, offset // kind.size)


def _start(element: Node, symbols: Symbols) -> tuple[StructPath, Node, str]:
    """The array, the index, and the pointer in memory that leads to the array, if there is one."""
    if site := container_call(element, symbols, "operator[]"):
        return container_start(site, element, symbols), site.arguments[0], ""
    base, index = element.operands if element.operands[0].type.inner else element.operands[::-1]
    base = bare(base)
    if base.kind == "member":
        path, is_pointer = member_of(base, symbols), base.type.form == "pointer"
        path = replace(path, const=is_const(base, path), is_copy=path.is_copy and not is_pointer)
        return path, index, path.spelling if is_pointer else ""
    if (variable := variable_of(base)) and variable.type.form.endswith("array"):
        return array_root(variable, symbols, element), index, ""
    if not variable or not (path := struct_of(base, symbols, element)).is_pointer:
        raise UnsupportedError(REASON, element)
    return replace(path, owner=None), index, ""  # to name it follows nothing
