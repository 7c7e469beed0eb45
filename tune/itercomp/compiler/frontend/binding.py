"""Gives a call's arguments to the parameters of the function that is inlined in its place.

A reference, and a pointer to a struct, stand for what they are given:

    bounce(p[i].x, wall);    ->    limit = wall; if (p[3 * i] > limit) p[3 * i] = limit;
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from itercomp.compiler.frontend.call_sites import CallSite
from itercomp.compiler.frontend.containers import is_span
from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.cplusplus import is_object
from itercomp.compiler.frontend.inlining import (
    Callee,
    InlinedCall,
    as_expression,
    definition_to_inline,
    has_stores,
)
from itercomp.compiler.frontend.layouts import layout_of
from itercomp.compiler.frontend.paths import passed_struct
from itercomp.compiler.frontend.struct_places import has_path, held, held_index, locate, unwrapped
from itercomp.compiler.frontend.struct_values import construct, copied, declared
from itercomp.compiler.frontend.struct_variables import can_split, temporary
from itercomp.compiler.frontend.structs import Split, Struct
from itercomp.compiler.frontend.symbols import RESULT, Key, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare
from itercomp.compiler.ir.expressions import Element, Expression, Pointer, Select, Variable
from itercomp.compiler.ir.ssa import Assign, Body, Declare, Statement
from itercomp.compiler.ir.substitution import start_of, substitute

if TYPE_CHECKING:
    from itercomp.compiler.frontend.values import Values


def inline(call: Node, site: CallSite, target: Split | None, values: Values) -> InlinedCall | None:
    """`target` is the struct that a constructor makes, or that the function returns."""
    symbols, wide = values.symbols, values.conversions.ptrdiff
    if not (definition := definition_to_inline(site.function, symbols.unit)):
        return None
    # A declaration in a block has default arguments of its own.
    if symbols.function.contains(site.function) and any(map(_is_left_out, site.arguments)):
        return None
    nodes = [child for child in definition.children if child.kind == "parameter"]
    # The parameters of a pack have one identity.
    if not len(nodes) == len(site.arguments) == len({node.identity for node in nodes}):
        return None
    passed = [(n, _or_default(a, n, values)) for n, a in zip(nodes, site.arguments, strict=True)]
    binder = _Binder(call, values)
    if target:
        binder.bound[None if definition.is_constructor else RESULT] = target
    elif definition.is_constructor:
        return None
    if site.has_object:
        binder.refer(None, site.object, definition.owner_record)
    for node, argument in passed:
        binder.bind(node, argument)
    arguments = tuple(argument for _, argument in passed)
    found = symbols.callee(definition, call, arguments, binder.bound)
    if (not found or _sets_members(found, values)) and binder.uncopied:
        for node, argument in binder.uncopied:
            if not can_split(layout_of(node, symbols.unit), symbols):
                return None
            binder.copy(node, argument)
        found = symbols.callee(definition, call, arguments, binder.bound)
    if not found:
        return None

    others = [argument for node, argument in passed if node.identity not in binder.bound]
    given, at = _given(found, others, values), symbols.location(call)
    body: list[Statement] = [Declare(v, at) for v in (*found.parameters, found.result) if v]
    body += (Assign(each, given[each], at) for each in found.parameters)
    statements = (*binder.statements, *body, *found.body)
    own = declared(target, call, values) if target else ()
    stores = has_stores((*own, *statements), symbols.kernel.all_arrays)
    result: Expression | None
    result = start_of(found.result, wide) if isinstance(found.result, Pointer) else found.result
    if isinstance(found.returned, Expression):
        result = found.returned
    value = None if stores or result is None else as_expression(statements, result, wide)
    # Statements would read the element at the call, though the source may never read it.
    if not value and any(isinstance(given[each], Element | Select) for each in found.references):
        return None
    makes_structs = any(isinstance(each, Assign) for each in binder.statements)
    return InlinedCall(found.result, found.returned, statements, value, stores, makes_structs)


def names_object(argument: Node) -> bool:
    """Whether a reference to a number is bound to it, rather than to a copy of its value."""
    kinds = {(argument.type.arithmetic, argument.type.is_enum)}
    while bare(argument) is not argument:
        argument = argument.operands[0]
        kinds.add((argument.type.arithmetic, argument.type.is_enum))
    return len(kinds) == 1 and is_object(argument)


class _Binder:
    def __init__(self, call: Node, values: Values) -> None:
        self.bound: dict[Key, Struct | Expression] = {}
        self.statements: Body = ()
        self.uncopied: list[tuple[Node, Node]] = []  # by value, but read where the caller has them
        self._call, self._values, self._symbols = call, values, values.symbols

    def bind(self, parameter: Node, argument: Node) -> None:
        if not parameter.record:
            if parameter.is_reference and argument.type.arithmetic and names_object(argument):
                self._alias(parameter, argument)
        elif parameter.is_reference or parameter.type.inner:
            self.refer(parameter.identity, argument, parameter.record)
        else:
            source = copied(bare(argument)) if self._symbols.unit.is_cplusplus else argument
            layout = layout_of(parameter, self._symbols.unit)
            is_plain = (
                parameter.is_plain_data or layout.is_whole or is_span(parameter.type.spelling)
            )
            if source and is_plain and has_path(source, self._symbols):
                path = passed_struct(source, parameter.record, self._symbols, self._call)
                self.bound[parameter.identity] = replace(path, is_copy=True)
                self.uncopied.append((parameter, argument))
            elif not layout.is_whole:
                raise UnsupportedError(
                    f"it passes a '{parameter.type.spelling}' by value", self._call
                )
            else:
                self.copy(parameter, argument)

    def refer(self, key: Key, argument: Node | None, record: str) -> None:
        symbols, call = self._symbols, self._call
        if has_path(argument, symbols):
            self.bound[key] = passed_struct(argument, record, symbols, call)
            return
        given = unwrapped(argument).held_record if argument else symbols.function.owner_record
        if given != record:
            raise UnsupportedError("it passes a struct as another type", call)
        found = held(locate(argument, self._values, call), symbols, argument or call)
        self.bound[key] = found.struct
        self.statements += found.statements

    def copy(self, parameter: Node, argument: Node) -> None:
        made = self.bound[parameter.identity] = temporary(argument, self._symbols)
        self.statements += declared(made, argument, self._values)
        self.statements += construct(made, argument, self._values)

    def _alias(self, parameter: Node, argument: Node) -> None:
        number = self._values.lvalue(bare(argument))
        if isinstance(number, Element):
            indices = []
            for position, index in enumerate(number.indices):
                setting, value = held_index(index, (argument, position), self._symbols)
                self.statements += setting
                indices.append(value)
            number = replace(number, indices=tuple(indices))
        if number:
            self.bound[parameter.identity] = number


def _is_left_out(argument: Node) -> bool:
    """The 0 that `x++` passes to its operator has no text either."""
    return argument.start == argument.end and argument.kind != "number"


def _or_default(argument: Node, parameter: Node, values: Values) -> Node:
    """The tree shows a default argument only in the function's declaration."""
    if not _is_left_out(argument):
        return argument
    default = parameter.initialiser
    if default is None or not values.symbols.constants.is_closed(default):
        raise UnsupportedError(
            "it has a default argument that is not a constant", argument.parent or parameter
        )
    return default


def _given(
    found: Callee, arguments: Sequence[Node], values: Values
) -> dict[Expression, Expression]:
    pairs = list(zip(found.parameters, arguments, strict=True))
    given: dict[Expression, Expression] = {
        each: cast(values.of(argument), each.type)
        for each, argument in pairs
        if isinstance(each, Variable)
    }
    for each, argument in pairs:
        if isinstance(each, Pointer):
            array, wide = values.symbols.kernel.all_arrays[each.name], values.conversions.ptrdiff
            rows = [row and substitute(row, given.get, wide) for row in array.dimensions[1:]]
            given[each] = values.address(argument, array.element, rows, array.volatile)
    return given


def _sets_members(callee: Callee, values: Values) -> bool:
    """Then a struct that is passed by value may differ from the caller's."""
    scalars = values.symbols.kernel.all_scalars
    return any(name in scalars and scalars[name].storage == "field" for name in callee.assigned)
