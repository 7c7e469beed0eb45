"""Tries compiler flags on the files of a program's hot functions, by racing the whole program.

It is for what a copy of a function cannot be given, as any flag under clang.
"""

from collections.abc import Sequence

from itercomp.core.errors import Reason
from itercomp.core.variant import Variant
from itercomp.profile.race import race_programs
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.proof import Proof, Prover
from itercomp.search.program.sites import Site
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.toolchain.options import flatten, options

_MOST_TRIED = 4
_ROUNDS = 6


def add_file_flags(
    bench: ProgramBench, check: OutputCheck, prover: Prover, proof: Proof, sites: Sequence[Site]
) -> Proof:
    """On top of `proof`, for the files of `sites`. Each that is kept has clearly won."""
    labels, space = {site.place.unit for site in sites}, FlagsSpace(sites[0].job, Variant(), {})
    seconds, best = 2 * _ROUNDS * bench.seconds, proof.executable or check.untuned
    kept: tuple[str, ...] = ()
    for point in space.starts()[:_MOST_TRIED]:
        if bench.clock.spare() < seconds + prover.race_seconds() + 2:
            break
        bench.progress.working("trying flags on the hot files")
        words = flatten(dict.fromkeys(options(kept + space.variant(point).flags)))
        if isinstance(built := bench.build_tuned(proof.kept, dict.fromkeys(labels, words)), Reason):
            continue
        if race_programs(bench.runner, best, built, seconds, bench.untuned_runs).is_won:
            kept, best = words, built
    flagged = Proof(proof.kept, proof.dropped, dict.fromkeys(labels, kept))
    return flagged if kept and prover.run_race(flagged) is None else proof
