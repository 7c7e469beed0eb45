"""Generators, hashes and running sums of integers on vectors."""

import pytest
from differential import NoPoint, Setup, compare, simd_flags

KERNEL = """
static const int16_t wave[4] __attribute__((unused)) = {{0, 700, -9, 31}};
void kernel(int n, int m, int ld, const uint8_t *a, const int16_t *b, uint32_t *c)
{{
    {0} s = 1234567 + n, w = 99;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) {{ {1} }}
    total = (uint32_t)s + 3.0 * (uint32_t)w;
}}
"""
A, C = "a[y * ld + x]", "c[y * ld + x]"
NEXT = "s = s * 1664525u + 1013904223u;"
RECURRENCES = {
    "generator": ("uint32_t", f"{NEXT} {C} = s >> 9;"),
    "two draws": ("uint32_t", f"uint32_t u = s; {NEXT} {NEXT} {C} = u ^ s;"),
    "wide generator": ("uint64_t", f"s = s * 6364136223846793005ull + ld; {C} = s >> 33;"),
    "phase": ("uint32_t", f"{C} = wave[(s >> 30 ^ b[x]) & 3]; s += 77777777u * (uint32_t)ld;"),
    "hash": ("uint32_t", f"s = (s << 5) - s + {A};"),
    "running hash": ("uint32_t", f"{C} = s; s = s * 33 + b[x];"),
    "checksum": ("uint32_t", f"s += {A}; w += s;"),
    "sum of a running sum's bits": ("int", f"w += s >> 20 & 7; s -= {A};"),
    # A lane's share of `s` is far from `s`, so the sum would overflow unless it wraps.
    "signed checksum": ("int", "w += (s - 1234567) * 300; s += 1 - (x & 1) * 2;"),
    "sum in place": ("uint32_t", f"s += {C}; {C} = s;"),
    "count": ("int", f"if ({A} > 99) s++; {C} = s;"),
    "last value": ("int", f"{C} = b[x] - s; s = b[x];"),
    "one feeds another": ("uint32_t", f"{NEXT} w = w * 31 + (s >> 7);"),
}
OTHERS = {
    "xor": ("uint32_t", f"s = (s ^ {A}) * 16777619u;"),
    "square": ("uint32_t", "s = s * s + 1;"),
    "cycle": ("uint32_t", f"s += w + {A}; w += s;"),
    "cycle through a variable": ("uint32_t", "uint32_t u = w; w += s; s += u;"),
    "through fewer bits": ("uint32_t", f"s = (uint16_t)(s * 3) + {A};"),
    "test of the state": ("uint32_t", f"if (s & 1) s += {A};"),
    "factor under a condition": ("uint32_t", f"if ({A} > 9) s = s * 3 + 1;"),
    "through memory": ("uint32_t", f"{C} = s * s; s += {C};"),
    "floats": ("float", f"s = s * 0.5f + {A};"),
}
_ON_LANES = r"'VECTOR': 'x'.*'JAM_X': [1-3],"


@pytest.mark.long_except("generator", "hash", "running hash", "checksum")
@pytest.mark.parametrize("name", RECURRENCES)
def test_a_linear_recurrence_runs_on_vectors(tmp_path, name):
    setup = Setup("gcc", simd_flags()[-1], having=_ON_LANES, points=2)
    assert compare(KERNEL.format(*RECURRENCES[name]), tmp_path, setup).ran


@pytest.mark.long
@pytest.mark.parametrize("name", ["two draws", "running hash", "checksum"])
def test_recurrences_need_no_more_than_16_byte_vectors(tmp_path, name):
    setup = Setup("clang", having=_ON_LANES, optimised=True)
    assert compare(KERNEL.format(*RECURRENCES[name]), tmp_path, setup).ran


@pytest.mark.parametrize("name", OTHERS)
def test_any_other_recurrence_stays_scalar(tmp_path, name):
    with pytest.raises(NoPoint):
        compare(KERNEL.format(*OTHERS[name]), tmp_path, Setup(having="'VECTOR': 'x'"))
