"""The tuning step of a Makefile: all of its kernels in one request."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import click
import msgspec

from itercomp.cli.console import StreamConsole
from itercomp.cli.file_request import environment_settings, keyword_nodes
from itercomp.cli.kernel_commands import tune as tune_command
from itercomp.cli.makefile.compiling import CompilePlan
from itercomp.cli.makefile.invocation import Invocation, read_invocation
from itercomp.cli.makefile.peers import has_driver, outside_libraries, peer_commands
from itercomp.cli.makefile.recipe import Command, language
from itercomp.cli.makefile.rules import rules
from itercomp.cli.makefile.usual_compilation import LastStep, UsualCompilation, usuals_of
from itercomp.cli.option_names import as_keywords, as_options
from itercomp.cli.tuning import serve
from itercomp.core.errors import UserError
from itercomp.core.files import write_if_changed
from itercomp.core.installed import cmake_dir, cmake_program
from itercomp.output.instructions import Response
from itercomp.request.options.settings import read_settings, read_total
from itercomp.request.request import CMake, CompileUnit, Request, TuneCall
from itercomp.toolchain.children import end_with_parent
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import options

# What a Makefile has a variable for.
_VARIABLES = {
    "cc": "CC",
    "out": "ITERCOMP_BUILD_DIR",
    "cache_dir": "ITERCOMP_CACHE_DIR",
    "scheduler": "ITERCOMP_SCHEDULER",
    "kernel": "the first argument of itercomp_tune",
}
# The tuner's advice is for CMake and the command line.
_ADVICE = {
    "name its library after --": "name its source, object or library at the end of the call's"
    " options, as in `--driver driver.c -- util.c libdsp.a`",
    "configure again": "run `make itercomp-tune`",
    "build the target itercomp-tune": "run `make itercomp-tune`",
    "configure with the board's toolchain file": "set CC to the board's compiler",
    "configure an optimised build, with -DITERCOMP_MODE": "add -O2 to CFLAGS, with ITERCOMP_MODE",
    "no build type and no -O": "no -O among its flags",
    ", or choose a build type": "",
    "add the function's source to a target": "name the file that defines it in the call",
    "name that one, or leave out TARGET and SOURCE": "name that file in the call",
    "the TARGET or SOURCE given": "the file that the call names",
    ", or give each its own TARGET": "",
}


def tune_all(folder: str, words: Sequence[str]) -> None:
    end_with_parent()
    build, make = Path(folder).absolute(), read_invocation(words)
    private = build / "itercomp" / ".make"
    (private / "stale").unlink(missing_ok=True)
    usuals = usuals_of(make)

    calls, units, linked = [], dict[str, CompileUnit](), dict[Path, CompileUnit]()
    driven: dict[str, None] = {}  # the objects whose kernels have drivers
    for name, _, target, *own in make.calls:
        source = usuals[target].source
        command = usuals[target].command or Command.plain(source, make.variables)
        unit = units.get(target) or _unit(Path(source), command, build, Path(target))
        chosen = list(takewhile(lambda word: word != "--", own))
        sources, libraries = _link_inputs(name, own[len(chosen) + 1 :])
        units[target] = replace(unit, libraries=(*unit.libraries, *libraries))
        for path in sources:
            is_alike = language(path) == language(source)
            its = command if is_alike else Command.plain(str(path), make.variables)
            linked[path.absolute()] = _unit(path, its, build)
        call = _call(name, unit, chosen)
        calls.append(call if usuals[target].command else _left_alone(call, usuals[target]))
        if call.settings.mode != "off" and has_driver(call, unit.source):
            driven[target] = None
    for target in driven:
        outside = outside_libraries(make, units[target].command)
        units[target] = replace(units[target], libraries=(*units[target].libraries, *outside))
    for peer in peer_commands(make, driven) if driven else ():
        with suppress(UserError):  # the driver may well do without it
            unit = _unit(Path(peer.source), peer, build)
            linked[unit.source] = unit
    for unit in units.values():
        linked.pop(unit.source, None)

    response = _serve(calls, [*units.values(), *linked.values()], build, private)
    # Spelt as Make spells it, to which build//x and build/x are two targets.
    stamp = f"{folder}/itercomp/.make/tuned"
    for target, unit in units.items():
        _write_plan(Path(target), unit, usuals[target], make, response, stamp)
    texts = " ".join(usual.command.text for usual in usuals.values() if usual.command)
    listed = [path for path in map(Path, re.findall(r"(?<!\S)@(\S+)", texts)) if path.is_file()]
    _write_rules(stamp, replace(response, inputs=(*response.inputs, *listed)), private)
    write_if_changed(private / "usual.json", msgspec.json.encode(LastStep(make.digest(), usuals)))


def _left_alone(call: TuneCall, usual: UsualCompilation) -> TuneCall:
    """No winner could be measured or verified as this recipe would build it."""
    cause = f"the recipe for {usual.name} does more than run the compiler on its source"
    remedy = "give the other steps rules of their own"
    if call.settings.mode != "off":
        if call.settings.required:
            raise UserError(f"'{call.name}' is REQUIRED, but {cause}", remedy)
        click.echo(f"itercomp: {call.name} is built as it is: {cause}; to tune it, {remedy}")
    return replace(call, settings=replace(call.settings, mode="off"))


def _unit(source: Path, given: Command, build: Path, target: Path | None = None) -> CompileUnit:
    """A source that is only linked with a driver has no `target`."""
    words = given.words()
    compiler = list(takewhile(lambda word: not word.startswith(("-", "@")), words))
    if not compiler or not shutil.which(compiler[0]):
        raise UserError(f"there is no compiler '{' '.join(compiler)}'", "set CC, CXX or FC")
    # The kernel must be read with its untuned header, not with the one that this run will write.
    ours = build / "itercomp" / "include"
    flags = [w for w in words[len(compiler) :] if w[:2] != "-I" or Path(w[2:]).absolute() != ours]
    command = from_flags(compiler, flags, source, Path.cwd())
    place = Path("-", *command.source.parent.parts[1:])
    if target:
        place = target.absolute().parent.relative_to(build / "itercomp" / "obj")
    return CompileUnit(command, command.source, build / "itercomp" / "src" / place / source.name)


def _link_inputs(name: str, words: Sequence[str]) -> tuple[list[Path], list[str]]:
    """What follows `--` in a call: the sources, and the rest as flags for the linker."""
    sources, libraries = [], []
    for option in options(words):
        path = Path(option.name)
        if option.name == "-L":
            libraries.append(f"-L{Path(option.value or '').absolute()}")
        elif option.name.startswith(("-l", "-Wl,")):
            libraries.append(option.name)
        elif option.name.startswith("-"):
            raise UserError(
                f"the options of '{name}' cannot set the compiler's flag {option.name}",
                "use CFLAGS; what follows -- is only linked with the driver",
            )
        elif not path.is_file():
            raise UserError(
                f"{path}, which the driver of '{name}' is linked with, does not exist",
                f"if Make generates it, say  $(ITERCOMP_STAMP): {path}",
            )
        elif language(path):
            sources.append(path)
        else:
            libraries.append(str(path.absolute()))
    return sources, libraries


def _call(name: str, unit: CompileUnit, words: Sequence[str]) -> TuneCall:
    with tune_command.make_context(f"itercomp_tune,{name},", [str(unit.source), *words]) as context:
        given: dict[str, Any] = {
            key: value
            for key, value in context.params.items()
            if context.get_parameter_source(key) is click.core.ParameterSource.COMMANDLINE
            and value
            and key not in ("file", "as_json")
        }
    for key in given.keys() & _VARIABLES.keys():
        raise UserError(f"the options of '{name}' cannot set {key}", f"use {_VARIABLES[key]}")
    own = {key.upper(): given.pop(key, "") for key in ("mode", "runner")}
    settings = read_settings(own, environment := environment_settings())
    if os.environ.get("_ITERCOMP_ON_DEMAND") and settings.mode == "cached":
        settings = replace(settings, mode="auto")
    nodes = keyword_nodes({**given, "source": str(unit.source)})
    lock = Path(environment.get("LOCK_DIR") or "itercomp.lock").absolute()
    return TuneCall(name, nodes, settings, None, as_keywords(given), Path.cwd(), lock)


def _serve(
    calls: Sequence[TuneCall], units: Sequence[CompileUnit], build: Path, private: Path
) -> Response:
    settings = environment_settings()
    request = Request(
        tuple(calls),
        tuple(units),
        build,
        private,
        retune_once=True,
        source=Path.cwd(),
        cmake=CMake(cmake_program(), cmake_dir(), {}, build),
        by_make=True,
        scheduler=settings.get("SCHEDULER", ""),
        total_time_limit=read_total(settings),
    )
    directory = Path(settings["CACHE_DIR"]) if settings.get("CACHE_DIR") else None
    try:
        return serve(request, directory, StreamConsole(sys.stdout, reword=_in_make_terms))
    except UserError as error:
        error.cause, error.remedy = _in_make_terms(error.cause), _in_make_terms(error.remedy)
        raise


def _in_make_terms(text: str) -> str:
    for theirs, ours in _ADVICE.items():
        text = text.replace(theirs, ours)
    return as_options(text)


def _write_plan(
    target: Path,
    unit: CompileUnit,
    usual: UsualCompilation,
    make: Invocation,
    response: Response,
    stamp: str,
) -> None:
    swap = next((swap for swap in response.swaps if swap.copy == unit.copy), None)
    record = msgspec.json.encode(swap, enc_hook=str)
    digest = hashlib.sha256(repr(unit.command).encode() + record)
    digest.update(swap.copy.read_bytes() if swap else b"")
    launcher: tuple[str, ...] = ()
    flags: tuple[str, ...] = (f"-I{response.include}",)
    if is_fortran := language_of(unit.command) == "fortran":
        # It is never rewritten, and its compiler lists no includes.
        flags += swap.flags if swap else ()
        digest.update(b"".join(path.read_bytes() for path in response.inputs if path.is_file()))
    elif swap:
        records = target.with_suffix(".records").absolute()
        _write_record(records / f"{unit.source.name}.d" / "swap.json", record, target)
        script = cmake_dir() / "launcher" / "Compile.cmake"
        launcher = (cmake_program(), f"-Drecords={records}", "-P", str(script), "--")
    # Only the way to compile it may call for a new object.
    usual = UsualCompilation(usual.name, usual.source, usual.command, usual.lines, usual.is_built)
    shell = f"{make.variables['SHELL']} {make.variables['.SHELLFLAGS']}"
    outputs = str(response.include.parent)
    plan = CompilePlan(
        stamp, outputs, usual, shell, launcher, flags, not is_fortran, digest.hexdigest()
    )
    write_if_changed(target.with_suffix(".args"), msgspec.json.encode(plan))


def _write_record(path: Path, record: bytes, target: Path) -> None:
    """A winner that did not fit gets another try after each tuning step."""
    missed = Path(f"{path}.missed")
    if missed.exists():
        target.with_suffix(".args").unlink(missing_ok=True)
        if not path.is_file() or path.read_bytes() != record:
            missed.unlink()
    write_if_changed(path, record)


def _write_rules(stamp: str, response: Response, private: Path) -> None:
    entries = (
        lock / "kernels" / name / "*" / "entry.json" for name, lock in response.locks.items()
    )
    patterns = _relative([*response.absent, *entries, private / "stale"])
    write_if_changed(private / "inputs.d", rules(stamp, _relative(response.inputs), patterns))
    if response.outdated:
        (private / "stale").touch()


def _relative(paths: Sequence[Path]) -> list[Path]:
    """As a Makefile is likely to name them, in the rules that generate them."""
    return [Path(os.path.relpath(path)) for path in paths]
