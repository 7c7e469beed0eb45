"""Times variants in the program as it would be built, with no hook.

A hook costs some nanoseconds, and stops the processor from overlapping calls. That hides what a
tiny function gains, and makes a recursive one look slower than it is.
"""

import math
from collections.abc import Sequence

from itercomp.core.errors import Reason
from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.program_record import FunctionWinner
from itercomp.core.variant import Rewrite
from itercomp.profile.building import Executable
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.measuring import Measured
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.sites import Site

REPEATS = 3
_LEAST_RATIO = 0.05  # noise must not make a function take no time


def time_as_built(
    bench: ProgramBench,
    check: OutputCheck,
    site: Site,
    rewrites: Sequence[Rewrite],
    is_tolerant: bool,
) -> list[Measured]:
    """All that the program gains or loses is put down to the function."""
    programs = {-1: check.untuned}
    faults: dict[int, Measured] = {}
    for at, rewrite in enumerate(rewrites):
        built = bench.build_tuned(
            [FunctionWinner(site.place, rewrite, site.kernel.fingerprint)], {}
        )
        if isinstance(built, Reason):
            faults[at] = BuildFailed(built.text)
        else:
            programs[at] = built
    times = dict.fromkeys(programs, math.inf)
    for _ in range(REPEATS):
        for at, program in programs.items():
            if at in faults or (at >= 0 and math.inf > times[at] > 1.3 * min(times.values())):
                continue
            if isinstance(result := _run(bench, check, program, is_tolerant), float):
                times[at] = min(times[at], result)
            else:
                faults[at] = result

    def ratios(time: float) -> Measured:
        ratio = 1 + (time / times[-1] - 1) / site.share if -1 not in faults else 1.0
        return (max(ratio, _LEAST_RATIO),) * len(site.groups)

    return [faults.get(at) or ratios(times[at]) for at in range(len(rewrites))]


def _run(
    bench: ProgramBench, check: OutputCheck, program: Executable, is_tolerant: bool
) -> float | WrongAnswer:
    seconds = 0.0
    for workload in bench.workloads:
        run = bench.runner.run(program, workload, 2 + 4 * bench.seconds_of(workload))
        if difference := check.difference(workload, run, is_tolerant):
            return WrongAnswer(difference)
        seconds += run.seconds - (run.queued or 0)
    return seconds
