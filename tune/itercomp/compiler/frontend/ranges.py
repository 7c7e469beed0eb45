"""Reads a loop over a container's elements as one that counts them.

    for (auto x : v)                                  for (k = 0; k < v.size(); k++) {
        ...                                     ->        auto x = v.data()[k];
    for (auto p = v.begin(); p != v.end(); ++p)           ...
        ...                                           }

A range that has no path, such as `lists[i]`, is named by its own text. That is right only just in
front of its loop, so an opaque statement keeps the loops around it as they are.
"""

import re
from dataclasses import dataclass, replace

from itercomp.compiler.frontend.call_sites import call_site
from itercomp.compiler.frontend.containers import (
    container_call,
    container_size,
    container_start,
    data_of,
    element_of,
    is_container,
    size_of,
    start_of_data,
)
from itercomp.compiler.frontend.cplusplus import is_in_inner_function, is_object
from itercomp.compiler.frontend.inlining import definition_to_inline, only_result
from itercomp.compiler.frontend.layouts import layout_of
from itercomp.compiler.frontend.loops import Clauses
from itercomp.compiler.frontend.paths import passed_struct
from itercomp.compiler.frontend.struct_places import has_path, locate
from itercomp.compiler.frontend.struct_pointers import bind_views, point_views
from itercomp.compiler.frontend.struct_variables import (
    add_views,
    is_plain_local,
    new_pointer,
    new_scalar,
)
from itercomp.compiler.frontend.structs import InArray, Located, StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import (
    Address,
    Binary,
    Constant,
    Expression,
    Pointer,
    Variable,
)
from itercomp.compiler.ir.ssa import Assign, Body, Declare

_ITERATOR = re.compile(r"__gnu_cxx::__normal_iterator<.*|std::__wrap_iter<.*")
_PURE = (
    *("name", "member", "subscript", "number", "parentheses"),
    *("unary", "binary", "conditional", "cast"),
)
_DEEPEST_ACCESSORS = 4


@dataclass(frozen=True, slots=True)
class Counted:
    """The parts of the loop. `first` starts each pass."""

    prologue: Body
    condition: Expression
    step: Body
    element: Address | InArray
    text: str  # that names a range without a path
    first: Body = ()


def count_range(loop: Node, values: Values) -> Counted:
    """Of a range-`for`. Its variable can then be declared as any other."""
    variable, container, _ = loop.children
    source = variable.initialiser
    names = [node for node in source.walk() if node.name.startswith("__begin")] if source else []
    if not names or not (element := names[0].parent):
        raise UnsupportedError("it runs through a range of another kind", loop)
    counted = _counted(container, element, variable.name, values)
    values.symbols.elements[element] = counted.element
    return counted


def count_iterators(clauses: Clauses, values: Values) -> Counted | None:
    """None unless an iterator goes from `begin()` to `end()`, and the body only follows it."""
    symbols = values.symbols
    declared = clauses.initial.children if clauses.initial else ()
    if len(declared) != 1 or not (clauses.condition and clauses.increment):
        return None
    (iterator,) = declared
    if not _ITERATOR.fullmatch(iterator.type.spelling) or not iterator.initialiser:
        return None
    container = _end_of(iterator.initialiser, "begin", symbols)
    last = _end_of(_compared(clauses.condition, iterator), "end", symbols)
    if not container or not last or _words(container, symbols) != _words(last, symbols):
        return None
    uses = [_followed(node) for node in clauses.body.walk() if _names(node, iterator)]
    is_stepped = _operands(bare(clauses.increment), "operator++")
    if not (is_stepped and _names(is_stepped[0], iterator) and uses and all(uses)):
        return None
    # `end()` is called after each pass, and must name the same container each time.
    if not is_plain_local(iterator, symbols) or not has_path(container, symbols):
        return None
    followed = list(filter(None, uses))
    counted = _counted(container, followed[0], iterator.name, values)
    address, at = f"__builtin_addressof(*{iterator.name})", symbols.location(iterator)
    own: Address | InArray
    if isinstance(counted.element, InArray):
        add_views(iterator, address, symbols, followed[0])
        first = bind_views(iterator, Located(counted.element), values)
        struct = symbols.objects[iterator.identity]
        assert isinstance(struct, InArray)
        own = struct
    else:
        arrays, kind = symbols.kernel.all_arrays, followed[0].type.levels[-1]
        pointer = new_pointer(
            iterator.name, arrays[counted.element.base.name].element, kind.const, symbols
        )
        arrays[pointer.name] = replace(arrays[pointer.name], spelling=address, label=iterator.name)
        symbols.arrays[iterator.identity] = arrays[pointer.name]
        first = Declare(pointer, at), Assign(pointer, counted.element, at)
        own = Address(pointer, (Constant(0, values.conversions.int),))
    symbols.elements |= dict.fromkeys(followed, own)
    return replace(counted, first=first)


