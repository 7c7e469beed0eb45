"""Which operations can run on vectors."""

from itercomp.compiler.codegen.vectors.math_calls import SAFE_AT_ZERO, TO_INTEGERS
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    LOGICAL,
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Gather,
    Position,
    Reference,
    Variable,
    is_lane_index,
    may_raise,
    operands,
    walk,
)
from itercomp.compiler.ir.nest import Operation, Step
from itercomp.core.machine import Dialect
from itercomp.core.semantics import vectors_flush_subnormals

QUIET_CALLS = frozenset({"fabs", "fabsf", "fmin", "fminf", "fmax", "fmaxf", "abs", "labs", "llabs"})


def _can_fail(part: Expression) -> bool:
    """Whether evaluating it on values that the source would not may trap, or set `errno`."""
    if isinstance(part, Gather):
        return True
    if isinstance(part, Call):
        return part.function not in QUIET_CALLS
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
    failing = {part for part in parts if _can_fail(part) and not _takes_a_mask(part)}
    return not failing <= set(step.certain_parts())


def _takes_a_mask(part: Expression) -> bool:
    """Whether vectors can confine it to the lanes in which its conditions hold."""
    return isinstance(part, Gather) or (isinstance(part, Call) and part.function in SAFE_AT_ZERO)


def _computes_with_float(part: Expression) -> bool:
    """In single precision, which is all that vectors that flush subnormals have."""
    types = (each.type for each in (part, *operands(part)))
    return may_raise(part) and any(kind.is_float and kind.size == 4 for kind in types)


def vectors_are_exact(operation: Operation, dialect: Dialect) -> bool:
    flush = vectors_flush_subnormals(dialect.semantics, dialect.macros)
    return not (flush and any(map(_computes_with_float, operation.parts)))


def can_run_idle_lanes(operation: Operation) -> bool:
    return not any(map(_can_fail, operation.parts))


def is_fixed_integer(value: Expression, operation: Operation) -> bool:
    """Whether it is the same in all passes, and has only integers that are in no memory."""
    return not any(
        part.type.is_float
        or isinstance(part, Reference | Gather | Call)
        or (isinstance(part, Variable) and part.is_temporary)
        or (isinstance(part, Position) and not part.value.names.isdisjoint(operation.counters))
        for part in walk(value)
    )


def _on_vectors(operation: Operation) -> list[Expression]:
    """Its parts, without what each lane computes by itself, or what is converted once for all."""
    parts: list[Expression] = [e for step in operation.steps for e in (step.target, *step.operands)]
    for part in parts:
        if isinstance(part, Cast) and is_fixed_integer(part, operation):
            continue
        is_gather = isinstance(part, Gather)
        parts += (each for each in operands(part) if not (is_gather and is_lane_index(each)))
    return parts


def widest(operation: Operation) -> int:
    """The size of the type that decides how many lanes fit a register."""
    rounded = (p for p in operation.parts if isinstance(p, Call) and p.function in TO_INTEGERS)
    # They give a `long`, which a vector need not hold if it is only converted.
    skipped = set(rounded)
    parts = _on_vectors(operation)
    data = (p for p in parts if not isinstance(p, Constant) and p not in skipped)
    tests = {*COMPARISONS, *LOGICAL, "!"}
    return max(part.type.size for part in data if getattr(part, "operator", "") not in tests)
