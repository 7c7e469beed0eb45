"""itercomp against compilers and OpenBLAS: `python -m benchmarks.corpus [NAMES]`."""

from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import COMPILERS, EARLIER, compiled, earlier, openblas, tuned
from benchmarks.kernels import NAMES, Kernel, load
from benchmarks.options import (
    against_option,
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
OVER_EARLIER = "itercomp / earlier"
PRINTED = "printed / measured"
TRUE_ENOUGH = 1.25


@click.command()
@names_argument(NAMES)
@cache_dir_option
@time_limit_option
@against_option
@race_option(10.0)
@json_option
def main(
    names: tuple[str, ...],
    cache_dir: Path | None,
    time_limit: float | None,
    against: str | None,
    race_seconds: float,
    as_json: bool,
) -> None:
    """Speedups over gcc on the named kernels, or on all. Needs clang-19 with Polly."""
    rows = []
    with TemporaryDirectory() as scratch:
        cache = (cache_dir or Path(scratch, "cache")).absolute()
        for name in names or NAMES:
            kernel, folder = load(name), Path(scratch, name)
            rows.append(measure(kernel, folder, cache, time_limit, race_seconds, against))
            click.echo(f"{name}: {rows[-1]['itercomp']:.2f}x gcc", err=True)
    true = sum(1 / TRUE_ENOUGH <= row[PRINTED] <= TRUE_ENOUGH for row in rows)
    tables = {"Speedup over gcc": rows, "Geometric means": means(rows)}
    report(tables | {"Printed speedups": [{"kernels": len(rows), "within 25%": true}]}, as_json)


def measure(
    kernel: Kernel,
    folder: Path,
    cache: Path,
    time_limit: float | None,
    duration: float,
    against: str | None = None,
) -> Row:
    folder.mkdir(exist_ok=True)
    libraries = {name: compiled(kernel.source, name, folder / f"{name}.so") for name in COMPILERS}
    winner = tuned(kernel, folder, cache, time_limit)
    libraries |= {"itercomp": winner.library} | openblas(kernel, folder)
    libraries |= earlier(against, kernel, folder, cache, time_limit)
    outcome = race(kernel, libraries, duration)
    speedup = {name: outcome.seconds["gcc"] / seconds for name, seconds in outcome.seconds.items()}
    return {
        "kernel": kernel.name,
        "gcc ms": 1e3 * outcome.seconds["gcc"],
        **{name: speedup.get(name) for name in RIVALS},
        OVER_BEST: speedup["itercomp"] / max(1, speedup["Polly"]),
        OVER_BLAS: speedup["itercomp"] / speedup["OpenBLAS"] if "OpenBLAS" in speedup else None,
        OVER_EARLIER: speedup["itercomp"] / speedup[EARLIER] if against else None,
        PRINTED: winner.result["speedup"] / speedup["itercomp"],
        "original kept": winner.result["reason_code"],
        "wrong": ", ".join(outcome.wrong),
    }


def means(rows: list[Row]) -> list[Row]:
    names = (*RIVALS, OVER_BEST, OVER_BLAS, OVER_EARLIER, PRINTED)
    columns = {name: [row[name] for row in rows if row[name]] for name in names}
    return [
        {"ratio": name, "kernels": len(each), "mean": geometric_mean(each), "least": min(each)}
        for name, each in columns.items()
        if each
    ]


if __name__ == "__main__":
    main()
