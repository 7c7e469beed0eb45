"""The generated copy of a source, and what it takes to compile it in the original's place."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.codegen.splice import splice
from itercomp.core.kernel import Kernel
from itercomp.core.params import macro_flags
from itercomp.core.variant import Rewrite
from itercomp.pipeline.lock.entry import SOURCE_NAME, Entry
from itercomp.pipeline.outputs import write_if_changed
from itercomp.pipeline.request import Swap, Unit
from itercomp.pipeline.unit import Verdict
from itercomp.pipeline.winner import Winner
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import options


@dataclass(frozen=True, slots=True)
class Copy:
    source: Path  # that it is made from
    text: bytes
    flags: tuple[str, ...]  # all that we add
    untuned_flags: tuple[str, ...]  # those that it gets whoever wins
    rewritten: bool
    swap: Swap | None = None  # None for a file that we do not change, which is compiled where it is


def write_copy(unit: Unit, untuned_flags: tuple[str, ...], verdicts: Sequence[Verdict]) -> Copy:
    own = [verdict for verdict in verdicts if verdict.unit.copy == unit.copy]
    winners = [verdict.outcome for verdict in own if isinstance(verdict.outcome, Winner)]
    entry = next((verdict.outcome for verdict in own if isinstance(verdict.outcome, Entry)), None)
    rewrites = [(w, w.record.variant.rewrite) for w in winners if w.record.variant.rewrite]
    tuned_flags = winners[0].record.variant.flags if winners else ()  # all have the same
    flags = (*untuned_flags, *winning_macros(unit, verdicts), *tuned_flags)
    flags = entry.winning.added_flags if entry else flags
    source = unit.source if unit.source.is_file() else unit.command.source
    stored = entry.text(entry.winning.source) if entry and entry.winning.source else b""
    if stored:
        text = stored.replace(SOURCE_NAME, source_name(source))
    elif rewrites or flags:
        text = copied(source, unit, [(w.job.kernel, r) for w, r in rewrites])
    else:
        return Copy(source, b"", (), (), rewritten=False)
    copy = Copy(source, text, flags, untuned_flags, rewritten=bool(stored or rewrites))
    write_if_changed(unit.copy, text)
    _forward_shadowed(unit, {header for verdict in own for header in verdict.headers})

    # A precompiled header is valid only under its own flags, so under ours its text is included.
    precompiled = unit.precompiled_header if flags else None
    if precompiled:
        header = unit.copy.with_name(precompiled.name)
        write_if_changed(header, precompiled.read_bytes())
        flags = (*flags, "-include", str(header))
    flags = (neighbours_flag(unit), *flags)
    keys = {winner.job.name: winner.key for winner, _ in rewrites}
    swap = Swap(
        unit.target,
        unit.config,
        unit.source,
        unit.copy,
        flags,
        keys,
        bool(precompiled),
        tuned_flags,
    )
    return replace(copy, swap=swap)


def source_name(source: Path) -> bytes:
    """As the #line directives of its copy spell it."""
    return splice(source, []).partition(b"\n")[0].removeprefix(b"#line 1 ")


def copied(source: Path, unit: Unit, rewrites: Sequence[tuple[Kernel, Rewrite]]) -> bytes:
    """Fortran has no #line unless it is preprocessed, and is never rewritten."""
    is_fortran = language_of(unit.command) == "fortran"
    return source.read_bytes() if is_fortran else splice(source, rewrites)


def neighbours_flag(unit: Unit) -> str:
    """With it, the copy includes the files that lie beside the source."""
    return f"{'-I' if language_of(unit.command) == 'fortran' else '-iquote'}{unit.source.parent}"


def winning_macros(unit: Unit, verdicts: Iterable[Verdict]) -> tuple[str, ...]:
    """As flags."""
    outcomes = (verdict.outcome for verdict in verdicts if verdict.unit.copy == unit.copy)
    variants = (outcome.record.variant for outcome in outcomes if isinstance(outcome, Winner))
    return tuple(flag for variant in variants for flag in macro_flags(variant.macros))


def _forward_shadowed(unit: Unit, headers: Iterable[Path]) -> None:
    """A header beside the source must win over its namesake in one of the project's own -iquote
    folders, which come before ours. Only the copy's folder is searched earlier."""
    folders = [o.value for o in options(unit.command.flags) if o.name == "-iquote" and o.value]
    beside = unit.source.parent.resolve()
    for header in (path.resolve() for path in headers):
        if header.is_relative_to(beside):
            name = header.relative_to(beside)
            if any(Path(folder, name).is_file() for folder in folders):
                write_if_changed(unit.copy.parent / name, b'#include "%s"\n' % os.fsencode(header))
