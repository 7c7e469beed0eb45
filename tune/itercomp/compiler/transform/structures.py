"""The structures of a nest: the ways to split it into bands, whose loops a point then arranges.

Each is legal whatever the sizes of its tiles. A new one goes in `KINDS` and `_candidates`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Band, Loop, Schedule, ScheduledNest, nodes
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.transform.blocking import block_by_element, block_in_time
from itercomp.compiler.transform.distribution import Scope, distribute
from itercomp.compiler.transform.dot_products import has_dot_products, with_dot_products
from itercomp.compiler.transform.fusion import fuse
from itercomp.compiler.transform.merging import merge_neighbours
from itercomp.compiler.transform.peeling import peel_bands
from itercomp.compiler.transform.pivoting import pivot_sums
from itercomp.compiler.transform.reductions import with_free_reductions
from itercomp.compiler.transform.scratch import expand, find_scratch
from itercomp.compiler.transform.skewing import skew_bands
from itercomp.compiler.transform.transposing import with_transposed_tables
from itercomp.compiler.transform.unrolling import unroll_inner_loops


@dataclass(frozen=True, slots=True)
class StructureKind:
    """`needs` are the options that a sequence must have on for it.

    `first_sizes` are shared tiles to start from, as (outer sizes, innermost size). The cost model
    sees one band at a time, and so not the reuse between bands that these are for.
    """

    meaning: str  # for `itercomp explain`
    needs: tuple[str, ...] = ()
    first_sizes: tuple[tuple[int, int], ...] = ((8, 4096), (256, 1024))


_BLOCKS, _IN_TIME = ((48, 48), (24, 96)), ((16, 1024), (32, 256))
KINDS = {
    "split": StructureKind("each loop body gets loops of its own, where the dependences allow"),
    "split_skewed": StructureKind(
        "as split, with the inner loop skewed so that rows can run side by side", ("SKEWING",)
    ),
    "strips": StructureKind(
        "as split, a block of the shared loops at a time, while its data is in cache", ("FUSION",)
    ),
    "fused": StructureKind(
        "a block of rows goes through all the nests while it is in cache",
        ("FUSION",),
        ((8, 4096), (32, 1024)),
    ),
    "peeled": StructureKind(
        "as split, with a loop cut at the element that its other passes read", ("PEELING",)
    ),
    "sunk": StructureKind(
        "as split, with a parallel loop moved inside the one that carries a dependence",
        ("SINKING",),
    ),
    "statements": StructureKind(
        "as split, with the statements of one body split too", ("FISSION",)
    ),
    "statement_strips": StructureKind(
        "as strips, with the statements of one body split too", ("FISSION", "FUSION")
    ),
    "blocks": StructureKind(
        "a block of the written elements at a time; what needs only finished blocks runs first",
        ("BLOCK_RECURRENCES",),
        _BLOCKS,
    ),
    "blocks_pivoted": StructureKind(
        "as blocks, with each finished element going into all its sums at once",
        ("BLOCK_RECURRENCES", "PIVOTING"),
        _BLOCKS,
    ),
    "time_blocks": StructureKind(
        "a block of elements goes through several sweeps while it is in cache",
        ("TIME_TILING",),
        _IN_TIME,
    ),
    "time_blocks_skewed": StructureKind(
        "as time_blocks, with the inner loop skewed", ("TIME_TILING", "SKEWING"), _IN_TIME
    ),
    "dot_products": StructureKind(
        "as split, with each short sum of narrow products taken as one value", ("FUSION",)
    ),
    "unrolled": StructureKind(
        "as split, with inner loops of constant length unrolled whole",
        ("FUSION", "PEELING"),
        ((8, 4096),),
    ),
    "transposed": StructureKind(
        "as split, with a table's rows read from a transposed copy that is kept between calls",
        ("PACKING",),
    ),
    "scratch": StructureKind(
        "each pass gets its own copy of a scratch array, so that passes can run side by side",
        ("PRIVATISATION",),
        ((48, 48), (8, 24)),
    ),
    "scratch_interleaved": StructureKind(
        "as scratch, with the copies of an element next to each other",
        ("PRIVATISATION", "SINKING"),
        ((32, 32), (8, 16)),
    ),
}


def find_structures(nest: Nest, options: CompilerOptions) -> dict[str, ScheduledNest]:
    """By their names in `KINDS`, without duplicates. Fused nests may have none."""
    named: dict[Schedule, str] = {}
    for name, schedule in _candidates(nest, options.reassociate):
        if schedule:
            named.setdefault(schedule, name)
            if f"{name}_skewed" in KINDS:
                named.setdefault(skew_bands(schedule, nest), f"{name}_skewed")
    found = {name: ScheduledNest(nest, schedule) for schedule, name in named.items()}
    if nest.last_loop is not None:
        return found
    found |= _with_scratch(nest, options.reassociate)
    if options.helper_dialect.vector_bytes and (own := unroll_inner_loops(nest)):
        found["unrolled"] = ScheduledNest(
            own, distribute(merge_neighbours(own.operations), Scope(own))
        )
    if has_dot_products(options.helper_dialect) and (own := with_dot_products(nest)):
        together = with_free_reductions(merge_neighbours(own.operations), options.reassociate)
        found["dot_products"] = ScheduledNest(own, distribute(together, Scope(own)))
    if options.may_keep_tables and (own := with_transposed_tables(nest, options)):
        together = with_free_reductions(merge_neighbours(own.operations), options.reassociate)
        found["transposed"] = ScheduledNest(own, distribute(together, Scope(own)))
    return found


def _with_scratch(nest: Nest, reassociate: bool) -> Iterator[tuple[str, ScheduledNest]]:
    """Each has a nest of its own, since the copies limit the sizes that it can take."""
    found = list(find_scratch(nest, nest.operations))
    for name, interleaved in (("scratch", False), ("scratch_interleaved", True)) if found else ():
        own, operations = nest, list(nest.operations)
        for scratch in found:
            own, operations = expand(own, operations, scratch, interleaved)
        together = with_free_reductions(merge_neighbours(operations), reassociate)
        schedule = distribute(together, Scope(own, sinks=interleaved))
        if any(_spans_copies(node, own) for node in nodes(schedule)):
            yield name, ScheduledNest(own, schedule)


def _spans_copies(node: object, nest: Nest) -> bool:
    """Otherwise the passes still run one by one, and their copies gain nothing."""
    return isinstance(node, Band) and any(
        storage.lengths and storage.iteration(write)[0].names & set(node.counters)
        for write in node.operation.writes
        if (storage := nest.storage[write.array])
    )


def _candidates(nest: Nest, reassociate: bool) -> Iterator[tuple[str, Schedule | None]]:
    apart = nest.operations
    together = with_free_reductions(merge_neighbours(apart), reassociate)
    scope = Scope(nest)
    if nest.last_loop is not None:
        yield "fused", fuse(together, scope)
        return
    split = distribute(together, scope)
    yield "split", split
    yield "strips", distribute(together, replace(scope, strips=True))
    yield "peeled", peel_bands(split, scope)
    yield "sunk", distribute(together, replace(scope, sinks=True))
    if len(apart) > len(together):
        yield "statements", distribute(apart, scope)
        yield "statement_strips", distribute(apart, replace(scope, strips=True))
    if any(isinstance(node, Loop) or _reads_its_output(node) for node in nodes(split)):
        blocks = block_by_element(together, scope)
        yield "blocks", blocks
        yield "blocks_pivoted", blocks and pivot_sums(blocks, scope)
        yield "time_blocks", block_in_time(together, scope)


def _reads_its_output(node: object) -> bool:
    return isinstance(node, Band) and any(
        read.array == write.array and read != write
        for read in node.operation.reads
        for write in node.operation.writes
    )
