"""Translates assignments, spelling out what `+=` and `++` compute."""

from itercomp.core.expressions import Binary, Constant, Element, Expression, Variable, walk
from itercomp.core.kernel import Assign
from itercomp.frontend.conversions import cast
from itercomp.frontend.symbols import UnsupportedError
from itercomp.frontend.syntax import Node
from itercomp.frontend.usage import bare, is_assignment
from itercomp.frontend.values import Values, arithmetic_type


def assignments(node: Node, values: Values) -> list[Assign]:
    """Those of one assigning operator: more than one for `a = b = 0`."""
    target = values.target(node.operands[0])
    if node.operator == "=":
        return assign(target, node.operands[1], node, values)
    promoted = values.conversions.promoted(target.type)
    if node.kind == "unary":
        operator, right = node.operator[0], cast(Constant(1, values.conversions.int), promoted)
    else:
        operator, right = node.operator[:-1], values.of(node.operands[1])
    # The tree has already converted the right side to the type that is computed in.
    type_ = promoted if operator in ("<<", ">>") else right.type
    value = cast(Binary(operator, cast(target, type_), right, type_), target.type)
    return [Assign(target, value, values.symbols.unit.positions.location(node.start))]


def assign(target: Variable | Element, source: Node, at: Node, values: Values) -> list[Assign]:
    location = values.symbols.unit.positions.location(at.start)
    inner = bare(source)
    if not is_assignment(inner) or (inner.kind == "unary" and inner.is_postfix):
        return [Assign(target, cast(values.of(source), target.type), location)]
    earlier = assignments(inner, values)
    last = earlier[-1]
    if _is_indirect(target) or _is_indirect(last.target):
        raise UnsupportedError("it chains assignments through an index array", inner)
    value: Expression = last.value if isinstance(last.value, Constant) else last.target
    value = cast(cast(value, arithmetic_type(source)), target.type)
    return [*earlier, Assign(target, value, location)]


def _is_indirect(target: Expression) -> bool:
    """One store of the chain could change where the other goes."""
    return any(isinstance(part, Element) and part is not target for part in walk(target))
