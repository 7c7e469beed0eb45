"""Trials in formats that other tools read."""

import csv
import io
import re
from collections.abc import Sequence

import msgspec

from itercomp.reports.results import StoredResult, StoredTrial

_INVALIDITY = {
    "timed": "correct",
    "build-failed": "compile",
    "wrong-answer": "correctness",
    "crashed": "runtime",
    "timed-out": "timeout",
}
_COLUMNS = (
    *("outcome", "time", "cut_short", "predicted", "working_set", "hit_rate"),
    *("code_size", "object_size", "detail"),
)


def as_t4(result: StoredResult) -> bytes:
    """T4 wants the same names in every configuration, so one that a trial lacks is empty."""
    names = dict.fromkeys((name for trial in result.trials for name in trial.parameters), "")

    def entry(trial: StoredTrial) -> dict[str, object]:
        time = {"name": "time", "value": trial.time, "unit": result.metric}
        return {
            "configuration": {**names, **trial.parameters},
            "times": {"runtimes": trial.samples},
            "invalidity": _INVALIDITY.get(trial.outcome, "runtime"),
            "correctness": int(trial.outcome == "timed"),
            "measurements": [] if trial.time is None else [time],
            "objectives": ["time"],
        }

    document = {
        "schema_version": "1.0.0",
        "metadata": {"kernel": result.kernel, "timeunit": result.metric},
        "results": list(map(entry, result.trials)),
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def as_csv(results: Sequence[StoredResult]) -> bytes:
    """A row for each trial. The byte-order mark tells a spreadsheet that it is UTF-8."""
    names = list(dict.fromkeys(n for r in results for trial in r.trials for n in trial.parameters))
    rows: list[list[object]] = [["kernel", "trial", "metric", *_COLUMNS, *names]]
    rows += [
        [
            *(result.kernel, number, result.metric),
            *(getattr(trial, column) for column in _COLUMNS),
            *map(trial.parameters.get, names),
        ]
        for result in results
        for number, trial in enumerate(result.trials, 1)
    ]
    text = io.StringIO()
    csv.writer(text).writerows([list(map(_inert, row)) for row in rows])
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_risky = isinstance(cell, str) and re.match(r"[\t\r]|\s*[-=+@](?!\d+$)", cell)
    return f"'{cell}" if is_risky else cell
