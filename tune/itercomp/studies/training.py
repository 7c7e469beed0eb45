"""Times the same random sequences on a kernel, as Park et al. do."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from itercomp.core.job import Job, Measurements, Progress
from itercomp.core.outcome import BuildFailed, Outcome, Timed
from itercomp.core.sequence import OPTIONS, random_sequence
from itercomp.core.space import Point, Value
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline, measure_baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.clock import NO_DEADLINE, Clock
from itercomp.measure.judge import Judge
from itercomp.measure.programs import Build
from itercomp.measure.report import Report
from itercomp.measure.request import Timing
from itercomp.measure.workloads import open_benches
from itercomp.pipeline.outputs import write_if_changed
from itercomp.predict.features.sets import SETS, features_of
from itercomp.predict.records import SUFFIX, Platform, Record
from itercomp.predict.stored import packed, read
from itercomp.spaces.choice import sequences_space
from itercomp.spaces.sequences import SequencesSpace
from itercomp.store.key import key_of
from itercomp.studies.errands import Errand
from itercomp.target.connection import connected

_BATCH = 20
_SIZE_STEP = 4  # operations are cut by powers of this, so that noise seldom changes the sizes
_FAST_MATH = Variant(flags=("-Ofast",))


def training_errand(
    job: Job, count: int, longest: float, folder: Path, progress: Progress
) -> Errand[Record] | None:
    """It leaves the kernel's record in `folder`. None where that is there already.

    A record of fewer sequences is continued, since they are always drawn in the same order.
    """
    spec = replace(job.spec, space=("sequences", "flags"), params={}, workloads=(), strategy="auto")
    job = replace(job, spec=spec, effort=Effort(None, NO_DEADLINE))
    path, random = folder / f"{job.name}{SUFFIX}", Random(0)
    sequences = [list(random_sequence(random).values()) for _ in range(count)]
    digest = hashlib.sha256(repr((key_of(job).digest, longest, OPTIONS)).encode()).hexdigest()
    earlier = read(path, Record) if path.is_file() else None
    earlier = earlier if earlier and earlier.key == digest else None
    if earlier and earlier.sequences[:count] == sequences:
        progress.say("recorded before")
        return None
    measure = partial(_record, sequences, longest, digest, _family(job), earlier)
    return Errand(job, measure, lambda record: write_if_changed(path, packed(record)), progress)


def _record(
    sequences: list[list[Value]],
    longest: float,
    digest: str,
    family: str,
    earlier: Record | None,
    job: Job,
    store: Measurements,
    progress: Progress,
) -> Record:
    with (
        tempfile.TemporaryDirectory(prefix="itercomp-train-") as work,
        connected(job.runner, job.machine) as runner,
    ):
        (bench,), (args,) = open_benches(job, Path(work), runner, Clock(NO_DEADLINE, job))
        baseline = measure_baseline(bench, earlier.args if earlier else args)
        baseline = baseline if earlier else _short_enough(bench, baseline, longest, store)
        space = sequences_space(job, baseline.case.scalars)
        timer = _Timer(bench, baseline, store)
        times = list(earlier.times) if earlier else []
        times += timer.times(space, list(map(tuple, sequences[len(times) :])), progress)
        found = (features_of(kind, bench, baseline) for kind in SETS)
        record = Record(
            job.name,
            family,
            digest,
            Platform.of(job),
            dict(baseline.case.args),
            earlier.features if earlier else {own.kind: own.values for own in found if own},
            list(OPTIONS),
            sequences,
            timer.unchecked(ORIGINAL),
            timer.unchecked(_FAST_MATH),
            times,
        )
    failed = sum(not runs for runs in times)
    progress.say(
        f"{len(times)} sequences, {timer.executions} run, {failed} failed;"
        f" the best gains {max(record.speedups):.2f}x"
    )
    return record


def _short_enough(bench: Bench, whole: Baseline, longest: float, store: Measurements) -> Baseline:
    """The first time is stored, so that a resumed run has the same sizes."""
    if not isinstance(first := store.get("train original"), Timed):
        store.put("train original", first := Timed((), whole.time))
    operations, seconds = whole.case.operations, first.time
    while seconds > longest:
        operations, seconds = operations / _SIZE_STEP, seconds / _SIZE_STEP
    if bench.job.driver or first.time <= longest:
        return whole
    return measure_baseline(
        bench, bench.shapes.shrunk(whole.case.args, operations) or whole.case.args
    )


def _family(job: Job) -> str:
    listing = job.kernel.source.with_name("families.json")
    families = json.loads(listing.read_bytes()) if listing.is_file() else {}
    return next((name for name, members in families.items() if job.name in members), job.name)


class _Timer:
    def __init__(self, bench: Bench, baseline: Baseline, store: Measurements) -> None:
        self._bench, self._baseline, self._store = bench, baseline, store
        self._judge = Judge(bench, baseline)
        self._by_code: dict[str, Outcome] = {}
        self.executions = 0
        sweep = max((cache.size * 3 // 2 for cache in bench.job.machine.caches), default=0)
        flush = 0 if bench.job.machine.bare_metal else sweep or 1 << 20
        self._timing = Timing(1 + 50 * baseline.time, flush=flush)

    def times(
        self, space: SequencesSpace, points: Sequence[Point], progress: Progress
    ) -> Iterator[list[float]]:
        sizes = dict(self._baseline.case.args)
        keys = [json.dumps(["train", space.parameters(p), sizes], sort_keys=True) for p in points]
        pairs = dict(zip(keys, points, strict=True)).items()
        waiting = {key: point for key, point in pairs if self._store.get(key) is None}

        def next_batch() -> dict[str, Variant]:
            return {key: space.variant(waiting.pop(key)) for key in list(waiting)[:_BATCH]}

        variants = next_batch()
        while variants:
            progress.working(f"{len(waiting) + len(variants)} sequences are left")
            # Code is written while the compilers run, and never while a program is timed.
            with ThreadPoolExecutor(1) as pool:
                following = pool.submit(next_batch)
                programs = self._bench.build(*map(Build, variants.values()))
            for (key, variant), program in zip(variants.items(), programs, strict=True):
                self._store.put(key, self._once(variant, program))
            variants = following.result()
        return (_runs(self._store.get(key)) for key in keys)

    def unchecked(self, variant: Variant) -> list[float]:
        (program,) = self._bench.build(Build(variant))
        return _runs(self._run(program, None) if isinstance(program, Path) else program)

    def _once(self, variant: Variant, program: Path | BuildFailed) -> Outcome:
        if isinstance(program, BuildFailed):
            return program
        digest = self._bench.programs.code_digest(program)
        if digest not in self._by_code:
            self._by_code[digest] = self._run(program, variant)
            self.executions += 1
        return self._by_code[digest]

    def _run(self, program: Path, checked: Variant | None) -> Outcome:
        report = self._bench.time(program, self._baseline.case, self._timing, bool(checked))
        if not isinstance(report, Report):
            return report
        if checked and (fault := self._judge.fault(checked, program, report)):
            return fault
        # The first call follows the filling of the inputs, and not a flush.
        return Timed((report.samples[1:] or report.samples,), report.time)


def _runs(outcome: Outcome | None) -> list[float]:
    return [float(f"{run:.4g}") for run in outcome.samples[0]] if isinstance(outcome, Timed) else []
