"""The finals of a search over flags: keeps only those flags that clearly help."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from itercomp.core.outcome import Timed
from itercomp.core.progress import Progress
from itercomp.core.space import Point, Space
from itercomp.core.variant import Variant
from itercomp.measure.builder import Build
from itercomp.measure.clock import OutOfTime
from itercomp.measure.code_size import code_size
from itercomp.measure.race import Race, duel, race, retime
from itercomp.measure.verification import Verified
from itercomp.measure.workload_mix import WorkloadMix
from itercomp.search.finals.single import Finalist, retimed
from itercomp.search.trials import Trials

NOISE = 1.03
FINALISTS = 3


class FlagFinals:
    """`base` is the winner so far, which the flags are added to. None is the original."""

    def __init__(
        self, trials: Trials, space: Space, base: Finalist | None, progress: Progress
    ) -> None:
        self._trials, self._space, self._base, self._progress = trials, space, base, progress
        self._mix, self._bench = trials.mix, trials.mix.bench
        self._by_size = self._bench.job.spec.objective == "size"

    def run(self) -> Finalist | None:
        for leader in self._leaders()[:FINALISTS]:
            outcome = self._trials.outcomes[leader]
            assert isinstance(outcome, Timed)
            self._progress.working("finding the flags that matter")
            point = self._pruned(leader, outcome)
            variant = self._trials.variant(point)
            # Most leaders are ahead by luck, and a race costs less than a verification.
            (program,) = self._bench.build(Build(variant))
            if not isinstance(program, Path):
                continue
            if (races := self._races(program, outcome.times)) is None:
                return None
            self._progress.working("verifying the winner")
            verified = self._trials.verdicts.of(variant)
            if not isinstance(verified, Verified):
                self._trials.record(leader, verified)
                continue
            size = code_size(self._bench, variant)
            dispatch = self._base.dispatch if self._base else ()
            return Finalist(point, variant, races, verified.sizes, size, dispatch)
        return None

    def _leaders(self) -> list[Point]:
        trials, mix, base = self._trials, self._mix, self._base
        if self._by_size:
            bar = (base.code_size if base else mix.original_size) or 0
            return [point for point in trials.state.ranking() if trials.state.time(point) < bar]
        times = [r.winner for r in base.races] if base else [w.baseline.time for w in mix.workloads]
        bar_time = mix.original_time * mix.mean(mix.ratios(times))
        leaders = trials.leaders()
        if not leaders or leaders[0][1] * NOISE > bar_time:
            return []
        return [
            point for point, _ in (leaders if mix.workloads[1:] else retimed(mix.largest, trials))
        ]

    def _pruned(self, leader: Point, outcome: Timed) -> Point:
        """Each smaller set is held against the whole one, so that small losses do not add up."""
        point, clock = leader, self._bench.clock
        whole = self._trials.variant(leader)
        with suppress(OutOfTime), clock.leaving(0.55 * clock.spare()):
            for axis in reversed(range(len(leader))):
                fewer = self._space.without_one(point, axis)
                if fewer == point or self._space.canonical(fewer) is None:
                    continue
                if self._is_as_good(self._trials.variant(fewer), whole, outcome):
                    point = fewer
        return point

    def _is_as_good(self, fewer: Variant, whole: Variant, outcome: Timed) -> bool:
        bench, mix = self._bench, self._mix
        if bench.job.spec.minds_size:
            size = code_size(bench, fewer)
            if self._by_size or not mix.fits(size):
                return mix.fits(size) and size is not None and size <= (outcome.code_size or 0)
        programs = [p for p in bench.build(Build(whole), Build(fewer)) if isinstance(p, Path)]
        if len(programs) < 2:
            return False
        if len(set(map(bench.programs.code_digest, programs))) == 1:
            return True
        for workload, time in zip(mix.workloads, outcome.times, strict=True):
            times = retime(
                workload.bench, workload.baseline, programs, time, bench.clock.spare() / 2
            )
            if not times or times[1] > NOISE * times[0]:
                return False
        return True

    def _races(self, program: Path, times: Sequence[float]) -> list[Race] | None:
        """Against the original. None unless the flags gain something, and cost nothing."""
        mix, base = self._mix, self._base
        self._progress.working("racing it against the best without flags")
        if base is None or self._by_size:
            seconds = 0.6 * self._bench.clock.spare() / len(mix.workloads)
            pairs = zip(mix.workloads, times, strict=True)
            races = [race(w.bench, w.baseline, program, time, seconds) for w, time in pairs]
            is_kept = not any(r.has_failed for r in races) if self._by_size else _is_gain(races)
            return races if is_kept else None
        duels = duel_everywhere(mix, base.variant, program, [r.winner for r in base.races])
        if duels is None or not _is_gain(duels):
            return None
        return [_chained(before, after) for before, after in zip(base.races, duels, strict=True)]


def duel_everywhere(
    mix: WorkloadMix, holder: Variant, challenger: Path, times: Sequence[float]
) -> list[Race] | None:
    """`holder` takes about `times`. None if it is too late."""
    (program,) = mix.bench.build(Build(holder))
    if not isinstance(program, Path):
        return None
    seconds = 0.6 * mix.bench.clock.spare() / len(mix.workloads)
    pairs = zip(mix.workloads, times, strict=True)
    duels = [duel(w.bench, w.baseline, (program, challenger), time, seconds) for w, time in pairs]
    return None if None in duels else [each for each in duels if each]


def _chained(before: Race, after: Race) -> Race:
    """`after` was run against the winner of `before`."""
    gain = after.winner / after.original
    rounds = tuple((old, new * gain) for old, new in before.rounds)
    return Race(before.original, before.winner * gain, True, rounds)


def _is_gain(races: Sequence[Race]) -> bool:
    return any(r.is_won for r in races) and all(r.winner <= NOISE * r.original for r in races)
