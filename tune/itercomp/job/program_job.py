"""A whole program with its runs and its machine, ready to be tuned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from itercomp.core.machine import CompileCommand, Machine, Route
from itercomp.core.outcome import TuningRecord
from itercomp.core.space import Value
from itercomp.job.key import Key
from itercomp.request.program import Program, ProgramCall
from itercomp.request.request import CompileUnit
from itercomp.toolchain.relocation import stand_in


@dataclass(frozen=True, slots=True)
class TunedFile:
    """What a unit is compiled from, once it is tuned."""

    text: bytes | None = None  # None: its own source
    flags: tuple[str, ...] = ()  # all that we add
    inlined: tuple[Path, ...] = ()  # headers whose text it holds, so that the compiler reads none
    untuned_flags: tuple[str, ...] = ()  # those that it gets whoever wins


@dataclass(frozen=True, slots=True)
class ProgramJob:
    call: ProgramCall
    program: Program
    route: Route
    machine: Machine
    base: Mapping[CompileUnit, TunedFile] = field(default_factory=dict)  # by earlier calls
    tuned_already: frozenset[str] = frozenset()  # the functions of those calls
    models: Path | None = None
    remaps: bool = False  # it calls `mremap`, which is known once it is linked

    def command(self, unit: CompileUnit, folder: Path) -> CompileCommand:
        """How `unit` is compiled before this call has changed it."""
        base = self.base.get(unit, TunedFile())
        command = replace(unit.command, flags=unit.command.flags + base.flags)
        return command if base.text is None else stand_in(command, base.text, folder)


class FunctionWinners(Protocol):
    """Each function's own winner, so that an edit tunes only the functions that it touches."""

    def get(self, key: Key) -> TuningRecord | None: ...

    def put(self, name: str, key: Key, record: TuningRecord) -> None: ...

    def like(self, key: Key) -> Sequence[Mapping[str, Value]]:
        """The parameters of other winners on this machine, to start a search from."""
