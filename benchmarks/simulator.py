"""How fast the sampling cache simulator is, and how close to the full simulation."""

import os
import time
from itertools import product
from pathlib import Path
from random import Random
from statistics import correlation, median, quantiles

import click

from benchmarks.options import json_option
from benchmarks.report import Row, report
from itercomp.compiler.model.simulation.hit_rate import simulate
from itercomp.compiler.reading import read_kernel
from itercomp.compiler.spaces.tile_unroll import TileUnrollSpace
from itercomp.core.machine import Cache
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import tile_unroll_space
from itercomp.target.machine import this_machine
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe

SOURCE = Path(__file__).parent.parent / "kernels" / "matmul.c"


def matmul_space(size: int) -> TileUnrollSpace:
    command = from_flags([os.environ.get("CC", "cc")], ["-O2"], SOURCE, SOURCE.parent)
    dialect, args = probe(command), {"n": size}
    kernel = read_kernel(command, dialect, "matmul")
    spec = Spec(args=args)
    job = Job("matmul", kernel, command, dialect, this_machine(), spec, SOURCE, "exact", Effort())
    return tile_unroll_space(job, args)


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def measure(size: int, cache: Cache, compared: int) -> Row:
    space = matmul_space(size)
    points = list(product(*(axis.values for axis in space.axes)))

    def miss_rate(point: tuple[int | str, ...], sampled: bool) -> float:
        parts = [(nest, schedule) for nest, schedule, _ in space.schedules(point)]
        return 1 - simulate(parts, [cache], sampled=sampled)[0]

    start = time.process_time()
    estimates = {point: miss_rate(point, sampled=True) for point in points}
    middle = time.process_time()
    exact = {point: miss_rate(point, sampled=False) for point in Random(0).sample(points, compared)}
    end = time.process_time()
    errors = [100 * abs(estimates[point] / rate - 1) for point, rate in exact.items()]
    return {
        "n": size,
        "cache": f"{cache.size}/{cache.ways}/{cache.line}",
        "sampled, CPU s": middle - start,
        "full, CPU s (scaled)": (end - middle) * len(points) / compared,
        "median error, %": median(errors),
        "9th decile, %": quantiles(errors, n=10)[-1],
        "worst, %": max(errors),
        "rank correlation": correlation(
            ranks([estimates[point] for point in exact]), ranks(list(exact.values()))
        ),
    }


@click.command(help=__doc__)
@click.option("--size", "sizes", type=click.IntRange(2), multiple=True, default=[300])
@click.option("--cache", type=(int, int, int), default=(32768, 8, 64), help="Size, ways, line.")
@click.option(
    "--compared", type=click.IntRange(10, 2000), default=100, help="Points to simulate in full."
)
@json_option
def main(sizes: list[int], cache: tuple[int, int, int], compared: int, as_json: bool) -> None:
    rows = [measure(size, Cache(*cache), compared) for size in sizes]
    report({"All 2,000 points of tile-unroll on kernels/matmul.c": rows}, as_json)


if __name__ == "__main__":
    main()
