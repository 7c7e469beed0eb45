"""Drafts a program's entry of the lock. Nothing that its runs read or passed around enters it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.generator import generator_digest
from itercomp.job.flags import DEFAULT_FLAGS
from itercomp.job.program_job import TunedFile
from itercomp.lock import entry as stored
from itercomp.lock.entry import LockedWinner
from itercomp.lock.plan import Draft, LockPlan, ProgramDraft
from itercomp.lock.program_entry import LockedFile, LockedProgram, LockPlaces
from itercomp.lock.reader import EntryExtras, question_of
from itercomp.output.lock_drafts import why_not
from itercomp.output.program_results import program_result
from itercomp.output.program_table import program_summary
from itercomp.request.program import ProgramCall
from itercomp.request.request import CompileUnit, Request
from itercomp.toolchain.language import language_of
from itercomp.tuning.programs.decision import ProgramDecision, ProgramResult

_NOT_RACED = Reason(
    "not-cached", "it has changed since it was raced", remedy="build the target itercomp-tune"
)
_FOLDERS = re.compile(r"(?<![\w.>])/(?:[^/\s:]+/)+")


def plan_program(plan: LockPlan, result: ProgramResult, request: Request) -> None:
    call = result.call
    for decision in result.decisions:
        if decision.is_exempt or call.lock is None:
            continue
        if decision.origin == "lock" and decision.lookup.entry:
            plan.kept.append((call.target, call.lock, decision.lookup.entry.folder))
            continue
        flags = [flag for unit in decision.texts for flag in unit.command.flags]
        flags += (flag for file in decision.files.values() for flag in file.flags)
        if refusal := why_not(call.target, flags, _why_unmeasured(decision)):
            plan.refusals.append(refusal)
        else:
            plan.programs.append(_draft(call, call.lock, decision, request))


def _why_unmeasured(decision: ProgramDecision) -> Reason | None:
    """A search that ran out of time has not shown that the original is best."""
    reason = decision.record.reason
    if decision.refusal or (reason and reason.code in ("time-limit", "not-cached")):
        return reason
    return None if decision.is_raced else _NOT_RACED


def _draft(
    call: ProgramCall, lock: Path, decision: ProgramDecision, request: Request
) -> ProgramDraft:
    places, hot = LockPlaces(call.project, request.build), _hot_files(decision, request)
    changed = sorted(decision.changed, key=lambda each: (each.unit.target, each.unit.source))
    bases = {each.unit: places.base_digest(each.base, each.unit.source) for each in changed}
    # Where the original won, one file stands for the configuration.
    bases = bases or {_hottest_unit(decision, hot): ""}
    project = call.project.resolve()
    others = [call.project / p.relative_to(project) for p in hot if p.is_relative_to(project)]

    files, parts = [], []
    for number, (unit, base) in enumerate(bases.items(), 1):
        folder = re.sub(r"[^\w.+-]", "_", f"{number}-{unit.source.name}", flags=re.ASCII)
        files.append(LockedFile(unit.target, places.address(unit.source), folder, base))
        tuned = decision.files.get(unit, TunedFile())
        source = f"{unit.source.name}.in" if tuned.text else ""
        texts = {source: places.portable(tuned.text, unit.source)} if tuned.text else {}
        texts.update(_seen_headers(unit, decision, request) if tuned.text else ())
        winning = LockedWinner(
            function="",
            summary="",
            parameters={},
            source=source,
            added_flags=tuned.flags,
            untuned_flags=tuple(flag for flag in tuned.untuned_flags if flag not in DEFAULT_FLAGS),
            kernels_in_file=(),
            targets=(),
            depends=(),
            generator=generator_digest() if source else "",
        )
        wanted = EntryExtras(tuned.flags, "", tuple(map(str, others)) if number == 1 else ())
        question = question_of(call, unit, request)
        parts.append(Draft(call.target, lock, question, wanted, winning, texts))

    summary = _without_folders(program_summary(decision.record), places)
    locked = LockedProgram(call.target, summary, decision.functions, tuple(files))
    result = _result(call, decision, places)
    return ProgramDraft(lock, locked, tuple(parts), result, decision.lookup.superseded)


def _hot_files(decision: ProgramDecision, request: Request) -> list[Path]:
    """Those that define the functions of its table, the hottest first."""
    names = (each.location.rpartition(":")[0] for each in decision.record.functions)
    build, source = request.build.resolve(), request.source.resolve()
    paths = sorted({path for files in decision.texts.values() for path in files})
    paths = [p for p in paths if not p.is_relative_to(build) or source.is_relative_to(build)]
    return [path for name in dict.fromkeys(names) for path in paths if path.name == name]


def _hottest_unit(decision: ProgramDecision, hot: list[Path]) -> CompileUnit:
    units = [unit for unit in decision.texts if language_of(unit.command) in ("c", "c++")]
    return next((unit for path in hot for unit in units if path in decision.texts[unit]), units[0])


def _seen_headers(
    unit: CompileUnit, decision: ProgramDecision, request: Request
) -> Iterator[tuple[str, bytes]]:
    """Those of the kernels, as this file saw them."""
    folder = (request.private / "seen").resolve()
    for path in decision.texts[unit]:
        if path.is_relative_to(folder):
            yield path.stem + stored.SEEN_HEADER, path.read_bytes()


def _result(call: ProgramCall, decision: ProgramDecision, places: LockPlaces) -> bytes:
    document = json.loads(program_result(call, decision))
    document |= {"origin": "lock", "runs": [], "rounds": []}
    for each in document, *document["functions"]:
        each["reason"] = each["reason"] and _without_folders(each["reason"], places)
    for function in document["functions"]:
        function |= {"calls": None, "arguments": ""}
    return stored.pretty(document)


def _without_folders(text: str, places: LockPlaces) -> str:
    for folder in sorted((places.build, places.project), key=lambda f: -len(f.parts)):
        text = text.replace(f"{folder}/", "")
    return _FOLDERS.sub("", text)
