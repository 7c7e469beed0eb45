"""The loops as the user wrote them."""

from collections.abc import Sequence
from itertools import groupby

from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import Loop, Node, Schedule


def source_schedule(nest: Nest) -> Schedule:
    return _within(sorted(nest.operations, key=lambda operation: operation.source_order), 0)


def _within(operations: Sequence[Operation], depth: int) -> Schedule:
    body: list[Node] = []
    for loop, group in groupby(operations, lambda operation: operation.ranks[depth : depth + 1]):
        members = list(group)
        body += [Loop(members[0].counters[depth], _within(members, depth + 1))] if loop else members
    return tuple(body)
