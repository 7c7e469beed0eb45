"""What came of one function of a program, and how the cache of winners keeps that."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.outcome import Trial, TuningRecord
from itercomp.core.program_record import FunctionWinner
from itercomp.core.space import Value
from itercomp.core.spec import Arguments, Effort
from itercomp.core.variant import Rewrite, Variant
from itercomp.job.key import Key, key_of
from itercomp.request.program import ProgramRuns
from itercomp.search.program.sites import Site


@dataclass(frozen=True, slots=True)
class FunctionRecord:
    """With a `reason`, it is left as it is."""

    rewrite: Rewrite | None = None
    speedup: float = 1.0
    reason: Reason | None = None
    parameters: Mapping[str, Value] = field(default_factory=dict)
    point: Mapping[str, Value] = field(default_factory=dict)
    verified_sizes: tuple[Arguments, ...] = ()
    trials: tuple[Trial, ...] = ()  # whose times are over the original's
    is_exhausted: bool = False

    def without_winner(self, reason: Reason) -> "FunctionRecord":
        return FunctionRecord(reason=reason, trials=self.trials, is_exhausted=self.is_exhausted)

    def winner(self, site: Site) -> FunctionWinner:
        assert self.rewrite
        return FunctionWinner(site.place, self.rewrite, site.kernel.fingerprint, self.parameters)

    def stored(self, site: Site, time_limit: float) -> TuningRecord:
        workloads = [{site.values[at]: v for at, v in g.values.items()} for g in site.groups]
        return TuningRecord(
            Variant(self.rewrite),
            self.parameters,
            self.reason,
            "auto",
            Effort(time_limit=time_limit),
            tuple(workloads),
            trials=self.trials,
            executions=len(self.trials),
            exhausted=self.is_exhausted,
            speedup=self.speedup,
            verified_sizes=self.verified_sizes,
            weights=tuple(group.share for group in site.groups),
            points=(self.point,) if self.point else (),
        )

    @staticmethod
    def of(record: TuningRecord) -> "FunctionRecord":
        return FunctionRecord(
            record.variant.rewrite,
            record.speedup,
            record.reason,
            record.parameters,
            next(iter(record.points), {}),
            record.verified_sizes,
            record.trials,
            record.exhausted,
        )


def key_of_site(site: Site) -> Key:
    """A winner holds for calls of about the same sizes, and for the constants that it tests."""
    census = site.census
    ranges = zip(site.values, census.least, census.greatest, strict=False)
    sizes = [
        f"{name}={low}" if low == high and abs(low) < 1 << 16 else f"{name}~{high.bit_length()}"
        for name, low, high in ranges
    ]
    context = {"the program's calls of it": " ".join(sizes), "its name": site.place.name}
    context |= {"its program's use of mremap": "yes"} if site.job.remaps else {}
    # A container's size, or one that is read from a file, shows in no integer on entry.
    runs = [[_workload(word, site.runs) for word in run] for run in site.runs.arguments]
    return key_of(replace(site.job, context={**context, "the way it is run": repr(runs)}))


def _workload(word: str, runs: ProgramRuns) -> str:
    """A file counts by its name and about its size, which another checkout shares."""
    name = word.rpartition("/")[2]
    with suppress(OSError, ValueError):
        path = (runs.working_directory or Path()) / word.rpartition("=")[2]
        is_output = any(path.name == file.name for file in runs.output_files)
        if path.is_absolute() and path.is_file() and not is_output:
            return f"{name}~{path.stat().st_size.bit_length()}"
    return name
