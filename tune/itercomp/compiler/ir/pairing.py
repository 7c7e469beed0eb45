"""When two products of narrow integers are multiplied and summed in one instruction."""

from collections.abc import Mapping

from itercomp.compiler.ir.accumulations import narrow_factors
from itercomp.compiler.ir.nest import Operation
from itercomp.core.machine import Dialect

# By the number of pairs: the macro that promises the instruction.
_FEATURES = {1: "__ARM_FEATURE_SIMD32", 4: "__SSE2__", 8: "__AVX2__", 16: "__AVX512BW__"}
_FIRST_GCC_WITH_SIMD32 = 10


def pairing_lanes(operation: Operation, dialect: Dialect) -> frozenset[int]:
    """The numbers of lanes at which the operation's products can be taken in pairs."""
    if not all(map(narrow_factors, operation.steps)) or "__ARMEB__" in dialect.macros:
        return frozenset()
    is_old = dialect.family == "gcc" and dialect.major_version < _FIRST_GCC_WITH_SIMD32
    return frozenset(
        lanes
        for lanes, macro in _FEATURES.items()
        if macro in dialect.macros and not (lanes == 1 and is_old)
    )


def paired_counter(operation: Operation, jams: Mapping[str, int]) -> str | None:
    """A loop of the sum, whose copies in a block can be taken two at a time."""
    summed = (c for c in reversed(operation.counters) if jams.get(c, 1) % 2 == 0)
    return next((c for c in summed if all(c not in w.names for w in operation.writes)), None)
