"""Reads the shapes of arrays, and sees through pointers that name part of one."""

from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Expression


def add_arrays(values: Values) -> None:
    """Enters each variable that is an array of numbers, or a pointer to one, in the symbols."""
    symbols = values.symbols
    # Locals come last, since one may point into a global that is first named in its initialiser.
    for variable in sorted(symbols.usage.variables.values(), key=_is_local):
        *levels, element = symbols.full_type(variable).levels
        if not levels or not element.arithmetic or any(t.form == "pointer" for t in levels[1:]):
            continue
        if _substitute(variable, values):
            continue
        dimensions = _dimensions(variable, values)
        needs_length = variable.kind != "parameter" and levels[0].form == "variable-array"
        if None in (dimensions if needs_length else dimensions[1:]):
            symbols.unusable[variable.identity] = (
                f"a length of '{variable.name}' depends on something that may change"
            )
            dimensions = (None,)
        symbols.add_array(variable, dimensions)


def scope_of(variable: Node) -> tuple[int, int]:
    """The offsets between which a local variable or a parameter can be named."""
    owners = (node for node in variable.ancestors() if node.kind in ("block", "for", "function"))
    return variable.name_offset, next(owners, variable).end


def _is_local(variable: Node) -> bool:
    return variable.kind == "variable" and not variable.has_linkage


def _substitute(variable: Node, values: Values) -> bool:
    """const float *row = a + i * n;  ... row[j]    ->    a[(long)(i * n) + (long)j]"""
    symbols = values.symbols
    if not _is_local(variable) or variable.storage == "static" or variable.type.form != "pointer":
        return False
    start, end = scope_of(variable)
    if variable.initialiser is None or symbols.usage.may_change(variable, start, end):
        return False
    try:
        place = values.pointer(variable.initialiser)
    except UnsupportedError:
        return False
    if _dimensions(variable, values)[1:] != place.array.dimensions[len(place.indices) :]:
        return False
    if variable.type.levels[-1].volatile and not place.array.volatile:
        return False
    if not symbols.is_steady(place.array.name, start, end):
        return False
    if not all(symbols.holds_throughout(index, start, end) for index in place.indices):
        return False
    symbols.pointers[variable.identity] = place
    return True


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
            dimensions.append(_steady_length(length, values) if length else None)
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


def _steady_length(node: Node, values: Values) -> Expression | None:
    try:
        length = values.of(node)
    except UnsupportedError:
        return None
    symbols = values.symbols
    is_steady = symbols.holds_throughout(length, symbols.function.start, symbols.function.end)
    return length if is_steady else None
