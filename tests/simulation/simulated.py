"""Nests and spaces from C text, and what the simulator counts for them."""

from pathlib import Path

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.model.simulation.hit_rate import loop_program
from itercomp.compiler.model.simulation.library import count
from itercomp.compiler.model.simulation.source_order import source_schedule
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.target.machine import this_machine
from support import kernel_of

MATMUL = """
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];"""
TRIANGLE = MATMUL.replace("k < n", "k <= i")
STENCIL = """
    for (int t = 0; t < 4; t++) {
        for (int i = 1; i < n - 1; i++) for (int j = 1; j < n - 1; j++)
            b[i * n + j] = a[(i - 1) * n + j] + a[(i + 1) * n + j] + a[i * n + j - 1];
        for (int i = 1; i < n - 1; i++) for (int j = 1; j < n - 1; j++)
            a[i * n + j] = b[i * n + j] + c[j];
    }"""


def write(folder: Path, body: str) -> Path:
    source = folder / "kernel.c"
    source.write_text(f"void kernel(int n, double *a, double *b, double *c)\n{{{body}\n}}\n")
    return source


def job_of(folder: Path, body: str, n: int) -> Job:
    kernel, command, dialect = kernel_of(write(folder, body), "kernel")
    spec, machine = Spec(args={"n": n}), this_machine()
    return Job("kernel", kernel, command, dialect, machine, spec, folder, "exact", Effort())


def as_written(job: Job):
    nests = find_nests(job.kernel, job.dialect, job.spec.args, no_alias=False).nests
    return [(nest, source_schedule(nest)) for nest in nests]


def parts_of(space, point):
    return [(nest, schedule) for nest, schedule, _ in space.schedules(point)]


def counts(parts, *caches, sampled=False):
    """The accesses, then the misses of each level."""
    return count(loop_program(parts), caches, sampled)
