"""Which operations can run on vectors, and how one is put so that they can."""

from dataclasses import replace

from itercomp.compiler.codegen.scalar import extreme_order, integer_type
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    INT,
    LOGICAL,
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Position,
    Reference,
    Select,
    Type,
    Unary,
    Variable,
    may_raise,
    operands,
    rewrite,
    walk,
)
from itercomp.compiler.ir.nest import Operation, Step
from itercomp.core.machine import Dialect
from itercomp.core.semantics import vectors_flush_subnormals

_QUIET_CALLS = frozenset(
    {"fabs", "fabsf", "fmin", "fminf", "fmax", "fmaxf", "abs", "labs", "llabs"}
)


def varies(expression: Expression, counter: str) -> bool:
    """Temporaries count as varying: under a vector loop, each is a vector."""
    return any(
        (isinstance(part, Reference) and counter in part.names)
        or (isinstance(part, Position) and counter in part.value.names)
        or (isinstance(part, Variable) and part.is_temporary)
        for part in walk(expression)
    )


def _can_fail(part: Expression) -> bool:
    """Whether evaluating it on values that the source would not may trap, or set `errno`."""
    if isinstance(part, Call):
        return part.function not in _QUIET_CALLS
    if isinstance(part, Binary) and not part.type.is_float:
        by_constant = isinstance(part.right, Constant) and part.right.value > 0
        return part.operator in ("/", "%", "<<", ">>") and not by_constant
    return False


def can_vectorise(operation: Operation) -> bool:
    """Vectors evaluate both arms of a condition, so the arms may do nothing that could show."""
    return not any(
        part.type.kind == "bool" or (isinstance(part, Reference) and part not in operation.certain)
        for part in operation.parts
    ) and not any(map(_guards_a_failure, operation.steps))


def _guards_a_failure(step: Step) -> bool:
    """The same text in another step proves nothing, since its operands may have changed."""
    parts = (part for operand in step.operands for part in walk(operand))
    return not set(filter(_can_fail, parts)) <= set(step.certain_parts())


def computes_with_float(part: Expression) -> bool:
    """In single precision, which is all that vectors that flush subnormals have."""
    types = (each.type for each in (part, *operands(part)))
    return may_raise(part) and any(kind.is_float and kind.size == 4 for kind in types)


def vectors_are_exact(operation: Operation, dialect: Dialect) -> bool:
    flush = vectors_flush_subnormals(dialect.semantics, dialect.macros)
    return not (flush and any(map(computes_with_float, operation.parts)))


def can_run_idle_lanes(operation: Operation) -> bool:
    return not any(map(_can_fail, operation.parts))


def widest(operation: Operation) -> int:
    """The size of the type that decides how many lanes fit a register."""
    data = (part for part in operation.parts if not isinstance(part, Constant))
    tests = {*COMPARISONS, *LOGICAL, "!"}
    return max(part.type.size for part in data if getattr(part, "operator", "") not in tests)


def without_quiet_calls(expression: Expression, trapping_math: bool) -> Expression:
    """Spells out the calls that are only a choice, since gcc leaves `fmin` to the library.

    Under `trapping_math` a NaN may not reach `<`, so `fmin` is spelled out when it is printed.
    """

    def rule(part: Expression) -> Expression | None:
        if not isinstance(part, Call) or part.function not in _QUIET_CALLS:
            return None
        first, *rest = (without_quiet_calls(each, trapping_math) for each in part.arguments)
        if order := extreme_order(part):
            # Of +0 and -0 the second wins, and compilers too put a constant there.
            first, second = sorted((first, *rest), key=_is_constant)
            if trapping_math:
                return replace(part, arguments=(first, second))
            chosen = Select(Binary(order, first, second, INT), first, second, part.type)
            return Select(Binary("!=", second, second, INT), first, chosen, part.type)
        if part.type.is_float:
            return None
        zero = Constant(0, part.type)
        negative = Binary("-", zero, first, part.type)
        return Select(Binary("<", first, zero, INT), negative, first, part.type)

    return rewrite(expression, rule)


def _is_constant(expression: Expression) -> bool:
    return all(isinstance(part, Constant | Cast) for part in walk(expression))


def wrapping(expression: Expression, deep: bool) -> Expression:
    """Signed arithmetic done unsigned, for values that the source never computes.

    Unless `deep`, only the outermost sum is.
    """

    def rule(part: Expression) -> Expression | None:
        if deep and isinstance(part, Unary) and (part.operator, part.type.kind) == ("-", "signed"):
            return rule(Binary("-", Constant(0, part.type), part.operand, part.type))
        if not isinstance(part, Binary) or part.type.kind != "signed":
            return None if deep or isinstance(part, Cast) else part
        if part.operator not in (("+", "-", "*", "<<") if deep else ("+", "-")):
            return None if deep else part
        unsigned = integer_type(part.type.size, signed=False)
        left, right = (_as(wrapping(side, deep), unsigned) for side in (part.left, part.right))
        return Cast(replace(part, left=left, right=right, type=unsigned), part.type)

    return rewrite(expression, rule)


def _as(expression: Expression, unsigned: Type) -> Expression:
    if isinstance(expression, Cast) and expression.operand.type == unsigned:
        return expression.operand
    return Cast(expression, unsigned)
