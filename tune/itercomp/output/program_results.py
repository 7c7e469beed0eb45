"""The text of program.json, whose name and contents are public."""

from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.files import kernel_folder, write_if_changed
from itercomp.core.program_record import FunctionResult
from itercomp.lock.entry import pretty
from itercomp.lock.program_entry import PROGRAM_RESULT
from itercomp.output.results import RESULT_SCHEMA_VERSION
from itercomp.request.program import ProgramCall
from itercomp.tuning.programs.decision import ProgramDecision


def program_result_path(build: Path, target: str) -> Path:
    return kernel_folder(build, target) / PROGRAM_RESULT


def program_result(call: ProgramCall, decision: ProgramDecision) -> bytes:
    if decision.origin == "lock" and decision.lookup.entry:
        return decision.lookup.entry.result
    record = decision.record
    document = {
        "schema_version": RESULT_SCHEMA_VERSION,
        "program": call.target,
        "origin": decision.origin,
        **_reason(record.reason),
        "speedup": 1.0 if record.reason else record.speedup,
        "is_raced": decision.is_raced and bool(record.rounds),
        "metric": decision.metric,
        "runs": [[_text(word) for word in run] for run in call.runs.arguments],
        "functions": list(map(_function, record.functions)),
        "permissions": record.permissions,
        "flags": record.flags,
        "rounds": [{"untuned": old, "tuned": new} for old, new in record.rounds],
    }
    return pretty(document)


def write_untuned(call: ProgramCall, reason: Reason, build: Path) -> None:
    text = program_result(call, ProgramDecision.untuned(reason))
    write_if_changed(program_result_path(build, call.target), text)


def _function(function: FunctionResult) -> dict[str, object]:
    return {
        "name": function.name,
        "share": function.share,
        "speedup": function.speedup,
        **_reason(function.reason),
        "change": function.change,
        "location": function.location,
        "calls": function.calls,
        "arguments": function.arguments,
    }


def _reason(reason: Reason | None) -> dict[str, str | None]:
    if reason is None:
        return {"reason": None, "reason_code": None}
    return {"reason": _text(str(reason)), "reason_code": reason.code}


def _text(text: str) -> str:
    """A path need not be UTF-8."""
    return text.encode(errors="replace").decode()
