"""Ten picks of the shipped model against ten of `auto`: `python -m benchmarks.first_picks`."""

from pathlib import Path
from statistics import geometric_mean

import click

from benchmarks.kernels import NAMES, UNSEEN
from benchmarks.options import cache_dir_option, json_option, names_argument, race_option
from benchmarks.report import Row, report
from benchmarks.searches import speedups_of

SEARCHES = {
    "auto": ("--budget=10",),
    "tournament": ("--budget=10", "--strategy=tournament"),
}


@click.command()
@names_argument(NAMES)
@cache_dir_option
@race_option(4.0)
@json_option
def main(
    names: tuple[str, ...], cache_dir: Path | None, race_seconds: float, as_json: bool
) -> None:
    """Speedups over gcc; by default, of the kernels that the model was not trained on."""
    rows: list[Row] = []
    for name in names or UNSEEN:
        speedups, wrong = speedups_of(name, SEARCHES, cache_dir, race_seconds)
        rows.append({"kernel": name, **speedups, "wrong": wrong})
        click.echo(rows[-1], err=True)
    means = {search: geometric_mean(row[search] for row in rows) for search in SEARCHES}
    report({"Speedup over gcc": rows, "Geometric mean": [means]}, as_json)


if __name__ == "__main__":
    main()
