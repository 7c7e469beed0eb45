"""A pragma that only forbids fused multiply-adds holds for generated code too."""

import platform
import subprocess
from dataclasses import replace

import pytest

from itercomp.compiler.codegen.splice import splice
from itercomp.core.errors import CannotTune
from itercomp.core.spec import Effort, Spec
from itercomp.core.variant import FunctionCopy
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import kernel_of

pytestmark = [
    pytest.mark.skipif(platform.machine() != "x86_64", reason="it reads x86 assembly"),
    pytest.mark.parametrize(
        ("compiler", "pragma"),
        [("gcc", 'GCC optimize("fp-contract=off")'), ("clang", "STDC FP_CONTRACT OFF")],
    ),
]
FLAGS = ("-O2", "-mavx2", "-mfma")
HELPER = "static float step(float a, float b) { return a * b + 1; }\n"
KERNEL = """void f(int n, float *y, const float *x)
{
    for (int i = 0; i < n; i++)
        y[i] = step(x[i], y[i]) * x[i] + 2;
}
"""


def assembly(folder, text, compiler):
    source = folder / "kernel.c"
    source.write_text(text)
    kernel, command, dialect = kernel_of(source, "f", FLAGS, compiler)
    if compiler == "gcc" and dialect.major_version < 12:
        pytest.skip("its pragma drops the options of the command line")
    spec = Spec(isa="project")
    job = Job("f", kernel, command, dialect, this_machine(), spec, folder, "contract", Effort())
    space = loops_space(job, {"n": 1000})
    copy = FunctionCopy(options=("-O3",) * (compiler == "gcc"), flatten=True)
    rewrite = replace(space.variant(space.starts()[0]).rewrite, copies=(copy,))
    words = [compiler, *FLAGS, "-S", "-o-", "-xc", "-"]
    spliced = splice(source, [(kernel, rewrite)])
    return subprocess.run(words, input=spliced, capture_output=True, check=True).stdout


def test_rewritten_loops_and_copies_fuse_nothing_under_it(tmp_path, compiler, pragma):
    assert b"vfmadd" in assembly(tmp_path, HELPER + KERNEL, compiler)
    assert b"vfmadd" not in assembly(tmp_path, f"#pragma {pragma}\n{HELPER}{KERNEL}", compiler)


def test_a_helper_under_it_is_not_inlined_elsewhere(tmp_path, compiler, pragma):
    text = f"static float step(float, float);\n{KERNEL}#pragma {pragma}\n{HELPER}"
    with pytest.raises(CannotTune, match="it calls 'step'"):
        assembly(tmp_path, text, compiler)
