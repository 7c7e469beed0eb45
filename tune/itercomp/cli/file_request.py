"""A request for one file and its flags, from the options of a command."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from itercomp.cli.option_names import shell_words
from itercomp.compiler.source import defined_functions, fortran_procedures
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import CompileCommand
from itercomp.request.options.keywords import arguments, parameters, workloads
from itercomp.request.options.node import OptionNode
from itercomp.request.options.settings import read_settings
from itercomp.request.request import CompileUnit, Request, TuneCall
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of

_COMPILERS = {"c": ("CC", "cc"), "c++": ("CXX", "c++"), "fortran": ("FC", "gfortran")}


def file_request(
    build: Path,
    private: Path,
    file: Path,
    flags: tuple[str, ...],
    cc: str | None,
    kernel: str | None = None,
    mode: str | None = None,
    runner: str | None = None,
    **options: Any,
) -> Request:
    variable, usual = _COMPILERS[language_of(CompileCommand((), flags, file, Path.cwd())) or "c"]
    cc = cc or os.environ.get(variable) or usual
    compiler = shell_words(cc)
    if not compiler or not shutil.which(compiler[0]):
        raise UserError(f"there is no compiler '{cc}'", f"name one with --cc, or in {variable}")
    command = from_flags(compiler, flags, file, Path.cwd())
    source = command.source
    unit = CompileUnit(
        command, source, build / "itercomp" / "src" / source.parent.name / source.name
    )
    name = kernel or options.get("function") or _only_function(command)
    settings = read_settings({"MODE": mode or "", "RUNNER": runner or ""}, environment_settings())
    call = TuneCall(name, keyword_nodes(options), settings)
    return Request((call,), (unit,), build, private, source=Path.cwd())


def environment_settings() -> dict[str, str]:
    ours = (pair for pair in os.environ.items() if pair[0].startswith("ITERCOMP_"))
    return {name.removeprefix("ITERCOMP_"): value for name, value in ours}


def _only_function(command: CompileCommand) -> str:
    functions: Mapping[str, bool]
    try:
        if language_of(command) == "fortran":
            functions = dict.fromkeys(fortran_procedures(command.source), True)
        else:
            functions = defined_functions(command, probe(command))
    except CannotTune as refusal:
        raise UserError(str(refusal.reason), "name the function with --function") from None
    names = [name for name, has_loops in functions.items() if has_loops]
    if len(names) != 1:
        raise UserError(
            f"the functions with loops in {command.source} are: {', '.join(names) or 'none'}",
            "name one with --function",
        )
    return names[0]


def keyword_nodes(options: Mapping[str, Any]) -> dict[str, OptionNode]:
    nodes = {}
    for key, value in options.items():
        name = "--" + key.replace("_", "-")
        if not value:
            continue
        if key == "args":
            nodes[key] = arguments("--arg", value)
        elif key == "params":
            nodes[key] = parameters("--param", value)
        elif key == "workloads":
            nodes[key] = workloads("--workload", value)
        elif key == "cache":
            nodes[key] = arguments(name, value.split(","), example="size=16384,ways=4,line=32")
        elif isinstance(value, tuple):
            nodes[key] = OptionNode(name, tuple(OptionNode(name, item) for item in value))
        else:
            nodes[key] = OptionNode(name, value, directory=Path.cwd())
    return nodes
