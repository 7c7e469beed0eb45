"""A file with the model's first choice in it, so that no race can bring the original back."""

import subprocess
from dataclasses import replace
from pathlib import Path

from elftools.elf.elffile import ELFFile

from itercomp.compiler.codegen.splice import splice
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import kernel_of, require

ARGS = {"n": 200}


def job_of(source: Path, compiler: str, flags: list[str], **settings) -> Job:
    kernel, command, dialect = kernel_of(source, "f", flags, compiler)
    spec = Spec(**{"args": ARGS, **settings})
    return Job("f", kernel, command, dialect, this_machine(), spec, source, "contract", Effort())


def rewritten(source: Path, compiler: str, flags: list[str], **settings) -> Path:
    job = job_of(source, compiler, flags, **settings)
    space = loops_space(job, job.spec.args)
    rewrite = replace(space.variant(space.starts()[0]).rewrite, least_sizes={"n": 2})
    copy = source.with_stem("tuned")
    copy.write_bytes(splice(source, [(job.kernel, rewrite)]))
    return copy


def compiled(source: Path, compiler: str, flags: list[str]) -> Path:
    output = source.with_suffix(".out")
    command = [require(compiler), *flags, source, "-o", output]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return output


def functions(source: Path, compiler: str, flags: list[str]) -> dict[str, bytes]:
    """The machine code of each."""
    with compiled(source, compiler, [*flags, "-c", "-ffunction-sections"]).open("rb") as stream:
        sections = [s for s in ELFFile(stream).iter_sections() if s.name.startswith(".text.")]
        return {section.name.removeprefix(".text."): section.data() for section in sections}
