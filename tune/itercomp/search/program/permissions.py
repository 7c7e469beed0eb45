"""Measures what FP reassociate would be worth to a program, so that its user can be told."""

from collections.abc import Mapping

from itercomp.compiler.rewrites import still_fits
from itercomp.core.program_record import PermissionGain
from itercomp.job.key import Key
from itercomp.job.program_job import FunctionWinners
from itercomp.profile.hot_functions import Shares
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import Candidate, with_fp
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.nesting import open_share, remaining_share
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.proof import Proof, Prover, Rounding
from itercomp.search.program.records import FunctionRecord, key_of_site
from itercomp.search.program.rounds import Rounds
from itercomp.search.program.sites import Site

_WORTH_SAYING = 1.1
LEAST_SHARE = 0.08  # of the tuned program's time, for a function to be tried
_ROUNDS = 3


def may_reassociate(site: Site) -> bool:
    """Whether the permission could change it, and its user has not decided."""
    return site.job.spec.fp is None and site.job.fp == "contract" and site.outline.has_floats


class ReassociationTrial:
    def __init__(
        self, bench: ProgramBench, measurer: Measurer, shares: Shares, cache: FunctionWinners
    ) -> None:
        self._bench, self._measurer, self._shares, self._cache = bench, measurer, shares, cache
        self._race_seconds = 2 * _ROUNDS * bench.seconds

    def gain(
        self, check: OutputCheck, records: Mapping[Site, FunctionRecord], before: float
    ) -> PermissionGain | None:
        """`records` are what the tuned program has, and `before` is its gain."""
        left = self._remaining(records)
        hopeful = {
            site: record
            for site, record in records.items()
            if may_reassociate(site) and site.groups
            if open_share(site, _scores(records), self._shares) >= LEAST_SHARE * left
        }
        stored = {site: self._cache.get(_key(site)) for site in hopeful}
        found = {
            site: FunctionRecord.of(each)
            for site, each in stored.items()
            if each and still_fits(site.kernel, each.variant.rewrite)
        }
        found |= self._search({s: r for s, r in hopeful.items() if s not in found}, records)
        both = {**records, **found}
        if left / self._remaining(both) < _WORTH_SAYING:
            return None
        proof = Proof([record.winner(site) for site, record in both.items() if record.rewrite])
        prover = Prover(self._bench, check, Rounding(fuses=True, reorders=True))
        prover.run_race(proof, self._race_seconds)
        if proof.race and proof.race.is_won and proof.race.gain > _WORTH_SAYING * before:
            return PermissionGain("FP reassociate", proof.race.gain)
        return None

    def _remaining(self, records: Mapping[Site, FunctionRecord]) -> float:
        return remaining_share(_scores(records), self._shares)

    def _search(
        self, hopeful: Mapping[Site, FunctionRecord], records: Mapping[Site, FunctionRecord]
    ) -> dict[Site, FunctionRecord]:
        """Its leaders are not verified, as they are never built for the user."""
        bench, clock = self._bench, self._bench.clock
        left = clock.spare() - self._race_seconds - 2 * bench.rebuild_seconds
        deadline = clock.elapsed() + min(clock.limit / 18, left)
        seconds, searches = deadline - clock.elapsed(), []
        for site, record in hopeful.items():
            # A first batch runs however late it is, so it must fit whole.
            batch = 1 + bench.seconds + 6 * self._measurer.trial_seconds(site)
            if seconds > batch and left > site.analysis_seconds + batch:
                left -= site.analysis_seconds + batch
                searches.append(search := FunctionSearch(site, with_fp(site.job, "reassociate")))
                search.copies = [copy for copy in search.copies if copy.reassociate][:2]
                search.start_from(Candidate(record.rewrite), 1 / record.speedup)

        def leaders() -> dict[Site, FunctionRecord]:
            return {
                s.site: FunctionRecord(s.leader.rewrite, 1 / s.score(s.leader)) for s in searches
            }

        def scores() -> dict[Site, float]:
            return _scores({**records, **leaders()})

        if searches:
            bench.progress.working("measuring what FP reassociate would give")
            Rounds(
                bench, self._measurer, self._shares, scores, lambda: deadline - clock.elapsed()
            ).run(searches)
        for site, record in leaders().items():
            self._cache.put(site.job.name, _key(site), record.stored(site, clock.limit))
        return leaders()


def _scores(records: Mapping[Site, FunctionRecord]) -> dict[Site, float]:
    return {site: 1 / record.speedup for site, record in records.items()}


def _key(site: Site) -> Key:
    key = key_of_site(site)
    return Key(key.function, {**key.parts, "the permission that is tried": "FP reassociate"})
