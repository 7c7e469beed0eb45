"""Finds the lock's entry for each compilation of each kernel, or what keeps it from fitting."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.core.errors import Location, Reason, UserError
from itercomp.core.progress import Console, Progress
from itercomp.core.snapshot import Snapshot
from itercomp.job.flags import unoptimised
from itercomp.lock.entry import LockEntry, read_entries
from itercomp.lock.reader import Answer, ask, question_of
from itercomp.request.locate import LocatedKernel
from itercomp.request.options.settings import Mode
from itercomp.request.request import CompileUnit, Request


@dataclass(frozen=True, slots=True)
class Lookup:
    entry: LockEntry | None = None
    changes: tuple[str, ...] = ()  # without an entry: what differs from the nearest
    stale: bool = False  # that one is for this very compiler and these flags
    files: tuple[Path, ...] = ()  # an edit to one may change the answer
    snapshot: Snapshot = field(default_factory=Snapshot)  # of those


def look_up(
    kernels: Sequence[LocatedKernel], modes: Mapping[str, Mode], request: Request
) -> dict[tuple[str, Path], Lookup]:
    """By kernel and copy. The kernels of a file share its copy, so all are locked or none."""
    by_copy: dict[Path, dict[str, Lookup]] = {}
    for kernel in kernels:
        name, lock = kernel.call.name, kernel.call.lock
        entries = read_entries(lock, name) if lock and modes[name] != "retune" else []
        for unit in kernel.units:
            if not unoptimised(unit):
                by_copy.setdefault(unit.copy, {})[name] = _look_up(kernel, unit, entries, request)
    return {
        (name, copy): _agreed(lookup, in_file)
        for copy, in_file in by_copy.items()
        for name, lookup in in_file.items()
    }


def _look_up(
    kernel: LocatedKernel, unit: CompileUnit, entries: Sequence[LockEntry], request: Request
) -> Lookup:
    answer = Answer()
    if entries and request.cmake:
        answer = ask(request.cmake, question_of(kernel.call, unit, request), entries)
    entry = next((entry for entry in entries if str(entry.folder) == answer.chosen), None)
    files = tuple(map(Path, answer.watched))
    return Lookup(entry, answer.changes, answer.stale, files, Snapshot.of(files))


def _agreed(lookup: Lookup, in_file: Mapping[str, Lookup]) -> Lookup:
    if lookup.entry is None:
        return lookup
    changes = [change for other in in_file.values() for change in other.changes]
    is_whole = all(other.entry for other in in_file.values())
    if sorted(lookup.entry.winning.kernels_in_file) != sorted(in_file):
        changes.insert(0, "the kernels that are tuned in its file")
    elif is_whole:
        return lookup
    return replace(lookup, entry=None, changes=tuple(dict.fromkeys(changes)), stale=bool(changes))


def refresh_remedy(request: Request) -> str:
    if request.cmake is None:
        return "a lock belongs to a CMake project: choose another mode"
    if request.by_make:
        return "refresh it with: make itercomp-lock ITERCOMP_MODE=auto"
    source, build = (shlex.quote(str(path)) for path in (request.source, request.build))
    return (
        f"refresh it with: cmake -S {source} -B {build} -DITERCOMP_MODE=auto"
        f" && cmake --build {build} --target itercomp-lock"
    )


def report_miss(
    name: str,
    location: Location | None,
    lookup: Lookup,
    mode: Mode,
    request: Request,
    console: Console,
    progress: Progress,
) -> Reason | None:
    """Why the original is built, or None where the mode goes on to the cache."""
    changed = f"{', '.join(lookup.changes)} changed"
    text = f"the lock has no entry for '{name}'"
    if lookup.changes:
        text = f"the lock does not fit '{name}': {changed}"
    if mode == "locked":
        raise UserError(text, refresh_remedy(request), location)
    if lookup.stale:
        console.warn(f"{text}\n{refresh_remedy(request)}")
    elif lookup.changes and mode != "portable":
        progress.say(f"not in the lock: {changed}")
    return Reason("not-locked", f"{text}, and the mode is portable") if mode == "portable" else None
