"""The libraries and flags that CMake links a target with. See ItercompLink.cmake."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from itercomp.core.machine import CompileCommand
from itercomp.core.project import Project
from itercomp.job.job import Job
from itercomp.toolchain.children import ask, run
from itercomp.toolchain.file_api import Described, FileApiReply, cache_entry, link_fragments
from itercomp.toolchain.language import language_of

STAND_IN = "itercomp-link"
# The others make a shared library, or lay out a program that ours is not.
_FOR_ANY_PROGRAM = re.compile(
    r"-pthread|-fopenmp.*|-[lL].+|-stdlib=.*|-fuse-ld=.*|-Wl,--?(wrap|defsym|rpath)[=,].*"
)
# `itercomp tune` has one command line, for compiling and linking.
_LIBRARY = re.compile(r"-[lL].+|-Wl,.+|[^-].*\.(a|o|so(\.\d+)*|dylib)")
_TIME_LIMIT = 600


@dataclass(frozen=True, slots=True)
class LinkLine:
    targets: tuple[str, ...]  # of the project, whose sources are to be compiled
    flags: tuple[str, ...] = ()  # other libraries
    takes_every_object: bool = False  # of the kernel's target, as an executable does


def link_line(project: Project) -> LinkLine:
    """Without CMake's answer, any file of the project may supply a symbol."""
    described = _ask_cmake(project.probe, project.target, project.config) if project.probe else {}
    if project.target not in described:
        everyone = sorted(project.commands, key=lambda name: name != project.target)
        return LinkLine(tuple(everyone), project.libraries)
    own = described[project.target]
    libraries = {
        target["nameOnDisk"]: name
        for name, target in described.items()
        if target["type"] in ("STATIC_LIBRARY", "SHARED_LIBRARY")
    }
    object_libraries = {t["id"]: n for n, t in described.items() if t["type"] == "OBJECT_LIBRARY"}

    names, flags = [project.target, *([STAND_IN] if STAND_IN in described else [])], []
    # The list grows: a shared library's sources need what that library is linked with.
    for name in names:
        found = []
        for word in _link_words(described[name]):
            file = re.sub(r"(?<=\.so)(\.\d+)+$|(\.\d+)+(?=\.dylib$)", "", Path(word).name)
            if not word.startswith("-") and file in libraries:
                found.append(libraries[file])
            elif word.startswith("-") or "/" not in word or Path(word).exists():
                flags.append(word)
        needed = (each["id"] for each in described[name].get("dependencies", ()))
        found += (object_libraries[each] for each in needed if each in object_libraries)
        names += (each for each in dict.fromkeys(found) if each not in names)
    targets = tuple(name for name in names if name in project.commands)
    return LinkLine(targets, tuple(flags), "link" in own)


def given_libraries(job: Job) -> list[str]:
    """Those among its compiler's flags."""
    is_linked = job.inputs.links_project or language_of(job.command) == "fortran"
    return [flag for flag in job.command.flags if is_linked and _LIBRARY.fullmatch(flag)]


def library_files(flags: Sequence[str], command: CompileCommand) -> Iterator[Path]:
    """The files that the linker would find for `flags`."""
    words = [w for f in flags for w in (f.split(",")[1:] if f.startswith("-Wl,") else [f])]
    folders = [command.directory / word[2:] for word in words if word.startswith("-L")]
    for word in dict.fromkeys(words):
        if word.startswith("-l"):
            names = [f"lib{word[2:]}{suffix}" for suffix in (".so", ".dylib", ".a")]
            names = [word[3:]] if word.startswith("-l:") else names
            places = [folder / name for folder in folders for name in names]
            found = [path for path in places if path.is_file()]
            yield from found or filter(None, (_in_system(command.compiler, n) for n in names))
        elif not word.startswith("-") and (command.directory / word).is_file():
            yield command.directory / word


@cache
def _in_system(compiler: tuple[str, ...], name: str) -> Path | None:
    path = Path(os.fsdecode(ask((*compiler, f"-print-file-name={name}"), None).stdout.strip()))
    places = (path, Path("/usr/local/lib", name))  # which only the linker searches
    return next((place for place in places if place.is_absolute() and place.is_file()), None)


def _link_words(target: Described) -> Iterator[str]:
    for role, words in link_fragments(target):
        yield from filter(_FOR_ANY_PROGRAM.fullmatch, words) if role == "flags" else words


@cache
def _ask_cmake(probe: Path, name: str, configuration: str) -> dict[str, Described]:
    """The nested configure is run again, which may rewrite generated files. Empty if it fails."""
    api = probe / ".cmake/api/v1"
    try:
        cmake = cache_entry(probe, "CMAKE_COMMAND")
        (api / "query").mkdir(parents=True, exist_ok=True)
        (api / "query/codemodel-v2").touch()
        again = cmake, f"-D_ITERCOMP_LINK_TARGET={name}", probe
        run(again, _TIME_LIMIT).check_returncode()
        return FileApiReply(probe).targets(configuration)
    except (OSError, ValueError, KeyError, subprocess.SubprocessError):
        return {}
