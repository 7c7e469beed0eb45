"""Writers of random kernels, by the idiom that they write.

Their kernels are free of undefined behaviour, and of warnings but for unused names. Each writer
sometimes strays just outside what may be rewritten.
"""

from collections.abc import Callable
from functools import partial

from fuzzer.idioms import flat_arrays, images, indirect, members, quantised, structs, transforms
from fuzzer.idioms.blocks import block_calls, pcm_samples
from fuzzer.idioms.byte_rows import byte_rows
from fuzzer.idioms.filters import conditional_appends, vector_appends
from fuzzer.idioms.lanes import LANE_PATTERNS
from fuzzer.idioms.patterns import PATTERNS
from fuzzer.idioms.ragged import ragged_rows
from fuzzer.idioms.recurrences import linear_recurrences
from fuzzer.idioms.row_pointers import row_pointers
from fuzzer.idioms.tables import kept_tables
from fuzzer.idioms.writing import Dice, Sample

_WRITERS = (
    flat_arrays.unfusable_products,
    *(structs.struct_values, structs.operators, structs.neighbour_lists),
    *(members.member_stores, members.templates, members.range_for),
    *(indirect.gathers, indirect.index_overlaps, indirect.lookup_tables),
    *(indirect.float_subscripts, indirect.table_bounds, indirect.heavy_sums, ragged_rows),
    *(images.saturation, images.colour_matrices, images.image_filters, images.mosaics),
    *(quantised.int8_groups, quantised.quantisers, quantised.attention),
    *(conditional_appends, vector_appends),
    transforms.small_transforms,
    linear_recurrences,
    row_pointers,
    kept_tables,
    byte_rows,
    block_calls,
    pcm_samples,
)
IDIOMS: dict[str, Callable[[Dice], Sample]] = {
    "nests": partial(flat_arrays.around, None),
    **{each.__name__: partial(flat_arrays.around, each) for each in PATTERNS + LANE_PATTERNS},
    **{each.__name__: each for each in _WRITERS},
}
