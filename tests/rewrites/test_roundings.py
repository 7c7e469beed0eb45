"""A rewrite rounds wherever the source does, and as the source does."""

import pytest
from differential import Setup, compare, simd_flags

from itercomp.core.errors import CannotTune

needs_fma = pytest.mark.skipif(len(simd_flags()) < 2, reason="this CPU has no AVX2 and FMA")
FUSING = ("-mavx2", "-mfma")
X, Y, OUT = "a[i * ld + k]", "b[k * ld + j]", "c[i * ld + j]"


def kernel(statement, kind="float", before=""):
    return f"""{before}
    void kernel(int n, int m, int ld, {kind} *a, {kind} *b, {kind} *c) {{
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++)
                for (int k = 0; k < n; k++) {{ {statement} }}
    }}"""


@needs_fma
@pytest.mark.parametrize(
    ("helper", "statement"),
    [
        ("return x * y;", f"{OUT} += f({X}, {Y});"),
        ("return x + y;", f"{OUT} = f({OUT}, {X} * {Y});"),
        ("float p = x * y; return p + 1;", f"{OUT} += f({X}, {Y});"),
        ("return x;", f"{OUT} += k < i ? {X} * {Y} : f({Y}, 0);"),
    ],
    ids=["result", "argument", "local", "choice"],
)
@pytest.mark.long_except("result")
def test_clang_fuses_nothing_that_it_would_not_have(helper, statement, tmp_path):
    text = kernel(statement, before=f"static float f(float x, float y) {{ {helper} }}")
    setup = Setup("clang", (*FUSING, "-ffp-contract=on"), having="VECTOR': 'none'")
    assert compare(text, tmp_path, setup).ran


@needs_fma
def test_nor_does_it_on_vectors(tmp_path):
    helper = "static float f(float x, float y) { return x * y; }"
    setup = Setup("clang", (*FUSING, "-ffp-contract=on"), having="VECTOR': 'j'")
    assert compare(kernel(f"{OUT} += f({X}, {Y});", before=helper), tmp_path, setup).ran


def test_a_helper_that_must_stay_a_call_keeps_its_product(tmp_path):
    helper = "static __attribute__((noinline)) float f(float x, float y) { return x * y; }"
    with pytest.raises(CannotTune, match="calls 'f'"):
        compare(kernel(f"{OUT} += f({X}, {Y});", before=helper), tmp_path, Setup())


@pytest.mark.parametrize("vector", ["j", "none"])
@pytest.mark.parametrize(
    "statement",
    [
        f"{OUT} += {X} * (double)(float){Y};",
        f"{OUT} += {X} * ((float){Y} * 1.0f);",
        f"float y = {X} + {Y}; {OUT} += -y;",
    ],
    ids=["expression", "scaled", "variable"],
)
@pytest.mark.long_except("variable-j", "expression-none")
def test_a_rounding_to_float_survives_gccs_vectoriser(statement, vector, tmp_path):
    setup = Setup(flags=("-O3", *simd_flags()[-1]), optimised=True, having=f"VECTOR': '{vector}'")
    assert compare(kernel(statement, "double"), tmp_path, setup).ran


@needs_fma
def test_gcc_fuses_no_complex_product_against_its_flags(tmp_path):
    text = """void kernel(int n, int m, int ld, int *a, int *b, double *c) {
        for (int i = 0; i < n; i++) {
            double ar = a[2 * i] / 3.0, ai = a[2 * i + 1] / 3.0;
            double br = b[2 * i] / 7.0, bi = b[2 * i + 1] / 7.0;
            c[2 * i] = ar * br - ai * bi;
            c[2 * i + 1] = ar * bi + ai * br;
        }
    }"""
    setup = Setup(flags=("-O3", *FUSING), optimised=True, having="VECTOR': 'none'")
    assert compare(text, tmp_path, setup).ran


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_constants_are_rounded_in_the_mode_that_the_program_sets(compiler, tmp_path):
    text = kernel(f"{OUT} += {X} * (1.0f / 3) + {Y} * (float)0.1;")
    setup = Setup(compiler, ("-frounding-math",), tracer=compiler)
    assert compare(text, tmp_path, setup).ran
