"""The few lines that a search prints."""

from collections.abc import Collection

from itercomp.analysis.sizes import describe
from itercomp.core.machine import Machine
from itercomp.core.outcome import Timed, TuningRecord
from itercomp.core.spec import Arguments
from itercomp.strategies.exploration import Exploration


def duration(seconds: float, at_least: bool = False) -> str:
    units = (("s", 1.0), ("ms", 1e-3), ("us", 1e-6))
    unit, scale = next((each for each in units if seconds >= each[1]), ("ns", 1e-9))
    return f"{'over ' * at_least}{_rounded(seconds / scale)} {unit}"


def opening(machine: Machine, args: Arguments, picked: Collection[str]) -> str:
    features = [f"L1d {cache.size // 1024} KiB" for cache in machine.caches[:1]]
    features += [machine.vector_name] if machine.vector_bytes else []
    line = f"tuning{f' at {describe(args)}' if args else ''} on {machine.cpu}"
    line += f" ({', '.join(features)})" if features else ""
    return line + (f"; we picked {', '.join(picked)}: set your own with ARGS" if picked else "")


def tally(state: Exploration, executions: int, seconds: float) -> str:
    size = state.space.size
    parts = [f"{size:,} variants" if size < 10**6 else f"up to 10^{len(str(size))} variants"]
    if state.fitting is not None:
        parts.append(f"{state.fitting:,} of {state.steps:,} considered fit the cache model")
    parts.append(f"{executions} run")
    if reused := len(state.outcomes) - executions:
        parts.append(f"{reused} reused")
    if failed := sum(not isinstance(outcome, Timed) for outcome in state.outcomes.values()):
        parts.append(f"{failed} failed")
    return f"{', '.join(parts)}, in {_rounded(seconds)} s"


def verdict(record: TuningRecord) -> str:
    assert record.original_time is not None and record.winner_time is not None
    before, after = duration(record.original_time, record.original_cut_short), record.winner_time
    speedup = f"{record.speedup:.2f}" if record.speedup < 2 else _rounded(record.speedup)
    sizes = len(record.verified_sizes)
    return (
        f"{before} -> {duration(after)} ({'over ' * record.original_cut_short}{speedup}x), "
        f"verified at {sizes} size{'s' * (sizes != 1)}"
    )


def _rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.1f}"
