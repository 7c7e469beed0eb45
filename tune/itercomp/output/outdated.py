"""Winners that were overtaken during the request, by an edit or by another kernel's winner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.progress import Progress
from itercomp.core.snapshot import Edited, Snapshot
from itercomp.job.header_readers import HeaderReaders
from itercomp.lock.entry import LockEntry
from itercomp.output.headers import KernelResult, headers_for
from itercomp.output.launch_check import changes_under
from itercomp.output.swaps import is_read, premise_of
from itercomp.request.request import Request
from itercomp.tuning.cache_query import Winner


def drop_edited(
    settled: Sequence[KernelResult],
    specs: Mapping[str, Snapshot],
    request: Request,
    progress: Mapping[str, Progress],
) -> bool:
    """Whether anything was saved after it was read. `specs` and `progress` are by kernel."""
    found = False
    for each in settled:
        for verdict in each.verdicts:
            changed = (verdict.snapshot | specs[each.kernel.call.name]).changed()
            if saved := next((path for path in changed if not request.is_ours(path)), None):
                _drop(verdict.unit.copy, Edited(saved).reason, settled, progress)
            outcome = verdict.outcome
            found |= bool(saved) or (isinstance(outcome, Reason) and outcome.code == "edited")
    return found


def drop_misread(
    settled: Sequence[KernelResult], readers: HeaderReaders, progress: Mapping[str, Progress]
) -> None:
    """A winner that is dropped changes its own header, which yet another may have read."""
    while found := next(_misread(settled, readers), None):
        copy, other = found
        text = f"it reads the header of '{other}', which changed after it was tuned"
        reason = Reason("other-winner", text)
        _drop(copy, reason, settled, progress)


def _misread(settled: Sequence[KernelResult], readers: HeaderReaders) -> Iterator[tuple[Path, str]]:
    for each in settled:
        for verdict in each.verdicts:
            unit, outcome = verdict.unit, verdict.outcome
            is_unchanged = isinstance(outcome, LockEntry) and not outcome.winning.source
            if isinstance(outcome, Reason) or is_unchanged:
                continue
            now = headers_for(unit, readers.read_by(unit), settled)
            for other in readers.differing(unit, each.seen[unit.copy], now):
                if not isinstance(outcome, Winner) or not is_read(outcome):
                    yield unit.copy, other
                    continue
                command = readers.seeing(unit, now).command
                if any(changes_under(premise_of(outcome, unit, ()), command)):
                    yield unit.copy, other


def _drop(
    copy: Path, reason: Reason, settled: Sequence[KernelResult], progress: Mapping[str, Progress]
) -> None:
    """The kernels of a file share its text and macros, so they go together."""
    for each in settled:
        for at, verdict in enumerate(each.verdicts):
            if verdict.unit.copy == copy and not isinstance(verdict.outcome, Reason):
                each.verdicts[at] = replace(verdict, outcome=reason)
                progress[each.kernel.call.name].say(f"the original is built: {reason}")
