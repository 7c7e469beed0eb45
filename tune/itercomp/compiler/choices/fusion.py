"""Which neighbouring nests are worth running together."""

from collections.abc import Iterator, Sequence
from math import prod

from itercomp.compiler.analysis.band_shape import extent
from itercomp.compiler.analysis.fusion import joined
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.transform.structures import structures
from itercomp.core.spec import Arguments
from itercomp.search.spaces.rewriter import Ground

_MOST_MEMBERS = 5
_MOST_USES = 32  # of an element: a nest that does more with it does not wait for memory


def fused_nests(ground: Ground, args: Arguments) -> Iterator[Nest]:
    """Each is as long as it can be, and no two overlap."""
    job = ground.job
    members: list[Nest] = []
    group = None
    for nest, runs in ground.nests:
        longer = None
        if 0 < len(members) < _MOST_MEMBERS and _would_fetch_again(nest, runs, members, ground):
            longer = joined(job.kernel, [*members, nest], job.dialect, args, job.spec.no_alias)
        if longer and structures(longer, job.fp == "reassociate"):
            members, group = [*members, nest], longer
            continue
        if group:
            yield group
        members, group = [] if nest.is_parallel else [nest], None
    if group:
        yield group


def _would_fetch_again(nest: Nest, runs: float, before: Sequence[Nest], ground: Ground) -> bool:
    caches = ground.target.caches
    if not caches or nest.is_parallel:
        return False
    for operation in nest.operations:
        for reference in operation.references:
            if any(reference.array in other.storage for other in before):
                count = prod(extent(operation.domain, s, nest) for s in reference.subscripts)
                if count * reference.type.size > caches[0].size and runs <= _MOST_USES * count:
                    return True
    return False
