"""The generated copy of a source, and the flags that it is compiled with."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.compiler.rewrites import splice
from itercomp.core.files import write_if_changed
from itercomp.lock.entry import SOURCE_NAME, LockEntry
from itercomp.request.request import CompileUnit
from itercomp.toolchain.language import language_of
from itercomp.tuning.decision import Decision, Winner, winning_macros


@dataclass(frozen=True, slots=True)
class Copy:
    source: Path  # as its #line directives name it
    text: bytes
    flags: tuple[str, ...]  # all that we add
    untuned_flags: tuple[str, ...]  # those that it gets whoever wins
    rewritten: bool


def write_copy(
    unit: CompileUnit, untuned_flags: tuple[str, ...], decisions: Sequence[Decision]
) -> Copy:
    """Nothing is written for a file that we do not change."""
    own = [decision for decision in decisions if decision.unit.copy == unit.copy]
    winners = [decision.outcome for decision in own if isinstance(decision.outcome, Winner)]
    entry = next(
        (decision.outcome for decision in own if isinstance(decision.outcome, LockEntry)), None
    )
    rewrites = [(w.job.kernel, w.record.variant.rewrite) for w in winners]
    made = [(kernel, rewrite) for kernel, rewrite in rewrites if rewrite]
    tuned_flags = winners[0].record.variant.flags if winners else ()  # all have the same
    flags = (*untuned_flags, *winning_macros(unit, decisions), *tuned_flags)
    flags = entry.winning.added_flags if entry else flags
    stored = entry.text(entry.winning.source) if entry and entry.winning.source else b""
    if stored:
        text = stored.replace(SOURCE_NAME, source_name(unit.source))
    elif made:
        text = splice(unit.source, made, winners[0].job.text)
    else:
        text = plain_copy(unit) if flags else b""
    if text:
        write_if_changed(unit.copy, text)
    return Copy(unit.source, text, flags, untuned_flags, rewritten=bool(stored or made))


def source_name(source: Path) -> bytes:
    """As the #line directives of its copy spell it."""
    return splice(source, [], b"").partition(b"\n")[0].removeprefix(b"#line 1 ")


def plain_copy(unit: CompileUnit) -> bytes:
    """Fortran has no #line unless it is preprocessed. The build may have yet to make the source."""
    text = unit.command.source.read_bytes() if unit.command.source.is_file() else b""
    return text if language_of(unit.command) == "fortran" else splice(unit.source, [], text)
