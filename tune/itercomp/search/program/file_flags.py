"""Tries compiler flags on the files of a program's hot functions, by racing the whole program.

It is for what a copy of a function cannot be given: any flag under clang, and under gcc those
that act between functions.
"""

from collections.abc import Callable, Iterator, Sequence

from itercomp.core.errors import Reason
from itercomp.core.variant import Variant
from itercomp.profile.race import race_programs
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import tuning_of
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.powers import folds_powers, uses_pow
from itercomp.search.program.proof import Proof, Prover
from itercomp.search.program.sites import Site
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.toolchain.options import flatten, options

_MOST_TRIED = 4
_ROUNDS = 6
_HINT_OF_GAIN = 1.01
# Most of what gcc's profile-guided build gains, where it is not from unrolling.
_INLINING = ("-finline-limit=2000",)


def takes_file_flags(site: Site) -> bool:
    """Whether there are any that its copies lack."""
    return not _has_own_options(site) or site.outline.has_calls


def add_file_flags(
    bench: ProgramBench, check: OutputCheck, prover: Prover, proof: Proof, sites: Sequence[Site]
) -> Proof:
    """On top of `proof`, for the files of `sites`. With them the program must have clearly won."""
    labels, seconds = {site.place.unit for site in sites}, 2 * _ROUNDS * bench.seconds
    best = proof.executable if proof.executable and proof.is_won else check.untuned
    winners = proof.kept if proof.race and proof.race.gain > _HINT_OF_GAIN else []
    kept: tuple[str, ...] = ()

    def left() -> float:
        return bench.clock.spare() - bench.rebuild_seconds - prover.race_seconds()

    untried = _promising(sites, lambda: left() > seconds + 2 * bench.rebuild_seconds)
    while left() > seconds + 2:
        if (flags := next(untried, None)) is None:
            break
        bench.progress.working("trying flags on the hot files")
        words = flatten(dict.fromkeys(options(kept + flags)))
        if isinstance(built := bench.build_tuned(winners, dict.fromkeys(labels, words)), Reason):
            continue
        # This race only chooses. The one against the untuned program is the proof.
        longest = min(3 * seconds, (left() + bench.rebuild_seconds) / 2)
        race = race_programs(bench.runner, best, built, seconds, bench.untuned_runs, longest, True)
        if race.is_won:
            kept, best = words, built
    idle = Reason("no-gain", "its winner does not show in the whole program")
    dropped = proof.dropped + [(each, idle) for each in proof.kept if each not in winners]
    flagged = Proof(winners, dropped, dict.fromkeys(labels, kept), is_promised=True)
    if kept:
        prover.run_race(flagged, longest=bench.clock.spare())
    return flagged if flagged.is_won else proof


def _has_own_options(site: Site) -> bool:
    return site.job.dialect.family == "gcc" and site.job.dialect.major_version >= 12


def _promising(sites: Sequence[Site], may_compile: Callable[[], bool]) -> Iterator[tuple[str, ...]]:
    first, jobs = sites[0], {site.place.unit: site.job for site in sites}.values()
    if first.job.dialect.family == "gcc":
        is_settled = any("inline" in flag for job in jobs for flag in job.command.flags)
        risks = (uses_pow(j) and (not may_compile() or folds_powers(j, _INLINING)) for j in jobs)
        if not is_settled and not any(risks):
            yield _INLINING
    if all(map(tuning_of, jobs)):
        yield tuning_of(first.job)
    if not _has_own_options(first):
        space = FlagsSpace(first.job, Variant(), {})
        yield from (space.variant(point).flags for point in space.starts()[:_MOST_TRIED])
