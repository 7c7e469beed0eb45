"""Kernels tuned for one thread and for two: `python -m benchmarks.threads [NAMES]`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import compiled, tuned
from benchmarks.kernels import NAMES, load
from benchmarks.options import cache_dir_option, json_option, names_argument, race_option
from benchmarks.race import race
from benchmarks.report import Row, report

KERNELS = ("matmul", "rank_k", "convolve_channels", "lu", "jacobi_2d")


@click.command()
@names_argument(NAMES)
@cache_dir_option
@race_option(3.0)
@json_option
def main(
    names: tuple[str, ...], cache_dir: Path | None, race_seconds: float, as_json: bool
) -> None:
    """Speedups over gcc on one thread."""
    rows: list[Row] = []
    for name in names or KERNELS:
        kernel = load(name)
        with TemporaryDirectory() as scratch:
            cache = (cache_dir or Path(scratch, "cache")).absolute()
            one = tuned(kernel, Path(scratch, "one"), cache, None)
            two = tuned(
                kernel, Path(scratch, "two"), cache, None, "--threads=2", flags=["-fopenmp"]
            )
            original = compiled(kernel.source, "gcc", Path(scratch, "gcc.so"))
            libraries = {"gcc": original, "1 thread": one.library, "2 threads": two.library}
            outcome = race(kernel, libraries, race_seconds)
        first = outcome.seconds.pop("gcc")
        speedups = {who: first / seconds for who, seconds in outcome.seconds.items()}
        rows.append({"kernel": name, **speedups, "wrong": ", ".join(outcome.wrong)})
    report({"Speedup over gcc": rows}, as_json)


if __name__ == "__main__":
    main()
