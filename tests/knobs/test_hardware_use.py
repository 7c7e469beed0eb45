"""`ISA host`, threads and warm starts, through `itercomp tune`."""

import subprocess

import pytest

from itercomp.target.machine import this_machine
from knob_rig import Tuning
from support import require

PRODUCT = """
void product(int n, const float *a, const float *b, float *c)
{
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            c[j] += a[k] * b[k * n + j];
}
"""
MAIN = """
void product(int n, const float *a, const float *b, float *c);
static float a[96 * 96], c[96 * 96];
int main(void)
{
    for (int i = 0; i < 96 * 96; i++)
        a[i] = i % 2;
    product(96, a, a, c);
    return !(c[0] == 0 && c[95] == 48);
}
"""
needs_avx2 = pytest.mark.skipif(
    this_machine().vector_name not in ("AVX2", "AVX-512"), reason="needs a CPU with AVX2"
)


@pytest.fixture
def tuning(tmp_path):
    tuning = Tuning(tmp_path, "product")
    tuning.write(PRODUCT)
    return tuning


@needs_avx2
@pytest.mark.parametrize("option", ["--isa host", ""])
def test_code_for_the_host_still_runs_on_an_older_cpu(tuning, option):
    output = tuning.run(f"--arg n=96 {option} --budget 1 --space loops")
    assert "host uses" not in output
    assert tuning.result["parameters"]["VECTOR_BYTES"] >= 32
    tuning.write(MAIN, "main.c")
    (copy,) = (tuning.folder / "build/itercomp/src").rglob("kernel.c")
    program = tuning.folder / "program"
    subprocess.run(["gcc", "-O2", copy, tuning.folder / "main.c", "-o", program], check=True)
    code = subprocess.run([require("objdump"), "-d", program], capture_output=True, text=True)
    assert ("vfmadd" in code.stdout) == bool(option)
    for emulator in ([], [require("qemu-x86_64"), "-cpu", "core2duo"]):
        assert subprocess.run([*emulator, program]).returncode == 0


@needs_avx2
def test_unused_hardware_is_mentioned(tuning):
    output = tuning.run("--arg n=96 --isa project --threads 2 --budget 1 --space loops")
    assert "vectors of only 128 bits: --isa host" in output
    assert "OpenMP is off" in output
    assert "THREAD_LOOP" not in tuning.result["parameters"]
