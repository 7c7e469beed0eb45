"""The texts that a program is made from. Only `#include MACRO` takes a compiler to find them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.compiler.source import included
from itercomp.core.files import text_digest
from itercomp.core.folder_names import FolderNames
from itercomp.core.machine import CompileCommand
from itercomp.core.snapshot import Snapshot, read_steadily
from itercomp.request.program import Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain.options import options
from itercomp.toolchain.texts import ScannedFile, TextScanner


@dataclass(frozen=True, slots=True)
class ProgramSources:
    files: Mapping[CompileUnit, tuple[Path, ...]] = field(default_factory=dict)  # the source first
    digests: Mapping[Path, str] = field(default_factory=dict)  # free of comments and folders
    snapshot: Snapshot = field(default_factory=Snapshot)


def read_sources(
    program: Program, folders: FolderNames, is_ours: Callable[[Path], bool]
) -> ProgramSources:
    """Every arm of every `#if` counts. Headers in the system's folders do not.

    No user saves a file that `is_ours`, so the snapshot leaves those out.
    """

    def read() -> tuple[ProgramSources, list[Path]]:
        scanner, files, by_macro = TextScanner(), {}, set[Path]()
        digests: dict[Path, str] = {}

        def take(found: Mapping[Path, ScannedFile]) -> tuple[Path, ...]:
            for path in found.keys() - digests.keys():
                digests[path] = text_digest(folders.hidden_in(found[path].code.encode("latin-1")))
                by_macro.update([path] if found[path].includes_by_macro else ())
            return tuple(found)

        for unit in program.units:
            command = _with_bundled_headers(unit.command, folders)
            files[unit] = take(scanner.reached(command, command.source))
            if not by_macro.isdisjoint(files[unit]):
                files[unit] = take(scanner.reached(command, command.source, included(command).own))
        # A link may be made to lead elsewhere.
        links = (unit.command.source for unit in program.units)
        return ProgramSources(files, digests), [p for p in (*digests, *links) if not is_ours(p)]

    sources, snapshot = read_steadily(read)
    return replace(sources, snapshot=snapshot)


def _with_bundled_headers(command: CompileCommand, folders: FolderNames) -> CompileCommand:
    """A project may call a folder of its own a system one, to be spared its warnings."""
    system = (o.value for o in options(command.flags) if o.name == "-isystem" and o.value)
    own = (f"-I{value}" for value in system if folders.holds(command.directory / value))
    return replace(command, flags=(*command.flags, *own))
