"""Drops the winners whose files, or other kernels' headers, changed during the request."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.snapshot import Edited
from itercomp.job.header_readers import HeaderReaders
from itercomp.lock.entry import LockEntry
from itercomp.output.launch_check import changes_under
from itercomp.output.swaps import is_read, premise_of
from itercomp.request.kernels import FoundKernels
from itercomp.tuning.decision import KernelResult, Winner, headers_for


def drop_outdated(
    results: Sequence[KernelResult], found: FoundKernels, readers: HeaderReaders
) -> bool:
    """Whether a file was saved after it was read, so that the next build must ask again."""
    was_saved = _drop_edited(results, found)
    # A winner that is dropped changes its own header, which yet another may have read.
    while misread := next(_misread(results, readers), None):
        copy, other = misread
        text = f"it reads the header of '{other}', which changed after it was tuned"
        _drop(copy, Reason("other-winner", text), results)
    return was_saved


def _drop_edited(results: Sequence[KernelResult], found: FoundKernels) -> bool:
    was_saved = False
    for each in results:
        for decision in each.decisions:
            changed = (decision.snapshot | found.specs[each.kernel.call.name]).changed()
            if saved := next((path for path in changed if not found.request.is_ours(path)), None):
                _drop(decision.unit.copy, Edited(saved).reason, results)
            outcome = decision.outcome
            was_saved |= bool(saved) or (isinstance(outcome, Reason) and outcome.code == "edited")
    return was_saved


def _misread(results: Sequence[KernelResult], readers: HeaderReaders) -> Iterator[tuple[Path, str]]:
    for each in results:
        for decision in each.decisions:
            unit, outcome = decision.unit, decision.outcome
            is_unchanged = isinstance(outcome, LockEntry) and not outcome.winning.source
            if isinstance(outcome, Reason) or is_unchanged:
                continue
            now = headers_for(unit, readers.read_by(unit), results)
            for other in readers.differing(unit, each.seen[unit.copy], now):
                if not isinstance(outcome, Winner) or not is_read(outcome):
                    yield unit.copy, other
                    continue
                command = readers.seeing(unit, now).command
                if any(changes_under(premise_of(outcome, unit, ()), command)):
                    yield unit.copy, other


def _drop(copy: Path, reason: Reason, results: Sequence[KernelResult]) -> None:
    """The kernels of a file share its text and macros, so they go together."""
    for each in results:
        for at, decision in enumerate(each.decisions):
            if decision.unit.copy == copy and not isinstance(decision.outcome, Reason):
                each.decisions[at] = replace(decision, outcome=reason)
                each.progress.say(f"the original is built: {reason}")
