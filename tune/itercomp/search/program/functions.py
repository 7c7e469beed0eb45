"""Finds a winner for each site: in the cache, or by a search on the program's own calls."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from itercomp.compiler.rewrites import still_fits
from itercomp.core.errors import Reason
from itercomp.core.spec import FloatMode
from itercomp.core.variant import Rewrite
from itercomp.job.program_job import FunctionWinners
from itercomp.measure.compiling import first_error
from itercomp.search.program.as_built import REPEATS, time_as_built
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import plain_copies, with_fp
from itercomp.search.program.finals import Standing, ranked, run_finals, varied_finalists
from itercomp.search.program.function_search import (
    LATE,
    ORIGINAL,
    FunctionSearch,
    may_round_otherwise,
    no_gain,
)
from itercomp.search.program.made_up import (
    CheckedRewrite,
    MadeUpCheck,
    search_on_made_up,
    served_sizes,
)
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.nesting import (
    NEEDLESS,
    backdrop_of,
    is_thin,
    needless,
    open_share,
    remaining_share,
)
from itercomp.search.program.permissions import LEAST_SHARE, may_reassociate
from itercomp.search.program.records import FunctionRecord, key_of_site
from itercomp.search.program.reserve import FINALS, proof_seconds, spare_seconds, verifying_seconds
from itercomp.search.program.roster import Roster
from itercomp.search.program.rounds import Rounds
from itercomp.search.program.site_jobs import calls_excluded
from itercomp.search.program.sites import HotFunctions, Site

# As shares of the time limit.
_LONGEST_TRIAL = 1 / 50
_LEAST_SEARCH = 0.12
_FIRST_BATCH = 2.0  # seconds, at the least
_MOST_VERIFIED = 3
_TINY_CALL = 1e-7  # seconds
_VISIBLE_SHARE, _SLIGHT = 0.15, 0.03
_MOST_BUILT = 7


class FunctionTuner:
    def __init__(
        self, bench: ProgramBench, hot: HotFunctions, measurer: Measurer, cache: FunctionWinners
    ) -> None:
        self._bench, self._hot, self._measurer, self._cache = bench, hot, measurer, cache
        self._searches: list[FunctionSearch] = []
        self._thin: list[Site] = []  # callers that wait for their callees' first leaders
        self.records: dict[Site, FunctionRecord] = {}
        self.searched: list[Site] = []
        self.roster = Roster(bench, hot, measurer)
        self._shows_order = False  # the output does, of some function's sums

    @property
    def is_exhausted(self) -> bool:
        is_each = all(record.is_exhausted for record in self.records.values())
        return is_each and not self.roster.has_left_out

    def tune(self, sites: Sequence[Site]) -> None:
        bench, measurer = self._bench, self._measurer
        self._unsettled(self.roster.enter(sites))
        while self._take_on_risen() is not None:  # beside winners from the cache
            pass
        slow = list(filter(self._is_slow, self.searched))
        for site in sorted(slow, key=lambda site: -site.share):
            self._tune_slow(site, sum(s.share for s in self.searched if s not in self.records))

        waiting = [site for site in self.searched if site not in self.records]
        thin = [site for site in waiting if is_thin(site, waiting, self._hot.shares)]
        self._thin = thin if thin != waiting else []
        self._searches = [self._search(site) for site in waiting if site not in self._thin]
        if self._searches:
            least = bench.clock.elapsed() + _LEAST_SEARCH * bench.clock.limit
            self._keep_order_where_needed()
            plain = (search for search in self._searches if not search.backdrop.leaders)
            brief = [search for search in plain if self._is_spoilt_by_hook(search.site)]
            for search in brief:
                search.memory **= 4  # Its replays only pick the finalists.
            rounds = self._rounds(lambda: max(self._spare(), least - bench.clock.elapsed()))
            is_done = rounds.run([*self._searches], self._newcomers)
            bench.progress.working("racing each function's best variants")
            replayed = [search for search in self._searches if search not in brief]
            standings = run_finals(measurer, replayed, FINALS * bench.clock.limit / bench.slowness)
            standings |= {search: self._finals_as_built(search, len(brief)) for search in brief}
            for search in sorted(standings, key=lambda search: -search.saved):
                record = self._verified(search, standings[search])
                self.records[search.site] = replace(
                    record, trials=tuple(search.trials), is_exhausted=is_done or search.is_exhausted
                )
        self.records |= dict.fromkeys(self._thin, FunctionRecord(reason=LATE))
        if self.searched:
            self._drop_wrong_bytes()
            self._settle_nesting()

    def remaining_share(self) -> float:
        return remaining_share(self._scores(), self._hot.shares)

    def open_shares(self) -> dict[Site, float]:
        """What each could still shorten, as a share of the program's time by now."""
        scores, remaining = self._scores(), self.remaining_share()
        return {site: open_share(site, scores, self._hot.shares) / remaining for site in scores}

    def store(self) -> None:
        """All but guesses, and what lacked the time."""
        limit = self._bench.clock.limit
        for site in self.searched:
            record = self.records[site]
            if record.trials and not (record.reason and record.reason.code == LATE.code):
                self._cache.put(site.job.name, key_of_site(site), record.stored(site, limit))

    def _scores(self) -> dict[Site, float]:
        scores = {each.site: each.overall(each.ratios(each.leader)) for each in self._searches}
        return scores | {site: 1 / record.speedup for site, record in self.records.items()}

    def _rounds(self, spare: Callable[[], float]) -> Rounds:
        return Rounds(self._bench, self._measurer, self._hot.shares, self._scores, spare)

    def _unsettled(self, sites: Sequence[Site]) -> list[Site]:
        """Those that the cache does not answer for, which are now to be searched."""
        unsettled = [site for site in sites if not self._is_settled(site)]
        self.searched += unsettled
        return unsettled

    def _take_on_risen(self) -> list[Site] | None:
        # Two runs count them and measure their first batches, and each may need verifying.
        left = self._spare() - 2 * (self._bench.seconds + self._bench.hooking_seconds)
        each = verifying_seconds(self._bench, ORIGINAL) + _FIRST_BATCH * self._bench.slowness
        room = int(left / each)
        sites = self.roster.enter_risen(self._scores(), self.remaining_share(), room)
        return None if sites is None else self._unsettled(sites)

    def _newcomers(self) -> list[FunctionSearch]:
        new, thin, self._thin = [], self._thin, []
        for site in (*thin, *(self._take_on_risen() or ())):
            if site not in thin and self._is_slow(site):
                self.records[site] = FunctionRecord(reason=LATE)
            else:
                keeps_order = site.job.spec.fp == "reassociate" and self._shows_order
                new.append(self._search(site, "contract" if keeps_order else None))
        self._searches += new
        return new

    def _is_slow(self, site: Site) -> bool:
        longest = max(_LONGEST_TRIAL * self._bench.clock.limit, 0.5)
        return not site.groups or self._measurer.trial_seconds(site) > longest

    def _is_settled(self, site: Site) -> bool:
        if failure := self._measurer.hooked.failure(site, None):
            text = f"a copy of it does not compile: {first_error(failure.detail)}"
            self.records[site] = FunctionRecord(
                reason=Reason("build-failed", text), is_exhausted=True
            )
            return True
        stored = self._cache.get(key_of_site(site))
        if not stored or not (
            stored.exhausted or stored.effort.time_limit >= self._bench.clock.limit
        ):
            return False
        if not still_fits(site.kernel, stored.variant.rewrite):
            return False
        self._bench.progress.say(f"{site.function.name} is from the cache")
        self.records[site] = FunctionRecord.of(stored)
        return True

    def _search(self, site: Site, fp: FloatMode | None = None) -> FunctionSearch:
        job = replace(site.job, earlier=tuple(self._cache.like(key_of_site(site))))
        job = with_fp(job, fp) if fp else job
        rewrites = {each.site: each.leader.rewrite for each in self._searches}
        rewrites |= {each: record.rewrite for each, record in self.records.items()}
        scores, in_place = self._scores(), self._measurer.in_place
        winners = {s: (own, scores[s]) for s, own in rewrites.items() if own and s not in in_place}
        backdrop = backdrop_of(site, winners, self._hot.shares)
        return FunctionSearch(site, job, not calls_excluded(self._bench.job, site.kernel), backdrop)

    def _is_spoilt_by_hook(self, site: Site) -> bool:
        """And whether whole runs of the program can tell its variants apart, in the time."""
        bench, is_tiny = self._bench, site.usual_seconds < _TINY_CALL
        is_quick = 3 * REPEATS * bench.seconds < bench.clock.limit / 5
        is_spoilt = is_tiny or self._hot.shares.is_recursive(site.function)
        return is_spoilt and is_quick and site.share > _VISIBLE_SHARE

    def _finals_as_built(self, search: FunctionSearch, sharing: int) -> Standing:
        bench = self._bench
        seconds = max(self._spare(), FINALS * bench.clock.limit) / sharing
        room = min(max(int(seconds / (1 + REPEATS * bench.seconds)) - 1, 2), _MOST_BUILT)
        finalists = varied_finalists(search)[:room]
        rewrites = [each.rewrite for each in finalists if each.rewrite]
        results = time_as_built(
            bench, self._measurer.check, search.site, rewrites, search.is_tolerant
        )
        pairs = zip(finalists, results, strict=True)
        return ranked(search, [(each, own) for each, own in pairs if isinstance(own, tuple)])

    def _keep_order_where_needed(self) -> None:
        """A program may print a hash of its floats. A reordered sum would then fail its proof."""
        bench, measurer = self._bench, self._measurer
        free = [
            search
            for search in self._searches
            if search.job.spec.fp == "reassociate" and search.site.outline.has_floats
        ]
        if not free or bench.seconds * len(free) > bench.clock.limit / 20:
            return
        end = bench.clock.elapsed() + _LEAST_SEARCH * bench.clock.limit / 2
        self._rounds(lambda: end - bench.clock.elapsed()).run(free)
        for search in free:
            site, rewrite = search.site, search.leader.rewrite
            if rewrite and measurer.changes_outputs(site, rewrite):
                name, self._shows_order = site.function.name, True
                bench.progress.say(f"{name} keeps the order of its sums, as the output shows it")
                self._searches[self._searches.index(search)] = self._search(site, "contract")

    def _spare(self) -> float:
        floats = (own for site, own in self.open_shares().items() if may_reassociate(site))
        has_floats = any(share >= LEAST_SHARE for share in floats)
        leaders = (search.leader for search in self._searches)
        return spare_seconds(self._bench, leaders, self.remaining_share(), has_floats)

    def _tune_slow(self, site: Site, open_share: float) -> None:
        """For a function whose calls take too long to try many variants on."""
        bench, limit = self._bench, self._bench.clock.limit
        seconds = max(self._spare(), _LEAST_SEARCH * limit) * site.share / open_share
        if site.groups and seconds > 5:
            bench.progress.working(f"{site.function.name}: searching on made-up data")
            found = search_on_made_up(site, min(seconds, limit / 3), bench.folder)
            if found and not found.reason:
                self.records[site] = FunctionRecord.of(found)
                return
        if site.groups and seconds > 5 * self._measurer.trial_seconds(site):
            return
        # The whole program's race is all that can judge it.
        guesses = plain_copies(site.job, not calls_excluded(self._bench.job, site.kernel))[:1]
        self.records[site] = FunctionRecord(reason=LATE)
        if guesses and site.is_hot:
            self.records[site] = FunctionRecord(Rewrite("", (), copies=tuple(guesses)))

    def _verified(self, search: FunctionSearch, standing: Standing) -> FunctionRecord:
        site, fault = search.site, ""
        saving = search.saved / self.remaining_share()
        is_minor = saving < _VISIBLE_SHARE and any(r.rewrite for r in self.records.values())
        needed = proof_seconds(self._bench, self.remaining_share())
        # A shorter race costs some precision. A function that is dropped costs its gain.
        if standing and is_minor and self._bench.clock.spare() < needed / (1 + (saving > _SLIGHT)):
            # A copy is the compiler's own work, and has agreed on the program's calls.
            tried = ranked(search, [(each, search.ratios(each)) for each in search.ranking()])
            for candidate, ratios in (p for p in (*standing, *tried) if not p[0].has_loops):
                return FunctionRecord(candidate.rewrite, 1 / search.overall(ratios))
            return FunctionRecord(reason=LATE)
        if standing:
            self._bench.progress.working(f"verifying {site.function.name}")
            with MadeUpCheck.of(site, search.job, self._bench.folder) as check:
                for candidate, ratios in standing[:_MOST_VERIFIED]:
                    assert candidate.rewrite
                    is_late = self._bench.clock.spare() < needed
                    result = check.checked(candidate.rewrite, served_sizes(site, ratios), is_late)
                    if isinstance(result, CheckedRewrite):
                        speedup, own = 1 / search.overall(ratios), candidate.parameters
                        return FunctionRecord(
                            result.rewrite, speedup, None, own, candidate.point, result.sizes
                        )
                    fault = fault or result
        return FunctionRecord(reason=no_gain(search, fault))

    def _drop_wrong_bytes(self) -> None:
        """Where only fusing lets last bits differ, loops must agree exactly with nothing fused."""
        excused = {
            site: rewrite
            for site in self.searched
            if (rewrite := self.records[site].rewrite) and rewrite.replacements
            if may_round_otherwise(site.job) and site.job.fp != "reassociate"
            if site.groups and not (self._is_slow(site) and self.records[site].verified_sizes)
        }
        for site in self._measurer.wrong_when_unfused(excused):
            reason = Reason("no-gain", "its fastest variant gave other results")
            self.records[site] = self.records[site].without_winner(reason)

    def _settle_nesting(self) -> None:
        winners = {s: r.rewrite for s, r in self.records.items() if r.rewrite and s.groups}
        is_tolerant = any(may_round_otherwise(site.job) for site in winners)
        bench = self._bench
        spare = bench.clock.spare() - proof_seconds(bench, self.remaining_share())
        seconds = min(FINALS * bench.clock.limit, max(spare, FINALS * bench.clock.limit / 3))
        for site in needless(self._measurer, winners, self._hot.shares, is_tolerant, seconds):
            self.records[site] = self.records[site].without_winner(NEEDLESS)
