"""`itercomp machine`."""

import click

from itercomp.cli.cache import json_option
from itercomp.cli.console import print_json
from itercomp.target.machine import this_machine


@click.command()
@json_option
def machine(as_json: bool) -> None:
    """Show the CPU, its vectors and caches, and its cache key."""
    from tabulate import tabulate  # slow to import, and of no use to a configure step

    found = this_machine()
    if as_json:
        print_json(found)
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
        ("Cores", str(found.cores)),
        ("Vectors", f"{found.vector_name}, {found.vector_bytes} bytes"),
        *caches,
        ("Key", found.key),
    ]
    click.echo(tabulate(rows, tablefmt="plain", disable_numparse=True))
