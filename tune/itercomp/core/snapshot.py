"""Notes the time and size of each file that was read, to notice a save during tuning."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from itercomp.core.errors import CannotTune, Reason

T = TypeVar("T")

_MOST_READINGS = 5
_SECOND = 1_000_000_000
_TICK = 20_000_000  # nanoseconds by which a file's time may lag behind the clock


class Stamp(NamedTuple):
    changed: int  # unlike `modified`, no tool can set it back
    modified: int
    size: int
    inode: int

    def is_since(self, moment: int) -> bool:
        """Some file systems keep only even seconds."""
        return self.changed >= moment - (_TICK if self.changed % _SECOND else 2 * _SECOND)


def stamp(path: Path) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - faster, and there are hundreds of headers
    except OSError:
        return None
    return Stamp(status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino)


def without_dots(path: Path) -> Path:
    """Ninja refuses a file that it is told of in two spellings. Links after the last .. stay."""
    if ".." not in path.parts:
        return path
    end = len(path.parts) - path.parts[::-1].index("..")
    return Path(*path.parts[:end]).resolve().joinpath(*path.parts[end:])


class Edited(CannotTune):
    """What was read or measured lately may be of either version of a file."""

    def __init__(self, path: Path) -> None:
        text = f"{path} changed while it was being tuned"
        super().__init__(Reason("edited", text, remedy="build again once it is saved"))
        self.path = path


@dataclass(frozen=True, slots=True)
class Snapshot:
    stamps: Mapping[Path, Stamp | None] = field(default_factory=dict)  # None for a missing file

    @staticmethod
    def of(paths: Iterable[Path]) -> "Snapshot":
        return Snapshot({path: stamp(path) for path in map(without_dots, paths)})

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.stamps)

    def changed(self) -> list[Path]:
        return [path for path, then in self.stamps.items() if stamp(path) != then]

    def check(self) -> None:
        for path in self.changed():
            raise Edited(path)

    def __or__(self, later: "Snapshot") -> "Snapshot":
        """A file that is in both keeps its earlier stamp."""
        return Snapshot({**self.stamps, **later.stamps, **self.stamps})


def read_steadily(read: Callable[[], tuple[T, Iterable[Path]]]) -> tuple[T, Snapshot]:
    """`read` tells only afterwards which files it read. It is repeated if one may have changed."""
    before = Snapshot()
    for _ in range(_MOST_READINGS):
        start = time.time_ns()
        value, paths = read()
        after = Snapshot.of(paths)
        doubtful = [
            path
            for path, now in after.stamps.items()
            if now != before.stamps.get(path, None if now and now.is_since(start) else now)
        ]
        if not doubtful:
            return value, after
        before = after
    raise Edited(doubtful[0])
