"""Pointer-style DSP kernels against gcc: `python -m benchmarks.dsp [NAMES]`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import compiled, tuned
from benchmarks.kernels import DSP, load
from benchmarks.options import (
    cache_dir_option,
    json_option,
    names_argument,
    race_option,
    time_limit_option,
)
from benchmarks.race import race
from benchmarks.report import Row, report

NAMES = sorted(source.stem for source in DSP.glob("*.c"))
INDEXED = "matmul_indexed"
LIKE_INDEXED = ("matmul_struct", "matmul_walk")
ADAPTER = Path(__file__).with_name("as_indexed.c")


@click.command()
@names_argument(NAMES)
@cache_dir_option
@time_limit_option
@race_option(2.0)
@json_option
def main(
    names: tuple[str, ...],
    cache_dir: Path | None,
    time_limit: float | None,
    race_seconds: float,
    as_json: bool,
) -> None:
    """Speedups on the named kernels, or on all, and the float multiplies against each other."""
    rows: list[Row] = []
    multiplies: dict[str, Path] = {}
    with TemporaryDirectory() as scratch:
        for name in names or NAMES:
            kernel, folder = load(name, DSP), Path(scratch, name)
            winner = tuned(kernel, folder, (cache_dir or Path(scratch)) / name, time_limit)
            if name in LIKE_INDEXED:
                libraries = {
                    "gcc": adapted(kernel.source, folder / "gcc.so"),
                    "itercomp": adapted(winner.source, folder / "adapted.so", *winner.flags),
                }
                kernel = load(INDEXED, DSP)
            else:
                original = compiled(kernel.source, "gcc", folder / "gcc.so")
                libraries = {"gcc": original, "itercomp": winner.library}
            if kernel.name == INDEXED:
                multiplies[name] = libraries["itercomp"]
            outcome = race(kernel, libraries, race_seconds)
            rows.append(
                {
                    "kernel": name,
                    **{f"{who} ms": 1e3 * seconds for who, seconds in outcome.seconds.items()},
                    "speedup": outcome.seconds["gcc"] / outcome.seconds["itercomp"],
                    "original kept": winner.result["reason_code"],
                    "wrong": ", ".join(outcome.wrong),
                }
            )
            click.echo(f"{name}: {rows[-1]['speedup']:.2f}x gcc", err=True)
        tables = {"Speed": rows}
        if INDEXED in multiplies:
            seconds = race(load(INDEXED, DSP), multiplies, race_seconds).seconds
            tables["Multiplies"] = [
                {"kernel": name, "time / indexed": own / seconds[INDEXED]}
                for name, own in seconds.items()
            ]
    report(tables, as_json)


def adapted(source: Path, library: Path, *flags: str) -> Path:
    macros = f'-DSOURCE="{source}"', f"-D{source.stem}={source.stem}"
    return compiled(ADAPTER, "gcc", library, *macros, *flags)


if __name__ == "__main__":
    main()
