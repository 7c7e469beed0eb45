"""Verifies and times a kernel under the flags that another kernel of its file has won with."""

import shutil
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune
from itercomp.core.outcome import BuildFailed, Outcome, Timed
from itercomp.core.progress import Progress
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure.clock import OutOfTime
from itercomp.measure.code_size import code_size
from itercomp.measure.verification import Verified
from itercomp.measure.workload_mix import WorkloadMix
from itercomp.measure.workloads import with_fair_inputs
from itercomp.search.finals.flags import duel_everywhere
from itercomp.search.preparation import prepared
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.search.verdicts.verdicts import Verdicts


def try_flags(job: Job, variant: Variant, work_dir: Path, progress: Progress) -> Outcome | None:
    """Times are relative to those of `variant` without its flags. None where none were had."""
    plain = replace(variant, flags=())
    progress.say(f"trying another kernel's flags: {' '.join(variant.flags)}")
    work_dir.mkdir(parents=True, exist_ok=True)
    try:
        job = with_fair_inputs(job)
        with prepared(job, work_dir, progress, lambda job, _: FlagsSpace(job, plain, {})) as both:
            return _relative_to(plain, variant, both[0])
    except (OutOfTime, CannotTune):
        return None
    finally:
        shutil.rmtree(work_dir, ignore_errors=True)


def _relative_to(plain: Variant, variant: Variant, mix: WorkloadMix) -> Outcome:
    (timed,) = mix.measure([plain])
    if not isinstance(timed, Timed):
        return timed
    if not mix.fits(size := code_size(mix.bench, variant)):
        return BuildFailed("it exceeds MAX_CODE_SIZE")
    with mix.bench.clock.overtime():
        if not isinstance(verified := Verdicts(mix).of(variant), Verified):
            return verified
        if (duels := duel_everywhere(mix, plain, verified.program, timed.times)) is None:
            raise OutOfTime
    ratios = [each.winner / each.original for each in duels]
    return Timed(tuple((ratio,) for ratio in ratios), mix.mean(ratios), code_size=size)
