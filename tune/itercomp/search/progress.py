"""The lines that a search prints: its sizes, its counts and its result."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from itercomp.compiler.arguments import describe
from itercomp.core.errors import Reason
from itercomp.core.machine import Machine, Meter
from itercomp.core.outcome import BuildFailed, Timed, Trial, TuningRecord
from itercomp.core.spec import Arguments
from itercomp.job.inputs import InputSource
from itercomp.search.strategies.exploration import Exploration

_MOST_REJECTIONS = 12


def duration(seconds: float, at_least: bool = False) -> str:
    units = (("s", 1.0), ("ms", 1e-3), ("us", 1e-6))
    unit, scale = next((each for each in units if seconds >= each[1]), ("ns", 1e-9))
    return f"{'over ' * at_least}{_rounded(seconds / scale)} {unit}"


def measured(seconds: float, meter: Meter, at_least: bool = False) -> str:
    return amount(meter.count(seconds), meter.metric, at_least)


def amount(count: float, metric: str, at_least: bool = False) -> str:
    if metric.endswith("seconds"):
        return duration(count, at_least)
    return f"{'over ' * at_least}{count:,.0f} {metric}"


def opening(machine: Machine, workloads: Sequence[Arguments], picked: Collection[str]) -> str:
    features = [f"L1d {cache.size // 1024} KiB" for cache in machine.caches[:1]]
    features += [machine.vector_name] if machine.vector_bytes else []
    sizes = "; ".join(map(describe, workloads))
    line = f"tuning{f' at {sizes}' if sizes else ''} on {machine.cpu}"
    line += f" ({', '.join(features)})" if features else ""
    return line + (f"; we picked {', '.join(picked)}: set your own with ARGS" if picked else "")


def tally(state: Exploration, record: TuningRecord, seconds: float) -> str:
    size = state.space.size
    parts = [f"{size:,} variants" if size < 10**6 else f"up to 10^{len(str(size))} variants"]
    if state.fitting is not None:
        parts.append(f"{state.fitting:,} of {state.steps:,} steps considered fit the cache model")
    elif record.steps > len(record.trials):
        parts.append(f"{record.steps:,} steps considered")
    parts.append(f"{record.executions} run")
    failures = [trial.outcome for trial in record.trials if not isinstance(trial.outcome, Timed)]
    too_large = sum(isinstance(each, BuildFailed) and bool(each.code_size) for each in failures)
    counts = {
        "reused": len(record.trials) - record.executions,
        "too large": too_large,
        "failed": len(failures) - too_large,
    }
    parts += (f"{count} {what}" for what, count in counts.items() if count)
    return f"{', '.join(parts)}, in {_rounded(seconds)} s"


def original_stays(reason: Reason) -> str:
    return f"the original is built: {reason}" + (f"; {reason.remedy}" if reason.remedy else "")


def at_whole_size(args: Arguments, original: float, winner: float) -> str:
    times = f"{duration(original)} -> {duration(winner)}"
    return f"one run at {describe(args)}: {times} ({_times(original / winner)})"


def verdict(
    record: TuningRecord, with_size: bool, inputs: InputSource, is_slice: bool
) -> Iterator[str]:
    assert record.original_time is not None and record.winner_time is not None
    before = amount(record.original_time, record.metric, record.original_cut_short)
    after = amount(record.winner_time, record.metric)
    gain = f"{'over ' * record.original_cut_short}{_times(record.speedup)}"
    if span := record.uncertain_range:
        gain += f", from {_times(span[0])} to {_times(span[1])}"
    if is_slice and len(record.workloads) == 1:
        gain += f" at {describe(record.workloads[0])}"
    line = f"{before.removesuffix(f' {record.metric}')} -> {after} ({gain})"
    if len(record.workloads) > 1:
        pairs = zip(record.workloads, record.speedups, strict=True)
        yield ", ".join(f"{_times(speedup)} at {describe(args)}" for args, speedup in pairs)
        line = f"{gain} by the weighted mean"
    if record.dispatch:
        yield "dispatch on size: " + ", ".join(
            ("a variant" if branch.parameters else "the original")
            + (" otherwise" if branch is record.dispatch[-1] else f" if {branch.condition}")
            for branch in record.dispatch
        )
    if with_size:
        line += f", {record.original_code_size:,} -> {record.code_size:,} bytes"
    if chosen := choices(record):
        yield f"the winner has {chosen}"
    sizes = len(record.verified_sizes)
    scope = f"at {sizes} size{'s' * (sizes != 1)}"
    count = len(record.workloads)
    if only := inputs.sole_evidence(sizes, count):
        scope = f"on {only} alone" + f", at {count} workloads" * (count > 1)
    yield f"{line}, verified {scope}"


def choices(record: TuningRecord) -> str:
    """The macros and flags, which mean more to the user than the parameters of a rewrite."""
    own = {name: v for name, v in record.parameters.items() if name in record.variant.macros}
    return " ".join([*(f"{name}={value}" for name, value in own.items()), *record.variant.flags])


def rejections(trials: Sequence[Trial]) -> Iterator[str]:
    """A value with which every trial failed in one way is named once, and alone."""
    by_value: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        for name, value in trial.parameters.items():
            by_value[f"{name}={value}"].append(trial)
    blamed = {
        setting: own
        for setting, own in by_value.items()
        if len(own) > 1 and len({type(trial.outcome) for trial in own}) == 1
        if not isinstance(own[0].outcome, Timed)
    }
    culprits = {setting: own[0].outcome for setting, own in blamed.items()}
    for trial in trials:
        settings = [f"{name}={value}" for name, value in trial.parameters.items()]
        if not isinstance(trial.outcome, Timed) and blamed.keys().isdisjoint(settings):
            culprits[" ".join(settings)] = trial.outcome
    for settings_text, outcome in list(culprits.items())[:_MOST_REJECTIONS]:
        assert not isinstance(outcome, Timed)
        yield f"rejected {settings_text}: {outcome.__struct_config__.tag} ({outcome.detail})"
    if len(culprits) > _MOST_REJECTIONS:
        yield f"rejected {len(culprits) - _MOST_REJECTIONS} more: result.json lists them"


def _times(speedup: float) -> str:
    return f"{speedup:.2f}x" if speedup < 2 else f"{_rounded(speedup)}x"


def _rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.1f}"
