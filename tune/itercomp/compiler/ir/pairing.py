"""The loop whose iterations go in pairs, where one instruction adds two terms of a sum."""

from collections.abc import Mapping

from itercomp.compiler.ir.nest import Operation


def paired_counter(operation: Operation, jams: Mapping[str, int]) -> str | None:
    """A loop of the sum, whose copies in a block can be taken two at a time."""
    summed = (c for c in reversed(operation.counters) if jams.get(c, 1) % 2 == 0)
    return next((c for c in summed if all(c not in w.names for w in operation.writes)), None)
