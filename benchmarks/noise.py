"""Never slower, although the machine is busy: `python -m benchmarks.noise`."""

import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import compiled, tuned
from benchmarks.kernels import load
from benchmarks.options import json_option, race_option
from benchmarks.race import race
from benchmarks.report import Row, report

# Small, so that gcc does well and noise could pass for a gain.
KERNELS = {
    "jacobi_1d": {"steps": 100, "n": 2000},
    "jacobi_2d": {"steps": 20, "n": 100},
    "fdtd": {"steps": 10, "h": 100, "w": 100},
    "matvec_pair": {"n": 200},
}
# It works in bursts, which is harder on a timer than steady work.
LOAD = """
import random, time
data = bytearray(64 << 20)
while True:
    end = time.monotonic() + random.uniform(0.01, 0.3)
    while time.monotonic() < end:
        data.reverse()
    time.sleep(random.uniform(0, 0.05))
"""


@click.command()
@click.option("--tunings", default=20, help="Each from an empty cache.")
@race_option(1.0)
@json_option
def main(tunings: int, race_seconds: float, as_json: bool) -> None:
    """Tunes beside a process that loads a core and the memory, then races without it."""
    rows: list[Row] = []
    failures = []
    for seed, (name, sizes) in enumerate(islice(cycle(KERNELS.items()), tunings)):
        kernel, options = load(name, **sizes), ("--strategy=random", "--budget=4", f"--seed={seed}")
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            with subprocess.Popen([sys.executable, "-c", LOAD]) as busy:
                try:
                    winner = tuned(kernel, folder, folder / "cache", None, *options)
                finally:
                    busy.kill()
            original = compiled(kernel.source, "gcc", folder / "gcc.so")
            outcome = race(kernel, {"gcc": original, "itercomp": winner.library}, race_seconds)
        in_quiet = outcome.seconds["gcc"] / outcome.seconds["itercomp"]
        if outcome.wrong or (in_quiet < 1 and not winner.result["reason_code"]):
            failures.append(f"{name} with seed {seed}")
        rows.append(
            {
                "kernel": name,
                "original kept": winner.result["reason_code"],
                "claimed": winner.result["speedup"],
                "in quiet": in_quiet,
                "wrong": ", ".join(outcome.wrong),
            }
        )
    report({"Speedup over gcc": rows}, as_json)
    if failures:
        raise click.ClickException(f"slower or wrong: {', '.join(failures)}")


if __name__ == "__main__":
    main()
