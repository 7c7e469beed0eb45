"""Finds the loops that are not rewritten and yet do much of a call's work."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial

from itercomp.compiler.analysis.operation_count import count_operations
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import (
    Body,
    Opaque,
    SourceLoop,
    Statement,
    children,
    is_loop,
    statements,
    with_children,
)
from itercomp.core.errors import Location, Reason
from itercomp.core.spec import Arguments

_LEAST_SHARE = 0.05


@dataclass(frozen=True, slots=True)
class HotLoop:
    location: Location
    reason: Reason
    share: float | None  # of the call's operations; None where the count cannot be known


def hot_loops(
    kernel: Kernel, args: Arguments, left: Mapping[Location, Reason], rewritten: Set[Location]
) -> list[HotLoop]:
    """Of the loops in `left`, the hottest first. The work of `rewritten` ones is not theirs."""
    total = count_operations(kernel, args)

    def alone(loop: Statement) -> Body:
        return _only(kernel.body, loop, rewritten)

    def work(loop: Statement) -> float:
        return count_operations(kernel, args, alone(loop))

    def outermost(body: Sequence[Statement]) -> Iterator[Statement]:
        for statement in body:
            if is_loop(statement) and statement.location in left:
                yield statement
            else:
                yield from outermost(children(statement))

    def culprit(loop: Statement) -> Statement:
        """A time loop that prints is not to blame for the sweep inside it that is refused too."""
        heaviest = max(outermost(children(loop)), key=work, default=None)
        inner = culprit(heaviest) if heaviest and work(heaviest) >= work(loop) / 2 else loop
        return loop if left[inner.location] == left[loop.location] else inner

    found = []
    for loop in sorted(map(culprit, outermost(kernel.body)), key=work, reverse=True):
        share = min(work(loop) / total, 1) if 0 < total < math.inf else None
        if _hides_work(alone(loop), loop.location):
            share = None
        if share is None or share >= _LEAST_SHARE:
            found.append(HotLoop(loop.location, left[loop.location], share))
    return found


def _hides_work(body: Body, at: Location) -> bool:
    """A call, or a loop that has no count, may take any time."""
    loops = [s for s in statements(body) if is_loop(s) and s.location == at]
    return any(
        s.kind in ("loop", "other")
        if isinstance(s, Opaque)
        else isinstance(s, SourceLoop) and not s.range
        for s in statements(loops)
    )


def _only(body: Body, loop: Statement, dropped: Set[Location], inside: bool = False) -> Body:
    """With no loop but `loop`, those around it, and those within it that are not `dropped`."""
    kept = []
    for statement in body:
        within = inside or statement is loop
        is_wanted = within or any(s is loop for s in statements([statement]))
        if not is_loop(statement) or (is_wanted and statement.location not in dropped):
            only = partial(_only, loop=loop, dropped=dropped, inside=within)
            kept.append(with_children(statement, only))
    return tuple(kept)
