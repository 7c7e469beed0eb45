"""Many kernels, and many boards: `python -m benchmarks.many [--part PART]`."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.kernels import CORPUS
from benchmarks.options import json_option
from benchmarks.processes import environment, run
from benchmarks.report import Row, report

FIRMWARE = CORPUS.parents[1] / "examples" / "firmware"
ROUNDS = 3
SAME_SEARCH = "STRATEGY random BUDGET 32"  # however many boards there are
KERNEL = """\
#include <math.h>
void k{number}(int n, const float *in, float *out)
{{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            out[i * n + j] = {number}.5f * fabsf(in[i * n + j]);
}}
"""


@click.command()
@click.option("--part", "parts", multiple=True, type=click.Choice(("kernels", "boards")))
@click.option("--kernels", "count", default=50, help="In the project that is reconfigured.")
@click.option("--rounds", default=2, help="Of tuning on one board and on two.")
@json_option
def main(parts: tuple[str, ...], count: int, rounds: int, as_json: bool) -> None:
    """A reconfigure from the cache, and tuning on one emulated board against two."""
    tables = {}
    with TemporaryDirectory() as scratch:
        if "kernels" in parts or not parts:
            tables["Many kernels"] = [reconfigure(Path(scratch, "kernels"), count)]
        if "boards" in parts or not parts:
            tables["Boards"] = boards(Path(scratch, "boards"), rounds)
    report(tables, as_json)


def reconfigure(folder: Path, count: int) -> Row:
    folder.mkdir()
    lines = ["cmake_minimum_required(VERSION 3.25)", "project(many C)", "add_library(all_of_them)"]
    lines.append("find_package(itercomp REQUIRED)")
    for number in range(count):
        (folder / f"k{number}.c").write_text(KERNEL.format(number=number))
        lines.append(f"target_sources(all_of_them PRIVATE k{number}.c)")
        lines.append(f"itercomp_tune(k{number} ARGS n=128 BUDGET 1)")
    (folder / "CMakeLists.txt").write_text("\n".join(lines))
    build = folder / "build"
    command = ["cmake", "-S", folder, "-B", build, "-GNinja", "-DCMAKE_BUILD_TYPE=Release"]
    first = run(*command, f"-DITERCOMP_CACHE_DIR={folder / 'cache'}")
    again = min((run(*command) for _ in range(ROUNDS)), key=lambda cost: cost.seconds)
    results = [json.loads(path.read_text()) for path in build.glob("itercomp/*/result.json")]
    return {
        "kernels": count,
        "from the cache": sum(result["origin"] == "cache" for result in results),
        "tuning s": first.seconds,
        "reconfigure s": again.seconds,
        "peak MB": again.megabytes,
    }


def boards(folder: Path, rounds: int) -> list[Row]:
    """Each worker has one core, as if it were a machine of its own."""
    project = Path(shutil.copytree(FIRMWARE, folder / "firmware"))
    lists = project / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("MAX_CODE_SIZE 2048", SAME_SEARCH))
    times: dict[int, list[float]] = {1: [], 2: []}
    for number, count in enumerate([*times] * rounds):
        own = folder / str(number)
        with cluster(own, count) as address:
            cost = run(
                *("cmake", "-S", project, "-B", own / "build", "-GNinja"),
                f"--toolchain={FIRMWARE / 'cortex-m4.cmake'}",
                *("-DITERCOMP_RUNNER=qemu-mps2-an386", "-DITERCOMP_TIME_LIMIT=600"),
                *(f"-DITERCOMP_CACHE_DIR={own / 'cache'}", f"-DITERCOMP_SCHEDULER={address}"),
            )
        times[count].append(cost.seconds)
    return [
        {"boards": count, "seconds": min(own), "speedup": min(times[1]) / min(own)}
        for count, own in times.items()
    ]


@contextmanager
def cluster(folder: Path, count: int) -> Iterator[str]:
    from distributed import Client

    file, cores = folder / "scheduler.json", sorted(os.sched_getaffinity(0))
    with ExitStack() as stack:

        def start(home: Path, *words: str, prefix: tuple[str, ...] = ()) -> None:
            home.mkdir(parents=True)
            local = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
            command = *prefix, sys.executable, "-m", "dask", *words, *local
            process = subprocess.Popen(
                [*command, f"--scheduler-file={file}"],
                env=environment() | {"TMPDIR": str(home)},
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)

        start(folder / "scheduler", "scheduler", "--port=0")
        for core in cores[:count]:
            pinned = "taskset", "--cpu-list", str(core)
            start(folder / f"worker{core}", "worker", "--nthreads=1", "--no-nanny", prefix=pinned)
        with Client(scheduler_file=str(file), timeout=60) as client:
            client.wait_for_workers(count, timeout=60)
            address = client.scheduler.address
            yield address
            if not all(client.run(lambda dask_worker: dask_worker.state.executed_count).values()):
                raise click.ClickException("a worker was given nothing to do")


if __name__ == "__main__":
    main()
