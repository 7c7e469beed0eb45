"""Vector code stays vector code under the compiler's tuning for a processor."""

import platform
import subprocess

import pytest

from itercomp.compiler.codegen.splice import splice
from itercomp.search.spaces.choice import choose_space
from projects import ROOT
from support import require
from tuning_rig import Rig


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs a compiler for x86-64")
def test_a_minimum_of_512_bits_is_one_instruction_where_gcc_prefers_256(tmp_path):
    source, flags = ROOT / "kernels/corpus/min_plus.c", ("-O3", "-march=skylake-avx512")
    job = Rig(tmp_path).job(source, "min_plus", flags)
    space = choose_space(job, {"n": 256})
    point = next(p for p in space.starts() if "VECTOR_BYTES': 64" in str(space.parameters(p)))
    text = splice(source, [(job.kernel, space.variant(point).rewrite)])
    command = [require("gcc"), *flags, "-xc", "-S", "-o-", "-"]
    lines = subprocess.check_output(command, input=text).decode().splitlines()
    assert any("min" in line.split()[0] and "%zmm" in line for line in lines if line.strip())
