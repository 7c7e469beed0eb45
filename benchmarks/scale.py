"""A large source and a large cache: `python -m benchmarks.scale`."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.kernels import load
from benchmarks.options import json_option
from benchmarks.processes import run
from benchmarks.report import Row, report
from itercomp.store.cache import TuningCache

USUAL_LINES, USUAL_WINNERS, USUAL_TRIALS = 1000, 100, 80
OTHER = """
float other{number}(int n, const float *x, float gain)
{{
    float sum = {number};
    for (int i = 0; i < n; i++)
        if (x[i] > gain)
            sum += gain * x[i];
    return sum;
}}

"""


@click.command()
@json_option
def main(as_json: bool) -> None:
    """Tuning a multiply for four executions, and a cache hit, at usual sizes and at ten times."""
    rows: list[Row] = []
    for lines, winners in ((1, 1), (10, 1), (1, 10)):
        with TemporaryDirectory() as scratch:
            rows.append(measure(Path(scratch), lines * USUAL_LINES, winners * USUAL_WINNERS))
    report({"Scale": rows}, as_json)


def measure(folder: Path, lines: int, winners: int) -> Row:
    source, cache = folder / "matmul.c", folder / "cache"
    others = (OTHER.format(number=number) for number in range(lines // OTHER.count("\n")))
    source.write_text("".join(others) + load("matmul").source.read_text())
    command = sys.executable, "-m", "itercomp", "tune", source, "--function=matmul", "--budget=4"
    command += f"--out={folder}", f"--cache-dir={cache}"
    run(*command, "--arg=n=32", "--budget=1", "--", "-O3")
    fill(cache, winners)
    tuning, hit = (run(*command, "--arg=n=128", "--", "-O3") for _ in range(2))
    return {
        "lines": lines,
        "winners": winners,
        "cache MB": (cache / "cache.sqlite").stat().st_size / 1e6,
        "tuning s": tuning.seconds,
        "tuning MB": tuning.megabytes,
        "hit s": hit.seconds,
        "hit MB": hit.megabytes,
    }


def fill(folder: Path, winners: int) -> None:
    """With copies of the winner that is there, under other keys."""
    with closing(TuningCache(folder, print)) as cache:
        (entry,) = cache.entries()
        record = replace(entry.record, trials=entry.record.trials[:1] * USUAL_TRIALS)
        for number in range(winners):
            key = replace(entry.key, parts={**entry.key.parts, "the section": str(number)})
            cache.put_winner(entry.kernel, key, record)


if __name__ == "__main__":
    main()
