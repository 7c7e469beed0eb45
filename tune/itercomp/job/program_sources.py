"""The texts that a program is made from. Only `#include MACRO` takes a compiler to find them."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.compiler.source import included
from itercomp.core.files import text_digest
from itercomp.core.folder_names import FolderNames
from itercomp.core.machine import CompileCommand
from itercomp.core.snapshot import Snapshot, read_steadily
from itercomp.request.program import Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain.options import MACROS, options
from itercomp.toolchain.texts import ScannedFile, TextScanner


@dataclass(frozen=True, slots=True)
class ProgramSources:
    files: Mapping[CompileUnit, tuple[Path, ...]] = field(default_factory=dict)  # the source first
    digests: Mapping[Path, str] = field(default_factory=dict)  # free of comments and folders
    definitions: Mapping[CompileUnit, tuple[str, ...]] = field(default_factory=dict)  # in use
    snapshot: Snapshot = field(default_factory=Snapshot)


def read_sources(
    program: Program, folders: FolderNames, is_ours: Callable[[Path], bool]
) -> ProgramSources:
    """Every arm of every `#if` counts. Headers in the system's folders do not.

    No user saves a file that `is_ours`, so the snapshot leaves those out.
    """

    def read() -> tuple[ProgramSources, list[Path]]:
        scanner, files, definitions = TextScanner(), {}, {}
        digests: dict[Path, str] = {}
        for unit in program.units:
            command = _with_bundled_headers(unit.command, folders)
            found = scanner.reached(command, command.source)
            if any(file.includes_by_macro for file in found.values()):
                found = scanner.reached(command, command.source, included(command).own)
            for path, file in found.items():
                if path not in digests:
                    digests[path] = code_digest(file.code, folders)
            files[unit] = tuple(found)
            definitions[unit] = tuple(map(folders.hidden, _definitions(command, found.values())))
        # A link may be made to lead elsewhere.
        paths = (*digests, *(unit.command.source for unit in program.units))
        return ProgramSources(files, digests, definitions), [p for p in paths if not is_ours(p)]

    sources, snapshot = read_steadily(read)
    return replace(sources, snapshot=snapshot)


def code_digest(code: str, folders: FolderNames) -> str:
    """No white space counts. Where it matters to a winner, that winner's fingerprint shows it."""
    return text_digest(b"".join(folders.hidden_in(code.encode("latin-1")).split()))


def _with_bundled_headers(command: CompileCommand, folders: FolderNames) -> CompileCommand:
    """A project may call a folder of its own a system one, to be spared its warnings."""
    system = (o.value for o in options(command.flags) if o.name == "-isystem" and o.value)
    own = (f"-I{value}" for value in system if folders.holds(command.directory / value))
    return replace(command, flags=(*command.flags, *own))


def _definitions(command: CompileCommand, files: Collection[ScannedFile]) -> Iterator[str]:
    """Others may hold a date or a version, which changes at every configure step."""
    given = dict.fromkeys(
        o.name + o.value for o in options(command.flags) if o.value and o.name in MACROS
    )
    in_values = {name for flag in given for name in re.findall(r"\w+", flag.partition("=")[2])}
    for flag in given:
        name = re.split("[=(]", flag[2:])[0]
        is_for_system = name.startswith("_") or name == "NDEBUG"
        if is_for_system or name in in_values or any(name in file.names for file in files):
            yield flag
