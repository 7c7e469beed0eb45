"""The time that a program's search keeps back, for its finals, verification and races."""

from collections.abc import Iterable

from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import Candidate

# As shares of the time limit.
FINALS = 1 / 14
_PERMISSIONS = 0.08
_MARGIN = 0.02

_VERIFYING = 1.0  # seconds for one function, beside compiling it
_SMALL_GAIN = 1.25  # which takes a long race to show


def spare_seconds(
    bench: ProgramBench, leaders: Iterable[Candidate], remaining: float, has_floats: bool
) -> float:
    """For searching, once the program takes the share `remaining` of its time."""
    limit = bench.clock.limit
    is_quick = bench.seconds < limit / 40 and bench.rebuild_seconds < limit / 30
    kept = (FINALS + _MARGIN + _PERMISSIONS * (has_floats and is_quick)) * limit
    verifying = sum(verifying_seconds(bench, each) for each in leaders if each.has_loops)
    building = bench.hooking_seconds + bench.rebuild_seconds  # for the finals, and the proof
    race = race_seconds(bench, remaining)
    return bench.clock.spare() - race - min(verifying, limit / 3) - building - kept


def verifying_seconds(bench: ProgramBench, candidate: Candidate) -> float:
    return (_VERIFYING + candidate.compile_seconds(1)) * bench.slowness + bench.hooking_seconds


def proof_seconds(bench: ProgramBench, remaining: float) -> float:
    return race_seconds(bench, remaining) + 2 * bench.rebuild_seconds


def race_seconds(bench: ProgramBench, remaining: float) -> float:
    """A long program is run once tuned, and perhaps once more untuned."""
    both, limit = bench.seconds * (1 + remaining), bench.clock.limit
    if remaining * _SMALL_GAIN > 1 and 15 * both < limit / 3:
        return max(15 * both, limit / 15)
    return min(max(6 * both, limit / 15), both + limit / 15)
