"""Makes and copies structs, number by number.

    Vec3 v = {a, b};    ->    v_x = a; v_y = b; v_z = 0;
    p[i] = v;           ->    p[3 * i] = v_x; p[3 * i + 1] = v_y; p[3 * i + 2] = v_z;

A number that the source leaves without a value gets 0, so that it can be copied.
"""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING

from itercomp.compiler.frontend.call_sites import CallSite, call_site, called_name
from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.layouts import Layout, Leaf, Part, layout_of
from itercomp.compiler.frontend.struct_places import held, locate, number_at, unwrapped
from itercomp.compiler.frontend.struct_variables import can_split, temporary
from itercomp.compiler.frontend.structs import Located, Split, Struct
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare, variable_of
from itercomp.compiler.ir.expressions import Constant, Element, Expression, Variable
from itercomp.compiler.ir.ssa import Assign, Body, Declare, If

if TYPE_CHECKING:
    from itercomp.compiler.frontend.values import Values


def computed_struct(node: Node, values: Values) -> Located:
    """Of an expression that is no member, element or variable of the function."""
    symbols = values.symbols
    if operands := _assigned(node):
        _check_outermost(node)
        return _assignment(*operands, node, values)
    variable = variable_of(node)
    source = symbols.constants.of_struct(variable) if variable else node
    if source and (variable or is_new_value(node, values)):
        made = temporary(node, symbols)
        return Located(made, (*declared(made, node, values), *construct(made, source, values)))
    if node.kind != "call":
        raise UnsupportedError(f"it computes a '{node.type.spelling}'", node)
    return _called(call_site(node), node, None, values)


def is_new_value(node: Node, values: Values) -> bool:
    """Rather than a struct that is there already."""
    node = unwrapped(node)
    if node.type.inner:
        return False
    if node.kind == "conditional":
        return not values.symbols.unit.is_cplusplus or is_new_value(node.operands[-1], values)
    function = node.declaration if node.kind == "call" else None
    return node.kind == "list" or bool(function and not function.result_referent)


def declared(struct: Split, at: Node, values: Values) -> Body:
    location = values.symbols.location(at)
    return tuple(Declare(n, location) for _, n in struct.numbers if isinstance(n, Variable))


def zeroed(struct: Split, at: Node, values: Values) -> Body:
    zero, location = Constant(0, values.conversions.int), values.symbols.location(at)
    numbers = (number for _, number in struct.numbers if isinstance(number, Variable))
    return tuple(Assign(number, cast(zero, number.type), location) for number in numbers)


def construct(target: Split, node: Node, values: Values) -> Body:
    """Gives the value of `node` to a new struct, which `node` cannot name."""
    node = unwrapped(node)
    layout = _whole_layout(node, values)
    function = node.declaration if node.kind == "call" else None
    if node.kind == "list":
        return _from_list(target, layout, node, values)
    if node.kind == "conditional" and len(node.operands) == 3:
        test, *arms = node.operands
        then, otherwise = (construct(target, arm, values) for arm in arms)
        return (If(values.test(test), then, otherwise, values.symbols.location(node)),)
    if source := copied(node):
        return construct(target, source, values)
    if function and function.is_constructor and function.is_defaulted and not node.operands:
        return _members(target, layout, deque(), node, values)
    if function and is_new_value(node, values):
        return _called(call_site(node), node, target, values).statements
    found = locate(node, values, node)
    return *found.statements, *_copy(target, found.struct, layout, node, values)


def copied(node: Node) -> Node | None:
    """What a constructor that the compiler writes is given to copy."""
    function = node.declaration if node.kind == "call" else None
    is_copy = function and function.is_constructor and function.is_copy_or_move
    is_plain = function and is_copy and function.is_defaulted and len(node.operands) == 1
    return node.operands[0] if is_plain else None


def given_member(target: Split, part: Part, node: Node, values: Values) -> Body:
    """Of an initialiser that is for this member alone."""
    layout, inner = part.layout, replace(target, offset=target.offset + part.offset)
    if layout.number:
        return (_set(inner, cast(values.of(node), layout.number), node, values),)
    if bare(node).kind == "list":
        return _from_list(inner, layout, bare(node), values)
    if not layout.record or node.record != layout.record or node.type.inner:
        raise UnsupportedError("it has an initialiser of another type", node)
    return construct(inner, node, values)


def default_member(target: Split, part: Part, at: Node, values: Values) -> Body:
    symbols, layout = values.symbols, part.layout
    if isinstance(field := part.step, Node) and _has_initialiser(field, values):
        given = [each for each in field.operands if _follows_declarator(each, field, values)]
        if len(given) != 1 or not symbols.constants.is_closed(given[0]):
            raise UnsupportedError(f"the initialiser of '{field.name}' is not a constant", at)
        return given_member(target, part, given[0], values)
    inner = replace(target, offset=target.offset + part.offset)
    if layout.number:
        return (_set(inner, cast(Constant(0, values.conversions.int), layout.number), at, values),)
    # A constructor that needs no arguments is the one that runs.
    for each in layout.constructors:
        parameters = [child for child in each.children if child.kind == "parameter"]
        source = symbols.unit.source_of
        if all("=" in source(p) or "..." in source(p) for p in parameters):
            site = (
                None if parameters or layout.is_instance or each.is_template else CallSite(each, ())
            )
            return _called(site, at, inner, values).statements
    if layout.constructors and not layout.has_defaulted_constructor:
        raise UnsupportedError("it leaves a member to a constructor with parameters", at)
    return _members(inner, layout, deque(), at, values)


