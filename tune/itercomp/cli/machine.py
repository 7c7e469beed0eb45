"""`itercomp machine`: shows the CPU, caches and vectors that tuning will assume."""

from pathlib import Path

import click

from itercomp.cli.cache import json_option
from itercomp.cli.console import print_json
from itercomp.cli.option_names import shell_words
from itercomp.core.errors import CannotTune
from itercomp.core.machine import Machine
from itercomp.target.choice import choose_destination
from itercomp.target.machine import this_machine
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe

_PUBLIC = ("key", "cpu", "vector_name", "vector_bytes", "caches", "ram")


@click.command()
@json_option
@click.option("--runner", metavar="WHERE", help="A board, as ITERCOMP_RUNNER names it.")
@click.option("--cc", envvar="CC", default="cc", help="The compiler for that board.")
@click.argument("flags", nargs=-1, metavar="[-- COMPILER FLAGS]")
def machine(as_json: bool, runner: str | None, cc: str, flags: tuple[str, ...]) -> None:
    """Show the CPU, its vectors and caches, and its cache key."""
    from tabulate import tabulate  # slow to import, and of no use to a configure step

    found = _behind(runner, cc, flags) if runner else this_machine()
    if as_json:
        public = {name: getattr(found, name) for name in _PUBLIC}
        print_json(public | {"cores": found.target_cores})
        return
    caches = [
        (
            "L1d" if level == 1 else f"L{level}",
            f"{cache.size / 1024:g} KiB, {cache.ways} ways, {cache.line}-byte lines",
        )
        for level, cache in enumerate(found.caches, start=1)
    ]
    rows = [
        ("CPU", found.cpu),
        ("Cores", str(found.target_cores)),
        (
            "Vectors",
            f"{found.vector_name}, {found.vector_bytes} bytes" if found.vector_bytes else "none",
        ),
        *caches,
        *([("RAM", f"{found.ram / 1024:g} KiB")] if found.ram else []),
        ("Key", found.key),
    ]
    click.echo(tabulate(rows, tablefmt="plain", disable_numparse=True))


def _behind(runner: str, compiler: str, flags: tuple[str, ...]) -> Machine:
    try:
        command = from_flags(shell_words(compiler), flags, Path("any.c"), Path.cwd())
        return choose_destination(runner, probe(command)).machine
    except CannotTune as refusal:
        raise click.ClickException(f"{refusal}; {refusal.reason.remedy}") from None
