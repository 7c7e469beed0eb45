"""Asks the compiler for the spaces that rewrite a job's loops. Importing this loads isl."""

from collections.abc import Mapping
from dataclasses import replace

from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.spaces.loops import LoopsSpace
from itercomp.compiler.spaces.ragged import every_loop_space
from itercomp.compiler.spaces.rewriting import RewritingSpace
from itercomp.compiler.spaces.tile_unroll import TileUnrollSpace
from itercomp.core.spec import Arguments
from itercomp.job.job import Job
from itercomp.measure.analysis_time import analysed_in_time


def loops_space(
    job: Job, args: Arguments, constants: Mapping[str, int] | None = None
) -> RewritingSpace:
    """With `constants`, which name integer scalars, a rewrite declines calls with other values."""
    options = replace(compiler_options(job), constants=constants or {})
    with analysed_in_time(job):
        return every_loop_space(job.kernel, options, {**args, **options.constants}, job.earlier)


def affine_space(job: Job, args: Arguments) -> LoopsSpace:
    """Without the ragged nests, for which no optimisation sequence has a meaning."""
    with analysed_in_time(job):
        return LoopsSpace.of(job.kernel, compiler_options(job), args, job.earlier)


def tile_unroll_space(job: Job, args: Arguments) -> TileUnrollSpace:
    with analysed_in_time(job):
        return TileUnrollSpace.of(job.kernel, compiler_options(job), args)


def compiler_options(job: Job) -> CompilerOptions:
    options = CompilerOptions.of(job.spec, job.fp, job.dialect, job.command.words, job.machine)
    # Only a whole program shows what its page faults cost, and how often its tables change.
    memory = replace(options.memory, huge_pages=job.in_program and not job.remaps)
    return replace(options, memory=memory, watches_tables=job.in_program)
