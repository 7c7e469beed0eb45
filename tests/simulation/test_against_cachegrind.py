"""The generated C, compiled and run under cachegrind, misses as often as the simulator says."""

import subprocess
from pathlib import Path

import pytest
from simulated import MATMUL, STENCIL, TRIANGLE, as_written, counts, job_of, parts_of

from itercomp.compiler.codegen.splice import splice
from itercomp.core.machine import Cache
from itercomp.search.spaces.loops import loops_space, tile_unroll_space
from support import require

# One way is a page, so that the place of the arrays in memory does not matter.
L1 = Cache(16384, 4, 32)
MAIN = Path(__file__).with_name("cachegrind_main.c")


def cachegrind_misses(folder, job, variant=None):
    source, program, out = folder / "built.c", folder / "program", folder / "counts"
    rewrites = [(job.kernel, variant.rewrite)] if variant else []
    source.write_bytes(splice(job.command.source, rewrites))
    subprocess.run([require("gcc"), "-O1", source, MAIN, "-o", program], check=True)
    options = ["--cache-sim=yes", f"--D1={L1.size},{L1.ways},{L1.line}"]
    options += ["--I1=32768,8,64", "--LL=8388608,16,64", f"--cachegrind-out-file={out}"]
    command = [require("valgrind"), "--tool=cachegrind", *options, program, str(job.spec.args["n"])]
    subprocess.run(command, check=True, capture_output=True)

    misses, function, events = 0, "", []
    for line in out.read_text().splitlines():
        if line.startswith("events:"):
            events = line.split()
        elif line.startswith("fn="):
            function = line
        elif line[:1].isdigit() and function.startswith(("fn=kernel", "fn=itercomp_")):
            row = dict(zip(events, map(int, line.split()), strict=False))
            misses += row.get("D1mr", 0) + row.get("D1mw", 0)
    return misses


@pytest.mark.parametrize(
    ("body", "n"),
    [(MATMUL, 100), (MATMUL, 128), (TRIANGLE, 100), (STENCIL, 200)],
    ids=["multiply", "conflicts", "triangle", "stencil"],
)
def test_the_loops_as_written(tmp_path, body, n):
    job = job_of(tmp_path, body, n)
    assert counts(as_written(job), L1)[1] == pytest.approx(cachegrind_misses(tmp_path, job), 0.01)


@pytest.mark.parametrize(
    ("body", "n", "point"),
    [(MATMUL, 100, (24, 3)), (MATMUL, 128, (50, 4)), (TRIANGLE, 100, (30, 4))],
    ids=["multiply", "conflicts", "triangle"],
)
def test_tiled_and_jammed_loops(tmp_path, body, n, point):
    job = job_of(tmp_path, body, n)
    space = tile_unroll_space(job, {"n": n})
    measured = cachegrind_misses(tmp_path, job, space.variant(point))
    # The rest is the stack: spilled registers and counters.
    assert counts(parts_of(space, point), L1)[1] == pytest.approx(measured, 0.05)


@pytest.mark.parametrize(
    "body", [MATMUL, TRIANGLE, STENCIL], ids=["multiply", "triangle", "stencil"]
)
@pytest.mark.long_except("multiply")
def test_vectors_and_packed_copies(tmp_path, body):
    job = job_of(tmp_path, body, 131)
    space = loops_space(job, {"n": 131})
    for point in space.starts()[:2]:
        measured = cachegrind_misses(tmp_path, job, space.variant(point))
        assert counts(parts_of(space, point), L1)[1] == pytest.approx(measured, 0.1)
