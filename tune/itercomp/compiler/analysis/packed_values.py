"""What a packed copy holds: an element, or as much as can be computed from it ahead of the loops.

c[i][j] += alpha * a[i][k] * b[k][j]    ->    the copy of a holds alpha * a[i][k]
"""

from collections.abc import Collection, Iterator

from itercomp.compiler.ir.accumulations import narrow_factors
from itercomp.compiler.ir.dot_products import SHORT, runs_of
from itercomp.compiler.ir.expressions import (
    Binary,
    Cast,
    Constant,
    Expression,
    Reference,
    Unary,
    Variable,
    narrows,
    operands,
    walk,
)
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.pairing import paired_counter
from itercomp.compiler.ir.plan import Plan


def packed_value(operation: Operation, reference: Reference, plan: Plan) -> Expression:
    """Only vector code computes while it packs. The compiler's vectoriser prefers narrow data."""
    if reference in runs_of(operation):
        return reference
    is_narrow = all(map(narrow_factors, operation.steps))
    if is_narrow and plan.vector not in reference.names and paired_counter(operation, plan.jams):
        # Two neighbours are then one load.
        return reference if reference.type == SHORT else Cast(reference, SHORT)
    if not plan.vector:
        return reference
    users, moving = list(_only_users(operation, reference)), set(plan.order) - reference.names
    conversions = [user for user in users[:1] if isinstance(user, Cast)]
    early = [user for user in users if _can_run_early(operation, user, moving)]
    return (early or conversions or [reference])[-1]


def _only_users(operation: Operation, value: Expression) -> Iterator[Expression]:
    """The parts around `value`, from the inside out, through which all its uses go."""
    users = [part for part in operation.parts if value in operands(part)]
    if len(users) == 1 and not any(value in step.operands for step in operation.steps):
        yield users[0]
        yield from _only_users(operation, users[0])


def _can_run_early(operation: Operation, value: Expression, moving: Collection[str]) -> bool:
    """Arithmetic that is certain to run gives the same bits and exceptions wherever it does."""
    written = {reference.array for reference in operation.writes}

    def is_steady(part: Expression) -> bool:
        match part:
            case Reference():
                return part.array not in written and part.names.isdisjoint(moving)
            case Variable():
                return not part.is_temporary
            case Cast():
                # A rounding to float may need a barrier, which only the loops get.
                return (part.type.is_float or not part.operand.type.is_float) and not narrows(part)
            case Binary() | Unary():
                return part.type.is_float
        return isinstance(part, Constant)

    return value.type.is_float and value in operation.certain and all(map(is_steady, walk(value)))
