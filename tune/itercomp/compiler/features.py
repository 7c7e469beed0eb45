"""Numbers that describe a function's loops to the learned predictors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log10, prod

from itercomp.compiler import driver
from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.ir.expressions import Binary, Call, Cast, Select
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import Band, Loop, nodes
from itercomp.compiler.model.simulation.hit_rate import loop_program
from itercomp.compiler.model.simulation.library import count
from itercomp.compiler.model.simulation.source_order import source_schedule
from itercomp.compiler.model.working_set import streams
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.polyhedra.tuned_sizes import extent
from itercomp.compiler.transform.bands import BandDependences
from itercomp.compiler.transform.distribution import Scope, distribute
from itercomp.core.machine import Cache
from itercomp.core.spec import Arguments

_OPERATORS = {"*": "multiplications", "/": "divisions", "%": "divisions"}
_OPERATIONS = ("additions", "multiplications", "divisions", "calls", "conversions", "selections")
_INSTRUCTIONS = (*_OPERATIONS, "branches", "loads", "stores")
_OTHERS = (
    *("floating_point", "bytes", "unit_stride", "no_stride", "long_stride", "neighbours"),
    *("loop_levels", "in_sums", "in_recurrences", "in_place", "in_triangles", "in_cycles"),
    *("l1_misses", "l2_misses", "tlb_misses"),
)


def loop_features(
    kernel: Kernel, options: CompilerOptions, args: Arguments, caches: Sequence[Cache], tlb: Cache
) -> dict[str, float] | None:
    """Counts for each instruction that runs, misses in two `caches` too. None without a nest."""
    nests = driver.nests(kernel, options, args).nests
    counts: Counter[str] = Counter()
    elements: dict[str, int] = {}
    for nest in nests:
        cyclic = _in_cycles(nest, options)
        for operation in nest.operations:
            shape = band_shape(Band(operation, operation.counters), (), nest)
            own = _counts(operation, nest)
            own |= {"in_triangles": bool(shape.ragged), "in_cycles": operation.name in cyclic}
            counts.update({name: round(number * shape.runs) for name, number in own.items()})
            for reference in (r for r in operation.references if nest.storage[r.array].source):
                spanned = prod(extent(operation.domain, s, nest) for s in reference.subscripts)
                elements[reference.array] = max(spanned, elements.get(reference.array, 0))
    if not (instructions := sum(counts[name] for name in _INSTRUCTIONS)):
        return None

    program = loop_program([(nest, source_schedule(nest)) for nest in nests])

    def misses(*levels: Cache) -> list[int]:
        return [round(number) for number in count(program, levels, sampled=True)[1:]]

    counts["l1_misses"], counts["l2_misses"] = misses(*caches)
    (counts["tlb_misses"],) = misses(tlb)
    return {name: counts[name] / instructions for name in (*_INSTRUCTIONS, *_OTHERS)} | {
        "log_instructions": log10(instructions),
        "log_reuse": log10(instructions / max(1, sum(elements.values()))),
    }


def _in_cycles(nest: Nest, options: CompilerOptions) -> set[str]:
    """The operations that a cycle of dependences keeps under a loop with others."""
    simplified = driver.simplify(nest, replace(options, reassociate=False))
    schedule = distribute(simplified.operations, Scope(nest))
    loops = [node for node in nodes(schedule) if isinstance(node, Loop)]
    return {node.name for node in nodes(loops) if isinstance(node, Operation)}


def _counts(operation: Operation, nest: Nest) -> dict[str, int]:
    """In one run of it."""
    counts: Counter[str] = Counter(branches=1, loop_levels=len(operation.counters))
    for part in operation.parts:
        match part:
            case Binary(operator=operator):
                counts[_OPERATORS.get(operator, "additions")] += 1
                counts["floating_point"] += part.type.is_float
            case Call():
                counts["calls"] += 1
            case Cast():
                counts["conversions"] += 1
            case Select():
                counts["selections"] += 1
    counts["branches"] += sum(step.predicate is not None for step in operation.steps)

    inner = operation.counters[-1:]
    for stream in streams(operation, operation.counters, nest):
        if nest.storage[stream.references[0].array].source is None:
            continue
        loads = sum(reference in operation.reads for reference in stream.references)
        stores = sum(reference in operation.writes for reference in stream.references)
        step = min(2, abs(stream.steps.get(inner[0], 0))) if inner else 0
        counts.update(loads=loads, stores=stores, bytes=stream.element * (loads + stores))
        counts[("no_stride", "unit_stride", "long_stride")[step]] += loads + stores
        counts["neighbours"] += len(stream.references) - 1
    for write in operation.writes:
        is_sum = not write.names >= set(operation.counters) and write in operation.reads
        counts["in_sums"] += is_sum
        counts["in_place"] += any(r.array == write.array and r != write for r in operation.reads)
        if inner and inner[0] in write.names:
            dependences = BandDependences(Band(operation, inner), nest.guard.context)
            counts["in_recurrences"] += dependences.carries(inner[0])
    return counts
