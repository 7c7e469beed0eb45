"""Finds the lock's entry for a program in one configuration. All of its files fit, or none does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.core.snapshot import Snapshot
from itercomp.job.program_job import TunedFile
from itercomp.lock.lookup import Lookup
from itercomp.lock.program_entry import LockPlaces, ProgramEntry, read_program_entries
from itercomp.lock.reader import ask, question_of
from itercomp.request.program import ProgramCall
from itercomp.request.request import CompileUnit, Request

# Boards may differ by nothing else, and each then has an entry of its own.
_OF_A_BOARD = ("the definitions", "<build>/")


@dataclass(frozen=True, slots=True)
class ProgramLookup:
    entry: ProgramEntry | None = None
    units: tuple[CompileUnit, ...] = ()  # one for each of its files
    miss: Lookup = field(default_factory=Lookup)  # its files and snapshot also serve a hit
    superseded: tuple[Path, ...] = ()  # the entries whose place a new one would take


@dataclass(slots=True)
class _Verdict:
    entry: ProgramEntry
    units: list[CompileUnit] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    watched: list[str] = field(default_factory=list)
    is_alike: bool = True  # in its compiler and flags

    @property
    def is_ours(self) -> bool:
        """Else it is another configuration's."""
        return self.is_alike and bool(self.units)


def look_up_program(
    call: ProgramCall, config: str, request: Request, base: Mapping[Path, TunedFile]
) -> ProgramLookup:
    """`base` is what earlier calls made of each file, by its copy."""
    if not call.lock or not request.cmake:
        return ProgramLookup()
    places = LockPlaces(call.project, request.build)
    entries = list(read_program_entries(call.lock, call.target))
    in_config = (unit for unit in request.units if entries and unit.config == config)
    units = {(unit.target, places.address(unit.source)): unit for unit in in_config}

    def judge(entry: ProgramEntry) -> _Verdict:
        assert request.cmake
        verdict = _Verdict(entry)
        for file, part in zip(entry.locked.files, entry.parts, strict=True):
            name = file.source.removeprefix("<source>/")
            if (unit := units.get((file.target, file.source))) is None:
                verdict.changes.append(f"the target that compiles {name}")
                continue
            answer = ask(request.cmake, question_of(call, unit, request), [part])
            verdict.units.append(unit)
            verdict.changes += answer.changes
            verdict.watched += answer.watched
            if not answer.chosen and not answer.stale:
                verdict.is_alike = False
                break
            now = places.base_digest(base.get(unit.copy, TunedFile()), unit.source)
            if answer.chosen and file.base not in ("", now):
                verdict.changes.append(f"what other calls make of {name}")
        return verdict

    verdicts = list(map(judge, entries))
    fit = next((verdict for verdict in verdicts if not verdict.changes), None)
    nearest = fit or min(verdicts, key=lambda v: (not v.is_ours, len(str(v.changes))), default=None)
    if nearest is None:
        return ProgramLookup()
    ours = [verdict for verdict in verdicts if verdict.is_ours]
    files = tuple(dict.fromkeys(Path(path) for verdict in ours for path in verdict.watched))
    changes = tuple(dict.fromkeys(nearest.changes))
    miss = Lookup(None, changes, nearest.is_ours, files, Snapshot.of(files))
    superseded = tuple(
        verdict.entry.folder
        for verdict in ours
        if not verdict.changes or not all(each.startswith(_OF_A_BOARD) for each in verdict.changes)
    )
    return ProgramLookup(fit.entry if fit else None, tuple(nearest.units), miss, superseded)
