import subprocess
from dataclasses import replace
from random import Random

import pytest
from spaces_under_test import job_for

from itercomp.compiler.codegen.splice import splice
from itercomp.core.spec import Spec
from itercomp.search.spaces.loops import loops_space
from support import kernel_of, require

CORTEX_M4 = ("-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard")
STRICT = ("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-ffunction-sections")
KERNELS = """
#include <stdint.h>
void product(int n, const float *a, const float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i * n + j] = 0;
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
        }
}
void filter(int n, int taps, const int16_t *x, const int16_t *h, int16_t *y)
{
    for (int i = 0; i < n; i++) {
        int64_t sum = 0;
        for (int k = 0; k < taps; k++)
            sum += (int32_t)h[k] * x[i + k];
        y[i] = (int16_t)(sum >> 15);
    }
}
"""


@pytest.mark.parametrize("level", ["-O2", "-Os"])
@pytest.mark.parametrize(
    ("function", "args"), [("product", {"n": 32}), ("filter", {"n": 256, "taps": 32})]
)
@pytest.mark.long_except("product*-Os", "filter*-O2")
def test_firmware_variants_call_no_library_and_keep_to_the_stack(tmp_path, level, function, args):
    require("arm-none-eabi-gcc")
    source, copy = tmp_path / "k.c", tmp_path / "copy.c"
    source.write_text(KERNELS)
    flags = (level, *CORTEX_M4, *STRICT)
    kernel, command, dialect = kernel_of(source, function, flags, "arm-none-eabi-gcc")
    job = replace(
        job_for(source, function, args),
        kernel=kernel,
        command=command,
        dialect=dialect,
        spec=Spec(args=args, heap=False, max_stack=1024),
    )
    space, random = loops_space(job, args), Random(0)
    for point in (*space.starts()[:2], space.sample(random), space.sample(random)):
        copy.write_bytes(splice(source, [(kernel, space.variant(point).rewrite)]))
        build = ["arm-none-eabi-gcc", *flags, "-fstack-usage", "-c", "copy.c"]
        subprocess.run(build, cwd=tmp_path, check=True)
        needed = subprocess.check_output(["arm-none-eabi-nm", "-u", "copy.o"], cwd=tmp_path)
        assert needed == b""
        frames = [line.split("\t") for line in (tmp_path / "copy.su").read_text().splitlines()]
        assert 0 < sum(int(size) for name, size, _ in frames if "itercomp_" in name) <= 1024
