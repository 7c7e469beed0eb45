"""Under gcc's default -ftrapping-math, a rewrite raises no exception that the source does not.

`compare` holds that for every kernel. These are the ones that vectors would get wrong.
"""

import pytest
from differential import Setup, compare, simd_flags

STATEMENTS = {
    "guarded_division": "sum += y != 0 ? x / y : 0;",
    "conditional_store": "if (y != 0) sum += x / y;",
    "divisor_of_all_lanes": "sum += x != 0 ? y / x : y;",
    "quotient_of_all_lanes": "if (y > 0 && x != 0) sum += 1 / x;",
    "second_test": "sum += y == 0 || x / y > 1;",
    "conversion": "sum += y < 100 ? (int)y : x;",
    "comparison_of_nans": "sum += y == y && y < 0.5f ? x : 2;",
    "fmin_of_nans": "sum = fminf(sum, y + x);",
    "padding_times_infinity": "sum += x * y;",
    "padding_as_divisor": "sum += x / y;",
}


def kernel(statement):
    return f"""void kernel(int n, int m, int ld, float *a, float *b, float *c) {{
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++) {{
                float sum = 0;
                for (int k = 0; k < n; k++) {{
                    float x = a[i * ld + k], y = b[k * ld + j];
                    {statement}
                }}
                c[i * ld + j] = sum;
            }}
    }}"""


@pytest.mark.parametrize("name", STATEMENTS)
@pytest.mark.long_except("guarded_division", "padding_times_infinity")
def test_lanes_that_the_source_does_not_compute_raise_nothing(name, tmp_path):
    setup = Setup(flags=simd_flags()[-1], optimised=True, having="VECTOR': 'j'")
    result = compare(kernel(STATEMENTS[name]), tmp_path, setup)
    assert result.ran


def test_a_guarded_conversion_stays_behind_its_test_in_an_inner_loop(tmp_path):
    text = """void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        for (int j = 0; j < m; j++)
            for (int k = 0; k < n; k++) {
                double x = a[k], y = b[k * ld + j];
                c[j] += y < 0 ? (int)x : y;
            }
    }"""
    setup = Setup(optimised=True, having="ORDER': 'k_j', 'VECTOR': 'none'")
    assert compare(text, tmp_path, setup).ran


def test_clang_keeps_to_that_when_asked(tmp_path):
    flags = ("-ffp-exception-behavior=maytrap",)
    setup = Setup("clang", flags, optimised=True, having="VECTOR': 'j'")
    assert compare(kernel(STATEMENTS["guarded_division"]), tmp_path, setup).ran


def test_without_trapping_math_no_operand_is_masked(tmp_path):
    setup = Setup(flags=("-fno-trapping-math",), having="VECTOR': 'j'")
    (source,) = compare(kernel(STATEMENTS["guarded_division"]), tmp_path, setup).sources
    assert "live0" not in source
    assert "active0" not in source
