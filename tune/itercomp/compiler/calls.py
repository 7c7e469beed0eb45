"""For the tuner: what a call at given sizes does. Which elements it touches, and how often."""

from itercomp.compiler.analysis.extents import (
    Extent,
    OutOfBounds,
    UnknownExtent,
    data_bytes,
    hidden_use_error,
    hidden_uses,
    infer_extents,
)
from itercomp.compiler.analysis.index_ranges import index_ranges, may_leave_object
from itercomp.compiler.analysis.operation_count import count_operations
from itercomp.compiler.analysis.shapes import ROUND_SIZES, ROUND_SIZES_ABOVE, Shapes
from itercomp.compiler.analysis.slices import slice_of
from itercomp.compiler.polyhedra.sets import within as time_limit

__all__ = [
    "ROUND_SIZES",
    "ROUND_SIZES_ABOVE",
    "Extent",
    "OutOfBounds",
    "Shapes",
    "UnknownExtent",
    "count_operations",
    "data_bytes",
    "hidden_use_error",
    "hidden_uses",
    "index_ranges",
    "infer_extents",
    "may_leave_object",
    "slice_of",
    "time_limit",
]
