"""The compiler from C to C: its passes in order, and the functions that run them.

A new pass is a file with one function, and a line in one of these lists. `itercomp explain --dump
NAME` then prints the IR after it, and the tests and the fuzzer check that IR.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from itercomp.compiler.analysis.nests import Findings, find_nests
from itercomp.compiler.codegen.lowering.functions import lower
from itercomp.compiler.codegen.lowering.ragged import lower_ragged, open_blocks
from itercomp.compiler.codegen.passes.barriers import insert_barriers
from itercomp.compiler.codegen.passes.calls import expand_calls
from itercomp.compiler.codegen.passes.exponentials import expand_exponentials
from itercomp.compiler.codegen.passes.interleaving import flatten_channels
from itercomp.compiler.codegen.passes.legalise import legalise
from itercomp.compiler.codegen.passes.long_functions import cut_long_functions
from itercomp.compiler.codegen.passes.narrowing import narrow_arithmetic
from itercomp.compiler.codegen.passes.pipelining import pipeline_loops
from itercomp.compiler.codegen.passes.remainders import expand_split_loops
from itercomp.compiler.codegen.passes.selection import select_instructions
from itercomp.compiler.codegen.passes.sparse_stores import list_sparse_stores
from itercomp.compiler.codegen.passes.threads import outline_threads
from itercomp.compiler.codegen.passes.vectorise import vectorise
from itercomp.compiler.codegen.passes.wide_choices import widen_choices
from itercomp.compiler.codegen.passes.wrapping import wrap_arithmetic
from itercomp.compiler.codegen.rewrite import as_rewrite
from itercomp.compiler.forms import C_CODE, FINDINGS, FINISHED, LOWERED, NEST, SCHEDULE, STRUCTURES
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.ragged import RaggedNest, RowPlan
from itercomp.compiler.ir.schedule import ScheduledNest
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.passes import Pass, run_all
from itercomp.compiler.reading import FUNCTION_PASSES, PARSE
from itercomp.compiler.transform.bands import arrange_bands
from itercomp.compiler.transform.branches import join_branches
from itercomp.compiler.transform.comparisons import narrow_comparisons
from itercomp.compiler.transform.early_loads import load_early
from itercomp.compiler.transform.gather_indices import inline_indices
from itercomp.compiler.transform.in_place import accumulate_in_place
from itercomp.compiler.transform.legality import check_legality
from itercomp.compiler.transform.masked_loads import mask_loads
from itercomp.compiler.transform.merging import keep_temporaries
from itercomp.compiler.transform.padding import pad_rows
from itercomp.compiler.transform.pieces import align_pieces
from itercomp.compiler.transform.reductions import free_reductions
from itercomp.compiler.transform.structures import find_structures
from itercomp.compiler.transform.threads import share_among_threads
from itercomp.compiler.transform.tiling import size_tiles
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite

# C becomes a function in SSA form: `PARSE` and `FUNCTION_PASSES`. They are listed in `reading.py`,
# since a cache hit runs them too, and this file imports isl.

# The function's loops become nests, with affine bounds and subscripts.
FIND_NESTS = Pass("nests", find_nests, FINDINGS)
NEST_PASSES = (
    Pass("pieces", align_pieces, NEST),
    Pass("temporaries", keep_temporaries, NEST),
    Pass("indices", inline_indices, NEST),
    Pass("comparisons", narrow_comparisons, NEST),
    Pass("early-loads", load_early, NEST),
    Pass("masked-loads", mask_loads, NEST),
    Pass("branches", join_branches, NEST),
    Pass("in-place", accumulate_in_place, NEST),
    Pass("reductions", free_reductions, NEST),
)
# A nest becomes several schedules. A point of a space takes one, and directs the passes over it.
FIND_STRUCTURES = Pass("structures", find_structures, STRUCTURES)
SCHEDULE_PASSES = (
    Pass("bands", arrange_bands, SCHEDULE),
    Pass("tile-sizes", size_tiles, FINISHED),
    Pass("threads", share_among_threads, FINISHED),
    Pass("padding", pad_rows, FINISHED),
)
CHECK_LEGALITY = Pass("legality", check_legality, FINISHED)
# The schedules become typed loops, whose register blocks are then expanded, and at last C.
LOWER = Pass("lower", lower, LOWERED)
LOWERED_PASSES = (
    Pass("calls", expand_calls, LOWERED),
    Pass("wide-choices", widen_choices, LOWERED),
    Pass("narrowing", narrow_arithmetic, LOWERED),
    Pass("barriers", insert_barriers, LOWERED),
    Pass("wrapping", wrap_arithmetic, LOWERED),
    Pass("outline", outline_threads, LOWERED),
    Pass("remainders", expand_split_loops, LOWERED),
    Pass("channels", flatten_channels, LOWERED),
    Pass("sparse-stores", list_sparse_stores, LOWERED),
    Pass("vectorise", vectorise, LOWERED),
    Pass("exponentials", expand_exponentials, LOWERED),
    Pass("pipelining", pipeline_loops, LOWERED),
    Pass("instructions", select_instructions, LOWERED),
    Pass("legalise", legalise, LOWERED),
    Pass("long-functions", cut_long_functions, LOWERED),
)
# A ragged nest goes from SSA form straight to typed loops, which keep the source's order.
LOWER_RAGGED = Pass("rows", lower_ragged, LOWERED)
OPEN_BLOCKS = Pass("open-blocks", open_blocks, LOWERED)
RAGGED_PASSES = (*(p for p in LOWERED_PASSES if p.name in ("calls", "barriers")), OPEN_BLOCKS)
PRINT = Pass("print", as_rewrite, C_CODE)

PASSES = (
    PARSE,
    *FUNCTION_PASSES,
    FIND_NESTS,
    *NEST_PASSES,
    FIND_STRUCTURES,
    *SCHEDULE_PASSES,
    CHECK_LEGALITY,
    LOWER,
    *LOWERED_PASSES,
    PRINT,
)


def nests(kernel: Kernel, options: CompilerOptions, args: Arguments) -> Findings:
    """`args` are the sizes that the models plan for. The code is right at any."""
    return FIND_NESTS(kernel, options.dialect, args, options.no_alias, options.constants)


def simplify(nest: Nest, options: CompilerOptions) -> Nest:
    """Without the scalars and the orderings that it does not need."""
    return run_all(NEST_PASSES, nest, options)


def structures(nest: Nest, options: CompilerOptions) -> Mapping[str, ScheduledNest]:
    """By name."""
    return FIND_STRUCTURES(simplify(nest, options), options)


def schedule(structure: ScheduledNest, directives: Directives) -> ScheduledNest:
    return run_all(SCHEDULE_PASSES, structure, directives)


def generate(
    kernel: Kernel,
    options: CompilerOptions,
    scheduled: Iterable[tuple[ScheduledNest, str]],
    paddings: Mapping[str, int],
) -> Rewrite:
    """With each nest comes the comment that heads its code."""
    legal = [(CHECK_LEGALITY(each), comment) for each, comment in scheduled]
    dialect = options.helper_dialect
    module = run_all(LOWERED_PASSES, LOWER(kernel, dialect, legal, options.memory), dialect)
    rewrite = PRINT(module, kernel, dialect, [each for each, _ in legal])
    return replace(rewrite, paddings=paddings)


def generate_ragged(
    kernel: Kernel, options: CompilerOptions, parts: Sequence[tuple[RaggedNest, RowPlan, str]]
) -> Rewrite:
    """With each nest come its plan, and the comment that heads its code."""
    dialect = options.helper_dialect
    module = run_all(RAGGED_PASSES, LOWER_RAGGED(kernel, dialect, parts), dialect)
    return PRINT(module, kernel, dialect, [ScheduledNest(nest.call, ()) for nest, _, _ in parts])
