"""Finds which variables a statement may read and change where the IR cannot express it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from itercomp.compiler.frontend.struct_variables import escapes
from itercomp.compiler.frontend.structs import Split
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
from itercomp.compiler.ir.expressions import Constant, Expression, Pointer, Value, Variable
from itercomp.compiler.ir.ssa import Opaque


def describe(statement: Opaque, parts: Sequence[Node], symbols: Symbols) -> Opaque:
    """Fills in what `parts`, the nodes of the statement outside its body, read and change."""
    values = Values(symbols, lenient=True)
    reads, assigns, exposes = set[Value](), set(statement.assigns), set[str]()
    for node in (node for part in parts for node in part.walk()):
        if may_change_globals(node, symbols.unit):
            assigns |= _globals(symbols)
        variable = variable_of(node)
        if variable is None:
            continue
        struct = symbols.objects.get(variable.identity)
        is_changed = access(node) != "read" or isinstance(struct, Split)
        if isinstance(struct, Split) and escapes(node, symbols):
            symbols.expose(variable)
        for value in symbols.values_of(variable):
            reads.add(value)
            if isinstance(value, Pointer) and (is_changed or struct or reaches_elements(node)):
                exposes.add(value.name)
            if is_changed and not (struct and variable.is_reference and isinstance(value, Pointer)):
                assigns.add(value)
    return replace(
        statement,
        evaluates=tuple(value for part in parts for value in _salvage(part, values)),
        reads=tuple(sorted(reads, key=lambda value: value.name)),
        assigns=tuple(sorted(assigns, key=lambda value: value.name)),
        exposes=frozenset(exposes),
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


def _globals(symbols: Symbols) -> set[Value]:
    """The global scalars and pointers that a call could change."""
    scalars = (s for s in symbols.scalars.values() if s.storage == "global" and not s.const)
    pointers = (a for a in symbols.arrays.values() if a.storage == "global" and a.is_pointer)
    return {*(Variable(s.name, s.type) for s in scalars), *(Pointer(a.name) for a in pointers)}
