"""Lists each source of a CMake project with its target, configuration and compile command."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from itercomp.cli.cmake.facts import CMakeFacts
from itercomp.cli.cmake.properties import commands_from_properties
from itercomp.core.machine import CompileCommand
from itercomp.request.request import CompileUnit
from itercomp.toolchain import compile_commands

# The scan for modules writes the file that these name, and the nested configure never runs it.
_MODULE_SCAN = re.compile(r"@.*\.modmap|-fmodules-ts|-fmodule-mapper=.*|-fdeps-.*")


def units_of(facts: CMakeFacts) -> list[tuple[CompileUnit, Path | None]]:
    """Each with the object file that it would make in the nested build. Selected ones first."""
    if facts.probe:
        found = _probed(facts, Path(facts.probe))
    else:
        estimated = commands_from_properties(facts.properties, facts.configs.split(";"))
        found = ((*each, None) for each in estimated)
    wanted = re.split(r"[;,\s]+", (facts.settings["CONFIGS"] or "Release").lower())
    units = []
    for target, config, command, output in found:
        source = _in_real_build(command.source, facts)
        copy = _copy_path(facts, target, config, source)
        selected = not facts.multi_config or config.lower() in wanted
        units.append((CompileUnit(command, source, copy, target, config, selected), output))
    return sorted(units, key=lambda pair: not pair[0].selected)


def _probed(
    facts: CMakeFacts, probe: Path
) -> Iterator[tuple[str, str, CompileCommand, Path | None]]:
    for command, output in compile_commands.read(probe / "compile_commands.json"):
        inside = str(output).removeprefix(str(probe))
        place = re.search(r"/CMakeFiles/([^/]+)\.dir/([^/]+)", inside)
        if place and place[1] in facts.targets:
            config = place[2] if facts.multi_config else facts.configs
            flags = tuple(flag for flag in command.flags if not _MODULE_SCAN.fullmatch(flag))
            flags = tuple(_with_real_folders(_without_built_header(flags), facts))
            yield place[1], config, replace(command, flags=flags), output


def _without_built_header(flags: tuple[str, ...]) -> tuple[str, ...]:
    """The nested configure does not build clang's precompiled header. Its text is included too."""
    if "-include-pch" not in flags:
        return flags
    at = flags.index("-include-pch")
    return flags[: at - 1] + flags[at + 3 :] if flags[at - 1] == "-Xclang" else flags


def _with_real_folders(flags: tuple[str, ...], facts: CMakeFacts) -> Iterator[str]:
    """A header that a project writes only once is not written again by the nested configure."""
    for flag in flags:
        yield flag
        if flag.startswith(f"-I{facts.probe}"):
            yield f"-I{_in_real_build(Path(flag[2:]), facts)}"


def _in_real_build(path: Path, facts: CMakeFacts) -> Path:
    if facts.probe and path.is_relative_to(facts.probe):
        return facts.build / path.relative_to(facts.probe)
    return path


def _copy_path(facts: CMakeFacts, target: str, config: str, source: Path) -> Path:
    relative = Path(os.path.relpath(source, facts.targets[target]))
    if source.is_relative_to(facts.build):
        relative = source.relative_to(facts.build)
    parts = ["__" if part == ".." else part for part in relative.parts]
    folder = Path(facts.build, "itercomp", "src", f"{target}.dir")
    return folder.joinpath(config if facts.multi_config else "", *parts)
