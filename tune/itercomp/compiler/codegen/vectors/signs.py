"""Finds the square roots that cannot fail, such as that of a sum of squares.

They need no way to the library, whose call would drive a loop's vectors out of their registers.
"""

from collections.abc import Sequence, Set
from math import copysign

from itercomp.compiler.ir.lowered.statements import AssignStmt, values_of
from itercomp.compiler.ir.lowered.types import element_of, is_float
from itercomp.compiler.ir.lowered.values import Const, Expr, Op, Var, parts_of


def safe_roots(statements: Sequence[AssignStmt], locals_: Set[str]) -> frozenset[Expr]:
    """Of a register block, whose `locals_` start at 0."""
    parts = (part for each in statements for value in values_of(each) for part in parts_of(value))
    roots = [p for p in parts if isinstance(p, Op) and p.attribute in ("sqrt", "sqrtf")]
    positive = set(locals_)
    while roots and (
        doubtful := {
            each.target.name
            for each in statements
            if isinstance(each.target, Var) and each.target.name in positive
            if not _is_positive(each.value, positive)
        }
    ):
        positive -= doubtful
    return frozenset(root for root in roots if _is_positive(root.operands[0], positive))


def _is_positive(value: Expr, positive: Set[str]) -> bool:
    """Whether it is a float that is +0 or more, or else a NaN. A -0 would not do as a divisor."""
    if not is_float(value.type):
        return False
    match value:
        case Const(number):
            return copysign(1, number) > 0
        case Var(name):
            return name in positive
        case Op("*", (left, right)) if left == right:
            return True
        case Op("call", attribute="fabs" | "fabsf"):
            return True
        case Op("convert", (operand,)) if element_of(operand.type).kind == "unsigned":
            return element_of(operand.type).size < element_of(value.type).size
        case Op("select", (_, *arms)):
            return all(_is_positive(arm, positive) for arm in arms)
        case Op("+" | "*" | "/" | "convert" | "round" | "barrier") | Op(attribute="sqrt" | "sqrtf"):
            return all(_is_positive(operand, positive) for operand in value.operands)
    return False
