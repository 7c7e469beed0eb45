"""The command-line options that benchmarks share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

cache_dir_option = click.option(
    "--cache-dir", type=Path, help="Keeps the winners, so that a run can resume."
)
time_limit_option = click.option(
    "--time-limit", type=float, help="Seconds a tuning, in place of the default."
)
against_option = click.option(
    "--against", metavar="PYTHON", help="Also race the itercomp that this interpreter has."
)
json_option = click.option("--json", "as_json", is_flag=True)


def names_argument(names: Sequence[str]) -> Decorator:
    return click.argument("names", nargs=-1, type=click.Choice(names), metavar="[NAMES]...")


def race_option(seconds: float) -> Decorator:
    return click.option("--race-seconds", default=seconds, help="How long to time each kernel.")
