"""The headline figures: `python -m benchmarks.headline`."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.configure import configure_cost
from benchmarks.contenders import Tuned, compiled, openblas, tuned
from benchmarks.kernels import Kernel, load
from benchmarks.options import json_option, race_option, time_limit_option
from benchmarks.race import race
from benchmarks.report import Row, report

DEFAULT_TIME_LIMIT = 60
PARTS = ("matmul", "others", "large", "configure")


@click.command()
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS)
@click.option("--size", "sizes", multiple=True, default=(301, 512, 1024), help="matmul's n.")
@time_limit_option
@race_option(3.0)
@json_option
def main(
    parts: tuple[str, ...],
    sizes: tuple[int, ...],
    time_limit: float | None,
    race_seconds: float,
    as_json: bool,
) -> None:
    """Speed against gcc and OpenBLAS, and what tuning costs. Each tuning starts with no cache."""
    kernels = {
        "matmul": [load("matmul", n=n) for n in sizes],
        "others": [load(name) for name in ("distance", "min_plus", "product_i16")],
        "large": [load("matmul", n=2048)],  # its original is too slow to race
    }
    tables: dict[str, list[Row]] = defaultdict(list)
    with TemporaryDirectory() as scratch:
        for part in filter(kernels.__contains__, parts):
            for kernel in kernels[part]:
                folder = Path(scratch, f"{part}-{kernel.name}-{kernel.sizes['n']}")
                winner = tuned(kernel, folder, folder / "cache", time_limit)
                if part != "large":
                    tables["Speed"].append(speed(kernel, winner, folder, race_seconds))
                tables["Tuning"].append(effort(kernel, winner, time_limit or DEFAULT_TIME_LIMIT))
        if "configure" in parts:
            tables["Configure"] = configure_cost(Path(scratch, "configure"), time_limit)
    report(tables, as_json)


def speed(kernel: Kernel, winner: Tuned, folder: Path, duration: float) -> Row:
    original = compiled(kernel.source, "gcc", folder / "gcc.so")
    libraries = {"gcc": original, "itercomp": winner.library} | openblas(kernel, folder)
    outcome = race(kernel, libraries, duration)
    ms = {name: 1e3 * seconds for name, seconds in outcome.seconds.items()}
    return {
        "kernel": kernel.name,
        "n": kernel.sizes["n"],
        **{f"{name} ms": ms.get(name) for name in ("gcc", "itercomp", "OpenBLAS")},
        "speedup": ms["gcc"] / ms["itercomp"],
        "% of OpenBLAS": 100 * ms["OpenBLAS"] / ms["itercomp"] if "OpenBLAS" in ms else None,
        "wrong": ", ".join(outcome.wrong),
    }


def effort(kernel: Kernel, winner: Tuned, limit: float) -> Row:
    data = sum(getattr(argument, "nbytes", 0) for argument in kernel.arguments()) / 1e6
    return {
        "kernel": kernel.name,
        "n": kernel.sizes["n"],
        "wall s": winner.cost.seconds,
        "% of limit": 100 * winner.cost.seconds / limit,
        "peak MB": winner.cost.megabytes,
        "beside data MB": winner.cost.megabytes - data,
        "executions": winner.result["executions"],
        "original kept": winner.result["reason_code"],
    }


if __name__ == "__main__":
    main()
