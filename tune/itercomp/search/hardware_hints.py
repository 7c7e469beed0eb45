"""Tells the user of vectors or cores that the project's flags leave unused."""

from collections.abc import Iterator

from itercomp.job.job import Job
from itercomp.target.host_isa import with_host_isa, with_isa


def unused_hardware(job: Job) -> Iterator[str]:
    used = with_isa(job.spec.isa, job.dialect, job.command.words, job.machine).vector_bytes
    widest = with_host_isa(job.dialect, job.machine).vector_bytes
    if widest > used and not job.dialect.lacks_library:
        yield (
            f"this CPU has {job.machine.vector_name}, but the flags allow vectors of only"
            f" {8 * used} bits: ISA host uses it behind a run-time check"
        )
    if job.spec.threads not in (None, 1) and "_OPENMP" not in job.dialect.macros:
        yield "it stays on one thread, as OpenMP is off: link OpenMP::OpenMP_C, or add -fopenmp"
