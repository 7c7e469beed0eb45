"""Searches one kernel: times the original, runs each stage, and reports the winner."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from itercomp.core.outcome import TuningRecord
from itercomp.core.progress import Progress
from itercomp.job.job import Job, Measurements
from itercomp.measure.workload_mix import WorkloadMix
from itercomp.measure.workloads import with_fair_inputs
from itercomp.search import progress as search_lines
from itercomp.search.hardware_hints import unused_hardware
from itercomp.search.left_alone import left_alone
from itercomp.search.preparation import SpaceAt, prepared
from itercomp.search.spaces.choice import choose_space
from itercomp.search.stages import BestSoFar, KernelSearch, add_flags, search_the_space

# They follow the search of the kernel's own space, in this order.
LATER_STAGES: Sequence[Callable[[KernelSearch, BestSoFar], BestSoFar]] = (add_flags,)


def search(
    job: Job,
    work_dir: Path,
    measurements: Measurements,
    progress: Progress,
    space_at: SpaceAt = choose_space,
    spread: Callable[[WorkloadMix], WorkloadMix] = lambda mix: mix,
) -> TuningRecord:
    """Raises `CannotTune` if nothing could be measured. Where the original won, has a `reason`."""
    job = with_fair_inputs(job)
    with prepared(job, work_dir, progress, space_at) as (mix, space):
        this = KernelSearch(job, spread(mix), space, measurements, progress)
        for line in _opening_lines(this):
            progress.say(line)
        best = search_the_space(this)
        for stage in LATER_STAGES:
            best = best if best.is_final else stage(this, best)
        for line in _closing_lines(this, best):
            progress.say(line)
        return best.record


def _opening_lines(this: KernelSearch) -> Iterator[str]:
    if refusal := this.space.refusal:
        what = "its flags alone" if this.space.sets_flags else "how it is compiled"
        yield f"tuning {what}, as its loops stay as they are: {refusal}"
    if this.space.rewrites_loops:
        yield from unused_hardware(this.job)


def _closing_lines(this: KernelSearch, best: BestSoFar) -> Iterator[str]:
    job, record = this.job, best.record
    if not best.is_final:
        yield from left_alone(this.space, record.variant.rewrite)
    if record.reason:
        yield search_lines.original_stays(record.reason)
    else:
        is_slice = any(workload.whole for workload in this.mix.workloads)
        yield from search_lines.verdict(record, job.spec.minds_size, job.inputs, is_slice)
