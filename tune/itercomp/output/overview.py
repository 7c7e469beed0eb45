"""One table of all the kernels."""

from collections.abc import Iterator, Mapping, Sequence

from itercomp.core.errors import Reason
from itercomp.lock.entry import LockEntry
from itercomp.tuning.cache_query import summary
from itercomp.tuning.kernel_tuner import Decision


def overview(verdicts: Mapping[str, Sequence[Decision]]) -> Iterator[str]:
    from tabulate import tabulate  # slow to import

    rows = [(name, *_row(own[0])) for name, own in verdicts.items()]
    yield from tabulate(rows, ("kernel", "from", "tried", "result")).splitlines()


def _row(verdict: Decision) -> tuple[str, int | None, str]:
    outcome = verdict.outcome
    if isinstance(outcome, Reason):
        return "untuned", None, outcome.text
    if isinstance(outcome, LockEntry):
        return "lock", None, outcome.winning.summary
    return outcome.origin, len(outcome.record.trials), summary(outcome.record)
