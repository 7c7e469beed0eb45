"""`ISA auto`: this CPU's vectors with the project's arithmetic, unless the build has chosen."""

import platform
import re
import subprocess
from dataclasses import replace

import pytest

from itercomp.compiler.codegen.splice import splice
from itercomp.core.machine import USUAL_CACHES, Machine
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.job.key import differences, key_of
from itercomp.search.spaces.loops import compiler_options, loops_space
from support import kernel_of

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="it acts on x86-64 alone")

AVX2 = Machine("a CPU", "key", USUAL_CACHES, 2, "AVX2", 32)
AVX512 = replace(AVX2, vector_name="AVX-512", vector_bytes=64)
COMPLEX_PRODUCT = """
void kernel(int n, const float *restrict a, const float *restrict b, float *restrict c)
{
    for (int i = 0; i < n; i++) {
        c[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
        c[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
    }
}
"""
PRODUCT = """
void kernel(int n, const float *a, const float *b, float *c)
{
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            c[j] += a[k] * b[k * n + j];
}
"""


def job_of(folder, flags="", compiler="gcc", machine=AVX2, isa="auto", text=PRODUCT):
    (source := folder / "kernel.c").write_text(text)
    kernel, command, dialect = kernel_of(source, "kernel", ("-O3", *flags.split()), compiler)
    spec = Spec(args={"n": 200}, isa=isa)
    return Job("kernel", kernel, command, dialect, machine, spec, source, "contract", Effort())


def assembly(job, space, point):
    copy = splice(job.command.source, [(job.kernel, space.variant(point).rewrite)])
    command = [*job.command.words, "-S", "-o-", "-xc", "-"]
    return subprocess.run(command, input=copy, capture_output=True, check=True).stdout.decode()


@pytest.mark.parametrize("flags", ["", "-m64 -mtune=generic -mno-red-zone -mfpmath=sse -fPIC"])
def test_a_plain_build_gets_the_vectors_and_no_fusing(tmp_path, flags):
    options = compiler_options(job_of(tmp_path, flags))
    assert (options.helper_dialect.extensions, options.fuses) == (("avx2",), False)
    assert compiler_options(job_of(tmp_path, flags, isa="host")).fuses


@pytest.mark.parametrize(
    "flags",
    [
        "-march=x86-64",
        "-mtune=atom",
        "-msse2",
        "-mssse3",
        "-mno-avx",
        "-ffreestanding",
        "-nostdlib",
    ],
)
def test_a_build_that_has_chosen_keeps_its_instructions(tmp_path, flags):
    assert not compiler_options(job_of(tmp_path, flags)).helper_dialect.extensions


@pytest.mark.parametrize("change", [{"cross_compiling": True}, {"remote_cores": 4}])
def test_a_build_for_another_machine_keeps_its_instructions(tmp_path, change):
    job = job_of(tmp_path, machine=replace(AVX2, **change))
    assert not compiler_options(job).helper_dialect.extensions


@pytest.mark.parametrize(
    ("compiler", "flags", "text", "register"),
    [
        ("gcc", "", PRODUCT, "zmm"),
        ("gcc", "-ffast-math", PRODUCT, "zmm"),
        ("gcc", "", COMPLEX_PRODUCT, "vmul"),
        ("clang", "", PRODUCT, "zmm"),
        ("clang", "-ffp-contract=fast", PRODUCT, "ymm"),
    ],
    ids=["gcc", "gcc-fast", "gcc-complex", "clang", "clang-fast"],
)
def test_nothing_fuses_although_avx512_could(tmp_path, compiler, flags, text, register):
    job = job_of(tmp_path, flags, compiler, AVX512, text=text)
    space = loops_space(job, job.spec.args)
    for point in (space.starts()[0], space.plain_points()[0]):
        code = assembly(job, space, point)
        assert not re.search(r"vfn?m(add|sub)", code)
        assert register in code or point != space.starts()[0]


def test_auto_and_project_have_their_own_winners_only_where_they_differ(tmp_path):
    auto, project = (key_of(job_of(tmp_path, isa=isa)) for isa in ("auto", "project"))
    assert differences(project, auto) == ["the use of this CPU's instructions"]
    # Winners of earlier releases, whose default was `project`, are found by this one.
    assert auto.shared_digest == project.shared_digest
    assert not any("isa" in name for name in project.parts)
    chosen = (job_of(tmp_path, "-march=haswell", isa=isa) for isa in ("auto", "project"))
    assert len({key_of(job).digest for job in chosen}) == 1


@pytest.mark.parametrize("level", ["-O1", "-Os", "-O2"])
def test_the_upper_lanes_are_cleared_once_at_any_level(tmp_path, level):
    job = job_of(tmp_path, level)
    space = loops_space(job, job.spec.args)
    assert re.search(
        r"(?<!vzeroupper)\n\tvzeroupper\n(?!\tvz)", assembly(job, space, space.starts()[0])
    )
