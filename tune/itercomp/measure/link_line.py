"""What a target would be linked with, from CMake's file API. See ItercompLink.cmake."""

import json
import re
import shlex
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from itercomp.core.project import Project
from itercomp.toolchain.children import run

STAND_IN = "itercomp-link"
# The others make a shared library, or lay out a program that ours is not.
_FOR_ANY_PROGRAM = re.compile(
    r"-pthread|-fopenmp.*|-[lL].+|-stdlib=.*|-fuse-ld=.*|-Wl,--?(wrap|defsym|rpath)[=,].*"
)
_TIME_LIMIT = 600

Described = Mapping[str, Any]  # a target, as the file API gives it


@dataclass(frozen=True, slots=True)
class LinkLine:
    targets: tuple[str, ...]  # of the project, whose sources are to be compiled
    flags: tuple[str, ...] = ()  # other libraries
    takes_every_object: bool = False  # of the kernel's target, as an executable does


def link_line(project: Project) -> LinkLine:
    """Without CMake's answer, any file of the project may supply a symbol."""
    described = _ask_cmake(project, project.probe) if project.probe else {}
    if project.target not in described:
        return LinkLine(tuple(sorted(project.commands, key=lambda name: name != project.target)))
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


def _link_words(target: Described) -> Iterator[str]:
    for fragment in target.get("link", {}).get("commandFragments", ()):
        words = shlex.split(fragment["fragment"].replace("$$", "$"))
        yield from (
            filter(_FOR_ANY_PROGRAM.fullmatch, words) if fragment["role"] == "flags" else words
        )


def _ask_cmake(project: Project, probe: Path) -> dict[str, Described]:
    """The nested configure is run again. Empty if that fails."""
    api = probe / ".cmake/api/v1"
    try:
        cache = (probe / "CMakeCache.txt").read_text(errors="surrogateescape")
        (cmake,) = re.findall(r"^CMAKE_COMMAND:INTERNAL=(.*)$", cache, re.MULTILINE)
        (api / "query").mkdir(parents=True, exist_ok=True)
        (api / "query/codemodel-v2").touch()
        again = cmake, f"-D_ITERCOMP_LINK_TARGET={project.target}", probe
        run(again, _TIME_LIMIT).check_returncode()

        def read(name: str) -> Any:
            return json.loads((api / "reply" / name).read_bytes())

        index = read(max(path.name for path in (api / "reply").glob("index-*.json")))
        configs = read(index["reply"]["codemodel-v2"]["jsonFile"])["configurations"]
        config = next((each for each in configs if each["name"] == project.config), configs[0])
        return {target["name"]: read(target["jsonFile"]) for target in config["targets"]}
    except (OSError, ValueError, KeyError, subprocess.SubprocessError):
        return {}
