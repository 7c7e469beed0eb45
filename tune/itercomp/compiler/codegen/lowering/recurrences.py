"""An operation's steps as vectors run them, where it has linear recurrences.

    s = s * 5 + 1                lanes = @scan(s, 5, 1)
    y[i] = s >> 8         ->     lanes = lanes * 5 + 1
                                 y[i] = lanes >> 8

`codegen/vectors/recurrences.py` says what the three calls do.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from itercomp.compiler.codegen.vectors.recurrences import FOLD, SCAN, SHARES
from itercomp.compiler.ir.accumulations import chosen_value, reduction_kind
from itercomp.compiler.ir.expressions import (
    Call,
    Constant,
    Expression,
    Reference,
    Variable,
    rewrite,
)
from itercomp.compiler.ir.linear_recurrences import (
    Recurrence,
    linear_form,
    linear_recurrences,
)
from itercomp.compiler.ir.nest import Operation, Step


@lru_cache(256)
def on_lanes(operation: Operation, vector: str) -> Operation:
    if not (found := list(linear_recurrences(operation, vector).values())):
        return operation
    ways = {each.state: _way(each.state, operation.steps, vector) for each in found}
    lanes: dict[Expression, Variable] = {
        each.state: Variable(f"{each.state.array}@lanes{n}", each.state.type, is_temporary=True)
        for n, each in enumerate(found)
        if ways[each.state] != FOLD
    }

    def start(own: Recurrence, before: Step) -> Step:
        state = own.state
        term = rewrite(own.term, lanes.get)
        call = Call(ways[state], (state, Constant(own.factor, term.type), term), state.type)
        return Step(lanes.get(state, state), call, None, before.rank, before.location)

    steps: list[Step] = []
    for number, step in enumerate(operation.steps):
        steps += (start(each, step) for each in found if each.first == number)
        if not (isinstance(step.target, Reference) and ways.get(step.target) == FOLD):
            steps.append(step.rewritten(lanes.get))
    return replace(operation, steps=tuple(steps))


def kept_in_parts(operation: Operation, vector: str) -> set[Reference]:
    """The states of which each lane keeps a part, until the loop ends."""
    states = linear_recurrences(operation, vector)
    return {state for state in states if _way(state, operation.steps, vector) != SCAN}


def _way(state: Reference, steps: Sequence[Step], vector: str) -> str:
    """The cheapest that serves the steps which read the state."""
    users = [step for step in steps if state in step.reads + step.writes]
    if all(step.target == state for step in users):
        return FOLD

    def only_adds(step: Step) -> bool:
        target, form = step.target, linear_form(chosen_value(step), state)
        if form is None or target == state:
            return form is not None and form[0] == 1
        is_total = isinstance(target, Reference) and vector not in target.names
        is_sum = is_total and step.reorderable and reduction_kind(step) == "sum"
        return is_sum and target.type.size == state.type.size

    return SHARES if all(map(only_adds, users)) else SCAN
