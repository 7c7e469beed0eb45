"""Which neighbouring nests are worth running together."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod

from itercomp.compiler import driver
from itercomp.compiler.analysis.fusion import joined
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import ScheduledNest
from itercomp.compiler.polyhedra.tuned_sizes import extent

_MOST_MEMBERS = 5
_MOST_USES = 32  # of an element: a nest that does more with it does not wait for memory


def fused_nests(hot: HotNests) -> Iterator[tuple[Nest, Mapping[str, ScheduledNest]]]:
    """With their structures. Each is as long as it can be, and no two overlap."""
    options = hot.options
    members: list[Nest] = []
    group = None
    for nest, runs in hot.nests:
        longer = None
        if 0 < len(members) < _MOST_MEMBERS and _would_fetch_again(nest, runs, members, hot):
            together = [*members, nest]
            longer = joined(
                hot.kernel, together, options.dialect, hot.args, options.no_alias, options.constants
            )
        if longer and (structures := driver.structures(longer, options)):
            members, group = [*members, nest], (longer, structures)
            continue
        if group:
            yield group
        members, group = [] if nest.is_parallel else [nest], None
    if group:
        yield group


def _would_fetch_again(nest: Nest, runs: float, before: Sequence[Nest], hot: HotNests) -> bool:
    caches = hot.options.caches
    if not caches or nest.is_parallel:
        return False
    for operation in nest.operations:
        for reference in operation.references:
            if any(reference.array in other.storage for other in before):
                count = prod(extent(operation.domain, s, nest) for s in reference.subscripts)
                if count * reference.type.size > caches[0].size and runs <= _MOST_USES * count:
                    return True
    return False
