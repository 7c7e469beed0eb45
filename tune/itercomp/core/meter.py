"""Converts a tuning's times to the target's own unit: seconds, cycles or instructions."""

from dataclasses import replace

from msgspec import structs

from itercomp.core.machine import Meter
from itercomp.core.outcome import Timed, Trial, TuningRecord

EMULATED_WARNING = (
    "its times are an emulator's, which say little of the real CPU;"
    " to tune on that, set ITERCOMP_RUNNER to ssh://<board>"
)


def counted(record: TuningRecord, meter: Meter) -> TuningRecord:
    """`record`, with its seconds turned into the metric."""

    def trial(each: Trial) -> Trial:
        if not isinstance(timed := each.outcome, Timed):
            return each
        samples = tuple(tuple(map(meter.count, workload)) for workload in timed.samples)
        timed = structs.replace(timed, samples=samples, time=meter.count(timed.time))
        return replace(each, outcome=timed)

    return replace(
        record,
        metric=meter.metric,
        trials=tuple(map(trial, record.trials)),
        rounds=tuple((meter.count(old), meter.count(new)) for old, new in record.rounds),
        original_time=record.original_time and meter.count(record.original_time),
        winner_time=record.winner_time and meter.count(record.winner_time),
    )
