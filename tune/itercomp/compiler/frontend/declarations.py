"""Translates the declarations of local variables."""

from collections.abc import Sequence

from itercomp.compiler.frontend.arrays import scope_of
from itercomp.compiler.frontend.assignments import aim, assign, movable_pointer
from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import LOOPS, has_cleanup
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Element, Variable, rounded
from itercomp.compiler.ir.kernel import Aim, Array, Assign, Declare, Statement

_LONGEST_SPELLED_OUT_LIST = 64


def declare(variable: Node, values: Values) -> list[Statement]:
    """The `Declare`, if the IR has the variable and it is local."""
    symbols = values.symbols
    symbol = symbols.scalars.get(variable.identity) or symbols.arrays.get(variable.identity)
    if symbol is None or symbol.storage == "global":
        return []
    return [Declare(symbol.name, symbols.unit.positions.location(variable.name_offset))]


def initialise(variable: Node, values: Values) -> Sequence[Assign | Aim]:
    """What else the declaration does. Raises `UnsupportedError` where the IR cannot say."""
    symbols, name = values.symbols, variable.name
    if has_cleanup(variable, symbols.unit):
        raise UnsupportedError(f"'{name}' has a clean-up function", variable)
    if variable.identity in symbols.values or variable.identity in symbols.pointers:
        return []
    in_loop = any(owner.kind in LOOPS for owner in variable.ancestors())
    if variable.storage in ("static", "extern"):
        if in_loop:
            raise UnsupportedError(f"'{name}' is declared {variable.storage} in a loop", variable)
        return []
    if variable.identity in symbols.unusable:
        raise UnsupportedError(symbols.unusable[variable.identity], variable)
    source = variable.initialiser
    if pointer := movable_pointer(variable, values):
        return [aim(pointer, source, variable, values)] if source else []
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


def substitute_scalar(variable: Node, values: Values) -> None:
    """Lets a scalar stand for its initialiser, if that keeps its value while it is in scope."""
    symbols = values.symbols
    start, end = scope_of(variable)
    scalar = symbols.scalars.get(variable.identity)
    if not scalar or not variable.initialiser or symbols.usage.may_change(variable, start, end):
        return
    try:
        value = cast(values.of(variable.initialiser), scalar.type)
    except UnsupportedError:
        return
    is_plain = not any(node.kind == "call" for node in variable.initialiser.walk())
    if is_plain and symbols.holds_throughout(value, start, end):
        symbols.values[variable.identity] = rounded(value)
        del symbols.scalars[variable.identity]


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
            Element(array.name, (Constant(index, integer),), array.element, location),
            cast(value, array.element),
            location,
        )
        for index, value in enumerate(given)
    ]
