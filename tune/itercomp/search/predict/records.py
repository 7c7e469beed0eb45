"""The training data: the same random sequences, timed on each kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import numpy as np

from itercomp.core.errors import UserError
from itercomp.core.sequence import Option, Settings, thermometer
from itercomp.core.space import Value
from itercomp.job.job import Job
from itercomp.search.predict.examples import Examples
from itercomp.search.predict.learners import Array
from itercomp.search.predict.stored import FORMAT, read

SUFFIX = ".record.json.gz"


@dataclass(frozen=True, slots=True)
class Platform:
    compiler: str
    cpu: str
    key: str  # the machine's

    @staticmethod
    def of(job: Job) -> "Platform":
        machine = job.machine
        cpu = f"{machine.cpu} ({machine.vector_name})" if machine.vector_bytes else machine.cpu
        return Platform(f"{job.dialect.family} {job.dialect.version}", cpu, machine.key)

    def __str__(self) -> str:
        return f"{self.compiler} on {self.cpu}"


@dataclass(frozen=True, slots=True)
class KernelTimings:
    """Of one kernel. Times are the runs of one build, in seconds; none for one that failed."""

    kernel: str
    family: str  # variants of one algorithm share it
    key: str
    platform: Platform
    args: dict[str, int | float]
    features: dict[str, dict[str, float]]  # by set
    options: list[Option]
    sequences: list[list[Value]]
    original: list[float]
    fast_math: list[float]  # the original, with -Ofast
    times: list[list[float]]
    costs: list[float]  # by the cost model; 0 where it does not apply
    format: int = FORMAT

    @property
    def speedups(self) -> list[float]:
        return [median(self.original) / median(runs) if runs else 0.0 for runs in self.times]


def named(options: Sequence[Option], sequences: Sequence[Sequence[Value]]) -> list[Settings]:
    names = [option.name for option in options]
    return [dict(zip(names, values, strict=True)) for values in sequences]


def encoded(options: Sequence[Option], sequences: Sequence[Sequence[Value]]) -> Array:
    return np.array([thermometer(each, options) for each in named(options, sequences)], float)


def read_records(folder: Path) -> list[KernelTimings]:
    """Cut to the sequences that all have, since a longer record continues a shorter one."""
    whole = [read(path, KernelTimings) for path in sorted(folder.glob(f"*{SUFFIX}"))]
    if not whole:
        raise UserError(f"there is no training data in {folder}", "record some: itercomp train")
    kept = slice(min(len(record.sequences) for record in whole))
    records = [
        replace(r, sequences=r.sequences[kept], times=r.times[kept], costs=r.costs[kept])
        for r in whole
    ]
    for record in records:
        if (record.options, record.sequences) != (records[0].options, records[0].sequences):
            cause = f"in {folder}, {record.kernel} has other sequences than {records[0].kernel}"
            raise UserError(cause, "remove the older of the two, and record it again")
    return records


def with_features(records: Sequence[KernelTimings], kind: str) -> list[KernelTimings]:
    """Those that have that set. To learn what differs between kernels takes at least two."""
    found = [record for record in records if kind in record.features]
    if len(found) < 2:
        known = sorted({name for record in records for name in record.features})
        cause = f"{len(found)} of {len(records)} kernels have {kind} features, and two are needed"
        raise UserError(cause, f"record more kernels; these have the sets: {', '.join(known)}")
    return found


def examples_of(records: Sequence[KernelTimings], kind: str) -> Examples:
    """Every record must have that set of features."""
    names = records[0].features[kind]
    return Examples(
        np.array([[record.features[kind][name] for name in names] for record in records]),
        encoded(records[0].options, records[0].sequences),
        np.array([record.costs for record in records], float),
        np.array([record.speedups for record in records]),
    )
