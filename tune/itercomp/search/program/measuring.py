"""Times variants on a function's real calls, and compares their results with a reference's.

A call is replayed where that is safe. Otherwise the variant runs in place: the whole program runs
with it, and its outputs are compared.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from itercomp.core.outcome import BuildFailed, Crashed, WrongAnswer
from itercomp.core.variant import Rewrite
from itercomp.measure.compiling import UNFUSED_FLAGS
from itercomp.profile.building import Executable
from itercomp.profile.census import Census, spread_calls
from itercomp.profile.plan import Assignment, CapturedCall, ReplayEnd, ReplayOrder
from itercomp.profile.replay import Replayed, count_calls, replay
from itercomp.profile.running import ProgramRun
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.hooked import Flags, HookedProgram
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.sites import Site

Ratios = tuple[float, ...]  # for each group of calls: its time, over the reference's
Measured = Ratios | BuildFailed | WrongAnswer | Crashed
Choice = Mapping[Site, Rewrite | None]  # None is the original; other sites are not hooked

_STOPPED = 3.0  # stands for the ratio of a variant that was not waited for
_SHORT_RUN = 3.0  # seconds: such a program is never ended early, so that it leaves all in order
_LARGEST_SWEEP = 48 << 20
_LONG_CALL = 0.05
_MOST_PRUNED = 10  # times that a file's unused functions may slow its compilation
_LEAST_TRIAL = 0.05  # seconds, for the forks of one trial


@dataclass(frozen=True, slots=True)
class Batch:
    site: Site  # whose calls are timed
    choices: Sequence[Choice]  # the first is the reference
    is_tolerant: bool
    is_thorough: bool = False  # more calls, and more repeats
    seconds: float = math.inf  # for all of its replays, after which there is no further repeat


class Measurer:
    def __init__(
        self, bench: ProgramBench, sites: Sequence[Site], check: OutputCheck, flags: Flags = ()
    ) -> None:
        self._bench, self.check = bench, check
        self.hooked = HookedProgram(bench, sites, check.untuned, flags)
        self.in_place: set[Site] = set()
        self.keep(sites)

    def keep(self, sites: Sequence[Site]) -> None:
        """From now on, just these are hooked."""
        self.hooked.keep(sites)
        # A copy has statics of its own, a fork has no threads, and an emulator has no seccomp.
        self.in_place |= {
            site
            for site in sites
            if site.outline.has_static_state
            or site.outline.uses_openmp
            or (site.job.spec.threads and "_OPENMP" in site.job.dialect.macros)
            or self._bench.job.route.kind == "emulator"
        }

    def take_census(self, sites: Sequence[Site], seconds: float = 0) -> None:
        """The runs are cut short after `seconds` in all, or else after a few."""
        bench, start = self._bench, self._bench.clock.elapsed()
        executable = self.hooked.build()
        if not bench.hooking_seconds:
            bench.hooking_seconds = taken = bench.clock.elapsed() - start
            unpruned = min(bench.first_build_seconds, _MOST_PRUNED * taken)
            bench.rebuild_seconds = max(taken, unpruned * self.hooked.is_pruned)
        sites = [site for site in sites if not self.hooked.failure(site, None)]
        longest = (seconds or max(bench.clock.limit / 20, _SHORT_RUN)) / len(bench.workloads)
        totals = dict.fromkeys(sites, Census())
        for workload in bench.workloads:
            timeout = min(1 + 3 * bench.seconds_of(workload), longest)
            choice = dict.fromkeys(sites)
            found = self._counted(executable, workload, choice, timeout)[1]
            totals = {site: totals[site] + found[site.number] for site in sites}
        for site, census in totals.items():
            site.note_census(census)

    def trial_seconds(self, site: Site) -> float:
        """About what it takes to measure one variant, once it is built."""
        if site in self.in_place:
            return self._bench.seconds
        return sum(max(call.seconds, _LEAST_TRIAL) for _, _, call in self._calls(site, False))

    def measure(
        self, batches: Sequence[Batch], falls_back: bool = True
    ) -> list[list[Measured] | None]:
        """For each batch, by choice. None where not even the reference could be measured.

        A function whose replay fails is `in_place` from then on, and at once if it `falls_back`.
        """
        choices = (choice for batch in batches for choice in batch.choices)
        wanted = [(site, own) for choice in choices for site, own in choice.items() if own]
        executable = self.hooked.build(wanted)
        built = [self._without_failures(batch) for batch in batches]
        replayed = [each for each in built if each.choices and each.site not in self.in_place]
        results = dict(zip(map(id, replayed), self._replay(executable, replayed), strict=True))
        answers: list[list[Measured] | None] = []
        for batch, own in zip(batches, built, strict=True):
            found = results.get(id(own))
            if found is None and own.choices:
                if falls_back or batch.site in self.in_place:
                    found = self._run_in_place(executable, own)
                self.in_place.add(batch.site)
            rest = iter(found or ())
            answers.append(
                [self._failure(c) or next(rest) for c in batch.choices] if found else None
            )
        return answers

    def changes_outputs(self, site: Site, rewrite: Rewrite) -> bool:
        """By more than rounding, when the whole program runs with it."""
        executable, batch = self.hooked.build([(site, rewrite)]), Batch(site, [], is_tolerant=True)
        return isinstance(self._one_in_place(executable, batch, {site: rewrite}), WrongAnswer)

    def wrong_when_unfused(self, winners: Mapping[Site, Rewrite]) -> list[Site]:
        """A tolerant replay can take a wrong byte for a float's last bits. This one is exact."""
        own = {site: each for site, each in winners.items() if site not in self.in_place}
        if not own:
            return []
        unfused = Measurer(self._bench, [*own], self.check, UNFUSED_FLAGS)
        batches = [Batch(site, [{site: None}, {site: each}], False) for site, each in own.items()]
        results = zip(own, unfused.measure(batches, falls_back=False), strict=True)
        return [s for s, found in results if found and isinstance(found[1], WrongAnswer | Crashed)]

    def _failure(self, choice: Choice) -> BuildFailed | None:
        return next(filter(None, (self.hooked.failure(*pair) for pair in choice.items())), None)

    def _without_failures(self, batch: Batch) -> Batch:
        good = [choice for choice in batch.choices if not self._failure(choice)]
        good = [] if self._failure(batch.choices[0]) else good
        return replace(batch, choices=good)

    def _assignment(self, choice: Choice) -> Assignment:
        return {site.number: self.hooked.setting(site, own) for site, own in choice.items()}

    def _calls(self, site: Site, is_thorough: bool) -> Iterator[tuple[int, int, CapturedCall]]:
        """Each with its group and its workload."""
        in_all = 1 if site.usual_seconds > _LONG_CALL else 3
        for at, group in enumerate(site.groups):
            count = max(round(in_all * (1 + is_thorough) * group.share), 1)
            for workload, call in spread_calls(site.number, group, count, _SHORT_RUN):
                yield at, workload, call

    def _replay(
        self, executable: Executable, batches: Sequence[Batch]
    ) -> list[list[Measured] | None]:
        bench = self._bench
        calls = [list(self._calls(batch.site, batch.is_thorough)) for batch in batches]
        found: list[list[tuple[int, list[Replayed]]]] = [[] for _ in batches]
        for workload in sorted({workload for own in calls for _, workload, _ in own}):
            chosen = [[(at, call) for at, w, call in own if w == workload] for own in calls]
            orders = [
                ReplayOrder(
                    [call for _, call in own],
                    list(map(self._assignment, batch.choices)),
                    batch.is_tolerant,
                    7 if batch.is_thorough else 3,
                    min(
                        bench.clock.limit / (150 if batch.is_thorough else 400),
                        batch.seconds / max(len(all_own), 1),
                    ),
                )
                for batch, own, all_own in zip(batches, chosen, calls, strict=True)
            ]
            seconds = bench.seconds_of(workload)
            longest = (
                o.seconds + (len(o.trials) + 2) * (0.5 + 4 * call.seconds)
                for o in orders
                for call in o.calls
            )
            timeout = min(5 + 3 * seconds + sum(longest), bench.clock.limit / 2 + 3 * seconds)
            is_short, sweep = seconds < _SHORT_RUN, self._sweep(workload)
            done = replay(bench.runner, executable, workload, orders, timeout, is_short, sweep)
            for all_own, own, results in zip(found, chosen, done, strict=True):
                all_own += zip((at for at, _ in own), results, strict=True)
        return [_summary(batch, own) for batch, own in zip(batches, found, strict=True)]

    def _sweep(self, workload: int) -> int:
        """The bytes that empty the caches, for a program whose data does not fit them."""
        caches = self._bench.job.machine.caches
        size = min(caches[-1].size if caches else 0, _LARGEST_SWEEP)
        return size if self._bench.untuned_runs[workload][0].peak_memory > size else 0

    def _counted(
        self, executable: Executable, workload: int, choice: Choice, timeout: float
    ) -> tuple[ProgramRun, dict[int, Census]]:
        counts = {site.number: len(site.values) for site in choice}
        runs = self._bench.untuned_runs[workload]
        expected = {site.number: site.share * max(runs[0].cpu_seconds, 1e-3) for site in choice}
        settings = self._assignment(choice)
        return count_calls(
            self._bench.runner, executable, workload, settings, counts, expected, timeout
        )

    def _run_in_place(self, executable: Executable, batch: Batch) -> list[Measured] | None:
        bench, times = self._bench, [math.inf] * len(batch.choices)
        faults: dict[int, Measured] = {}
        affordable = bench.clock.limit / 15 / bench.seconds / len(times)
        for repeat in range(max(min(int(affordable), 5 if batch.is_thorough else 2), 1)):
            for at, choice in enumerate(batch.choices):
                if at in faults or (repeat and at and times[at] > 1.3 * min(times)):
                    continue
                if at > 1 and not repeat and bench.clock.spare() < bench.seconds:
                    faults[at] = BuildFailed("there was no time to run it")
                    continue
                result = self._one_in_place(executable, batch, choice)
                if isinstance(result, float):
                    times[at] = min(times[at], result)
                elif at == 0:
                    return None
                else:
                    faults[at] = result
        groups = len(batch.site.groups)
        return [faults.get(at) or (time / times[0],) * groups for at, time in enumerate(times)]

    def _one_in_place(
        self, executable: Executable, batch: Batch, choice: Choice
    ) -> float | WrongAnswer:
        """The seconds in the function."""
        total = 0.0
        for workload in self._bench.workloads:
            seconds = self._bench.seconds_of(workload)
            run, found = self._counted(executable, workload, choice, 2 + 4 * seconds)
            if run.status is None:  # Hooks may have slowed the reference to nearly that too.
                return _STOPPED * (2 + 4 * self._bench.seconds)
            if difference := self.check.difference(workload, run, batch.is_tolerant):
                return WrongAnswer(difference)
            total += found[batch.site.number].seconds
        return max(total, 1e-9)


def _summary(
    batch: Batch, calls: Sequence[tuple[int, Sequence[Replayed]]]
) -> list[Measured] | None:
    """None unless the reference could be replayed for most of the function's time."""
    groups = batch.site.groups
    usable = [(at, own) for at, own in calls if own[0].end == ReplayEnd.AGREES and own[0].seconds]
    if sum(groups[at].share for at in {at for at, _ in usable}) < 0.5:
        return None
    results: list[Measured] = []
    for index in range(len(batch.choices)):
        ends = {own[index].end for _, own in usable}
        if ReplayEnd.DIFFERS in ends:
            results.append(WrongAnswer("its results differ on one of the program's calls"))
        elif ends & {ReplayEnd.CRASHED, ReplayEnd.REACHED_OUTSIDE}:
            results.append(Crashed("it crashed on one of the program's calls"))
        else:
            ratios = [(at, own[index].seconds / own[0].seconds) for at, own in usable]
            ratios = [(at, ratio or _STOPPED) for at, ratio in ratios]
            by_group = ([r for at, r in ratios if at == each] for each in range(len(groups)))
            results.append(tuple(fmean(own or [r for _, r in ratios]) for own in by_group))
    return results
