"""Which made-up data keeps the indices that come from it within their arrays."""

import math
from collections.abc import Iterator, Mapping

from itercomp.compiler.analysis.accesses import Access, Accesses
from itercomp.compiler.analysis.extents import Extent, data_ranges
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.kernel import Kernel
from itercomp.core.spec import Arguments, Spec

_Limits = tuple[int, int]


def index_ranges(
    kernel: Kernel, spec: Spec, args: Arguments, extents: Mapping[str, Extent]
) -> dict[str, _Limits]:
    """The spec's ranges, and others: in `table[2 * code[i] + 1]`, the codes must fit the table."""
    given = data_ranges(spec, args)
    accesses = Accesses(kernel, args, given)
    found: dict[str, _Limits] = {}
    for access, index, (first, last) in _open_indices(accesses, extents):
        loaded = index.names & accesses.loaded_from.keys()
        if len(loaded) != 1:
            continue
        (name,) = loaded
        codes, factor = accesses.loaded_from[name], index[name]
        rest = accesses.facts.bounds(index.without(name), access.where)
        if rest and math.inf not in map(abs, rest) and not kernel.arrays[codes].element.is_float:
            ends = sorted(((first - rest[0]) / factor, (last - rest[1]) / factor))
            low, high = found.get(codes) or kernel.arrays[codes].element.limits
            low = max(low, math.ceil(ends[0]))
            found[codes] = low, max(min(high, math.floor(ends[1])), low)
    return found | given


def may_leave_object(
    kernel: Kernel, spec: Spec, args: Arguments, extents: Mapping[str, Extent]
) -> bool:
    """Whether made-up data may index past a declared array, where no page would show it."""
    accesses = Accesses(kernel, args, index_ranges(kernel, spec, args, extents))
    arrays = (kernel.arrays[access.array] for access, _, _ in _open_indices(accesses, {}))
    return any(not array.is_pointer for array in arrays)


def _open_indices(
    accesses: Accesses, extents: Mapping[str, Extent]
) -> Iterator[tuple[Access, Affine, _Limits]]:
    """Those that come from data and are not known to lie within the limits that they must."""
    for access in accesses.all:
        if not accesses.facts.sources(access.flat.names):
            continue
        lengths = [length for length in accesses.dimensions(access.array) if length is not None]
        if access.subscripts and len(lengths) == len(access.subscripts):
            limited = [(s, (0, n - 1)) for s, n in zip(access.subscripts, lengths, strict=True)]
        elif extent := extents.get(access.array):
            limited = [(access.flat, (extent.least, extent.greatest))]
        else:
            limited = []
        for index, (first, last) in limited:
            low, high = accesses.facts.bounds(index, access.where) or (first, last)
            if low < first or high > last:
                yield access, index, (first, last)
