"""Scores a strategy on recorded spaces: the optimum over the best time found, as a mean."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

import click
from tabulate import tabulate

from itercomp.studies.t4 import read_t4, replay

BUDGETS = (20, 40, 100)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--strategy", default="auto", show_default=True)
@click.option("--seeds", type=click.IntRange(min=1), default=50, show_default=True)
def main(folder: Path, strategy: str, seeds: int) -> None:
    scores = {}
    for path in sorted(folder.glob("*_T4.json*")):
        space = read_t4(path)
        with ProcessPoolExecutor() as pool:
            one = partial(replay, space, strategy, max(BUDGETS))
            runs = list(pool.map(one, range(seeds), chunksize=5))
        scores[path.name] = [
            mean(
                run.optimum / min(time or float("inf") for time in run.times[:budget])
                for run in runs
            )
            for budget in BUDGETS
        ]
    scores["mean"] = [mean(column) for column in zip(*scores.values(), strict=True)]
    rows = [(name, *row) for name, row in scores.items()]
    click.echo(tabulate(rows, ("executions", *map(str, BUDGETS)), "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
