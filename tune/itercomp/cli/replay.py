"""`itercomp replay`: a strategy over recorded measurements."""

from pathlib import Path

import click
import msgspec
from tabulate import tabulate

from itercomp.search.strategies.registry import NAMED_BUDGET, SEARCHES


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--strategy",
    type=click.Choice(["auto", *SEARCHES]),
    default="auto",
    help="The others need a cache model, and so a kernel.",
)
@click.option("--budget", type=click.IntRange(min=1), default=NAMED_BUDGET, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
def replay(file: Path, strategy: str, budget: int, seed: int, as_json: bool) -> None:
    """Run a search over the measurements in a T4 results FILE."""
    from itercomp.studies import t4

    result = t4.replay(t4.read_t4(file), strategy, budget, seed)
    if as_json:
        click.echo(msgspec.json.encode(result).decode())
    else:
        rows = [
            ("executions", result.executions),
            ("best", result.best),
            ("optimum", result.optimum),
        ]
        click.echo(
            tabulate([*rows, *result.parameters.items()], tablefmt="plain", disable_numparse=True)
        )
