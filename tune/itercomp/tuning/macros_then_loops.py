"""Tunes a kernel's macros and then its loops: two jobs, since macros change the loops' text."""

from collections.abc import Callable
from dataclasses import replace

from itercomp.core.errors import CannotTune
from itercomp.core.outcome import TuningRecord
from itercomp.core.params import Macros
from itercomp.core.progress import Progress
from itercomp.core.spec import Effort
from itercomp.job.job import Job
from itercomp.tuning.decision import Winner

MACROS_SHARE = 0.4


def macros_then_loops(
    job: Job,
    find: Callable[[Job], Winner | None],
    under: Callable[[Macros], Job],
    progress: Progress,
) -> Winner | None:
    """`under` reads the kernel again. `find` returns None in a dry run, where it would search."""
    budget, limit = job.effort.budget, job.effort.time_limit
    effort = Effort(budget and max(int(MACROS_SHARE * budget), 1), MACROS_SHARE * limit)
    first = find(replace(job, spec=replace(job.spec, space=("params",)), effort=effort))
    if first is None:
        return None
    left = budget and budget - len(first.record.trials)
    if left is not None and left <= 0:
        return first
    spaces = tuple(name for name in job.spec.space if name != "params")
    spec = replace(job.spec, space=spaces, params={}, constraints=(), working_set=None)
    effort = Effort(left, limit - effort.time_limit)
    try:
        second = find(replace(under(first.record.variant.macros), spec=spec, effort=effort))
    except CannotTune as refusal:
        progress.say(f"its loops are left as they are: {refusal.reason}")
        return first
    if second is None:
        return first
    searched = [each.record for each in (first, second) if each.origin == "tuned"]
    executions = sum(record.executions for record in searched)
    record = replace(_joined(first.record, second.record), executions=executions)
    if record.reason is None:
        own = [f"{name}={value}" for name, value in first.record.parameters.items()]
        macros = " ".join(own) or "the original's macros"
        progress.say(f"macros and loops together: {record.speedup:.2f}x, with {macros}")
    return replace(second, record=record, origin="tuned" if searched else "cache")


def _joined(first: TuningRecord, second: TuningRecord) -> TuningRecord:
    """`second` was measured against the winner of `first`."""
    on_top = (replace(t, parameters={**first.parameters, **t.parameters}) for t in second.trials)
    whole = replace(
        first if second.reason else second,
        trials=(*first.trials, *on_top),
        steps=first.steps + second.steps,
    )
    if second.reason or first.reason:
        return whole
    (low, high), (other_low, other_high) = (
        each.speedup_range or (each.speedup, each.speedup) for each in (first, second)
    )
    # A program's calls are sampled, so its two searches may group them differently.
    befores = first.speedups
    if len(befores) != len(second.speedups) or first.weights != second.weights:
        befores = (first.speedup,) * len(second.speedups)
    return replace(
        whole,
        variant=replace(second.variant, macros=first.variant.macros),
        parameters={**first.parameters, **second.parameters},
        speedup=first.speedup * second.speedup,
        speedup_range=(low * other_low, high * other_high),
        speedups=tuple(a * b for a, b in zip(befores, second.speedups, strict=True)),
        rounds=(),  # neither race was between the original and this winner
        original_time=first.original_time,
        original_cut_short=first.original_cut_short,
        original_code_size=first.original_code_size,
        before_flags=second.before_flags and _joined(first, second.before_flags),
    )
