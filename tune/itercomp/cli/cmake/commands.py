"""The commands that the CMake module runs."""

import os
import re
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from itercomp.cli.cmake.facts import CallFacts, Facts
from itercomp.cli.cmake.units import units_of
from itercomp.cli.console import StreamConsole, warn
from itercomp.core.errors import Location, UserError
from itercomp.pipeline.check import check_command
from itercomp.pipeline.lock.plan import Plan
from itercomp.pipeline.lock.writer import write_lock
from itercomp.pipeline.options.keywords import KEYWORDS, read_keywords
from itercomp.pipeline.options.settings import read_settings
from itercomp.pipeline.outputs import write_if_changed
from itercomp.pipeline.request import Call, CMake, Request, Response
from itercomp.pipeline.run import run
from itercomp.store.cache import Cache
from itercomp.toolchain import compile_commands

T = TypeVar("T")

_FILE = click.Path(path_type=Path)


@click.group(hidden=True)
def cmake() -> None:
    """Not public: itercomp_tune() runs these."""


@cmake.command()
@click.argument("request_file", type=_FILE)
@click.argument("response_file", type=_FILE)
@click.option("--on-demand", is_flag=True, help="Only fill the cache, also in the mode cached.")
def configure(request_file: Path, response_file: Path, on_demand: bool) -> None:
    text = request_file.read_text(encoding="utf-8", errors="replace")
    facts = msgspec.json.decode(text, type=Facts)
    calls = tuple(_call(call, facts, on_demand) for call in facts.calls)
    aliases = {alias: name for alias, name in facts.aliases.items() if name in facts.targets}
    request = Request(
        calls,
        units_of(facts),
        Path(facts.build),
        Path(facts.private),
        {name: name for name in facts.targets} | aliases,
        facts.cross_compiling,
        retune_once=True,
        folders=tuple(Path(folder) for folder in facts.folders.split(";") if folder),
        emulator=tuple(word for word in facts.emulator.split(";") if word),
        source=Path(facts.source),
        cmake=_cmake(facts),
    )
    # A reconfigure that the build starts may have another working directory.
    cache_dir = facts.settings["CACHE_DIR"]
    directory = request.build / Path(cache_dir).expanduser() if cache_dir else None
    with closing(Cache(directory, warn)) as cache:
        response = run(request, cache, StreamConsole(sys.stdout, "-- itercomp: "))
    write_if_changed(response_file, msgspec.json.encode(response, enc_hook=str))


@cmake.command()
@click.argument("response_file", type=_FILE)
@click.argument("commands_file", type=_FILE)
@click.argument("targets")
def check(response_file: Path, commands_file: Path, targets: str) -> None:
    response = _read(response_file, Response)
    swaps = {swap.copy: swap for swap in response.swaps if swap.target in targets.split(",")}
    try:
        for command, _ in compile_commands.read(commands_file):
            if swap := swaps.get(command.source):
                check_command(swap, command)
    except UserError:
        response_file.touch()  # The next build then configures again.
        raise


@cmake.command()
@click.argument("plan_file", type=_FILE)
def lock(plan_file: Path) -> None:
    for line in write_lock(_read(plan_file, Plan)):
        click.echo(f"-- itercomp: {line}")


def _read(path: Path, kind: type[T]) -> T:
    return msgspec.json.decode(path.read_bytes(), type=kind, dec_hook=lambda _, text: Path(text))


def _cmake(facts: Facts) -> CMake:
    names = facts.all_targets.split(";")
    aliases = {alias: name for alias, name in facts.aliases.items() if name in names}
    targets = {name: name for name in names} | aliases
    probe = Path(facts.probe) if facts.probe else None
    return CMake(facts.cmake, Path(facts.modules), targets, probe)


def _call(call: CallFacts, facts: Facts, on_demand: bool) -> Call:
    name, *words = call.words
    location = _location(call)
    if name in KEYWORDS:
        remedy = f"itercomp_tune(<function> {name} ...)"
        raise UserError("the kernel's name must come first", remedy, location)
    settings = read_settings(call.settings, facts.settings)
    if on_demand and settings.mode == "cached":
        settings = replace(settings, mode="auto")
    # A quoted list variable arrives as one word.
    words = [item for word in words for item in word.split(";") if item]
    keywords = read_keywords(words, Path(call.directory), location)
    folder = call.settings["LOCK_DIR"] or facts.settings["LOCK_DIR"] or "itercomp.lock"
    lock = Path(os.path.normpath(Path(call.project, folder)))
    return Call(name, keywords, settings, location, tuple(words), Path(call.project), lock)


def _location(call: CallFacts) -> Location:
    """CMake does not tell a function the line of its call."""
    text = Path(call.file).read_text(encoding="utf-8-sig", errors="replace")
    for name in (re.escape(call.words[0]) + r'["\s)]', r"\$"):
        found = re.search(rf'^[^#\n]*?((?i:itercomp_tune))\s*\(\s*"?{name}', text, re.MULTILINE)
        if found:
            line = text.count("\n", 0, found.start(1)) + 1
            return Location(call.file, line, found.start(1) - found.start() + 1)
    return Location(call.file, 1)
