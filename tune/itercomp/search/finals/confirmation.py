"""Times a winner once more on huge pages, and at the full size if it was tuned at a smaller one."""

from dataclasses import replace
from pathlib import Path

from itercomp.compiler.arguments import describe
from itercomp.core.errors import Reason
from itercomp.core.progress import Progress
from itercomp.measure.baseline import original_seconds
from itercomp.measure.builder import Build
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.race import Race, rematch
from itercomp.measure.request import Placement
from itercomp.measure.workload_mix import TimedWorkload, WorkloadMix
from itercomp.measure.workloads import suite_of
from itercomp.search import progress as search_lines
from itercomp.search.finals.single import Finalist

PLACEMENT_ROUNDS = 3
PLACEMENT_SECONDS = 1.5
CLEAR_LOSS = 1.15  # times the original, in every round


def confirmed(mix: WorkloadMix, winner: Finalist, progress: Progress) -> Finalist | Reason:
    """`winner`, whose races have the other speedups that were seen, unless it clearly lost."""
    if mix.bench.job.spec.objective == "size":
        return winner
    (program,) = mix.bench.build(Build(winner.variant))
    if not isinstance(program, Path):
        return winner
    races = []
    for workload, race in zip(mix.workloads, winner.races, strict=True):
        others = {"with its arrays on huge pages": _on_huge_pages(workload, program, race)}
        if workload.whole:
            others[f"at {describe(workload.whole.args)}"] = whole = _at_whole_size(
                workload, program
            )
            if whole and not whole.has_failed:
                progress.say(
                    search_lines.at_whole_size(workload.whole.args, whole.original, whole.winner)
                )
        for where, other in others.items():
            if other is None:
                continue
            # Under a dispatch, a workload that runs the original loops has not won its race.
            if race.is_won and all(new > CLEAR_LOSS * old for old, new in other.rounds):
                return Reason("no-gain", f"the best variant loses to it {where}")
            race = replace(race, other_gains=(*race.other_gains, other.gain))
        races.append(race)
    return replace(winner, races=races)


def _on_huge_pages(workload: TimedWorkload, program: Path, race: Race) -> Race | None:
    """Aligned arrays on huge pages are the other usual case, and may change either time by half."""
    job, baseline = workload.bench.job, workload.baseline
    is_real = job.machine.meter.metric == "seconds"
    if Placement.HUGE_PAGES not in suite_of(workload.bench, baseline).other_placements:
        return None
    if not is_real or race.original > PLACEMENT_SECONDS:
        return None
    bench, programs = workload.bench.placed(Placement.HUGE_PAGES), (baseline.program, program)
    return rematch(bench, programs, baseline.case, race.original, PLACEMENT_ROUNDS)


def _at_whole_size(workload: TimedWorkload, program: Path) -> Race | None:
    """The search ran on a slice. One run of the whole may still be affordable."""
    bench, whole = workload.bench, workload.whole
    if whole is None or 2 * whole.seconds > original_seconds(bench.clock):
        return None
    case = make_case(bench.job.kernel, bench.job.spec, whole.args, workload.baseline.style)
    return rematch(bench, (workload.baseline.program, program), case, whole.seconds, 1)
