"""Finds the struct that an expression means, and the numbers in it.

(a[i] - b).x    ->    t_x = a[3 * i] - b_x; t_y = ...;    and then t_x
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from itercomp.compiler.frontend.containers import (
    PLACES,
    container_call,
    container_size,
    container_start,
    element_of,
)
from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.fields import add_member, is_const
from itercomp.compiler.frontend.layouts import Leaf
from itercomp.compiler.frontend.paths import (
    REASON,
    accessor,
    array_root,
    field_of,
    member_of,
    struct_of,
)
from itercomp.compiler.frontend.struct_arrays import channel, in_array
from itercomp.compiler.frontend.struct_variables import new_scalar
from itercomp.compiler.frontend.structs import InArray, Located, Split, Struct, StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import bare, variable_of
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Constant,
    Element,
    Expression,
    Select,
    Type,
    Unary,
    Variable,
    walk,
)
from itercomp.compiler.ir.ssa import Assign, Body, Declare

if TYPE_CHECKING:
    from itercomp.compiler.frontend.values import Values


def has_path(node: Node | None, symbols: Symbols) -> bool:
    """Whether a struct, or a pointer to one, is written as `struct_of` takes it."""
    node = node and bare(node)
    if node is None or node.is_this:
        return None not in symbols.objects
    if node in symbols.elements:
        return False
    if node.kind == "unary":
        return node.operator in ("*", "&") and has_path(node.operands[0], symbols)
    if node.kind == "member":
        return not node.type.inner and has_path(_whole(node), symbols)
    if found := accessor(node, symbols):
        return has_path(found[0].object, symbols)
    variable = variable_of(node)
    if variable is None or variable.type.form.endswith("array"):
        return False
    return variable.identity not in symbols.objects and not symbols.constants.of_struct(variable)


def is_in_value(node: Node, symbols: Symbols) -> bool:
    """As `p[i].x`, `p[i].position[k]` and `(a + b).x` are, whose structs have no path."""
    while node.kind == "subscript":
        node = bare(_array_and_index(node)[0])
        if node.type.form != "fixed-array":
            return False
    return node.kind == "member" and not has_path(_whole(node), symbols)


def locate(node: Node | None, values: Values, at: Node) -> Located:
    """`node` is a struct, a part of one, a pointer or an array. None is an implicit `this`."""
    symbols = values.symbols
    node = node and unwrapped(node)
    if has_path(node, symbols):
        return Located(struct_of(node, symbols, at))
    if node is None or node.is_this:
        return Located(symbols.objects[None])
    if isinstance(known := symbols.elements.get(node), InArray):
        return Located(known)
    if node in values.stepping:
        return locate(node.operands[0], values, at)
    if node.kind == "unary" and node.operator in ("*", "&"):
        if (node if node.operator == "*" else node.operands[0]).type.form == "pointer":
            raise UnsupportedError("it follows a pointer to a pointer", node)
        return locate(node.operands[0], values, at)
    if node.kind == "member":
        return _member(node, values)
    if node.kind == "subscript" or (node.operator in ("+", "-") and node.kind == "binary"):
        return _element(node, values)
    site = container_call(node, symbols, *PLACES)
    if site and node.held_record and not element_of(site, node).inner:
        if not node.type.inner and site.function.name != "operator[]":
            raise UnsupportedError("it uses an iterator", node)
        start = InArray(container_start(site, node, symbols))
        if site.function.name != "operator[]":
            size = container_size(site, node, symbols) if "end" in site.function.name else None
            return Located(_indexed(start, size, node.held_size) if size else start)
        return Located(_indexed(start, values.of(site.arguments[0]), node.held_size))
    if variable := variable_of(node):
        if variable.identity in symbols.objects:
            return Located(symbols.objects[variable.identity])
        if variable.type.form.endswith("array"):
            return Located(InArray(array_root(variable, symbols, at)))
    return values.struct(node)


def unwrapped(node: Node) -> Node:
    """Without the parentheses, conversions and casts that leave it the same struct."""
    while True:
        if any(level.volatile for level in node.type.levels):
            raise UnsupportedError("it uses a volatile struct", node)
        is_cast = node.kind in ("cast", "compound-literal") and bool(node.operands)
        if not (is_cast or bare(node) is not node):
            return node
        inner = node.operands[-1]
        if node.held_record != inner.held_record or (is_cast and _drops_const(node, inner)):
            raise UnsupportedError(f"it converts a '{inner.type.spelling}' to another type", node)
        node = inner


def number_in(node: Node, values: Values) -> tuple[Body, Expression]:
    """Of a number that `is_in_value`, and the statements that must run first."""
    symbols, kind = values.symbols, node.type.arithmetic
    if kind is None or node.type.is_enum or node.type.volatile:
        raise UnsupportedError(f"'{node.name}' has the type '{node.type.spelling}'", node)
    if node.kind == "member":
        found = _member(node, values)
        return found.statements, number_at(found.struct, Leaf(0, kind, ()), symbols, node)
    array, index = _array_and_index(node)
    found, term = locate(array, values, node), values.of(index)
    if isinstance(found.struct, Split) and not isinstance(term, Constant):
        offsets = range(0, (bare(array).type.length or 0) * kind.size, kind.size)
        numbers = [number_at(found.struct, Leaf(at, kind, ()), symbols, node) for at in offsets]
        return found.statements, _chosen(numbers, term, values, node)
    element = _moved(found.struct, term, kind.size, symbols, node)
    return found.statements, number_at(element, Leaf(0, kind, ()), symbols, node)


def number_at(struct: Struct, leaf: Leaf, symbols: Symbols, at: Node) -> Expression:
    if isinstance(struct, Split):
        number = dict(struct.numbers).get(struct.offset + leaf.offset)
        if number is None or number.type != leaf.type:
            raise UnsupportedError("it reads outside a struct's member", at)
        return number
    if isinstance(struct, InArray):
        place = channel(replace(struct, offset=struct.offset + leaf.offset), leaf.type, symbols, at)
        return Element(place.base, place.indices, leaf.type, symbols.location(at))
    for step in leaf.steps:
        if isinstance(step, int):
            spelling, label = f"{struct.spelling}[{step}]", f"{struct.label}[{step}]"
            struct = replace(struct, spelling=spelling, label=label)
        else:
            struct = field_of(struct, step, symbols, at, is_written=False)
    return Variable(add_member(leaf.type, struct, symbols).name, leaf.type)


def held(found: Located, symbols: Symbols, at: Node) -> Located:
    """With indices that no later statement of the same expression can change."""
    if not isinstance(found.struct, InArray):
        return found
    statements, terms = found.statements, []
    for number, (term, size) in enumerate(found.struct.terms):
        setting, value = held_index(term, (at, number), symbols)
        statements += setting
        terms.append((value, size))
    return Located(replace(found.struct, terms=tuple(terms)), statements)


def held_index(
    index: Expression, key: tuple[Node, int], symbols: Symbols
) -> tuple[Body, Expression]:
    scalars = symbols.kernel.all_scalars
    if not any(
        isinstance(part, Element | Call)
        or (
            isinstance(part, Variable)
            and (scalars[part.name].in_memory or part.name in symbols.kernel.parts)
        )
        for part in walk(index)
    ):
        return (), index
    if key not in symbols.indices:
        symbols.indices[key] = new_scalar("index", index.type, symbols)
    copy, location = symbols.indices[key], symbols.location(key[0])
    return (Declare(copy, location), Assign(copy, index, location)), copy


def _member(node: Node, values: Values) -> Located:
    symbols, field, whole = values.symbols, node.declaration, _whole(node)
    found = locate(whole, values, node)
    if isinstance(found.struct, StructPath):
        path = member_of(node, symbols, found.struct)
        if not node.type.inner:
            return replace(found, struct=path)
        is_pointer = node.type.form == "pointer"
        path = replace(path, const=is_const(node, path), is_copy=path.is_copy and not is_pointer)
        return replace(found, struct=InArray(path, holder=path.spelling if is_pointer else ""))
    if not field or not field.is_plain_field or field.is_reference:
        raise UnsupportedError(REASON, node)
    if field.owner_record != (bare(whole).held_record if whole else symbols.function.owner_record):
        raise UnsupportedError(f"'{field.name}' is inherited", node)
    if any(level.form not in ("plain", "fixed-array") for level in node.type.levels):
        raise UnsupportedError(f"'{node.name}' has the type '{node.type.spelling}'", node)
    if may_be_misaligned(node, symbols.kernel.aligned):
        raise UnsupportedError(f"'{node.name}' need not be aligned", node)
    return replace(found, struct=replace(found.struct, offset=found.struct.offset + field.offset))


def _element(node: Node, values: Values) -> Located:
    """Of `p[i]`, `p + i` and `p - i`."""
    array, index = _array_and_index(node)
    if not array.type.inner or not index.type.arithmetic:
        raise UnsupportedError(REASON, node)
    found, term = locate(array, values, node), values.of(index)
    if node.operator == "-":
        wide = values.conversions.ptrdiff
        term = Unary("-", cast(term, wide), wide)
    size = node.size if node.kind == "subscript" else node.held_size
    if size <= 0 or (node.kind == "subscript" and node.type.form == "pointer"):
        raise UnsupportedError(REASON, node)
    return replace(found, struct=_moved(found.struct, term, size, values.symbols, node))


def _moved(struct: Struct, index: Expression, size: int, symbols: Symbols, at: Node) -> Struct:
    if not isinstance(struct, Split):
        return _indexed(in_array(struct, symbols, at), index, size)
    if not isinstance(index, Constant):
        raise UnsupportedError("it has a variable index into a local struct", at)
    return replace(struct, offset=struct.offset + int(index.value) * size)


def _indexed(struct: InArray, index: Expression, size: int) -> InArray:
    return replace(struct, terms=(*struct.terms, (index, size)))


def _chosen(numbers: list[Expression], index: Expression, values: Values, at: Node) -> Expression:
    """e[k]    ->    k == 0 ? e_0 : k == 1 ? e_1 : e_2"""
    if any(isinstance(part, Call) for part in walk(index)):
        raise UnsupportedError("it has a variable index into a local struct", at)
    kind: Type = values.conversions.promoted(index.type)
    *others, chosen = numbers
    for position, number in reversed(list(enumerate(others))):
        test = Binary("==", cast(index, kind), Constant(position, kind), INT)
        chosen = Select(test, number, chosen, number.type)
    return chosen


def _whole(member: Node) -> Node | None:
    return next(iter(member.operands), None)


def _array_and_index(node: Node) -> tuple[Node, Node]:
    first, second = node.operands
    return (first, second) if first.type.inner else (second, first)


def _drops_const(outer: Node, inner: Node) -> bool:
    return inner.type.levels[-1].const > outer.type.levels[-1].const
