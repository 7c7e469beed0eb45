"""Only the arm that an `if constexpr` keeps is read."""

import pytest
from differential import Setup, compare

KERNEL = """
template <class A> constexpr bool is_real = false;
template <> constexpr bool is_real<float> = true;
template <class T> static inline T doubled(T x)
{
    if constexpr (!is_real<T>) return x << 1;
    else if constexpr (sizeof(T) == 4) return x + x;
}
template <class T, bool Clips> static void kernel(int n, const T *in, T *out)
{
    for (int i = 0; i < n; i++) {
        T y = doubled(in[i]);
        if constexpr (Clips) y = y > 0 ? y : 0;
        if constexpr (is_real<T>) { out[i] = y; } else { out[i] = y % 7; }
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    kernel<float, false>(n, a, c);
    kernel<float, true>(m, b, c + n);
}
"""


@pytest.mark.long
def test_a_template_and_its_helper_are_read_without_their_discarded_arms(tmp_path):
    result = compare(KERNEL, tmp_path, Setup(standard="c++17"))
    assert result.is_whole
    assert result.ran
