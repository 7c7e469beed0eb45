"""Asks the compiler for the spaces that rewrite a job's loops. Importing this loads isl."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.spaces.loops import LoopsSpace
from itercomp.compiler.spaces.rewriting import time_limit
from itercomp.compiler.spaces.tile_unroll import TileUnrollSpace
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.spec import Arguments
from itercomp.job.job import Job

ANALYSIS_SECONDS = 30.0  # or half of the time limit, if that is more


def loops_space(
    job: Job, args: Arguments, constants: Mapping[str, int] | None = None
) -> LoopsSpace:
    """With `constants`, which name integer scalars, a rewrite declines calls with other values."""
    options = replace(compiler_options(job), constants=constants or {})
    with _analysed_in_time(job):
        return LoopsSpace.of(job.kernel, options, {**args, **options.constants}, job.earlier)


def tile_unroll_space(job: Job, args: Arguments) -> TileUnrollSpace:
    with _analysed_in_time(job):
        return TileUnrollSpace.of(job.kernel, compiler_options(job), args)


def compiler_options(job: Job) -> CompilerOptions:
    options = CompilerOptions.of(job.spec, job.fp, job.dialect, job.command.words, job.machine)
    # Only a whole program shows what its page faults cost, and how often its tables change.
    memory = replace(options.memory, huge_pages=job.in_program)
    return replace(options, memory=memory, watches_tables=job.in_program)


@contextmanager
def _analysed_in_time(job: Job) -> Iterator[None]:
    seconds = max(ANALYSIS_SECONDS, job.effort.time_limit / 2)
    try:
        with time_limit(seconds):
            yield
    except TimeoutError:
        text = f"its loops could not be analysed in {seconds:g} s"
        remedy = "split the function, or raise TIME_LIMIT and tune with ITERCOMP_MODE=retune"
        raise CannotTune(Reason("not-analysable", text, job.kernel.location, remedy)) from None
