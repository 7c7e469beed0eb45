"""Measures what FP reassociate would be worth to a program, so that its user can be told."""

from collections.abc import Mapping
from dataclasses import replace

from itercomp.core.program_record import FunctionWinner, PermissionGain
from itercomp.profile.hot_functions import Shares
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import Candidate
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.nesting import remaining_share
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.proof import Proof, Prover, Rounding
from itercomp.search.program.records import FunctionRecord
from itercomp.search.program.rounds import run_rounds
from itercomp.search.program.sites import Site

_WORTH_SAYING = 1.1
_LEAST_SHARE = 0.08  # of the tuned program's time, for a function to be tried
_ROUNDS = 3


def reassociation_gain(
    bench: ProgramBench,
    measurer: Measurer,
    check: OutputCheck,
    shares: Shares,
    records: Mapping[Site, FunctionRecord],
    gain: float,
) -> PermissionGain | None:
    """`records` are what the tuned program has, and `gain` is its gain."""
    scores = {site: 1 / record.speedup for site, record in records.items()}
    before = remaining_share(scores, shares)
    searches = []
    for site, record in records.items():
        is_open = site.job.spec.fp is None and site.job.fp == "contract" and site.outline.has_floats
        if is_open and site.groups and site.share * scores[site] >= _LEAST_SHARE * before:
            spec = replace(site.job.spec, fp="reassociate")
            searches.append(
                search := FunctionSearch(site, replace(site.job, spec=spec, fp="reassociate"))
            )
            search.copies = [copy for copy in search.copies if copy.reassociate][:2]
            search.start_from(Candidate(record.rewrite), (scores[site],) * len(site.groups))
    race_seconds = 2 * _ROUNDS * bench.seconds
    # Measuring must not take longer than the program's own tuning is left.
    deadline = min(
        bench.clock.elapsed() + bench.clock.limit / 14, 0.95 * bench.clock.limit - race_seconds
    )
    searches = [
        s for s in searches if 6 * measurer.trial_seconds(s.site) < deadline - bench.clock.elapsed()
    ]
    if not searches or deadline - bench.clock.elapsed() < 3 + 2 * bench.seconds:
        return None

    def remaining() -> float:
        return remaining_share(scores | {s.site: s.score(s.leader) for s in searches}, shares)

    bench.progress.working("measuring what FP reassociate would give")
    run_rounds(bench, measurer, searches, lambda: deadline - bench.clock.elapsed(), remaining)
    if before / remaining() < _WORTH_SAYING:
        return None
    rewrites = {site: record.rewrite for site, record in records.items()}
    rewrites |= {search.site: search.leader.rewrite for search in searches}
    winners = [
        FunctionWinner(s.place, own, s.kernel.fingerprint) for s, own in rewrites.items() if own
    ]
    proof = Proof(winners)
    Prover(bench, check, Rounding(fuses=True, reorders=True)).run_race(proof, race_seconds)
    if proof.race and proof.race.is_won and proof.race.gain > _WORTH_SAYING * gain:
        return PermissionGain("FP reassociate", proof.race.gain)
    return None
