"""Translates the declarations of local variables."""

from collections.abc import Sequence

from itercomp.compiler.frontend.assignments import assign, point, private_pointer
from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.struct_pointers import initialise_struct
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import (
    has_cleanup,
    is_assignment,
    is_in_loop,
    may_change_globals,
    variable_of,
)
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Element, Pointer, Variable
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.ssa import Assign, Declare, Statement

_LONGEST_SPELLED_OUT_LIST = 64


def declare(variable: Node, values: Values) -> list[Statement]:
    """The `Declare`, if the IR has the variable and it is local."""
    symbols = values.symbols
    if variable.storage in ("static", "extern"):
        return []
    location = symbols.unit.positions.location(variable.name_offset)
    return [Declare(value, location) for value in symbols.values_of(variable)]


def initialise(variable: Node, values: Values) -> Sequence[Statement]:
    """What else the declaration does. Raises `UnsupportedError` where the IR cannot say."""
    symbols, name = values.symbols, variable.name
    if has_cleanup(variable, symbols.unit):
        raise UnsupportedError(f"'{name}' has a clean-up function", variable)
    if variable.identity in symbols.known:
        return []
    in_loop = is_in_loop(variable)
    if variable.storage in ("static", "extern"):
        if in_loop or symbols.is_inlined:
            raise UnsupportedError(f"'{name}' is declared {variable.storage} in a loop", variable)
        if symbols.unit.is_cplusplus and _is_set_at_run_time(variable, values):
            raise UnsupportedError(f"'{name}' is initialised in the first call alone", variable)
        return []
    if variable.identity in symbols.unusable:
        raise UnsupportedError(symbols.unusable[variable.identity], variable)
    if variable.held_record and (setting := initialise_struct(variable, values)) is not None:
        return setting
    source = variable.initialiser
    if variable.is_reference and source and isinstance(own := symbols.value_of(variable), Pointer):
        location = symbols.unit.positions.location(variable.start)
        return [Assign(own, values.referred(source, own), location)]
    if pointer := private_pointer(variable, values):
        return [point(pointer, source, variable, values)] if source else []
    if variable.type.form == "pointer" and (source or in_loop):
        raise UnsupportedError(f"the pointer '{name}' is not a fixed part of an array", variable)
    scalar = symbols.scalars.get(variable.identity)
    array = symbols.arrays.get(variable.identity)
    if scalar is None and array is None:
        raise UnsupportedError(f"'{name}' has the type '{variable.type.spelling}'", variable)
    if variable.type.levels[-1].volatile and (source or in_loop):
        raise UnsupportedError(f"'{name}' is volatile", variable)
    if source and scalar:
        return assign(Variable(scalar.name, scalar.type), source, variable, values)
    return _fill(array, source, variable, values) if source and array else []


def _is_set_at_run_time(static: Node, values: Values) -> bool:
    """C++ lets the initialiser of a static read the function's other variables, and call."""
    symbols = values.symbols
    for node in static.initialiser.walk() if static.initialiser else ():
        named = variable_of(node)
        is_local = named and not (named.has_linkage or named.storage == "static")
        if named and is_local and named.identity not in symbols.known:
            return True
        if is_assignment(node) or may_change_globals(node, symbols.unit):
            return True
    return False


def _fill(array: Array, source: Node, variable: Node, values: Values) -> list[Assign]:
    """float sums[3] = {x};    ->    sums[0] = x; sums[1] = 0; sums[2] = 0;"""
    length = variable.type.length or 0
    is_short = len(array.dimensions) == 1 and 0 < length <= _LONGEST_SPELLED_OUT_LIST
    if source.kind != "list" or not is_short or len(source.operands) > length:
        raise UnsupportedError(f"the array '{variable.name}' has an initialiser", variable)
    integer = values.conversions.int
    location = values.symbols.unit.positions.location(variable.name_offset)
    given = [values.of(operand) for operand in source.operands]
    given += [Constant(0, integer)] * (length - len(given))
    return [
        Assign(
            Element(Pointer(array.name), (Constant(index, integer),), array.element, location),
            cast(value, array.element),
            location,
        )
        for index, value in enumerate(given)
    ]
