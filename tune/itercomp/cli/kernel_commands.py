"""`itercomp tune` and `itercomp explain`: one file and its flags, without a build system."""

import shlex
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from itercomp.cli.cache import cache_dir_option, json_option
from itercomp.cli.console import StreamConsole, print_json
from itercomp.cli.file_request import file_request
from itercomp.cli.option_names import as_options, errors_naming_options
from itercomp.cli.tuning import scheduler_option, serve
from itercomp.compiler.arguments import check_arguments
from itercomp.compiler.source import read_kernel
from itercomp.core.errors import CannotTune
from itercomp.core.files import write_if_changed
from itercomp.core.machine import Dialect, Machine
from itercomp.job.file_settings import settle_files
from itercomp.job.flags import float_mode
from itercomp.job.formulas import for_all_values
from itercomp.job.inputs import input_source
from itercomp.output.copy import plain_copy
from itercomp.output.results import result_path
from itercomp.request.locate import locate
from itercomp.request.untuned_headers import with_untuned_headers
from itercomp.target.choice import choose_destination
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.relocation import relocation

Command = Callable[..., None]

_SHARED = (
    click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    click.argument("flags", nargs=-1, metavar="[-- COMPILER FLAGS]"),
    click.option("--function", metavar="NAME", help="Default: the only function with loops."),
    click.option("--arg", "args", multiple=True, metavar="NAME=VALUE", help="A size."),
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
    "workloads",
    multiple=True,
    metavar="NAME=VALUE,...[:WEIGHT]",
    help="One of a mix of sizes.",
)
@click.option("--param", "params", multiple=True, metavar="MACRO=V1,V2,...", help="A macro.")
@click.option("--constraint", "constraints", multiple=True, metavar="EXPRESSION", help="On macros.")
@click.option("--working-set", metavar="EXPRESSION", help="In bytes, for the cache filters.")
@click.option("--driver", metavar="FILE", help="Your own set-up, run and check.")
@click.option("--objective", metavar="NAME", help="time or size. Default: time.")
@click.option("--max-code-size", metavar="BYTES", help="No larger variant can win.")
@click.option("--isa", metavar="NAME", help="auto, project or host. Default: auto.")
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
@scheduler_option
def tune(
    out: Path, cache_dir: Path | None, scheduler: str | None, as_json: bool, **given: Any
) -> None:
    """Tune a function of FILE, and write a tuned copy of the file."""
    out = out.absolute()
    with tempfile.TemporaryDirectory(prefix="itercomp-") as private:
        request = file_request(out, Path(private), **given)
        (call,), (unit,) = request.calls, request.units
        console = StreamConsole(sys.stderr if as_json else sys.stdout, reword=as_options)
        with errors_naming_options():
            response = serve(replace(request, scheduler=scheduler or ""), cache_dir, console)
    # A script compiles the copy whoever wins.
    text = unit.copy.read_bytes() if response.swaps else plain_copy(unit)
    added = response.swaps[0].flags if response.swaps else ()
    unit.copy.parent.mkdir(parents=True, exist_ok=True)
    command = replace(unit.command, flags=(*unit.command.flags, *added, f"-I{response.include}"))
    moved = relocation(command, unit.copy.parent)
    write_if_changed(unit.copy, moved.text(text))
    flags = (*moved.flags, *added)
    console.progress(call.name).say(f"compile {unit.copy}, adding {shlex.join(flags)}")
    if as_json:
        click.echo(result_path(out, call.name).read_bytes(), nl=False)


@click.command()
@_shared_parameters
@click.option("--dump", "after", metavar="PASS", help="Print the compiler's IR after that pass.")
def explain(as_json: bool, after: str | None, **given: Any) -> None:
    """Show a function's loops and dependences, what is legal, and why the rest is not."""
    # These bring in isl, which the other commands must not wait for.
    from itercomp.cli.explain import render
    from itercomp.compiler.dump import check_pass_name, dump
    from itercomp.compiler.explain import explain
    from itercomp.compiler.options import CompilerOptions

    if after is not None:
        check_pass_name(after)
    with tempfile.TemporaryDirectory(prefix="itercomp-") as private:
        request = with_untuned_headers(file_request(Path(private), Path(private), **given))
        located = locate(request.calls[0], request)
        spec, (unit,) = for_all_values(located.options.spec), located.units
        added = settle_files([located]).flags[unit.copy]
        command = replace(unit.command, flags=unit.command.flags + added)
        dialect = probe(command)
        kernel = read_kernel(command, dialect, located.function)
        spec = input_source(located.options).kernel_spec(kernel, spec)
        check_arguments(kernel, spec)
        machine = _target_machine(request.calls[0].settings.runner, dialect)
        fp = float_mode(spec, dialect)
        options = CompilerOptions.of(spec, fp, dialect, command.words, machine)
        if after is None:
            cache = spec.cache or next(iter(machine.caches), None)
            explanation = explain(kernel, options, spec.args, cache)
            text = render(explanation)
        else:
            text = dump(after, command, located.function, options, spec.args)
    if as_json:
        print_json(explanation if after is None else {"pass": after, "ir": text})
    else:
        click.echo(text)


def _target_machine(runner: str, dialect: Dialect) -> Machine:
    """A cross build can be explained without a runner, though nothing then tells its caches."""
    try:
        return choose_destination(runner, dialect).machine
    except CannotTune:
        return Machine("unknown", "", (), 1, "", 0, ram=0 if dialect.is_bare_metal else None)
