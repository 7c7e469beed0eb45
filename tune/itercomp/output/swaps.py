"""The records that tell the compiler launcher when to compile a tuned copy in place of a source."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from itercomp.compiler.function import Span
from itercomp.core.files import file_digest, text_digest
from itercomp.core.params import macro_prefix
from itercomp.job.header_readers import mentioned_names
from itercomp.lock.entry import LockEntry
from itercomp.lock.lookup import refresh_remedy
from itercomp.output.copy import Copy
from itercomp.output.instructions import LockOrigin, Premise, SharedValues, Swap
from itercomp.request.locate import LocatedKernel
from itercomp.request.request import CompileUnit, Request
from itercomp.toolchain.language import language_of
from itercomp.tuning.decision import Decision, Winner, winning_macros

_LANGUAGES = {"c++": "CXX", "fortran": "Fortran"}
CHECK = (sys.executable, "-P", "-m", "itercomp", "cmake", "check")


def swap_of(
    unit: CompileUnit,
    copy: Copy,
    in_file: Sequence[tuple[LocatedKernel, Decision]],
    shared: SharedValues | None,
    request: Request,
) -> Swap:
    """`in_file` are the kernels of the unit's file."""
    decisions = [decision for _, decision in in_file]
    winners = [decision.outcome for decision in decisions if isinstance(decision.outcome, Winner)]
    macros = winning_macros(unit, decisions)
    return Swap(
        target=unit.target,
        config=unit.config,
        source=unit.source,
        copy=unit.copy,
        digest=text_digest(copy.text),
        language=cmake_language(unit),
        compiler=unit.command.compiler[0],
        rewritten=copy.rewritten,
        flags=copy.flags,
        fallback_flags=_fallback_flags(unit, copy, [kernel for kernel, _ in in_file], request),
        required=any(kernel.required for kernel, _ in in_file),
        stale=request.private / "stale",
        check=CHECK,
        premises=tuple(premise_of(w, unit, macros) for w in winners if is_read(w)),
        files=dict(digests_of(unit, decisions, request)),
        locked=next(_locked(in_file, request), None),
        shared=shared,
    )


def cmake_language(unit: CompileUnit) -> str:
    return _LANGUAGES.get(language_of(unit.command) or "", "C")


def is_read(winner: Winner) -> bool:
    """Whether we know more of its kernel than the text."""
    return winner.job.kernel.span != Span(0, 0) and language_of(winner.job.command) != "fortran"


def premise_of(winner: Winner, unit: CompileUnit, macros: tuple[str, ...]) -> Premise:
    """`macros` are the winning ones of its whole file, under which a rewrite is compiled."""
    own, added = Counter(unit.command.flags), []
    for flag in winner.job.command.flags:
        own[flag] -= 1
        if own[flag] < 0 and not flag.startswith("-I"):
            added.append(flag)
    if rewrite := winner.record.variant.rewrite:
        return Premise(winner.key, (*added, *macros), tuple(sorted(rewrite.names)))
    return Premise(winner.key, tuple(added))


def _fallback_flags(
    unit: CompileUnit, copy: Copy, kernels: Sequence[LocatedKernel], request: Request
) -> tuple[str, ...]:
    """Other files may have been compiled with the header's values, and this one must agree."""
    tuned = copy.flags[len(copy.untuned_flags) :]
    macros = tuple(flag for flag in tuned if flag.startswith(("-D", "-U")))
    # Make tells us only of the files that it tunes.
    if macros and (request.by_make or any(readers_of(unit, kernels, request))):
        return copy.untuned_flags + macros
    return copy.untuned_flags


def readers_of(
    unit: CompileUnit, kernels: Sequence[LocatedKernel], request: Request
) -> Iterator[CompileUnit]:
    """The other sources that take the macros of `unit`'s kernels from their headers."""
    in_header = {
        f"{macro_prefix(kernel.call.name)}_{name}"
        for kernel in kernels
        for name in kernel.options.spec.params
    }
    others = (u for u in request.units if u.source != unit.source and u.config == unit.config)
    return (other for other in others if in_header & mentioned_names(other, request))


def digests_of(
    unit: CompileUnit, decisions: Sequence[Decision], request: Request
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for decision in decisions:
        if not isinstance(winner := decision.outcome, Winner):
            continue
        # Macros and flags reach the whole file, so its headers count whole.
        if winner.record.variant.macros or winner.record.variant.flags:
            for path in (unit.command.source, *decision.headers):
                yield from versions_of(path, request)
    for winner in (decision.outcome for decision in decisions):
        if isinstance(winner, Winner) and winner.record.variant.rewrite:
            yield str(unit.source), (text_digest(winner.job.text),)


def versions_of(path: Path, request: Request) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The nested configure's copy of a generated file may differ by its folder, or by a date."""
    probe = request.cmake.probe if request.cmake and not request.by_make else None
    path = path.resolve()
    if probe and path.is_relative_to(probe.resolve()) and path.is_file():
        real = request.build / path.relative_to(probe.resolve())
        moved = path.read_bytes().replace(os.fsencode(probe), os.fsencode(request.build))
        yield str(real), (text_digest(moved), file_digest(real) or "")
    elif not request.is_ours(path):
        yield str(path), (file_digest(path) or "",)


def _locked(
    in_file: Sequence[tuple[LocatedKernel, Decision]], request: Request
) -> Iterator[LockOrigin]:
    strict = any(kernel.call.settings.mode == "locked" for kernel, _ in in_file)
    remedy = refresh_remedy(request) if strict else ""
    for kernel, decision in in_file:
        if isinstance(decision.outcome, LockEntry):
            call, folder = kernel.call, decision.outcome.folder
            yield LockOrigin(
                call.name, folder, call.project, request.build, request.private, remedy
            )