def iterator_place(node: Node, values: Values) -> Address:
    """Of a container's `begin()` or `end()`, to which a number may be added."""
    symbols, node = values.symbols, bare(node)
    if node.kind == "call" and _ITERATOR.fullmatch(node.type.spelling):
        if site := container_call(node, symbols, "begin", "end", "cbegin", "cend"):
            # An iterator holds nothing but a pointer.
            fields = node.held_struct.fields if node.held_struct else ()
            for held in filter(None, (field.type.inner for field in fields)):
                data = data_of(container_start(site, node, symbols), held, symbols, node)
                if site.function.name.endswith("end"):
                    return Address(Pointer(data.name), (container_size(site, node, symbols),))
                return Address(Pointer(data.name), (Constant(0, values.conversions.int),))
        if node.declaration and node.declaration.is_constructor and len(node.operands) == 1:
            return iterator_place(node.operands[0], values)
        site = call_site(node)
        if site and site.object and site.function.name in ("operator+", "operator-"):
            place, (steps,) = iterator_place(site.object, values), map(values.of, site.arguments)
            index = values.conversions.offset(place.indices[0], site.function.name[-1], steps)
            return Address(place.base, (index,))
    raise UnsupportedError(f"it uses the type '{node.type.spelling}'", node)


def _counted(container: Node, element: Node, name: str, values: Values) -> Counted:
    symbols, at = values.symbols, values.symbols.location(container)
    site = call_site(element) if element.kind == "call" else None
    integer = values.conversions.int
    held = element_of(site, element) if site else element.type
    if held.inner or held.volatile:
        raise UnsupportedError(f"it runs through a range of '{held.spelling}'", container)
    kind = values.conversions.size
    counter = new_scalar(f"{name}_index", kind, symbols)
    prologue: Body = Declare(counter, at), Assign(counter, Constant(0, kind), at)
    text = ""
    place: Address | InArray
    count: Expression
    if container.type.form == "fixed-array":
        setting, place = _array_element(container, counter, values)
        prologue, count = (*setting, *prologue), Constant(container.type.length or 0, kind)
    else:
        type_ = container.type.spelling.removeprefix("const ")
        if not is_container(type_, container.held_struct, symbols):
            raise UnsupportedError(f"it runs through a '{type_}'", container)
        if has_path(container, symbols):
            whole = passed_struct(container, container.record, symbols, container)
        else:
            whole = _by_its_text(container, symbols)
            text = whole.spelling
        start, count = (
            start_of_data(whole, type_, symbols, container),
            size_of(whole, type_, kind, symbols),
        )
        if element.record:
            place = InArray(start, ((counter, element.held_size),))
        else:
            place = Address(Pointer(data_of(start, held, symbols, container).name), (counter,))
    step = Assign(counter, Binary("+", counter, Constant(1, kind), kind), at)
    return Counted(prologue, Binary("<", counter, count, integer), (step,), place, text)


