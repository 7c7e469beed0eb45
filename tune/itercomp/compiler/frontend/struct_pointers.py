"""Declares struct variables, and sets and moves the pointers and references that lead to structs.

auto &p = points[i];    ->    float *p_float = &points_float[3 * i];
q++;                    ->    q_float += 3;
"""

from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.layouts import Part, layout_of, layout_of_variable
from itercomp.compiler.frontend.struct_arrays import channel, in_array
from itercomp.compiler.frontend.struct_places import locate, unwrapped
from itercomp.compiler.frontend.struct_values import (
    construct,
    declared,
    default_member,
    given_member,
    is_new_value,
    zeroed,
)
from itercomp.compiler.frontend.struct_variables import (
    add_split,
    add_views,
    is_plain_local,
    needs_path,
)
from itercomp.compiler.frontend.structs import InArray, Located, Split, StructPath
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare, is_in_loop, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Pointer, Unary
from itercomp.compiler.ir.ssa import Assign, Body, Declare


def initialise_struct(variable: Node, values: Values) -> Body | None:
    """None unless the variable has scalars or views, or can be given them."""
    symbols, source = values.symbols, variable.initialiser
    if source and any(
        (v := variable_of(n)) and v.identity == variable.identity for n in source.walk()
    ):
        return None
    if variable.is_reference:
        is_inner = symbols.is_inlined or is_in_loop(variable)
        is_plain = source and is_inner and is_plain_local(variable, symbols)
        is_plain = is_plain and bool(variable.record)
        return _reference(variable, source, values) if source and is_plain else None
    struct = symbols.objects.get(variable.identity)
    if isinstance(struct, Split) and source and variable.type.inner:
        whole = Part(0, layout_of_variable(variable, symbols.unit), 0)
        if bare(source).kind == "call":
            return default_member(struct, whole, source, values)
        return given_member(struct, whole, source, values)
    if isinstance(struct, Split):
        return construct(struct, source, values) if source else zeroed(struct, variable, values)
    if isinstance(struct, InArray):
        return point_views(struct, locate(source, values, source), source, values) if source else ()
    return None


def move_pointer(node: Node, values: Values) -> Body | None:
    """Of an assigning operator. None unless its target has views."""
    symbols, variable = values.symbols, variable_of(bare(node.operands[0]))
    own = symbols.objects.get(variable.identity) if variable else None
    if (
        variable is None
        or not isinstance(own, InArray)
        or own is symbols.given.get(variable.identity)
    ):
        return None
    if node.operator == "=":
        return point_views(own, locate(node.operands[1], values, node), node, values)
    wide = values.conversions.ptrdiff
    by = Constant(1, wide) if node.kind == "unary" else cast(values.of(node.operands[1]), wide)
    term = Unary("-", by, wide) if node.operator[0] == "-" else by
    moved = InArray(own.start, ((term, layout_of(variable, symbols.unit).size),))
    return point_views(own, Located(moved), node, values)


def point_views(pointer: InArray, found: Located, at: Node, values: Values) -> Body:
    symbols = values.symbols
    struct, arrays = in_array(found.struct, symbols, at), symbols.kernel.all_arrays
    settings = (
        Assign(view, channel(struct, arrays[view.name].element, symbols, at), symbols.location(at))
        for view in views_of(pointer)
    )
    return *found.statements, *settings


def views_of(pointer: InArray) -> tuple[Pointer, ...]:
    assert isinstance(pointer.start, tuple)
    return pointer.start


def bind_views(variable: Node, found: Located, values: Values) -> Body:
    """Declares and sets those that the variable has just been given."""
    symbols = values.symbols
    own = symbols.objects.get(variable.identity)
    if not isinstance(own, InArray):
        raise UnsupportedError(
            f"'{variable.name}' has the type '{variable.type.spelling}'", variable
        )
    try:
        settings = point_views(own, found, variable, values)
    except UnsupportedError:
        del symbols.objects[variable.identity]
        raise
    return *(Declare(view, symbols.location(variable)) for view in views_of(own)), *settings


def _reference(variable: Node, source: Node, values: Values) -> Body | None:
    symbols, key = values.symbols, variable.identity
    if unwrapped(source).record != variable.record:
        return None
    if is_new_value(source, values):
        add_split(variable, symbols)
        if not isinstance(own := symbols.objects.get(key), Split):
            return None
        return *declared(own, variable, values), *construct(own, source, values)
    found = locate(source, values, source)
    if isinstance(found.struct, InArray):
        if needs_path(variable, symbols):
            return None
        add_views(variable, f"__builtin_addressof({variable.name})", symbols)
        return bind_views(variable, found, values)
    # The call in front of a loop names what it refers to.
    is_hidden = not symbols.is_inlined and any(map(symbols.usage.is_hidden, _named(source)))
    if found.statements or is_hidden:
        return None
    if isinstance(found.struct, StructPath):
        symbols.bound[key] = found.struct
    else:
        symbols.objects[key] = found.struct
    return ()


def _named(source: Node) -> list[Node]:
    return list(filter(None, map(variable_of, source.walk())))
