"""Tells what can still be told of code that the IR cannot express."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import (
    access,
    bare,
    may_change_globals,
    reaches_elements,
    variable_of,
)
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Expression, Variable, walk
from itercomp.compiler.ir.kernel import Opaque


def describe(statement: Opaque, parts: Sequence[Node], symbols: Symbols) -> Opaque:
    """Fills in what `parts`, the nodes of the statement outside its body, read and change."""
    values = Values(symbols, lenient=True)
    mentions: set[str] = set()
    modifies = set(statement.modifies)
    assigns = set(statement.modifies)
    for node in (node for part in parts for node in part.walk()):
        if may_change_globals(node, symbols.unit):
            modifies |= _globals(symbols)
            assigns |= _globals(symbols)
        variable = variable_of(node)
        if variable is None:
            continue
        mentions |= _stands_for(variable, symbols)
        if name := symbols.name_of(variable):
            mentions.add(name)
            if access(node) != "read" or (variable.type.inner and reaches_elements(node)):
                modifies.add(name)
            if access(node) != "read":
                assigns.add(name)
    return replace(
        statement,
        evaluates=tuple(value for part in parts for value in _salvage(part, values)),
        mentions=statement.modifies | mentions,
        modifies=frozenset(modifies),
        assigns=frozenset(assigns),
    )


def _salvage(node: Node, values: Values) -> Iterator[Expression]:
    """The largest parts that can be expressed."""
    if node.kind in ("statement-expression", "lambda", "block"):
        return
    if node.kind == "sizeof" and values.symbols.constants.of(node):
        return
    if node.is_expression and node.type.arithmetic:
        try:
            value = values.of(node)
        except UnsupportedError:
            pass
        else:
            if not isinstance(value, Constant):
                yield value
            return
    if (node.kind, node.operator) == ("unary", "&"):
        node = bare(node.operands[0])  # `&a[n]` touches no element
    for child in node.children:
        yield from _salvage(child, values)


def _stands_for(variable: Node, symbols: Symbols) -> set[str]:
    """The scalars that a substituted variable is computed from."""
    place = symbols.pointers.get(variable.identity)
    value = symbols.values.get(variable.identity)
    expressions = place.indices if place else (value,) if value else ()
    parts = [part for expression in expressions for part in walk(expression)]
    return {part.name for part in parts if isinstance(part, Variable)}


def _globals(symbols: Symbols) -> set[str]:
    """The global scalars and pointers that a call could change."""
    scalars = {s.name for s in symbols.scalars.values() if s.storage == "global" and not s.const}
    pointers = {a.name for a in symbols.arrays.values() if a.storage == "global" and a.is_pointer}
    return scalars | pointers
