"""The finals for several workloads: one variant for all, or a dispatch on size between some."""

from collections.abc import Iterator
from pathlib import Path

from itercomp.compiler.arguments import settable
from itercomp.compiler.rewrites import dispatch
from itercomp.core.outcome import Branch, Timed
from itercomp.core.progress import Progress
from itercomp.core.space import Point
from itercomp.core.variant import Variant
from itercomp.measure.builder import Build
from itercomp.measure.code_size import code_size
from itercomp.measure.race import LEAST_GAIN, OBVIOUS_GAIN, Race, duel, race
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workload_mix import TimedWorkload
from itercomp.search.finals.single import Finalist
from itercomp.search.finals.small_calls import sparing_small_calls
from itercomp.search.finals.standby import backed_up
from itercomp.search.finals.thresholds import conditions
from itercomp.search.trials import Trials

WORTH_A_BRANCH = 1.1  # a variant of its own must gain this much for a workload
NOISE = 1.03
PLACEMENT_NOISE = 1.1  # the original's own loops vary this much with their address
MOST_PLAIN_PLANS = 3

Plan = tuple[Point | None, ...]  # for each workload; None is the original


class MixedFinals:
    def __init__(self, trials: Trials, progress: Progress) -> None:
        self._trials, self._mix, self._progress = trials, trials.mix, progress
        self._bench = trials.mix.bench
        self._verifier = Verifier(self._bench, trials.mix.largest.baseline)
        self._verified: dict[Point, Path] = {}
        # Each point's time relative to the original's, at each workload.
        self._ratios = {
            point: self._mix.ratios(outcome.times)
            for point, outcome in trials.outcomes.items()
            if isinstance(outcome, Timed) and not outcome.cut_short
        }

    def run(self) -> Finalist | None:
        tried: set[Plan] = set()
        while plan := next((plan for plan in self._plans() if plan not in tried), None):
            # A faulty part drops out of the ratios, and the plans are made again without it.
            if all(self._passes(point) for point in dict.fromkeys(plan) if point):
                tried.add(plan)
                if winner := self._attempt(self._confirmed(plan, tried)):
                    return winner
        return None

    def _plans(self) -> Iterator[Plan]:
        """From the fastest to the smallest."""
        ratios, mean = self._ratios, self._mix.mean
        useful = [point for point in ratios if min(ratios[point]) * LEAST_GAIN < 1]
        if not useful:
            return
        overall = self._overall()
        shared = tuple(overall if ratio * LEAST_GAIN < 1 else None for ratio in ratios[overall])
        own = []
        for index, ratio in enumerate(ratios[overall]):
            ranked = sorted(ratios, key=lambda point: ratios[point][index])
            best = next(point for point in ranked if self._can_combine(point, overall))
            gains = ratios[best][index] * WORTH_A_BRANCH < min(ratio, 1)
            own.append(best if gains else shared[index])
        # A dispatch chooses among calls before loops, not among macros, flags or copies.
        if (rewrite := self._trials.variant(overall).rewrite) and not rewrite.copies:
            yield from (plan for plan in (tuple(own), shared) if any(plan))
        harmless = (point for point in useful if max(ratios[point]) < WORTH_A_BRANCH)
        for point in sorted(harmless, key=lambda point: mean(ratios[point]))[:MOST_PLAIN_PLANS]:
            yield (point,) * len(shared)

    def _overall(self) -> Point:
        """The best point, given that the workloads at which it loses can go to the original."""
        ratios = self._ratios
        return min(ratios, key=lambda point: self._mix.mean([min(r, 1) for r in ratios[point]]))

    def _can_combine(self, first: Point, second: Point) -> bool:
        """Padding changes a declaration, which all branches share."""
        one, other = (self._trials.variant(point).rewrite for point in (first, second))
        return first == second or bool(one and other and one.paddings == other.paddings)

    def _passes(self, point: Point) -> bool:
        """Each part is verified alone, since a dispatch keeps most edge cases from it."""
        if point not in self._verified:
            self._progress.working("verifying the winners")
            result = self._verifier.verify(self._trials.variant(point))
            if not isinstance(result, Verified):
                self._trials.record(point, result)
                del self._ratios[point]
                return False
            self._verified[point] = result.program
        return True

    def _confirmed(self, plan: Plan, tried: set[Plan]) -> Plan:
        """The search's times are partly luck, so each branch must earn its place in a duel."""
        overall = self._overall()
        if overall not in plan or len(set(plan)) == 1:
            return plan
        confirmed = list(plan)
        for index, (point, workload) in enumerate(zip(plan, self._mix.workloads, strict=True)):
            ratio = self._ratios[overall][index]
            own = self._ratios[point][index] if point else 1
            if point == overall or ratio > OBVIOUS_GAIN * own:
                continue
            rival = self._verified[point] if point else workload.baseline.program
            programs, time = (self._verified[overall], rival), ratio * workload.baseline.time
            result = duel(workload.bench, workload.baseline, programs, time, self._seconds(0.25))
            if result and not result.is_won and (point or result.original <= NOISE * result.winner):
                confirmed[index] = overall
        # If the simpler plan fails, the one that it came from is still worth a try.
        if (simpler := tuple(confirmed)) not in tried:
            tried.symmetric_difference_update((plan, simpler))
            return simpler
        return plan

    def _attempt(self, plan: Plan) -> Finalist | None:
        mix, space = self._mix, self._trials.state.space
        if (cases := self._cases(plan)) is None:
            return None
        weights = {
            point: sum(
                workload.weight
                for workload, p in zip(mix.workloads, plan, strict=True)
                if p == point
            )
            for point in plan
            if point
        }
        main = max(weights, key=weights.__getitem__)
        variant = backed_up(self._trials, main)
        if len(cases) > 1:
            parts = {point: self._trials.variant(point) for point in weights} | {main: variant}
            rewrites = [(c, parts[p].rewrite if p else None) for c, p in cases]
            variant = Variant(dispatch(rewrites))
            if self._bench.job.spec.minds_size and not mix.fits(code_size(self._bench, variant)):
                return None
        self._bench.programs.build([Build(variant), self._bench.reference(variant)])
        verified = self._trials.verdicts.of(variant)
        if not isinstance(verified, Verified):
            if len(cases) == 1:
                self._trials.record(main, verified)
                del self._ratios[main]
            return None

        self._progress.working("racing it against the original")
        races = []
        for index, (point, workload) in enumerate(zip(plan, mix.workloads, strict=True)):
            ratio = self._ratios[point][index] if point else 1
            limit = NOISE if point else PLACEMENT_NOISE
            races.append(
                self._race(workload, verified.program, ratio * workload.baseline.time, limit)
            )
            if races[-1].winner > limit * races[-1].original:
                if point:
                    self._ratios[point][index] = races[-1].winner / races[-1].original
                return None
        if not any(r.is_won for r in races) or mix.mean([r.winner / r.original for r in races]) > 1:
            return None
        served = [workload for workload, point in zip(mix.workloads, plan, strict=True) if point]
        variant, size = sparing_small_calls(mix, served, variant)
        branches = tuple(Branch(c, space.parameters(p) if p else {}) for c, p in cases)
        return Finalist(main, variant, races, verified.sizes, size, branches if cases[1:] else ())

    def _cases(self, plan: Plan) -> list[tuple[str, Point | None]] | None:
        scalars = settable(self._bench.job.kernel).values()
        spellings = {s.name: s.safe_spelling for s in scalars if not s.type.is_float}
        sizes = {name: spellings[name] for name in self._bench.shapes.roles.sizes}
        chosen = [
            (w.baseline.case.scalars, p) for w, p in zip(self._mix.workloads, plan, strict=True)
        ]
        return conditions(chosen, sizes) or conditions(chosen, spellings)

    def _race(self, workload: TimedWorkload, program: Path, time: float, limit: float) -> Race:
        """One slow spell of the machine must not cost the other workloads their gain."""
        result = race(workload.bench, workload.baseline, program, time, self._seconds(0.6))
        if result.winner > limit * result.original and not result.has_failed:
            return race(
                workload.bench, workload.baseline, program, result.winner, self._seconds(0.6)
            )
        return result

    def _seconds(self, share: float) -> float:
        return share * self._bench.clock.spare() / len(self._mix.workloads)
