"""Reads the shapes of arrays, and of what pointers point at."""

from itercomp.compiler.frontend.struct_variables import add_structs
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Expression


def add_arrays(values: Values) -> None:
    """Enters each variable that is an array of numbers, or a pointer to one, in the symbols."""
    symbols = values.symbols
    add_structs(symbols)
    for variable in filter(symbols.is_own, symbols.usage.variables.values()):
        if variable.kind == "variable" and variable.is_reference:
            symbols.add_local_reference(variable)
            continue
        *levels, element = symbols.full_type(variable).levels
        if not levels or not element.arithmetic or any(t.form == "pointer" for t in levels[1:]):
            continue
        dimensions = _dimensions(variable, values)
        needs_length = variable.kind != "parameter" and levels[0].form == "variable-array"
        if None in (dimensions if needs_length else dimensions[1:]):
            symbols.unusable[variable.identity] = (
                f"a length of '{variable.name}' depends on something that may change"
            )
            dimensions = (None,)
        symbols.add_array(variable, dimensions)


def _dimensions(variable: Node, values: Values) -> tuple[Expression | None, ...]:
    """None for a length that is not given, or that cannot be written down again later."""
    written = iter(_written_lengths(variable, values))
    dimensions: list[Expression | None] = []
    for level in values.symbols.full_type(variable).levels[:-1]:
        length = next(written, None) if level.form in ("fixed-array", "variable-array") else None
        if level.length is not None:
            fits = level.length <= values.conversions.int.limits[1]
            type_ = values.conversions.int if fits else values.conversions.ptrdiff
            dimensions.append(Constant(level.length, type_))
        else:
            dimensions.append(_fixed_length(length, values) if length else None)
    return tuple(dimensions)


def _written_lengths(declaration: Node, values: Values) -> list[Node]:
    """What stands in the brackets, outermost first, typedefs included."""
    positions = values.symbols.unit.positions
    lengths = [
        node
        for node in sorted(declaration.operands, key=lambda node: node.start)
        if node.start > declaration.name_offset and positions.character_after(node.end) == "]"
    ]
    for child in declaration.children:
        if not child.is_expression and (named := child.declaration) and named.kind == "typedef":
            return lengths + _written_lengths(named, values)
    return lengths


def _fixed_length(node: Node, values: Values) -> Expression | None:
    try:
        length = values.of(node)
    except UnsupportedError:
        return None
    return length if values.symbols.is_fixed(length) else None
