"""Makes the mode retune measure a program only once in a build folder."""

from pathlib import Path

from itercomp.core.files import write_if_changed
from itercomp.core.progress import Console
from itercomp.job.program_key import digest_of
from itercomp.lock.entry import as_stored
from itercomp.request.options.settings import Mode
from itercomp.request.program import ProgramCall
from itercomp.request.request import Request
from itercomp.tuning.programs.decision import ProgramDecision, ProgramResult


def acting_mode(call: ProgramCall, request: Request) -> Mode:
    mode = call.settings.mode
    return "auto" if mode == "retune" and _marker(call, request).exists() else mode


def note(result: ProgramResult, request: Request, console: Console) -> None:
    """Remembers what is built, and warns once the lock has put something older in its place."""
    call, marker = result.call, _marker(result.call, request)
    if call.settings.mode != "retune" or not request.retune_once:
        marker.unlink(missing_ok=True)
        return
    won = marker.read_text().split() if marker.exists() else []
    locked = [each for each in result.decisions if each.origin == "lock"]
    for decision in locked:
        if won and _digest(decision) not in won and decision.lookup.entry:
            console.warn(
                f"'{call.target}' is built from the lock again, which lacks the retuned winners\n"
                f"to lock those, delete {decision.lookup.entry.folder} and build the target"
                " itercomp-lock"
            )
    # Where nothing was measured, the next run must try again.
    if not locked and (measured := [each for each in result.decisions if not each.refusal]):
        write_if_changed(marker, " ".join(map(_digest, measured)).encode())


def _digest(decision: ProgramDecision) -> str:
    files = [(as_stored(file.text or b""), file.flags) for file in decision.files.values()]
    return digest_of(sorted(files))


def _marker(call: ProgramCall, request: Request) -> Path:
    return request.private / "retuned" / "programs.d" / call.target
