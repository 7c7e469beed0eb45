"""itercomp against compilers and OpenBLAS: `python -m benchmarks.corpus [NAMES]`."""

from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import COMPILERS, compiled, openblas, tuned
from benchmarks.kernels import NAMES, Kernel, load
from benchmarks.options import (
    cache_dir_option,
    json_option,
    names_argument,
    race_option,
    time_limit_option,
)
from benchmarks.race import race
from benchmarks.report import Row, report

RIVALS = ("clang", "Polly", "itercomp", "OpenBLAS")
OVER_BEST = "itercomp / best of gcc, Polly"
OVER_BLAS = "itercomp / OpenBLAS"


@click.command()
@names_argument(NAMES)
@cache_dir_option
@time_limit_option
@race_option(3.0)
@json_option
def main(
    names: tuple[str, ...],
    cache_dir: Path | None,
    time_limit: float | None,
    race_seconds: float,
    as_json: bool,
) -> None:
    """Speedups over gcc on the named kernels, or on all. Needs clang-19 with Polly."""
    rows = []
    with TemporaryDirectory() as scratch:
        cache = (cache_dir or Path(scratch, "cache")).absolute()
        for name in names or NAMES:
            rows.append(measure(load(name), Path(scratch, name), cache, time_limit, race_seconds))
            click.echo(f"{name}: {rows[-1]['itercomp']:.2f}x gcc", err=True)
    report({"Speedup over gcc": rows, "Geometric means": means(rows)}, as_json)


def measure(
    kernel: Kernel, folder: Path, cache: Path, time_limit: float | None, duration: float
) -> Row:
    folder.mkdir(exist_ok=True)
    libraries = {name: compiled(kernel.source, name, folder / f"{name}.so") for name in COMPILERS}
    winner = tuned(kernel, folder, cache, time_limit)
    libraries |= {"itercomp": winner.library} | openblas(kernel, folder)
    outcome = race(kernel, libraries, duration)
    speedup = {name: outcome.seconds["gcc"] / seconds for name, seconds in outcome.seconds.items()}
    return {
        "kernel": kernel.name,
        "gcc ms": 1e3 * outcome.seconds["gcc"],
        **{name: speedup.get(name) for name in RIVALS},
        OVER_BEST: speedup["itercomp"] / max(1, speedup["Polly"]),
        OVER_BLAS: speedup["itercomp"] / speedup["OpenBLAS"] if "OpenBLAS" in speedup else None,
        "original kept": winner.result["reason_code"],
        "wrong": ", ".join(outcome.wrong),
    }


def means(rows: list[Row]) -> list[Row]:
    columns = {
        name: [row[name] for row in rows if row[name]] for name in (*RIVALS, OVER_BEST, OVER_BLAS)
    }
    return [
        {"ratio": name, "kernels": len(each), "mean": geometric_mean(each), "least": min(each)}
        for name, each in columns.items()
        if each
    ]


if __name__ == "__main__":
    main()
