"""Times the same random sequences on a kernel, as Park et al. do."""

import hashlib
import math
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import msgspec

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.files import write_if_changed
from itercomp.core.outcome import Timed
from itercomp.core.progress import Progress
from itercomp.core.sequence import OPTIONS, random_sequence
from itercomp.core.space import Value
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.job.job import Job, Measurements
from itercomp.job.key import key_of
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.clock import NO_DEADLINE, Clock
from itercomp.measure.workloads import measure_baseline, open_benches, suite_class
from itercomp.search.predict.features.sets import SETS, features_of
from itercomp.search.predict.records import SUFFIX, KernelTimings, Platform, named
from itercomp.search.predict.stored import packed, read
from itercomp.search.spaces.choice import sequences_space
from itercomp.studies.cold_timer import ColdTimer, least_disturbed
from itercomp.studies.tasks import StudyTask
from itercomp.target.connection import connected

_SIZE_STEP = 0.8
_RETIMED_SHARE = 0.12
_COMPILE_SECONDS = 10  # what a tuning allows by default
_FAST_MATH = Variant(flags=("-Ofast",))


def training_task(
    job: Job, count: int, longest: float, folder: Path, progress: Progress
) -> StudyTask[KernelTimings] | None:
    """It leaves the kernel's record in `folder`. None where that is there already.

    A record of fewer sequences is continued, since they are always drawn in the same order.
    """
    spec = replace(job.spec, space=("sequences", "flags"), params={}, workloads=(), strategy="auto")
    job = replace(job, spec=spec, effort=Effort(None, NO_DEADLINE))
    path, random = folder / f"{job.name}{SUFFIX}", Random(0)
    sequences = [list(random_sequence(random).values()) for _ in range(count)]
    digest = hashlib.sha256(repr((key_of(job).digest, longest, OPTIONS)).encode()).hexdigest()
    earlier = read(path, KernelTimings) if path.is_file() else None
    if earlier and earlier.key != digest:
        progress.say(f"{path} is of another source, flags or machine, and will be replaced")
        earlier = None
    if earlier and earlier.sequences[:count] == sequences:
        write_if_changed(path, packed(replace(earlier, family=_family(job))))
        progress.say("recorded before")
        return None
    measure = partial(_record, sequences, longest, digest, _family(job), earlier)
    return StudyTask(job, measure, lambda record: write_if_changed(path, packed(record)), progress)


def _record(
    sequences: list[list[Value]],
    longest: float,
    digest: str,
    family: str,
    earlier: KernelTimings | None,
    job: Job,
    store: Measurements,
    progress: Progress,
) -> KernelTimings:
    with (
        tempfile.TemporaryDirectory(prefix="itercomp-train-") as work,
        connected(job.runner, job.machine) as runner,
    ):
        (bench,), (args,) = open_benches(job, Path(work), runner, Clock(NO_DEADLINE, job))
        bench.programs.compile_seconds = _COMPILE_SECONDS
        baseline = measure_baseline(bench, earlier.args if earlier else args)
        baseline = baseline if earlier else _short_enough(bench, baseline, longest, store)
        space = sequences_space(job, baseline.case.scalars)
        timer, points = ColdTimer(bench, baseline, space, store), list(map(tuple, sequences))
        times = list(earlier.times) if earlier else []
        times += timer.times(points[len(times) :], progress)
        leaders = _leaders(times)
        again = ORIGINAL, _FAST_MATH, *(space.variant(points[at]) for at in leaders)
        original, fast_math, *fresh = timer.unchecked(again)
        if not original:
            raise CannotTune(Reason("cannot-run", "the original failed when it was timed again"))
        pairs = zip((times[at] for at in leaders), fresh, strict=True)
        renewed = {tuple(first): least_disturbed(first, runs) for first, runs in pairs}
        times = [renewed.get(tuple(runs), runs) for runs in times]  # equal for equal programs
        found = (features_of(kind, bench, baseline) for kind in SETS)
        record = KernelTimings(
            job.name,
            family,
            digest,
            Platform.of(job),
            dict(baseline.case.args),
            earlier.features if earlier else {own.kind: own.values for own in found if own},
            list(OPTIONS),
            sequences,
            original,
            fast_math,
            times,
            [space.cost_of(each) for each in named(OPTIONS, sequences)],
        )
    failed = sum(not runs for runs in times)
    progress.say(
        f"{len(times)} sequences, {timer.executions} run, {failed} failed;"
        f" the best gains {max(record.speedups):.2f}x at {baseline.case.description}"
    )
    return record


def _short_enough(
    bench: Bench, baseline: Baseline, longest: float, store: Measurements
) -> Baseline:
    """In small steps, since the time falls steeply where the data begins to fit a cache.

    Each time is stored, so that a resumed run comes to the same sizes.
    """
    while True:
        key = f"train original {baseline.case.description}"
        if not isinstance(first := store.get(key), Timed):
            store.put(key, first := Timed((), baseline.time))
        smaller = suite_class(bench.job).shrunk(
            bench, baseline.case.args, _SIZE_STEP * baseline.case.operations
        )
        if first.time <= longest or smaller is None:
            break
        baseline = measure_baseline(bench, smaller)
    return baseline


def _leaders(times: Sequence[list[float]]) -> list[int]:
    """The fastest, whose order a slow spell of the machine would otherwise decide."""
    ran = sorted((at for at, runs in enumerate(times) if runs), key=lambda at: median(times[at]))
    return ran[: math.ceil(_RETIMED_SHARE * len(times))]


def _family(job: Job) -> str:
    listing = job.kernel.source.with_name("families.json")
    text = listing.read_text(encoding="utf-8-sig", errors="replace") if listing.is_file() else "{}"
    try:
        families = msgspec.json.decode(text, type=dict[str, list[str]])
    except msgspec.DecodeError as error:
        raise UserError(f"{listing}: {error}", 'write it as {"family": ["kernel", ...]}') from None
    return next((name for name, members in families.items() if job.name in members), job.name)
