"""The command that itercomp.mk runs."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from itercomp.cli.console import StreamConsole
from itercomp.cli.file_request import environment_settings, keyword_nodes
from itercomp.cli.kernel_commands import tune as tune_command
from itercomp.cli.option_names import as_keywords, as_options, errors_naming_options
from itercomp.cli.tuning import serve
from itercomp.core.errors import UserError
from itercomp.core.installed import cmake_dir
from itercomp.core.machine import CompileCommand
from itercomp.pipeline.options.settings import read_settings, read_total
from itercomp.pipeline.outputs import write_if_changed
from itercomp.pipeline.request import Call, CMake, Request, Response, Unit
from itercomp.toolchain.children import end_with_parent
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.language import language_of

# What a Makefile has a variable for.
_VARIABLES = {
    "cc": "CC",
    "flags": "CFLAGS",
    "out": "ITERCOMP_BUILD_DIR",
    "cache_dir": "ITERCOMP_CACHE_DIR",
    "scheduler": "ITERCOMP_SCHEDULER",
    "kernel": "the first argument of itercomp_tune",
}


@click.group(hidden=True)
def make() -> None:
    """Not public: itercomp.mk runs this."""


@make.command()
@click.argument("folder")
@click.argument("words", nargs=-1)
def tune(folder: str, words: tuple[str, ...]) -> None:
    """Among WORDS, `::c` leads that language's compiler and flags, and `::call` a kernel."""
    end_with_parent()
    build, sections = Path(folder).absolute(), list(_sections(words))
    private = build / "itercomp" / ".make"
    commands = {name: own for name, *own in sections if name != "call"}
    calls, units = [], {}
    for name, source, target, *options in (own for name, *own in sections if name == "call"):
        unit = _unit(Path(source), Path(target), commands, build)
        units[Path(target)] = unit
        calls.append(_call(name, unit, options))
    settings = environment_settings()
    request = Request(
        tuple(calls),
        tuple(units.values()),
        build,
        private,
        retune_once=True,
        source=Path.cwd(),
        cmake=CMake(_cmake(), cmake_dir(), {}, build),
        by_make=True,
        scheduler=settings.get("SCHEDULER", ""),
        total_time_limit=read_total(settings),
    )
    directory = Path(settings["CACHE_DIR"]) if settings.get("CACHE_DIR") else None
    with errors_naming_options():
        response = serve(request, directory, StreamConsole(sys.stdout, reword=as_options))
    for path, unit in units.items():
        _write_arguments(path, unit, response)
    # Spelt as Make spells it, to which build//x and build/x are two targets.
    write_if_changed(private / "inputs.d", _rules(f"{folder}/itercomp/.make/tuned", response))


def _sections(words: Sequence[str]) -> Iterator[list[str]]:
    starts = [index for index, word in enumerate(words) if word.startswith("::")]
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        yield [words[start].removeprefix("::"), *words[start + 1 : end]]


def _unit(source: Path, target: Path, commands: Mapping[str, list[str]], build: Path) -> Unit:
    words = commands[language_of(CompileCommand((), (), source, Path.cwd())) or "c"]
    compiler = list(takewhile(lambda word: not word.startswith(("-", "@")), words))
    if not compiler or not shutil.which(compiler[0]):
        raise UserError(f"there is no compiler '{' '.join(compiler)}'", "set CC, CXX or FC")
    # The kernel must be read with its untuned header, not with the one that this run will write.
    ours = build / "itercomp" / "include"
    flags = [w for w in words[len(compiler) :] if w[:2] != "-I" or Path(w[2:]).absolute() != ours]
    command = from_flags(compiler, flags, source, Path.cwd())
    place = target.absolute().parent.relative_to(build / "itercomp" / "obj")
    return Unit(command, command.source, build / "itercomp" / "src" / place / source.name)


def _call(name: str, unit: Unit, words: Sequence[str]) -> Call:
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
    return Call(name, nodes, settings, None, as_keywords(given), Path.cwd(), lock)


def _cmake() -> str:
    """It judges the lock's entries, so that Make and CMake cannot disagree."""
    import cmake

    return str(Path(cmake.CMAKE_BIN_DIR, "cmake"))


def _write_arguments(target: Path, unit: Unit, response: Response) -> None:
    """The compiler's response file, which is touched only where the object would change."""
    swap = next((swap for swap in response.swaps if swap.copy == unit.copy), None)
    words = [*unit.command.flags, *(swap.flags if swap else ()), f"-I{response.include}"]
    if not (is_fortran := language_of(unit.command) == "fortran"):
        words += ["-MMD", "-MP", "-MF", str(target.with_suffix(".d"))]
    words.append(os.path.relpath(swap.copy if swap else unit.source))
    text = os.fsencode("".join(re.sub(r"[\s'\"\\]", r"\\\g<0>", word) + "\n" for word in words))
    digest = hashlib.sha256(repr(unit.command.compiler).encode() + text)
    digest.update(swap.copy.read_bytes() if swap else b"")
    if is_fortran:  # whose compiler lists no includes
        digest.update(b"".join(path.read_bytes() for path in response.inputs if path.is_file()))
    arguments, known = target.with_suffix(".args"), target.with_suffix(".digest")
    if not known.is_file() or known.read_bytes() != digest.digest():
        arguments.unlink(missing_ok=True)
    write_if_changed(arguments, text)
    write_if_changed(known, digest.digest())


def _rules(stamp: str, response: Response) -> bytes:
    """An input that is deleted has a rule of its own, so that Make goes on."""

    def escaped(path: Path) -> str:
        return re.sub(r"[ #:]", r"\\\g<0>", os.path.relpath(path)).replace("$", "$$")

    lines = [f"{stamp}: {escaped(path)}\n{escaped(path)}:" for path in response.inputs]
    entries = (
        lock / "kernels" / name / "*" / "entry.json" for name, lock in response.locks.items()
    )
    lines += [f"{stamp}: $(wildcard {escaped(path)})" for path in (*response.absent, *entries)]
    return os.fsencode("\n".join([*lines, ""]))