def _array_element(
    array: Node, counter: Variable, values: Values
) -> tuple[Body, Address | InArray]:
    """The array is found once, whatever the body does to the variables that lead to it."""
    symbols, at, held = values.symbols, values.symbols.location(array), array.type.levels[-1]
    if held.arithmetic:
        start = new_pointer("start", held.arithmetic, held.const, symbols)
        address = values.address(array, held.arithmetic, (), False)
        return (Declare(start, at), Assign(start, address, at)), Address(start, (counter,))
    layout = layout_of(array, symbols.unit)
    kinds = dict.fromkeys(leaf.type for leaf in layout.leaves)
    views = tuple(new_pointer("start", kind, held.const, symbols) for kind in kinds)
    setting = point_views(InArray(views), locate(array, values, array), array, values)
    declared = tuple(Declare(view, at) for view in views)
    return declared + setting, InArray(views, ((counter, layout.size),))


def _by_its_text(container: Node, symbols: Symbols) -> StructPath:
    words = _words(container, symbols)
    text = " ".join(words)
    is_repeatable = text.isascii() and symbols.unit.file.macros.keys().isdisjoint(words)
    if symbols.is_inlined or not (
        is_repeatable and is_object(container) and is_pure(container, symbols)
    ):
        raise UnsupportedError("its range is computed", container)
    return StructPath(
        f"({text})",
        "".join(words),
        container.record,
        const=container.type.const,
        is_given=True,
        scope=container.start,
    )


def is_pure(root: Node, symbols: Symbols, depth: int = 0) -> bool:
    """Whether it may be evaluated once more, and gives the same."""
    for node in (node for node in root.walk() if node.is_expression):
        if node.type.volatile or is_assignment(node):
            return False
        if node.kind != "call":
            if not (node.kind in _PURE or node.is_conversion or node.is_this):
                return False
        elif not container_call(node, symbols):
            site = call_site(node)
            function = definition_to_inline(site.function, symbols.unit) if site else None
            result = only_result(function) if function and depth < _DEEPEST_ACCESSORS else None
            if result is None or not is_pure(result, symbols, depth + 1):
                return False
    return True


def _words(node: Node, symbols: Symbols) -> list[str]:
    return [token[0] for token in tokens(symbols.unit.text, node.start, node.end)]


def _names(node: Node, variable: Node) -> bool:
    named = variable_of(node)
    return named is not None and named.identity == variable.identity


def _operands(call: Node, *operators: str) -> list[Node]:
    site = call_site(call) if call.kind == "call" else None
    if site is None or site.function.name not in operators:
        return []
    return [bare(each) for each in (site.object, *site.arguments) if each]


def _followed(name: Node) -> Node | None:
    """The `*p` or `p->` that this `p` is a part of."""
    user = next((each for each in name.ancestors() if bare(each) is each), None)
    is_plain = user and _operands(user, "operator*", "operator->") == [name]
    return user if is_plain and not is_in_inner_function(name) else None


def _compared(test: Node, iterator: Node) -> Node | None:
    """The `end` of `p != end` or `p < end`. C++20 turns the first into `!(p == end)`."""
    test = bare(test)
    if test.kind == "unexposed" and len(test.children) == 1:
        test = test.children[0]
    if test.operator == "!":
        sides = _operands(bare(test.operands[0]), "operator==")
    else:
        sides = _operands(test, "operator!=", "operator<")
    return sides[1] if len(sides) == 2 and _names(sides[0], iterator) else None


def _end_of(node: Node | None, which: str, symbols: Symbols) -> Node | None:
    """The `v` of `v.begin()` or `v.end()`, which may be converted to a constant iterator."""
    node = node and bare(node)
    while node and node.kind == "call" and _ITERATOR.fullmatch(node.type.spelling):
        if site := container_call(node, symbols, which, f"c{which}"):
            return site.object and bare(site.object)
        is_copy = node.declaration and node.declaration.is_constructor and len(node.operands) == 1
        node = bare(node.operands[0]) if is_copy else None
    return None
