"""Holds a run's outputs against the untuned program's."""

from itercomp.profile.building import Executable
from itercomp.profile.outputs import difference
from itercomp.profile.running import ProgramRun
from itercomp.search.program.bench import ProgramBench

_ENOUGH_RUNS = 4


class OutputCheck:
    def __init__(self, bench: ProgramBench, untuned: Executable) -> None:
        self._bench, self.untuned = bench, untuned

    def difference(self, workload: int, run: ProgramRun, is_tolerant: bool) -> str | None:
        """Before a run is blamed, the untuned program gets to show that its own output varies."""
        bench = self._bench
        runs, seconds = bench.untuned_runs[workload], bench.seconds_of(workload)
        while found := difference(runs, run, is_tolerant):
            is_cheap = len(runs) < _ENOUGH_RUNS and seconds < bench.clock.limit / 50
            if run.status != runs[0].status or not (len(runs) < 2 or is_cheap):
                break
            runs.append(bench.runner.run(self.untuned, workload, 5 + 3 * seconds))
        return found