def _has_initialiser(field: Node, values: Values) -> bool:
    """By the text too, since a template's is in the tree only once it has been used."""
    unit = values.symbols.unit
    end = unit.text.find(";", field.name_offset)
    after = unit.text[field.name_offset : end].partition(",")[0]
    is_in_tree = any(_follows_declarator(each, field, values) for each in field.operands)
    return is_in_tree or "=" in after or "{" in after


def _follows_declarator(node: Node, field: Node, values: Values) -> bool:
    """Unlike an array's length."""
    is_length = values.symbols.unit.positions.character_after(node.end) == "]"
    return node.start > field.name_offset and not is_length


def _from_list(target: Split, layout: Layout, node: Node, values: Values) -> Body:
    pending = deque(node.operands)
    if len(pending) == 1 and layout.record and pending[0].record == layout.record:
        return construct(target, pending[0], values)
    if layout.constructors:
        raise UnsupportedError("it calls a member's constructor by a list", node)
    statements = _members(target, layout, pending, node, values)
    if pending:
        raise UnsupportedError("it has too many initialisers", node)
    return statements


def _members(
    target: Split,
    layout: Layout,
    pending: deque[Node],
    at: Node,
    values: Values,
    has_braces: bool = True,
) -> Body:
    """Takes what it needs from `pending`. Inner braces may be left out."""
    names = [part.step.name if isinstance(part.step, Node) else None for part in layout.parts]
    given: dict[int, Body] = {}
    index = 0
    while pending:
        node = pending[0]
        if node.type.spelling == "void" and node.kind == "unexposed":
            if not has_braces:
                break
            name = node.children[0].name if len(node.children) == 2 else ""
            if not node.children[0].is_member_name or name not in names:
                raise UnsupportedError("it has a designator that is not a member's name", node)
            index, node = names.index(name), node.children[1]
        elif index == len(layout.parts):
            break
        part = layout.parts[index]
        if index in given:
            raise UnsupportedError("it initialises a member twice", node)
        is_first = node is pending[0] and node.type.arithmetic and not part.layout.number
        if is_first and not part.layout.constructors:
            inner = replace(target, offset=target.offset + part.offset)
            given[index] = _members(inner, part.layout, pending, at, values, has_braces=False)
        else:
            given[index] = given_member(target, part, node, values)
            pending.popleft()
        index += 1
    return tuple(
        statement
        for index, part in enumerate(layout.parts)
        for statement in (
            given[index] if index in given else default_member(target, part, at, values)
        )
    )


def _called(site: CallSite | None, at: Node, target: Split | None, values: Values) -> Located:
    found = values.inlined(at, site, target) if site else None
    struct = target or (found and found.returned)
    if not found or not isinstance(struct, Struct):
        raise UnsupportedError(f"it calls {called_name(at)}", at)
    if found.stores:
        _check_outermost(at)
    return Located(struct, found.statements)


def _assigned(node: Node) -> tuple[Node, Node] | None:
    """The two sides of an assignment that the compiler writes."""
    if node.operator == "=" and not node.type.inner:
        return node.operands[0], node.operands[1]
    site = call_site(node) if node.kind == "call" else None
    if site and site.object and site.function.name == "operator=" and site.function.is_defaulted:
        return site.object, site.arguments[0]
    return None


def _assignment(left: Node, right: Node, at: Node, values: Values) -> Located:
    """Two structs of one type are the same or apart, so their numbers may be copied in turn."""
    symbols, layout = values.symbols, _whole_layout(at, values)
    source = held(locate(right, values, at), symbols, right)
    target = held(locate(left, values, at), symbols, left)
    if layout.has_padding and not isinstance(target.struct, Split):
        raise UnsupportedError("it stores a whole struct that has padding", at)
    copies = _copy(target.struct, source.struct, layout, at, values)
    return Located(target.struct, (*source.statements, *target.statements, *copies))


def _copy(target: Struct, source: Struct, layout: Layout, at: Node, values: Values) -> Body:
    symbols = values.symbols
    return tuple(
        Assign(
            values.writable(number_at(target, leaf, symbols, at), at),
            number_at(source, leaf, symbols, at),
            symbols.location(at),
        )
        for leaf in layout.leaves
    )


def _set(target: Split, value: Expression, at: Node, values: Values) -> Assign:
    number = number_at(target, Leaf(0, value.type, ()), values.symbols, at)
    assert isinstance(number, Variable | Element)
    return Assign(number, value, values.symbols.location(at))


def _whole_layout(node: Node, values: Values) -> Layout:
    layout = layout_of(node, values.symbols.unit)
    if node.type.inner or not can_split(layout, values.symbols):
        raise UnsupportedError(f"it copies or makes a '{node.type.spelling}'", node)
    return layout


def _check_outermost(node: Node) -> None:
    """What stores must be the last thing that its statement does, but for a copy of its value."""
    at = node
    while (user := node.parent) and user.is_expression:
        sides = _assigned(user)
        is_kept = sides and sides[1] is node and bare(sides[0]).kind == "name"
        is_wrapper = bare(user) is not user or user.kind == "cast" or user.operator == ","
        if not (is_kept or is_wrapper or copied(user)):
            raise UnsupportedError("it changes a struct inside an expression", at)
        node = user
    if user and user.kind in ("field", "parameter"):  # a default, which any expression may use
        raise UnsupportedError("it has a default value that stores", at)
