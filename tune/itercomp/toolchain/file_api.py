"""What CMake's file API says of a build folder."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from itercomp.toolchain.compile_commands import cmake_words

Described = Mapping[str, Any]  # a target, as the file API gives it


class FileApiReply:
    """Raises OSError, ValueError or KeyError where CMake has not answered."""

    def __init__(self, build: Path) -> None:
        self._folder = build / ".cmake/api/v1/reply"
        self._index = self._read(max(path.name for path in self._folder.glob("index-*.json")))

    @property
    def generator(self) -> str:
        return str(self._index["cmake"]["generator"]["name"])

    def targets(self, configuration: str) -> dict[str, Described]:
        configs = self._answer("codemodel-v2")["configurations"]
        config = next((each for each in configs if each["name"] == configuration), configs[0])
        return {target["name"]: self._read(target["jsonFile"]) for target in config["targets"]}

    def compilers(self) -> dict[str, str]:
        """By CMake's name for the language."""
        toolchains = self._answer("toolchains-v1")["toolchains"]
        return {each["language"]: each["compiler"].get("path", "") for each in toolchains}

    def _answer(self, query: str) -> Any:
        return self._read(self._index["reply"][query]["jsonFile"])

    def _read(self, name: str) -> Any:
        return json.loads((self._folder / name).read_text("utf-8", "surrogateescape"))


def link_fragments(target: Described) -> Iterator[tuple[str, list[str]]]:
    """The role and the words of each part of a link command, but for its compiler and objects."""
    for fragment in target.get("link", {}).get("commandFragments", ()):
        yield fragment["role"], [w.replace("$$", "$") for w in cmake_words(fragment["fragment"])]


def cache_entry(build: Path, name: str) -> str:
    settings = (build / "CMakeCache.txt").read_text(errors="surrogateescape")
    (value,) = re.findall(rf"^{name}:\w+=(.*)$", settings, re.MULTILINE)
    return str(value)
