"""Makes the mode retune measure only once in a build folder, although CMake keeps the setting."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from itercomp.core.files import write_if_changed
from itercomp.core.progress import Console
from itercomp.core.space import Value
from itercomp.lock.entry import LockEntry
from itercomp.request.kernels import FoundKernels
from itercomp.request.options.settings import Mode
from itercomp.request.request import Request, TuneCall
from itercomp.tuning.decision import KernelResult, Winner


def acting_modes(found: FoundKernels) -> dict[str, Mode]:
    """By kernel. Switching a kernel off lets it be retuned again."""
    for each in found.untuned:
        if each.call.settings.mode == "off":
            _forget(each.call, found.request)
    return {kernel.call.name: _acting_mode(kernel.call, found.request) for kernel in found.kernels}


def _acting_mode(call: TuneCall, request: Request) -> Mode:
    mode = call.settings.mode
    return "auto" if mode == "retune" and _marker(call, request).exists() else mode


def _forget(call: TuneCall, request: Request) -> None:
    _marker(call, request).unlink(missing_ok=True)


def note(result: KernelResult, request: Request, console: Console) -> None:
    """Remembers the winners, and warns once the lock has put older ones in their place."""
    call = result.kernel.call
    if call.settings.mode != "retune" or not request.retune_once:
        _forget(call, request)
        return
    marker = _marker(call, request)
    won = marker.read_bytes().splitlines() if marker.exists() else []
    outcomes = [decision.outcome for decision in result.decisions]
    entries = [outcome for outcome in outcomes if isinstance(outcome, LockEntry)]
    for entry in entries:
        if won and _line(entry.winning.parameters) not in won:
            console.warn(
                f"'{call.name}' is built from the lock again, which lacks the retuned winner\n"
                f"to lock that, delete {entry.folder} and build the target itercomp-lock"
            )
    if not entries:
        records = [outcome.record for outcome in outcomes if isinstance(outcome, Winner)]
        if not records:
            return  # nothing was measured, so the next run must try again
        won = [_line({} if record.reason else record.parameters) for record in records]
    write_if_changed(marker, b"\n".join(won))


def _marker(call: TuneCall, request: Request) -> Path:
    return request.private / "retuned" / call.name


def _line(parameters: Mapping[str, Value]) -> bytes:
    return msgspec.json.encode(dict(parameters), order="sorted")
