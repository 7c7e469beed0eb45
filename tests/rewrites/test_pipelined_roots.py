"""Vector loops with roots: their loads run a pass ahead, and safe roots call no library."""

import pytest
from differential import Setup, compare, simd_flags

ONE_VECTOR = {"STRUCTURE": "split", "VECTOR": "i", "VECTOR_BYTES": 32, "JAM_I": 1, "UNROLL": 1}


def summed(statements):
    return f"""void kernel(int n, int m, int ld, const float *a, const uint8_t *b, float *c)
    {{
        float sum = c[0];
        for (int i = 0; i < 2 * n; i++) {{
            const float x = a[b[i]], y = a[b[i] + 300];
            {statements}
        }}
        c[0] = sum;
    }}"""


def code_of(statements, folder, compiler="gcc"):
    if "-mavx2" not in simd_flags()[-1]:
        pytest.skip("this CPU lacks AVX2")
    result = compare(summed(statements), folder, Setup(compiler, ("-mavx2",), near=ONE_VECTOR))
    assert result.ran
    return result.sources[0]


@pytest.mark.parametrize("compiler", ["gcc", pytest.param("clang", marks=pytest.mark.long)])
def test_the_loads_of_a_distance_run_a_pass_ahead_of_its_root(tmp_path, compiler):
    code = code_of("float d = x * x + y * y; sum += x * y + y / sqrtf(d + 1);", tmp_path, compiler)
    assert "sqrtps256(ready" in code
    assert "ptestz" not in code


@pytest.mark.long_except("a product")
@pytest.mark.parametrize(
    "statements",
    [
        "sum += sqrtf(x * y);",
        "sum += sqrtf(x * x - y * y);",
        "float d = x * x; if (y < 0) d = y; sum += sqrtf(d);",
        "sum += y + sqrtf(x * x / -0.0f);",
    ],
    ids=["a product", "a difference", "a second value", "a negative zero"],
)
def test_a_root_that_may_fail_still_sets_errno(tmp_path, statements):
    assert "ptestz" in code_of(statements, tmp_path)
