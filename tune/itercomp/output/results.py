"""The text of result.json, whose name and contents are public."""

from pathlib import Path

import msgspec

from itercomp.core.errors import Reason
from itercomp.core.files import kernel_folder
from itercomp.core.outcome import BuildFailed, Timed, Trial
from itercomp.core.spec import Spec, Workload
from itercomp.tuning.decision import Winner

RESULT_SCHEMA_VERSION = 1


def result_path(build: Path, kernel: str) -> Path:
    return kernel_folder(build, kernel) / "result.json"


def sources_path(build: Path, kernel: str) -> Path:
    """Not public: where the kernel's file and its copy are, for the report."""
    return result_path(build, kernel).with_name("sources.json")


def result(kernel: str, spec: Spec, decision: Winner | Reason, executions: int) -> bytes:
    record = decision.record if isinstance(decision, Winner) else None
    reason = decision.record.reason if isinstance(decision, Winner) else decision
    won = None if reason else record
    asked = spec.workloads or ((Workload(spec.args),) if spec.args else ())
    workloads = record.weighted_workloads if record else asked
    document = {
        "schema_version": RESULT_SCHEMA_VERSION,
        "kernel": kernel,
        "strategy": record.strategy if record else spec.strategy,
        "workloads": workloads,
        "objective": spec.objective,
        "origin": decision.origin if isinstance(decision, Winner) else "untuned",
        "reason": str(reason) if reason else None,
        "reason_code": reason.code if reason else None,
        "executions": executions,
        "parameters": dict(won.parameters) if won else {},
        "flags": won.variant.flags if won else [],
        "dispatch": won.dispatch if won else [],
        "speedup": won.speedup if won else 1.0,
        "speedup_range": won.speedup_range if won else None,
        "workload_speedups": (won.speedups or [won.speedup]) if won else [1.0] * len(workloads),
        "speedup_is_lower_bound": bool(won and won.original_cut_short),
        "original_time": record.original_time if record else None,
        "winner_time": won.winner_time if won else None,
        "metric": record.metric if record else "seconds",
        "code_size": record.code_size if record else None,
        "original_code_size": record.original_code_size if record else None,
        "steps": record.steps if record else 0,
        "verified_sizes": [dict(sizes) for sizes in won.verified_sizes] if won else [],
        "rounds": [{"original": old, "winner": new} for old, new in won.rounds] if won else [],
        "filtered": record.filtered if record else [],
        "trials": [_trial(trial) for trial in record.trials] if record else [],
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _trial(trial: Trial) -> dict[str, object]:
    outcome = trial.outcome
    entry: dict[str, object] = {
        "parameters": dict(trial.parameters),
        "outcome": outcome.__struct_config__.tag,
        "time": outcome.time if isinstance(outcome, Timed) else None,
    }
    if not isinstance(outcome, Timed):
        entry["detail"] = outcome.detail
    elif len(outcome.samples) > 1:
        entry["workload_times"] = outcome.times
    if isinstance(outcome, Timed | BuildFailed) and outcome.code_size is not None:
        entry["code_size"] = outcome.code_size
    if isinstance(outcome, Timed):
        entry |= {"samples": outcome.samples[0], "cut_short": outcome.cut_short}
        entry |= {"object_size": outcome.object_size} if outcome.object_size else {}
    if trial.cost is not None:
        entry["predicted"] = trial.cost
    if trial.hit_rate is not None:
        entry["hit_rate"] = trial.hit_rate
    if trial.working_set is not None:
        entry["working_set"] = trial.working_set
    return entry
