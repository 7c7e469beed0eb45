"""The record of a search in a program, which reads as any kernel's does."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.core.errors import Reason
from itercomp.core.outcome import Timed, TimedOut, Trial, TuningRecord
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.search.from_program.calls import RealCalls


def bare_record(calls: RealCalls) -> TuningRecord:
    """Before anything is tried."""
    job = calls.job
    return TuningRecord(
        Variant(),
        {},
        Reason("no-gain", "nothing was tried"),
        job.spec.strategy,
        job.effort,
        calls.workloads,
        exhausted=job.imported is None,
        original_time=calls.seconds,
        weights=calls.weights,
    )


def with_gain(
    record: TuningRecord,
    variant: Variant,
    speedup: float,
    speedups: Sequence[float],
    made_up: Sequence[Arguments],
) -> TuningRecord:
    """`made_up` are the sizes at which it was verified, besides the program's."""
    assert record.original_time
    return replace(
        record,
        variant=variant,
        reason=None,
        speedup=speedup,
        speedups=tuple(speedups),
        winner_time=record.original_time / speedup,
        verified_sizes=(*record.workloads, *(s for s in made_up if s not in record.workloads)),
    )


def why_none_won(trials: Sequence[Trial], calls: RealCalls) -> Reason:
    failures = [trial.outcome for trial in trials if not isinstance(trial.outcome, Timed)]
    if calls.job.imported == ():
        return Reason("no-gain", "no variant beat it where its result was exported")
    if not trials:
        return Reason("no-candidates", "it has no variant to try", remedy="try STRATEGY auto")
    if slower := [each.detail for each in failures if isinstance(each, TimedOut) and each.slowdown]:
        return Reason("no-gain", f"a variant that is faster on its calls loses: {slower[0]}")
    if len(failures) == len(trials):
        text = f"all {len(trials)} variants failed, such as: {failures[0].detail}"
        return Reason("all-failed", text)
    none = "the one variant is not" if len(trials) == 1 else f"none of {len(trials)} variants is"
    notes = f"; {len(failures)} failed" if failures else ""
    return Reason("no-gain", f"{none} clearly faster on the program's calls{notes}")
