"""`auto` in 20 executions against long searches: `python -m benchmarks.budget [NAMES]`."""

from pathlib import Path
from statistics import mean

import click

from benchmarks.kernels import NAMES
from benchmarks.options import cache_dir_option, json_option, names_argument, race_option
from benchmarks.report import Row, report
from benchmarks.searches import speedups_of

KERNELS = ("matmul", "rank_k", "fir", "convolve_2d", "jacobi_1d", "transpose")
SHORT = "auto 20"
SEARCHES = {
    SHORT: ("--budget=20",),
    "random 400": ("--strategy=random", "--budget=400", "--space=loops"),
    "auto 400": ("--budget=400",),
}
SHARE = "% of the best"


@click.command()
@names_argument(NAMES)
@cache_dir_option
@race_option(4.0)
@json_option
def main(
    names: tuple[str, ...], cache_dir: Path | None, race_seconds: float, as_json: bool
) -> None:
    """Speedups over gcc."""
    rows: list[Row] = []
    for name in names or KERNELS:
        speedups, wrong = speedups_of(name, SEARCHES, cache_dir, race_seconds)
        share = 100 * speedups[SHORT] / max(s for each, s in speedups.items() if each != SHORT)
        rows.append({"kernel": name, **speedups, SHARE: share, "wrong": wrong})
        click.echo(f"{name}: {share:.0f}%", err=True)
    report({"Speedup over gcc": rows, SHARE: [{"mean": mean(r[SHARE] for r in rows)}]}, as_json)


if __name__ == "__main__":
    main()
