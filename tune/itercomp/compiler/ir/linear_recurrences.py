"""Integers that each pass multiplies by a constant and adds to: `s = factor * s + term`.

Congruential generators, polynomial hashes, prefix sums and a remembered last value have this form.
Wrapping arithmetic is exact in any grouping, so every lane can have its `s` at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from itercomp.compiler.ir.accumulations import chosen_value
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Reference,
    Select,
    Type,
    Unary,
    rewrite,
    walk,
)
from itercomp.compiler.ir.lowered.types import integer_type
from itercomp.compiler.ir.nest import Operation, Step

_MOST_PARTS = 200  # of a value, once the temporaries in it are spelled out
_Form = tuple[int, Expression]  # the factor and the term


@dataclass(frozen=True, slots=True)
class Recurrence:
    state: Reference
    factor: int  # of one whole pass
    term: Expression  # unsigned, and in terms of what variables hold before the step `first`
    first: int  # the first step that uses the state


@lru_cache(1024)
def linear_recurrences(operation: Operation, counter: str) -> Mapping[Reference, Recurrence]:
    """Those along that loop, by their states. A plain sum that nothing reads is none."""
    steps = operation.steps
    firsts = {
        write: next(n for n, step in enumerate(steps) if write in step.reads + step.writes)
        for write in operation.writes
        if counter not in write.names
    }
    found = {}
    for state, first in firsts.items():
        is_free = any(step.reorderable for step in steps if step.target == state)
        if is_free or not _is_integer(state.type, INT.size):
            continue
        value = _after(steps[first:], state)
        if value is None or (form := linear_form(value, state)) is None:
            continue
        # Another state has lanes only from its own first step on.
        if all(
            firsts[p] < first for p in walk(form[1]) if isinstance(p, Reference) and p in firsts
        ):
            found[state] = Recurrence(state, *form, first)
    return found


def _after(steps: Sequence[Step], state: Reference) -> Expression | None:
    """The state's value after the steps, from the values before them."""
    values: dict[Expression, Expression | None] = {}
    written: set[str] = set()

    def is_lost(part: Expression) -> bool:
        if part in values:
            return values[part] is None
        if isinstance(part, Reference):
            return part.array in written
        # Computed a second time, these could round otherwise or set `errno` out of turn.
        return isinstance(part, Call) or (isinstance(part, Binary) and part.type.is_float)

    for step in steps:
        chosen = chosen_value(step)
        value = None if any(map(is_lost, walk(chosen))) else rewrite(chosen, values.get)
        if value and any(islice(walk(value), _MOST_PARTS, None)):
            value = None
        if step.target == state and value is None:
            return None
        if isinstance(step.target, Reference) and step.target != state:
            written.add(step.target.array)
        else:
            values[step.target] = value
    return values[state]


def linear_form(value: Expression, state: Reference) -> _Form | None:
    """It equals `factor * state + term`, in as many bits as the state has."""
    kind = integer_type(state.type.size, signed=False)
    modulus, zero = 1 << 8 * kind.size, Constant(0, kind)

    def times(form: _Form | None, number: int) -> _Form | None:
        if form is None:
            return None
        by = Constant(number % modulus, kind)
        term = zero if form[1] == zero else Binary("*", form[1], by, kind)
        return form[0] * number % modulus, term

    def added(left: _Form | None, right: _Form | None) -> _Form | None:
        if left is None or right is None:
            return None
        terms = [term for term in (left[1], right[1]) if term != zero] or [zero]
        term = terms[0] if len(terms) == 1 else Binary("+", terms[0], terms[1], kind)
        return (left[0] + right[0]) % modulus, term

    def of(part: Expression) -> _Form | None:
        if not _is_integer(part.type, kind.size):
            return None
        if state not in walk(part):
            return 0, part if part.type == kind else Cast(part, kind)
        match part:
            case Reference():
                return 1, zero
            case Cast(operand):
                return of(operand)
            case Unary("-", operand):
                return times(of(operand), -1)
            case Binary("+", left, right):
                return added(of(left), of(right))
            case Binary("-", left, right):
                return added(of(left), times(of(right), -1))
            case Binary("*", Constant(int(by)), other) | Binary("*", other, Constant(int(by))):
                return times(of(other), by)
            case Binary("<<", left, Constant(int(by))) if 0 <= by < 8 * part.type.size:
                return times(of(left), 1 << by)
            case Select(condition, if_true, if_false) if state not in walk(condition):
                first, second = of(if_true), of(if_false)
                if first and second and first[0] == second[0]:
                    return first[0], Select(condition, first[1], second[1], kind)
        return None

    return of(value)


def _is_integer(kind: Type, least_size: int) -> bool:
    return kind.kind in ("signed", "unsigned") and kind.size >= least_size
