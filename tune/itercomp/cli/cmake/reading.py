"""Turns what the CMake module wrote into a `Request`."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path

import msgspec

from itercomp.cli.cmake.facts import CallFacts, CMakeFacts
from itercomp.cli.cmake.programs import ProgramReader
from itercomp.cli.cmake.units import units_of
from itercomp.core.errors import Location, UserError
from itercomp.request.options.keywords import KEYWORDS, read_keywords, with_lists_split
from itercomp.request.options.node import suggestion
from itercomp.request.options.program_keywords import PROGRAM_KEYWORDS, with_keywords
from itercomp.request.options.settings import Settings, read_settings, read_total
from itercomp.request.program import ProgramCall
from itercomp.request.request import CMake, Request, TuneCall

IN_BUILD = Path("CMakeFiles", "itercomp", "request.json")


def read_request(request_file: Path, on_demand: bool = False) -> tuple[Request, Path | None]:
    """With the cache's folder, if the project names one."""
    text = request_file.read_text(encoding="utf-8", errors="replace")
    facts = msgspec.json.decode(text, type=CMakeFacts)
    calls = tuple(_call(call, facts, on_demand) for call in facts.calls)
    aliases = {alias: name for alias, name in facts.aliases.items() if name in facts.targets}
    units = units_of(facts)
    request = Request(
        calls,
        tuple(unit for unit, _ in units),
        Path(facts.build),
        Path(facts.private),
        {name: name for name in facts.targets} | aliases,
        facts.cross_compiling,
        retune_once=True,
        folders=tuple(Path(folder) for folder in facts.folders.split(";") if folder),
        emulator=tuple(word for word in facts.emulator.split(";") if word),
        source=Path(facts.source),
        cmake=_cmake(facts),
        scheduler=facts.settings["SCHEDULER"],
        total_time_limit=read_total(facts.settings),
        programs=_programs(facts, on_demand),
        program_of=ProgramReader(facts, units).program,
    )
    # A reconfigure that the build starts may have another working directory.
    cache_dir = facts.settings["CACHE_DIR"]
    return request, request.build / Path(cache_dir).expanduser() if cache_dir else None


def project_files(request: Request) -> list[Path]:
    """What the configure step read, as CMake's file API lists it for the nested one."""
    places = [call.location for call in request.calls] + [c.location for c in request.programs]
    paths = [Path(place.file) for place in places if place]
    probe = request.cmake.probe if request.cmake else None
    for reply in probe.glob(".cmake/api/v1/reply/cmakeFiles-*.json") if probe else ():
        inputs = json.loads(reply.read_text(encoding="utf-8", errors="surrogateescape"))["inputs"]
        paths += [request.source / each["path"] for each in inputs if not each.get("isGenerated")]
    return paths


def _cmake(facts: CMakeFacts) -> CMake:
    names = facts.all_targets.split(";")
    aliases = {alias: name for alias, name in facts.aliases.items() if name in names}
    targets = {name: name for name in names} | aliases
    probe = Path(facts.probe) if facts.probe else None
    return CMake(facts.cmake, Path(facts.modules), targets, probe)


def _call(call: CallFacts, facts: CMakeFacts, on_demand: bool) -> TuneCall:
    name, *words = call.words
    location = _location(call, "itercomp_tune")
    if name in KEYWORDS:
        remedy = f"itercomp_tune(<function> {name} ...)"
        raise UserError("the kernel's name must come first", remedy, location)
    keywords = read_keywords(with_lists_split(words), Path(call.directory), location)
    words = [item for word in words for item in word.split(";") if item]  # as a lock reads them
    settings, lock = _settings(call, facts, on_demand), _lock(call, facts)
    return TuneCall(name, keywords, settings, location, tuple(words), Path(call.project), lock)


def _programs(facts: CMakeFacts, on_demand: bool) -> tuple[ProgramCall, ...]:
    programs: dict[str, ProgramCall] = {}
    for call in facts.programs:
        location = _location(call, "itercomp_tune_program")
        target = _executable(call.words[0], facts, location)
        if target in programs:
            cause = f"itercomp_tune_program() is called twice for '{target}'"
            raise UserError(cause, "give one call several values of RUN", location)
        bare = ProgramCall(
            target,
            _settings(call, facts, on_demand),
            location=location,
            words=call.words[1:],
            project=Path(call.project),
            lock=_lock(call, facts),
        )
        has_limit = bool(call.settings["TIME_LIMIT"] or facts.settings["TIME_LIMIT"])
        read = with_keywords(bare, Path(call.directory), has_limit)
        exclude = tuple(facts.aliases.get(name, name) for name in read.exclude)
        programs[target] = replace(read, exclude=exclude)
    return tuple(programs.values())


def _executable(name: str, facts: CMakeFacts, location: Location) -> str:
    target = facts.aliases.get(name, name)
    executables = [each for each in facts.executables.split(";") if each]
    if target in executables:
        return target
    if name in PROGRAM_KEYWORDS:
        remedy = f"itercomp_tune_program(<target> {name} ...)"
        raise UserError("the target's name must come first", remedy, location)
    if name in facts.aliases:
        cause = f"'{name}' is not an executable that this project builds"
        remedy = "to tune a library, name its benchmark or one of its tests"
        raise UserError(cause, remedy, location)
    remedy = suggestion(name, executables) if executables else "add it with add_executable()"
    raise UserError(f"there is no target '{name}'", remedy, location)


def _settings(call: CallFacts, facts: CMakeFacts, on_demand: bool) -> Settings:
    settings = read_settings(call.settings, facts.settings)
    return replace(settings, mode="auto") if on_demand and settings.mode == "cached" else settings


def _lock(call: CallFacts, facts: CMakeFacts) -> Path:
    folder = call.settings["LOCK_DIR"] or facts.settings["LOCK_DIR"] or "itercomp.lock"
    return Path(os.path.normpath(Path(call.project, folder)))


def _location(call: CallFacts, command: str) -> Location:
    """CMake does not tell a function the line of its call."""
    text = Path(call.file).read_text(encoding="utf-8-sig", errors="replace")
    for name in (re.escape(call.words[0]) + r'["\s)]', r"\$"):
        found = re.search(rf'^[^#\n]*?((?i:{command}))\s*\(\s*"?{name}', text, re.MULTILINE)
        if found:
            line = text.count("\n", 0, found.start(1)) + 1
            return Location(call.file, line, found.start(1) - found.start() + 1)
    return Location(call.file, 1)
