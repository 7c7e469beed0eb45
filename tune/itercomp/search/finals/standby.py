"""Adds a second variant to a winner, for calls that find its static buffers in use."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from itercomp.compiler.rewrites import can_stand_by, with_standby
from itercomp.core.space import Point
from itercomp.core.variant import Rewrite, Variant
from itercomp.measure.builder import Build
from itercomp.measure.clock import OutOfTime
from itercomp.measure.code_size import code_size
from itercomp.measure.race import LONG_GAIN, retime
from itercomp.measure.verification import Verified
from itercomp.measure.workload_mix import WorkloadMix
from itercomp.search.trials import Trials

_ATTEMPTS = 2
_SLOWEST = 8  # times the winner's time: a standby that takes longer is not waited for


def backed_up(trials: Trials, point: Point) -> Variant:
    """The variant of `point`. Without a standby, the calls beyond its pool run the original."""
    variant, mix = trials.variant(point), trials.mix
    if not (variant.rewrite and variant.rewrite.uses_pool):
        return variant
    with suppress(OutOfTime):
        for standby, time in islice(_candidates(trials, point, variant.rewrite), _ATTEMPTS):
            if not mix.bench.clock.spare():
                break
            both = replace(variant, rewrite=with_standby(variant.rewrite, standby))
            if not _can_be_built(mix, both):
                continue
            # Alone, since a test that calls it from one thread never fills the pool.
            verdict = trials.verdicts.of(replace(variant, rewrite=standby))
            if isinstance(verdict, Verified) and (time or _is_fast(trials, verdict)):
                return both
    return variant


def _candidates(
    trials: Trials, point: Point, winner: Rewrite
) -> Iterator[tuple[Rewrite, float | None]]:
    """Those that the search timed, with their times; then the winner without its packed copies."""
    space, slowest = trials.state.space, trials.mix.original_time / LONG_GAIN
    points: list[tuple[Point, float | None]]
    points = [(leader, time) for leader, time in trials.leaders() if time < slowest]
    if unpacked := space.without_packs(point):
        points.append((unpacked, None))
    for other, time in points:
        if space.needs_pool(other):
            continue  # known without generating its code, which is slow
        rewrite = trials.variant(other).rewrite
        if rewrite and not rewrite.uses_pool and can_stand_by(rewrite, winner):
            yield rewrite, time


def _can_be_built(mix: WorkloadMix, variant: Variant) -> bool:
    with mix.bench.clock.overtime():
        (built,) = mix.bench.build(Build(variant, "object"))
    return isinstance(built, Path) and mix.fits(code_size(mix.bench, variant))


def _is_fast(trials: Trials, standby: Verified) -> bool:
    workload = trials.mix.largest
    best = trials.mix.candidates[trials.mix.workloads.index(workload)].best
    slowest = min(_SLOWEST * best, workload.baseline.time)
    with workload.bench.clock.overtime():
        times = retime(workload.bench, workload.baseline, [standby.program], slowest, slowest)
    return any(LONG_GAIN * time < workload.baseline.time for time in times)
