"""Corpus kernels, grown until the original is slow: `python -m benchmarks.slow [NAMES]`."""

import math
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from benchmarks.contenders import compiled, tuned
from benchmarks.kernels import NAMES, Kernel, load
from benchmarks.options import json_option, names_argument, time_limit_option
from benchmarks.race import race
from benchmarks.report import Row, report

PROBE_SECONDS = 2.0  # a call as long as this has left the caches, so its growth can be trusted
GROWTH = 1.4  # of each size, from one probe to the next
MOST_BYTES = 1e9


@click.command()
@names_argument(NAMES)
@click.option("--seconds", default=20.0, help="How long the original should take.")
@time_limit_option
@json_option
def main(names: tuple[str, ...], seconds: float, time_limit: float | None, as_json: bool) -> None:
    """Each tuning starts with no cache. A kernel whose arrays would pass 1 GB stays quicker."""
    rows = []
    for name in names or NAMES:
        with TemporaryDirectory() as scratch:
            rows.append(measure(load(name), Path(scratch), seconds, time_limit))
        click.echo(f"{name}: {rows[-1]['speedup']:.2f}x gcc", err=True)
    report({"Slow originals": rows}, as_json)


def measure(kernel: Kernel, folder: Path, seconds: float, time_limit: float | None) -> Row:
    original = compiled(kernel.source, "gcc", folder / "gcc.so")
    kernel = grown(kernel, original, seconds)
    winner = tuned(kernel, folder, folder / "cache", time_limit)
    outcome = race(kernel, {"gcc": original, "itercomp": winner.library}, 0, least_rounds=0)
    return {
        "kernel": kernel.name,
        "sizes": " ".join(f"{name}={size}" for name, size in kernel.sizes.items()),
        "gcc s": outcome.seconds["gcc"],
        "tuning s": winner.cost.seconds,
        "speedup": outcome.seconds["gcc"] / outcome.seconds["itercomp"],
        "printed": winner.result["speedup"],
        "as a bound": winner.result["speedup_is_lower_bound"],
        "original kept": winner.result["reason_code"],
        "wrong": ", ".join(outcome.wrong),
    }


def grown(kernel: Kernel, original: Path, seconds: float) -> Kernel:
    """All sizes grow by one factor, which comes from the last two probes."""

    def at(factor: float) -> Kernel:
        return replace(kernel, sizes={name: round(factor * n) for name, n in kernel.sizes.items()})

    factors, times, sizes = [1 / GROWTH, 1.0], [], []
    for factor in factors:
        times.append(race(at(factor), {"gcc": original}, 0, least_rounds=0).seconds["gcc"])
        sizes.append(sum(a.nbytes for a in at(factor).arguments() if isinstance(a, np.ndarray)))
        if factor >= 1 and times[-1] < min(PROBE_SECONDS, seconds) and sizes[-1] < MOST_BYTES / 4:
            factors.append(GROWTH * factor)
    steps = min(_steps(times, seconds), _steps(sizes, MOST_BYTES))
    return at(factors[-1] * GROWTH**steps)


def _steps(series: list[float], goal: float) -> float:
    """How many more it takes to reach `goal`."""
    return math.log(goal / series[-1]) / math.log(max(series[-1] / series[-2], GROWTH))


if __name__ == "__main__":
    main()
