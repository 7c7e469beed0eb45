"""The table of all kernels that ends a request with a total time limit."""

from collections.abc import Sequence

from itercomp.core.errors import Reason
from itercomp.core.progress import Console
from itercomp.lock.entry import LockEntry
from itercomp.tuning.decision import Decision, KernelResult, summary


def show_overview(results: Sequence[KernelResult], console: Console) -> None:
    from tabulate import tabulate  # slow to import

    rows = [(result.kernel.call.name, *_row(result.decisions[0])) for result in results]
    for line in tabulate(rows, ("kernel", "from", "tried", "result")).splitlines():
        console.progress("all").say(line)


def _row(decision: Decision) -> tuple[str, int | None, str]:
    outcome = decision.outcome
    if isinstance(outcome, Reason):
        return "untuned", None, outcome.text
    if isinstance(outcome, LockEntry):
        return "lock", None, outcome.winning.summary
    return outcome.origin, len(outcome.record.trials), summary(outcome.record)
