"""`itercomp tune` and `itercomp explain`: one file and its flags, without a build system."""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from itercomp.analysis.sizes import check_arguments, settable
from itercomp.cli.cache import cache_dir_option, json_option
from itercomp.cli.console import StreamConsole, print_json, warn
from itercomp.cli.option_names import as_options, errors_naming_options
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import CompileCommand
from itercomp.frontend.fortran import fortran_procedures
from itercomp.frontend.reader import defined_functions, read_kernel
from itercomp.pipeline.copy import copied, neighbours_flag
from itercomp.pipeline.files import settle_files
from itercomp.pipeline.locate import locate
from itercomp.pipeline.macro_inputs import for_all_values
from itercomp.pipeline.options.keywords import arguments, parameters, workloads
from itercomp.pipeline.options.node import Node
from itercomp.pipeline.options.settings import read_settings
from itercomp.pipeline.outputs import result_path, write_if_changed
from itercomp.pipeline.placement import first_cache
from itercomp.pipeline.request import Call, Request, Unit
from itercomp.pipeline.run import run
from itercomp.pipeline.untuned import with_untuned_headers
from itercomp.store.cache import Cache
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of

Command = Callable[..., None]

_COMPILERS = {"c": ("CC", "cc"), "c++": ("CXX", "c++"), "fortran": ("FC", "gfortran")}
_SHARED = (
    click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    click.argument("flags", nargs=-1, metavar="[-- COMPILER FLAGS]"),
    click.option("--function", metavar="NAME", help="Default: the only function with loops."),
    click.option("--arg", "--args", "args", multiple=True, metavar="NAME=VALUE", help="A size."),
    click.option("--spec", metavar="FILE", help="Default: <kernel>.yaml beside FILE."),
    click.option("--fp", metavar="MODE", help="exact, contract or reassociate."),
    click.option("--cache", metavar="size=N,ways=N,line=N", help="For the models. Default: L1."),
    click.option("--cc", help="The compiler. Default: CC, CXX or FC, by the file's language."),
    click.option("--runner", metavar="WHERE", help="Where programs run. Default: ITERCOMP_RUNNER."),
    json_option,
)


def _shared_parameters(command: Command) -> Command:
    for parameter in reversed(_SHARED):
        command = parameter(command)
    return command


