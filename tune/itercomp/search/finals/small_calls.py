"""Sends the calls that are too small for a winner to the original loops."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.variant import Variant
from itercomp.measure.builder import Build
from itercomp.measure.code_size import code_size
from itercomp.measure.inputs.supplements import with_made_up_inputs
from itercomp.measure.small_shapes import SmallShapes
from itercomp.measure.workload_mix import TimedWorkload, WorkloadMix

UNTRIED_LEAST = 16


def sparing_small_calls(
    mix: WorkloadMix, served: Sequence[TimedWorkload], variant: Variant
) -> tuple[Variant, int | None]:
    """`variant`, with calls too small for it sent to the original, and its code size.

    The workloads that it has `served` stay with it. The test is left out if it does not fit.
    """
    if variant.rewrite and not variant.rewrite.copies:
        smallest = min(served, key=lambda workload: workload.baseline.case.operations)
        with mix.bench.clock.overtime():
            found = _least_sizes(smallest, variant)
        least = {
            name: min(size, *(int(each.baseline.case.scalars[name]) for each in served))
            for name, size in found.items()
        }
        least = {name: size for name, size in least.items() if size > 1}
        guarded = replace(variant, rewrite=replace(variant.rewrite, least_sizes=least))
        with mix.bench.clock.overtime():  # side by side, as the winner is soon timed again
            mix.bench.build(Build(guarded), Build(guarded, "sized"))
        if mix.fits(size := code_size(mix.bench, guarded)):
            return guarded, size
    return variant, code_size(mix.bench, variant)


def _least_sizes(workload: TimedWorkload, variant: Variant) -> dict[str, int]:
    if made_up := with_made_up_inputs(workload):
        (program,) = made_up.bench.build(Build(variant))
        if isinstance(program, Path):
            return SmallShapes(made_up.bench, made_up.baseline, program).least_sizes()
    # Nothing is known of small calls, so only those near the tuned one get the rewrite.
    tuned = workload.baseline.case.scalars
    sizes = (name for name in workload.bench.shapes.roles.sizes if name in tuned)
    return {name: max(int(tuned[name]) // 2, UNTRIED_LEAST) for name in sizes}
