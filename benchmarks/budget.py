"""`auto` in 20 executions against long searches: `python -m benchmarks.budget [NAMES]`."""

from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import compiled, tuned
from benchmarks.kernels import NAMES, load
from benchmarks.options import cache_dir_option, json_option, names_argument, race_option
from benchmarks.race import race
from benchmarks.report import Row, report

KERNELS = ("matmul", "rank_k", "fir", "convolve_2d", "jacobi_1d", "transpose")
SHORT = "auto 20"
SEARCHES = {
    SHORT: ("--budget=20",),
    "random 400": ("--strategy=random", "--budget=400", "--space=loops"),
    "auto 400": ("--budget=400",),
}
SHARE = "% of the best"
NO_LIMIT = 3600


@click.command()
@names_argument(NAMES)
@cache_dir_option
@race_option(4.0)
@json_option
def main(
    names: tuple[str, ...], cache_dir: Path | None, race_seconds: float, as_json: bool
) -> None:
    """Speedups over gcc. Each search has a cache of its own, so none learns from another."""
    rows: list[Row] = []
    for name in names or KERNELS:
        kernel = load(name)
        with TemporaryDirectory() as scratch:
            libraries = {"gcc": compiled(kernel.source, "gcc", Path(scratch, "gcc.so"))}
            for search, options in SEARCHES.items():
                folder = Path(scratch, search)
                cache = (cache_dir or folder).absolute() / name / search
                libraries[search] = tuned(kernel, folder, cache, NO_LIMIT, *options).library
            outcome = race(kernel, libraries, race_seconds)
        speedups = {each: outcome.seconds["gcc"] / outcome.seconds[each] for each in SEARCHES}
        share = 100 * speedups[SHORT] / max(s for each, s in speedups.items() if each != SHORT)
        rows.append({"kernel": name, **speedups, SHARE: share, "wrong": ", ".join(outcome.wrong)})
        click.echo(f"{name}: {share:.0f}%", err=True)
    report({"Speedup over gcc": rows, SHARE: [{"mean": mean(r[SHARE] for r in rows)}]}, as_json)


if __name__ == "__main__":
    main()
