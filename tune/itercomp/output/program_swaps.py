"""Has the launcher compile programs' tuned files, over whatever kernels have made of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.files import text_digest, write_if_changed
from itercomp.job.unit_premise import UnitPremise
from itercomp.lock.lookup import refresh_remedy
from itercomp.output.instructions import LockOrigin, Swap
from itercomp.output.program_results import program_result_path
from itercomp.output.swaps import CHECK, cmake_language, versions_of
from itercomp.request.program import ProgramCall
from itercomp.request.request import CompileUnit, Request
from itercomp.tuning.programs.decision import ChangedFile, ProgramDecision, ProgramResult


def with_program_swaps(
    of_kernels: Sequence[Swap], results: Sequence[ProgramResult], request: Request
) -> tuple[Swap, ...]:
    swaps = {swap.copy: swap for swap in of_kernels}
    for result, decision, changed in _changes(results):
        unit, call = changed.unit, result.call
        copy = _copy_path(unit, of_kernels)
        swap = _swap(changed, swaps.get(unit.copy), copy, call, decision, request)
        if decision is result.shown and changed.made_for:
            swap = replace(swap, program_result=program_result_path(request.build, call.target))
        swaps[unit.copy] = swap
    return tuple(swaps.values())


def write_program_copies(of_kernels: Sequence[Swap], results: Sequence[ProgramResult]) -> None:
    last = {_copy_path(each.unit, of_kernels): each.tuned.text for *_, each in _changes(results)}
    for path, text in last.items():
        if text:
            write_if_changed(path, text)


def _changes(
    results: Sequence[ProgramResult],
) -> Iterator[tuple[ProgramResult, ProgramDecision, ChangedFile]]:
    for result in results:
        for decision in result.decisions:
            yield from ((result, decision, changed) for changed in decision.changed)


def _copy_path(unit: CompileUnit, of_kernels: Sequence[Swap]) -> Path:
    """A kernel's own copy stays, for its report."""
    is_taken = any(swap.copy == unit.copy for swap in of_kernels)
    return unit.copy.with_suffix(f".program{unit.copy.suffix}") if is_taken else unit.copy


def _swap(
    changed: ChangedFile,
    before: Swap | None,
    copy: Path,
    call: ProgramCall,
    decision: ProgramDecision,
    request: Request,
) -> Swap:
    """Whatever `before` rests on, this one does too."""
    unit, tuned, made_for = changed.unit, changed.tuned, changed.made_for
    fallback = before.fallback_flags if before else ()
    fallback += tuple(flag for flag in tuned.untuned_flags if flag not in fallback)
    if before and made_for is None:
        return replace(before, flags=tuned.flags, fallback_flags=fallback)
    read = (*decision.texts.get(unit, ()), *tuned.inlined)
    files = dict(version for path in read for version in versions_of(path, request))
    locked = None
    if isinstance(made_for, Path):
        remedy = refresh_remedy(request) if call.settings.mode == "locked" else ""
        folders = call.project, request.build, request.private
        locked = LockOrigin(call.target, made_for, *folders, remedy)
    return Swap(
        target=unit.target,
        config=unit.config,
        source=unit.source,
        copy=copy,
        digest=text_digest(tuned.text or b""),
        language=cmake_language(unit),
        compiler=unit.command.compiler[0],
        rewritten=bool(tuned.text),
        flags=tuned.flags,
        fallback_flags=fallback,
        required=call.required or bool(before and before.required),
        stale=request.private / "stale",
        check=CHECK,
        premises=before.premises if before else (),
        files=files | dict(before.files if before else {}),
        locked=locked,
        shared=before.shared if before else None,
        whole=made_for if isinstance(made_for, UnitPremise) else None,
    )
