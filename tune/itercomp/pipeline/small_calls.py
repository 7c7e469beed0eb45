"""Sends the calls that are too small for a winner to the original loops."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.variant import Variant
from itercomp.measure.code_size import code_size
from itercomp.measure.mix import Load, Mix
from itercomp.measure.small_shapes import SmallShapes


def sparing_small_calls(
    mix: Mix, served: Sequence[Load], variant: Variant, program: Path
) -> tuple[Variant, int | None]:
    """`variant`, with calls too small for it sent to the original, and its code size.

    The workloads that it has `served` stay with it. The test is left out if it does not fit.
    """
    if variant.rewrite:
        load = min(served, key=lambda load: load.baseline.case.operations)
        with mix.bench.clock.leaving(mix.bench.programs.batch_seconds):
            found = SmallShapes(load.bench, load.baseline, program).least_sizes()
        least = {
            name: min(size, *(int(each.baseline.case.scalars[name]) for each in served))
            for name, size in found.items()
        }
        least = {name: size for name, size in least.items() if size > 1}
        guarded = replace(variant, rewrite=replace(variant.rewrite, least_sizes=least))
        if mix.fits(size := code_size(mix.bench, guarded)):
            return guarded, size
    return variant, code_size(mix.bench, variant)
