"""What the target itercomp-lock will write.

It is noted at each configure step, so that the lock gets the very winners that the build uses.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from itercomp.lock.entry import LockedWinner
from itercomp.lock.program_entry import LockedProgram
from itercomp.lock.reader import EntryExtras, Question
from itercomp.request.request import CMake

PLAN = "lock-plan.json"


@dataclass(frozen=True, slots=True)
class Draft:
    kernel: str
    lock: Path
    question: Question
    wanted: EntryExtras
    winning: LockedWinner
    texts: Mapping[str, bytes]


@dataclass(frozen=True, slots=True)
class ProgramDraft:
    lock: Path
    locked: LockedProgram
    parts: tuple[Draft, ...]  # one for each of its files
    result: bytes
    replaces: tuple[Path, ...]  # the entries that were made for the same configuration


@dataclass(slots=True)
class LockPlan:
    cmake: CMake
    drafts: list[Draft] = field(default_factory=list)
    kept: list[tuple[str, Path, Path]] = field(default_factory=list)  # kernel, lock, entry
    refusals: list[str] = field(default_factory=list)
    programs: list[ProgramDraft] = field(default_factory=list)


def read_plan(path: Path) -> LockPlan:
    return msgspec.json.decode(path.read_bytes(), type=LockPlan, dec_hook=lambda _, t: Path(t))
