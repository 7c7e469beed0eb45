"""What each kernel gets in each of its compilations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from itercomp.compiler.arguments import describe
from itercomp.core.errors import Reason
from itercomp.core.header import header_text
from itercomp.core.outcome import TuningRecord
from itercomp.core.params import macro_flags
from itercomp.core.progress import Progress
from itercomp.core.snapshot import Snapshot
from itercomp.core.space import Value
from itercomp.job.header_readers import SeenHeaders
from itercomp.job.job import Job
from itercomp.job.key import Key
from itercomp.lock.entry import HEADER, LockEntry
from itercomp.request.locate import LocatedKernel
from itercomp.request.options.settings import Mode
from itercomp.request.request import CompileUnit


@dataclass(frozen=True, slots=True)
class Winner:
    """The result of a search, new or cached. Where its record has a reason, the original won."""

    job: Job
    key: Key
    record: TuningRecord
    origin: Literal["tuned", "cache"]


@dataclass(frozen=True, slots=True)
class Decision:
    """For one kernel in one compilation. With a `Reason`, nothing was measured."""

    unit: CompileUnit
    outcome: Winner | LockEntry | Reason
    headers: tuple[Path, ...] = ()  # the project's own
    watched: tuple[Path, ...] = ()  # an edit to one may make an entry of the lock fit
    snapshot: Snapshot = field(default_factory=Snapshot)  # of every file that the outcome rests on
    data: tuple[Path, ...] = ()  # of those: a driver's data files and libraries, which are no text


@dataclass(frozen=True, slots=True)
class KernelResult:
    """What became of one kernel. Later steps may replace its decisions."""

    kernel: LocatedKernel
    mode: Mode
    progress: Progress
    defaults: Mapping[Path, Mapping[str, Value]]  # by copy: its macros in the original
    decisions: list[Decision] = field(default_factory=list)
    seen: dict[Path, SeenHeaders] = field(default_factory=dict)  # by copy: what it was read with

    @property
    def winners(self) -> list[Winner]:
        return [each.outcome for each in self.decisions if isinstance(each.outcome, Winner)]

    @property
    def has_only_winners(self) -> bool:
        return len(self.winners) == len(self.decisions)

    @property
    def shown(self) -> Decision:
        """The first unit that was measured stands for all."""
        measured = (each for each in self.decisions if not isinstance(each.outcome, Reason))
        return next(measured, self.decisions[0])

    def header(self, decision: Decision) -> bytes:
        if isinstance(decision.outcome, LockEntry):
            return decision.outcome.text(HEADER)
        winner = decision.outcome if isinstance(decision.outcome, Winner) else None
        return header(self.kernel.call.name, winner, self.defaults[decision.unit.copy])

    def header_for(self, reader: CompileUnit) -> bytes:
        """Which library a reader links is not known here; the launcher sees the real header."""
        alike = [each for each in self.decisions if each.unit.config == reader.config]
        alike.sort(key=lambda each: each.unit.target != reader.target)
        return self.header(alike[0] if alike else self.shown)


def header(kernel: str, winner: Winner | None, defaults: Mapping[str, Value]) -> bytes:
    winning = winner.record.parameters if winner and not winner.record.reason else None
    return header_text(kernel, defaults, winning)


def headers_for(
    reader: CompileUnit, read: Sequence[LocatedKernel], results: Sequence[KernelResult]
) -> SeenHeaders:
    names = {kernel.call.name for kernel in read}
    return {
        s.kernel.call.name: s.header_for(reader) for s in results if s.kernel.call.name in names
    }


def winning_macros(unit: CompileUnit, decisions: Iterable[Decision]) -> tuple[str, ...]:
    """As flags."""
    outcomes = (decision.outcome for decision in decisions if decision.unit.copy == unit.copy)
    variants = (outcome.record.variant for outcome in outcomes if isinstance(outcome, Winner))
    return tuple(flag for variant in variants for flag in macro_flags(variant.macros))


def summary(record: TuningRecord) -> str:
    if record.reason:
        return f"the original is built: {record.reason}"
    at_least = "at least " if record.original_cut_short else ""
    sizes = "; ".join(map(describe, record.workloads))
    if record.speedup < 1:
        size, before = record.code_size, record.original_code_size
        if size and before and size < before:
            return f"{size:,} bytes, where the original has {before:,}"
        return f"{record.speedup:.2f}x as fast, with the flags of its file"
    span = record.uncertain_range
    doubt = f" (from {span[0]:.1f}x to {span[1]:.1f}x)" if span else ""
    return f"{at_least}{record.speedup:.1f}x faster{doubt}" + (f" at {sizes}" if sizes else "")
