"""What a program gets in each configuration, and what the calls before it have left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from itercomp.core.errors import Reason
from itercomp.core.program_record import ProgramRecord
from itercomp.core.snapshot import Snapshot
from itercomp.job.program_job import TunedFile
from itercomp.job.unit_premise import UnitPremise
from itercomp.lock.program_lookup import ProgramLookup
from itercomp.request.program import ProgramCall
from itercomp.request.request import CompileUnit
from itercomp.tuning.decision import KernelResult

ProgramOrigin = Literal["tuned", "cache", "lock", "untuned"]
# A debug build has asked not to be optimised, which neither REQUIRED nor a lock overrules.
_EXEMPT = ("off", "not-selected", "not-optimised")


@dataclass(frozen=True, slots=True)
class ChangedFile:
    unit: CompileUnit
    tuned: TunedFile
    base: TunedFile
    # Or its folder in the lock. None where it has only the flags that it gets whoever wins.
    made_for: UnitPremise | Path | None


@dataclass(frozen=True, slots=True)
class ProgramDecision:
    """For one configuration. With the origin "untuned", nothing was measured."""

    origin: ProgramOrigin
    record: ProgramRecord  # empty where it comes from the lock
    changed: tuple[ChangedFile, ...] = ()
    texts: Mapping[CompileUnit, tuple[Path, ...]] = field(default_factory=dict)  # with the headers
    inputs: tuple[Path, ...] = ()  # other files, whose change calls for a new decision
    snapshot: Snapshot = field(default_factory=Snapshot)  # of the texts that `changed` rests on
    lookup: ProgramLookup = field(default_factory=ProgramLookup)
    is_raced: bool = True  # false where winners were kept across an edit
    metric: str = "seconds"
    config: str = ""

    @staticmethod
    def untuned(reason: Reason) -> "ProgramDecision":
        return ProgramDecision("untuned", ProgramRecord(reason=reason))

    @property
    def files(self) -> dict[CompileUnit, TunedFile]:
        return {each.unit: each.tuned for each in self.changed}

    @property
    def refusal(self) -> Reason | None:
        return self.record.reason if self.origin == "untuned" else None

    @property
    def is_exempt(self) -> bool:
        return bool(self.refusal and self.refusal.code in _EXEMPT)

    @property
    def functions(self) -> tuple[str, ...]:
        """Those that have a winner."""
        if self.origin == "lock" and self.lookup.entry:
            return self.lookup.entry.locked.functions
        return tuple(sorted({winner.place.name for winner in self.record.winners}))


@dataclass(frozen=True, slots=True)
class ProgramResult:
    call: ProgramCall
    decisions: list[ProgramDecision]  # the selected configurations first

    @property
    def shown(self) -> ProgramDecision:
        """The first configuration that was measured stands for all."""
        return min(self.decisions, key=lambda each: (bool(each.refusal), each.is_exempt))


@dataclass(frozen=True, slots=True)
class EarlierCalls:
    """Each program adds its own files and functions, which are listed by their copies."""

    kernels: Sequence[KernelResult] = ()
    files: dict[Path, TunedFile] = field(default_factory=dict)
    functions: dict[Path, frozenset[str]] = field(default_factory=dict)

    def add(self, decision: ProgramDecision) -> None:
        for each in decision.changed:
            self.files[each.unit.copy] = each.tuned
            self.add_functions(each.unit, decision.functions)

    def add_functions(self, unit: CompileUnit, names: Sequence[str]) -> None:
        self.functions[unit.copy] = self.functions.get(unit.copy, frozenset()).union(names)