@click.command()
@_shared_parameters
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="build",
    show_default=True,
    help="Outputs go to its folder itercomp/.",
)
@click.option("--kernel", metavar="NAME", help="Names the outputs. Default: the function.")
@click.option(
    "--workload",
    "--workloads",
    "workloads",
    multiple=True,
    metavar="NAME=VALUE,...[:WEIGHT]",
    help="One of a mix of sizes.",
)
@click.option(
    "--param", "--params", "params", multiple=True, metavar="MACRO=V1,V2,...", help="A macro."
)
@click.option("--constraint", "constraints", multiple=True, metavar="EXPRESSION", help="On macros.")
@click.option("--working-set", metavar="EXPRESSION", help="In bytes, for the cache filters.")
@click.option("--driver", metavar="FILE", help="Your own set-up, run and check.")
@click.option("--objective", metavar="NAME", help="time or size. Default: time.")
@click.option("--max-code-size", metavar="BYTES", help="No larger variant can win.")
@click.option("--isa", metavar="NAME", help="project or host. Default: project.")
@click.option("--threads", metavar="N", help="Or all. It needs OpenMP. Default: 1.")
@click.option("--space", multiple=True, metavar="NAME", help="What varies.")
@click.option("--strategy", metavar="NAME", help="How to search. Default: auto.")
@click.option("--filter", metavar="NAME", help="pre-sim or pre-mod, in front of the strategy.")
@click.option("--alpha", metavar="SHARE", help="pre-sim: of the best hit rate. Default: 99.9%.")
@click.option("--beta", metavar="SHARE", help="post-mod: of the cache. Default: 50%.")
@click.option("--gamma", metavar="SHARE", help="pre-mod: the least working set. Default: 40%.")
@click.option("--delta", metavar="SHARE", help="pre-mod: the greatest. Default: 50%.")
@click.option("--budget", metavar="N", help="The most candidates to try.")
@click.option("--time-limit", metavar="SECONDS", help="Default: ITERCOMP_TIME_LIMIT, or 60.")
@click.option("--seed", metavar="N", help="For the search's random choices.")
@click.option("--required", flag_value="true", default="", help="Fail if it is left untuned.")
@click.option("--mode", metavar="MODE", help="auto, cached, retune or off. Default: ITERCOMP_MODE.")
@cache_dir_option
def tune(out: Path, cache_dir: Path | None, as_json: bool, **given: Any) -> None:
    """Tune a function of FILE, and write a tuned copy of the file."""
    out = out.absolute()
    with tempfile.TemporaryDirectory(prefix="itercomp-") as private:
        request = _request(out, Path(private), **given)
        (call,), (unit,) = request.calls, request.units
        console = StreamConsole(sys.stderr if as_json else sys.stdout, reword=as_options)
        with closing(Cache(cache_dir, warn)) as cache, errors_naming_options():
            response = run(request, cache, console)
    # A script compiles the copy whoever wins.
    if not response.swaps:
        write_if_changed(unit.copy, copied(unit.source, unit, []))
    flags = response.swaps[0].flags if response.swaps else (neighbours_flag(unit),)
    console.progress(call.name).say(f"compile {unit.copy}, adding {shlex.join(flags)}")
    if as_json:
        click.echo(result_path(out, call.name).read_bytes(), nl=False)


@click.command()
@_shared_parameters
def explain(as_json: bool, **given: Any) -> None:
    """Show a function's loops and dependences, what is legal, and why the rest is not."""
    # These bring in isl, which the other commands must not wait for.
    from itercomp.cli.explain import render
    from itercomp.pipeline.explain import explain

    with tempfile.TemporaryDirectory(prefix="itercomp-") as private:
        request = with_untuned_headers(_request(Path(private), Path(private), **given))
        located = locate(request.calls[0], request)
        spec, (unit,) = for_all_values(located.options.spec), located.units
        added = settle_files([located]).flags[unit.copy]
        command = replace(unit.command, flags=unit.command.flags + added)
        dialect = probe(command)
        kernel = read_kernel(command, dialect, located.function)
    if located.options.driver:
        spec = replace(spec, args={n: v for n, v in spec.args.items() if n in settable(kernel)})
    check_arguments(kernel, spec)
    cache = spec.cache or first_cache(request.calls[0].settings.runner, dialect)
    explanation = explain(kernel, dialect, spec, cache)
    if as_json:
        print_json(explanation)
    else:
        click.echo(render(explanation))


def _request(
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
    compiler = shlex.split(cc)
    if not compiler or not shutil.which(compiler[0]):
        raise UserError(f"there is no compiler '{cc}'", f"name one with --cc, or in {variable}")
    command = from_flags(compiler, flags, file, Path.cwd())
    source = command.source
    unit = Unit(command, source, build / "itercomp" / "src" / source.parent.name / source.name)
    environment = {
        name.removeprefix("ITERCOMP_"): value
        for name, value in os.environ.items()
        if name.startswith("ITERCOMP_")
    }
    name = kernel or options["function"] or _only_function(command)
    settings = read_settings({"MODE": mode or "", "RUNNER": runner or ""}, environment)
    call = Call(name, _keywords(options), settings)
    return Request((call,), (unit,), build, private, source=Path.cwd())


def _only_function(command: CompileCommand) -> str:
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


def _keywords(options: Mapping[str, Any]) -> dict[str, Node]:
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
            nodes[key] = Node(name, tuple(Node(name, item) for item in value))
        else:
            nodes[key] = Node(name, value, directory=Path.cwd())
    return nodes
