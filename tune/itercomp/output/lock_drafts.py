"""Drafts an entry of the lock for each winner of a request."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from itercomp.core.errors import Reason
from itercomp.core.files import write_if_changed
from itercomp.core.generator import generator_digest
from itercomp.job.flags import DEFAULT_FLAGS, unoptimised
from itercomp.job.inputs import input_source
from itercomp.lock import entry as stored
from itercomp.lock.entry import LockedWinner, LockEntry
from itercomp.lock.plan import PLAN, Draft, LockPlan
from itercomp.lock.reader import EntryExtras, question_of
from itercomp.output import results as outputs
from itercomp.output.copy import Copy, source_name
from itercomp.request.request import Request
from itercomp.toolchain.language import language_of
from itercomp.tuning.decision import Decision, KernelResult, Winner, header, summary

_NATIVE = re.compile(r"-m(arch|cpu|tune)=native\b.*")
# These differ from search to search, and tell a reviewer nothing about what is built.
_LEFT_OUT: Mapping[str, object] = {
    "origin": "lock",
    "original_time": None,
    "winner_time": None,
    "speedup_range": None,
    "steps": 0,
    "trials": [],
    "rounds": [],
    "filtered": [],
}
# A search's own words have its times and counts in them.
_STABLE_REASONS = {
    "no-gain": "no variant is clearly better",
    "all-failed": "every variant failed",
    "code-size": "no variant fits MAX_CODE_SIZE",
}


def plan_lock(
    kernels: Sequence[KernelResult], copies: Mapping[Path, Copy], request: Request
) -> LockPlan:
    assert request.cmake is not None
    plan = LockPlan(request.cmake)
    for kernel_result in kernels:
        name, lock = kernel_result.kernel.call.name, kernel_result.kernel.call.lock
        assert lock is not None
        for decision in kernel_result.decisions:
            unit, outcome = decision.unit, decision.outcome
            copy = copies[unit.copy]
            if unoptimised(unit):
                continue
            if refusal := why_not(name, unit.command.flags + copy.flags, _why_unmeasured(outcome)):
                plan.refusals.append(refusal)
            elif isinstance(outcome, Winner):
                in_file = [
                    other.kernel.call.name
                    for other in kernels
                    if any(each.unit.copy == unit.copy for each in other.decisions)
                ]
                plan.drafts.append(_draft(kernel_result, decision, copy, in_file, request))
            elif isinstance(outcome, LockEntry):
                plan.kept.append((name, lock, outcome.folder))
    return plan


def why_not(name: str, flags: Sequence[str], unmeasured: Reason | None) -> str | None:
    """What keeps a kernel or a program out of the lock."""
    if native := next(filter(_NATIVE.fullmatch, flags), None):
        return (
            f"'{name}' is compiled with {native}, which differs from machine to machine;"
            " name the processor instead"
        )
    if unmeasured:
        remedy = f"; {unmeasured.remedy}" if unmeasured.remedy else ""
        return f"'{name}' was not measured: {unmeasured.text}{remedy}"
    return None


def write_plan(plan: LockPlan, request: Request) -> None:
    write_if_changed(request.private / PLAN, msgspec.json.encode(plan, enc_hook=str))


def _why_unmeasured(outcome: Winner | LockEntry | Reason) -> Reason | None:
    """A search that ran out of time has not shown that the original is best."""
    if isinstance(outcome, Winner):
        reason = outcome.record.reason
        return reason if reason and reason.code == "time-limit" else None
    return outcome if isinstance(outcome, Reason) else None


def _draft(
    kernel_result: KernelResult,
    decision: Decision,
    copy: Copy,
    in_file: Sequence[str],
    request: Request,
) -> Draft:
    kernel, unit, winner = kernel_result.kernel, decision.unit, decision.outcome
    call, options = kernel.call, kernel.options
    assert isinstance(winner, Winner) and call.lock is not None
    if reason := winner.record.reason:
        text = _STABLE_REASONS.get(reason.code, reason.text)
        for folder in sorted((request.build, call.project), key=lambda f: -len(f.parts)):
            text = text.replace(f"{folder}/", "")
        winner = replace(winner, record=replace(winner.record, reason=Reason(reason.code, text)))

    result = json.loads(outputs.result(call.name, options.spec, winner, executions=0))
    texts = {
        stored.HEADER: header(call.name, winner, kernel_result.defaults[unit.copy]),
        stored.UNTUNED_HEADER: header(call.name, None, kernel_result.defaults[unit.copy]),
        stored.RESULT: stored.pretty(result | _LEFT_OUT),
    }
    source = f"{unit.source.name}.in" if copy.rewritten else ""
    if source:
        text_of_copy = copy.text.replace(source_name(copy.source), stored.SOURCE_NAME)
        texts[source] = stored.as_stored(text_of_copy)
        texts |= {
            name + stored.SEEN_HEADER: text for name, text in kernel_result.seen[unit.copy].items()
        }
    winning = LockedWinner(
        function=kernel.function,
        summary=summary(winner.record),
        parameters=result["parameters"],
        source=source,
        added_flags=copy.flags,
        untuned_flags=tuple(flag for flag in copy.untuned_flags if flag not in DEFAULT_FLAGS),
        kernels_in_file=tuple(sorted(in_file)),
        targets=options.target,
        depends=options.depends,
        generator=generator_digest() if source else "",
    )
    others = list(input_source(options).texts.values())
    if others or language_of(unit.command) == "fortran":
        others += [path for path in decision.headers if not path.is_relative_to(request.build)]
    # Data and libraries outside the project are the machine's own. So are a program's inputs.
    project, build = call.project.resolve(), request.build.resolve()
    others += [
        call.project / path.relative_to(project)
        for path in sorted(path.resolve() for path in decision.data if not options.program)
        if path.is_relative_to(project) and not path.is_relative_to(build) and not path.is_dir()
    ]
    wanted = EntryExtras(copy.flags, str(kernel.spec_path), tuple(dict.fromkeys(map(str, others))))
    return Draft(call.name, call.lock, question_of(call, unit, request), wanted, winning, texts)
