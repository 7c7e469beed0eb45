"""Times the variants of a search, and compares each one's outputs with the original's."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from itercomp.core.outcome import BuildFailed, Outcome, Timed, TimedOut
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench, Run
from itercomp.measure.build_errors import is_unlinked
from itercomp.measure.builder import Build
from itercomp.measure.clock import OutOfTime
from itercomp.measure.forecast import trial_seconds
from itercomp.measure.judge import Judge
from itercomp.measure.report import Report
from itercomp.measure.request import Timing

CLEAR_LOSS = 1.5  # times the best
HOPELESS = 4  # times the best
SLOWEST_SMALL = 100  # times the original: where only size counts, this tells slow from hung
STALL = 0.25  # seconds that a busy machine may add to any run
LEAST_DURATION = 0.03
LONGEST_REPEAT = 0.25
KEPT_SAMPLES = 8


class Candidates:
    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self.best = baseline.time
        self._bench = bench
        self._baseline = baseline
        self._judge = Judge(bench, baseline)
        self.repeats = 0  # outcomes that were taken from a variant with the same code
        original = Timed(((baseline.time,),), baseline.time, baseline.cut_short)
        self._by_code: dict[str, Outcome] = {bench.programs.code_digest(baseline.program): original}

    def note(self, outcome: Outcome) -> None:
        """Time-outs scale from the best time, which may be a stored one."""
        if isinstance(outcome, Timed) and not outcome.cut_short:
            self.best = min(self.best, outcome.time)

    def measure(self, variants: Sequence[Variant]) -> Iterator[Outcome]:
        """All are built before any is timed. Raises `OutOfTime` at the first that is too late."""
        programs, builds = self._bench.programs, [Build(variant, "trial") for variant in variants]
        built = programs.build(builds)
        # A macro may choose code from elsewhere, which the original did not need.
        if self._bench.job.inputs.links_project and any(
            each and is_unlinked(each) for each in built
        ):
            programs.linker.add_rest_of_target()
            built = programs.build(builds)
        for variant, program in zip(variants, built, strict=True):
            if program is None:
                raise OutOfTime
            outcome = program if isinstance(program, BuildFailed) else self._once(variant, program)
            self.note(outcome)
            yield outcome

    def run_ahead(self, programs: Sequence[Path]) -> None:
        if self._bench.job.machine.bare_metal:
            digests = {self._bench.programs.code_digest(p): p for p in reversed(programs)}
            new = (p for digest, p in reversed(digests.items()) if digest not in self._by_code)
            self._bench.run_ahead(Run(p, self._baseline.case, self._timing()) for p in new)

    def _once(self, variant: Variant, program: Path) -> Outcome:
        digest = self._bench.programs.code_digest(program)
        if digest in self._by_code:
            self.repeats += 1
        else:
            self._by_code[digest] = self._try(variant, program)
        return self._by_code[digest]

    def _try(self, variant: Variant, program: Path) -> Outcome:
        bench, baseline = self._bench, self._baseline
        actual: Report | None = None
        if baseline.cut_short:
            small = bench.check(program, baseline.checked, baseline.timeout(baseline.checked))
            if not isinstance(small, Report):
                return small
            actual = small

        timing = self._timing()
        watchdog = timing.watchdog
        timed = bench.time(program, baseline.case, timing, outputs=actual is None)
        if isinstance(timed, TimedOut) and watchdog < 2 * baseline.time:
            # It may be no slower than the original, so only smaller sizes can show a hang.
            lost = Timed(((watchdog,),), watchdog, cut_short=True)
            return self._judge.fault_at_other_sizes(variant, program) or lost
        if not isinstance(timed, Report):
            return timed
        if failure := self._judge.fault(variant, program, actual or timed):
            return failure
        samples = tuple(sorted(timed.samples)[:KEPT_SAMPLES])
        return Timed((samples,), timed.time, object_size=bench.programs.object_size(program))

    def _timing(self) -> Timing:
        baseline = self._baseline
        watchdog = min(HOPELESS * self.best, 2 * baseline.time) + STALL
        if baseline.cut_short:
            watchdog = min(watchdog, baseline.time, 2 * trial_seconds(self._bench))
        elif self._bench.job.spec.objective == "size":
            watchdog = SLOWEST_SMALL * baseline.time + 1
        # The first call is cold, so even a long kernel gets a second where that is affordable.
        duration = max(LEAST_DURATION, min(2.5 * self.best, LONGEST_REPEAT))
        return Timing(watchdog, duration, cutoff=CLEAR_LOSS * self.best)
