"""What the compiler makes of a variant is held to the original's demands."""

import subprocess
from dataclasses import replace

import pytest

from itercomp.compiler.codegen.allocation import MemoryLimits
from itercomp.compiler.codegen.size_test import with_size_test
from itercomp.compiler.codegen.splice import splice
from itercomp.core.outcome import BuildFailed
from itercomp.core.spec import Spec
from itercomp.core.variant import Variant
from itercomp.measure import library_calls
from itercomp.measure.builder import Build
from itercomp.measure.clock import Clock
from itercomp.measure.programs import Programs
from itercomp.search.spaces.loops import loops_space
from tuning_rig import SLOW_SCALE, Rig, scale_variant, with_frame

M0 = ("-O2", "-mcpu=cortex-m0", "-mthumb")
M55 = ("-O2", "-mcpu=cortex-m55", "-mthumb", "-mfloat-abi=hard")
FILTER = """
void f(int n, int taps, const float *restrict x, const float *restrict h, float *restrict y)
{
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int k = 0; k < taps; k++)
            sum += x[i + k] * h[k];
        y[i] = sum;
    }
}
"""
TRANSPOSE = """
void f(int n, int taps, const short *from, short *to)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < taps; j++)
            to[j * n + i] = from[i * taps + j];
}
"""


def built(job, folder, variants, kind):
    programs = Programs(job, folder / "work", Clock(600), 1 << 10)
    return programs.build([Build(variant, kind) for variant in (Variant(), *variants)])[1:]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_variant_that_spills_over_two_kibibytes_fails(tmp_path, compiler):
    job = Rig(tmp_path).job(SLOW_SCALE, "scale", compiler=compiler)
    small, large = built(job, tmp_path, [with_frame(1800), with_frame(2200)], "program")
    assert not isinstance(small, BuildFailed)
    assert "max_stack is 2,048" in large.detail


def test_without_a_c_library_a_variant_that_calls_it_fails(tmp_path):
    job = Rig(tmp_path).job(SLOW_SCALE, "scale", ("-O2", "-ffreestanding"))
    copying = scale_variant(after="__builtin_memmove(out, out + n, m);")
    plain, needy = built(job, tmp_path, [scale_variant(), copying], "object")
    assert not isinstance(plain, BuildFailed)
    assert needy.detail == "it calls memmove, which the original does not"


@pytest.mark.parametrize(
    ("flags", "kind", "way", "complaint", "allowance"),
    [
        ((), "program", "1", "max_stack is 2,048", {"max_stack": 1 << 17}),
        ((), "object", "2", "it calls malloc", {"heap": True}),
        (("-ffreestanding",), "object", "3", "it calls memmove", None),
    ],
    ids=["stack", "heap", "library"],
)
def test_a_macros_value_brings_no_new_demands(tmp_path, flags, kind, way, complaint, allowance):
    source = """
    float *volatile kept;
    void scale(int n, float *out)
    {
    #if WAY == 1
        float tile[128 * 128];
        kept = tile;
    #elif WAY == 2
        kept = __builtin_malloc(n);
    #elif WAY == 3
        __builtin_memmove(out, kept, n);
    #endif
        for (int i = 0; i < n; i++) out[i] *= 2;
    }
    """
    variants = [Variant(macros={"WAY": value}) for value in ("0", way)]
    job = Rig(tmp_path).job(source, "scale", ("-O2", *flags))
    plain, needy = built(job, tmp_path, variants, kind)
    assert not isinstance(plain, BuildFailed)
    assert complaint in needy.detail
    if allowance:
        job = replace(job, spec=replace(job.spec, **allowance))
        assert not isinstance(built(job, tmp_path, variants, kind)[1], BuildFailed)


@pytest.mark.parametrize(
    ("source", "compiler", "flags"),
    [
        (FILTER, "arm-none-eabi-gcc", M55),
        (TRANSPOSE, "arm-none-eabi-gcc", M0),
        (TRANSPOSE, "clang", (*M0, "--target=thumbv6m-none-eabi")),
    ],
    ids=["helium", "gcc-m0", "clang-m0"],
)
def test_the_favoured_variant_on_bare_metal_needs_no_library(tmp_path, source, compiler, flags):
    args = {"n": 256, "taps": 32}
    job = Rig(tmp_path).job(source, "f", flags, compiler, args=args, max_stack=1024)
    space = loops_space(job, args)
    assert MemoryLimits.of(Spec(), job.dialect).static == 0
    for name, variant in (("original", Variant()), ("tuned", space.variant(space.starts()[0]))):
        rewrites = [(job.kernel, variant.rewrite)] if variant.rewrite else []
        (tmp_path / f"{name}.c").write_bytes(splice(job.kernel.source, rewrites))
        subprocess.run([compiler, *flags, "-c", f"{name}.c"], cwd=tmp_path, check=True)
    assert library_calls.excess(tmp_path / "tuned.o", tmp_path / "original.o") is None


def test_a_structs_size_is_tested_only_where_the_call_would_read_it(tmp_path):
    source = """
    struct image { int width; float *pixels; };
    void f(int rows, struct image *s)
    {
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < s->width; x++)
                s->pixels[y * s->width + x] *= 2;
    }
    """
    kernel = Rig(tmp_path).job(source, "f").kernel
    (width,) = (name for name, scalar in kernel.scalars.items() if scalar.owner)
    call = "(rows > 0) && itercomp_f_0(rows, s->width, (float *)s->pixels) && itercomp_f_2(rows)"
    assert with_size_test(call, {"rows": 4, width: 8}, kernel) == (
        "__builtin_expect(rows >= 4, 0) && (rows > 0) && __builtin_expect(s->width >= 8, 0) && "
        "itercomp_f_0(rows, s->width, (float *)s->pixels) && itercomp_f_2(rows)"
    )
