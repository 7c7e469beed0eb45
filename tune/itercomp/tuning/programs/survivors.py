"""In the mode cached, an edit costs only the winners that it touches. Nothing is run."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from itercomp.core.errors import Reason
from itercomp.core.program_record import FunctionResult, FunctionWinner, ProgramRecord
from itercomp.job.program_key import ProgramKey
from itercomp.store.programs import CachedProgram

_EDITED = Reason("not-cached", "it has changed, and the mode is cached")


def surviving(
    stored: CachedProgram, key: ProgramKey, fits: Callable[[FunctionWinner], bool]
) -> ProgramRecord | None:
    """None if nothing is left. `fits` holds a winner's fingerprint against today's source."""
    record, before = stored.record, stored.key.units
    if record.reason or not key.admits_winners_of(stored.key):
        return None

    def is_compiled_alike(label: str) -> bool:
        old, new = before.get(label), key.units.get(label)
        return bool(old and new and old.flags == new.flags)

    winners = tuple(w for w in record.winners if is_compiled_alike(w.place.unit) and fits(w))
    # Flags reach a whole file, and only runs have shown them to be right.
    flags = {
        label: own
        for label, own in record.flags.items()
        if before.get(label) == key.units.get(label)
    }
    if not winners and not flags:
        return None

    lost = {winner.place.name for winner in record.winners if winner not in winners}
    kept = {winner.place.name for winner in winners}
    files = {PurePath(label.partition(":")[2]).name for label in record.flags.keys() - flags}

    def row(function: FunctionResult) -> FunctionResult:
        lost_flags = function.name not in kept and function.location.rpartition(":")[0] in files
        if function.reason or not (function.name in lost or lost_flags):
            return function
        return replace(function, speedup=1.0, reason=_EDITED, change="")

    functions = tuple(map(row, record.functions))
    left = replace(record, functions=functions, winners=winners, flags=flags)
    if not lost and not files:
        return left
    rest = 1 - sum(each.share * (1 - 1 / each.speedup) for each in functions)
    speedup = min(max(1 / max(rest, 1e-6), 1.0), record.speedup)
    return replace(left, speedup=speedup, rounds=(), permissions=())
