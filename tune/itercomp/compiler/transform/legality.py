"""Checks a finished schedule against isl's dependences, however it was made."""

from itercomp.compiler.analysis.dependences import (
    crossing,
    dependences,
    may_be_negative,
    may_be_positive,
)
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.checking import InvalidIr
from itercomp.compiler.ir.linear_recurrences import linear_recurrences
from itercomp.compiler.ir.nest import Constraints, Dependence, Operation
from itercomp.compiler.ir.ordered_sums import ordered_sums
from itercomp.compiler.ir.schedule import (
    Loop,
    Node,
    Schedule,
    ScheduledNest,
    Tile,
    untiled,
)


def check_legality(scheduled: ScheduledNest) -> ScheduledNest:
    """Changes nothing. Unlike the checkers it always runs, as the last guard against wrong code."""
    if broken := violation(scheduled.schedule, scheduled.nest.guard.context):
        ends = f"from {broken.source_reference} to {broken.sink_reference}"
        where = f"the schedule of the nest at {scheduled.nest.location}"
        raise InvalidIr(f"{where} reverses the {broken.kind} dependence {ends}")
    return scheduled


def violation(
    schedule: Schedule,
    context: Constraints,
    fixed: frozenset[str] = frozenset(),
    blocked: tuple[Loop, ...] = (),
) -> Dependence | None:
    """A dependence that the schedule may run backwards."""
    if len(schedule) > 1:
        parts = [untiled([node]) for node in schedule]
        for index, earlier in enumerate(parts):
            later = [operation for part in parts[index + 1 :] for operation in part]
            for found in dependences(earlier + later, fixed, context):
                if found.source in later and found.sink in earlier:
                    return found
    return next(filter(None, (_in_node(node, context, fixed, blocked) for node in schedule)), None)


def _in_node(
    node: Node, context: Constraints, fixed: frozenset[str], blocked: tuple[Loop, ...]
) -> Dependence | None:
    if isinstance(node, Operation):
        # The copies of a block run one after another, and the lanes of a vector all at once.
        # Only to an ordered sum or a linear recurrence do they add in turn.
        fixed |= {loop.counter for loop in blocked if loop.lanes == 1}
        for vector in (Affine.name(loop.counter) for loop in blocked if loop.lanes > 1):
            in_turn = [{total} for total in ordered_sums(node) if not total.names & vector.names]
            in_turn += ({state} for c in vector.names for state in linear_recurrences(node, c))
            for found in dependences([node], fixed, context):
                is_in_turn = {found.source_reference, found.sink_reference} in in_turn
                if not (is_in_turn or found.suits_lanes) and may_be_positive(found, vector, vector):
                    return found
        return None
    if isinstance(node, Tile) and node.team:
        inside = untiled([node])
        if shared := crossing(inside, node.position(inside[0]), fixed, context):
            return shared
    if isinstance(node, Tile | Loop):
        for found in dependences(untiled([node]), fixed, context):
            ends = (found.source, found.sink)
            at = [
                node.position(op) if isinstance(node, Tile) else Affine.name(node.counter)
                for op in ends
            ]
            if may_be_negative(found, *at):
                return found
    if isinstance(node, Loop):
        if node.width == 1:
            fixed |= {node.counter}
        else:
            blocked += (node,)
    return violation(node.body, context, fixed, blocked)
