"""Translates assignments, spelling out what `+=` and `++` compute."""

from collections.abc import Sequence

from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.struct_pointers import move_pointer
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values, arithmetic_type
from itercomp.compiler.ir.expressions import (
    Address,
    Constant,
    Element,
    Expression,
    Pointer,
    Variable,
    walk,
)
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.ssa import Assign, Statement


def assignments(node: Node, values: Values) -> Sequence[Statement]:
    """Those of one assigning operator: more than one for `a = b = 0`."""
    if not node.type.inner:
        return _numbers(node, values)
    if moving := move_pointer(node, values):
        return moving
    left = bare(node.operands[0])
    pointer = private_pointer(variable_of(left), values)
    if pointer is None or pointer.volatile or pointer.dimensions[1:]:
        name = f" '{left.name}'" if left.kind == "name" else ""
        raise UnsupportedError(f"it changes the pointer{name}", left)
    if node.operator == "=":
        return [point(pointer, node.operands[1], node, values)]
    conversions = values.conversions
    by = Constant(1, conversions.int) if node.kind == "unary" else values.of(node.operands[1])
    index = conversions.offset(Constant(0, conversions.int), node.operator[0], by)
    location = values.symbols.unit.positions.location(node.start)
    return [Assign(Pointer(pointer.name), Address(Pointer(pointer.name), (index,)), location)]


def private_pointer(variable: Node | None, values: Values) -> Array | None:
    symbols = values.symbols
    if variable is None or not symbols.is_private(variable):
        return None
    array = symbols.arrays.get(variable.identity)
    if array is None or variable.identity in symbols.unusable:
        return None
    return array if array.is_pointer else None


def point(pointer: Array, source: Node, at: Node, values: Values) -> Assign:
    address = values.address(source, pointer.element, pointer.dimensions[1:], pointer.volatile)
    return Assign(Pointer(pointer.name), address, values.symbols.unit.positions.location(at.start))


def _numbers(node: Node, values: Values) -> list[Assign]:
    target = values.target(node.operands[0])
    if node.operator == "=":
        return assign(target, node.operands[1], node, values)
    return [Assign(target, values.stored(node), values.symbols.unit.positions.location(node.start))]


def assign(target: Variable | Element, source: Node, at: Node, values: Values) -> list[Assign]:
    location = values.symbols.unit.positions.location(at.start)
    inner = bare(source)
    if not is_assignment(inner) or inner.is_postfix or values.is_taken_out(inner):
        return [Assign(target, cast(values.of(source), target.type), location)]
    earlier = _numbers(inner, values)
    last = earlier[-1]
    if _is_indirect(target) or _is_indirect(last.target):
        raise UnsupportedError("it chains assignments through an index array", inner)
    value: Expression = last.value if isinstance(last.value, Constant) else last.target
    value = cast(cast(value, arithmetic_type(source)), target.type)
    return [*earlier, Assign(target, value, location)]


def _is_indirect(target: Expression) -> bool:
    """One store of the chain could change where the other goes."""
    return any(isinstance(part, Element) and part is not target for part in walk(target))
