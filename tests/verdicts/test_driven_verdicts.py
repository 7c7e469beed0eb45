"""A driver's inputs are one sample of a kernel's calls, so verification adds others."""

import pytest
from verdict_rig import PASSES, with_values

N = {"n": 64}


def driver(call, fill="i % 7"):
    return f"""static int16_t data[64];
        static int64_t result;
        void itercomp_setup(void) {{ for (int i = 0; i < 64; i++) data[i] = {fill}; }}
        void itercomp_run(void) {{ const int n = itercomp_arg("n"); result = {call}; }}
        void itercomp_check(void) {{ itercomp_output_bytes(&result, sizeof result); }}"""


def test_a_narrow_sum_loses_although_the_drivers_data_is_small(tmp_path):
    source = """typedef struct { int n; const int16_t *x; } signal;
        int64_t f(const signal *s) {
            M sum = 0;
            for (int i = 0; i < s->n; i++) sum += s->x[i] * s->x[i];
            return sum;
        }"""
    text = driver("f(&(signal){n, data})")
    wrong, right = with_values(tmp_path, source, "int64_t", "int32_t", "long", driver=text, args=N)
    assert "'s->x' all at their greatest" in wrong
    assert right == PASSES


def test_a_skipped_edge_loses_where_only_the_driver_can_call_the_kernel(tmp_path):
    source = """int f(int n, const void *x) {
            int sum = 0;
            for (int i = 0; i < n / M * M; i++) sum += ((const int16_t *)x)[i];
            return sum;
        }"""
    (verdict,) = with_values(tmp_path, source, "1", "8", driver=driver("f(n, data)"), args=N)
    assert "differs from the original's at n=37" in verdict


@pytest.mark.parametrize("says_so", [False, True])
def test_a_value_that_needs_sorted_data_passes_only_if_the_kernel_asserts_it(tmp_path, says_so):
    check = "for (int i = 1; i < n; i++) assert(x[i] >= x[i - 1]);" * says_so
    source = f"""#include <assert.h>
        int f(int n, const int16_t *x) {{
            int most = 0;
            {check}
            for (int i = 0; i < n; i++) most += M ? i == n - 1 ? x[i] - x[0] : 0
                                                  : i > 0 && x[i] != x[i - 1];
            return most;
        }}"""
    text, flags = driver("f(n, data)", fill="i / 3"), ("-O2", "-DNDEBUG")
    (verdict,) = with_values(tmp_path, source, "0", "1", driver=text, args=N, flags=flags)
    assert (PASSES if says_so else "differs from the original's") in verdict


def test_a_value_that_reads_a_table_of_the_drivers_making_passes(tmp_path):
    source = """static int cubes[8];
        int prepare(void) { for (int i = 0; i < 8; i++) cubes[i] = i * i * i; return 0; }
        int f(int n, const int16_t *x) {
            int sum = 0;
            for (int i = 0; i < n; i++) {
                int low = x[i] & 7;
        #if M
                sum += cubes[low];
        #else
                sum += low * low * low;
        #endif
            }
            return sum;
        }"""
    text = driver("f(n, data)", fill="prepare() + i")
    assert with_values(tmp_path, source, "0", "1", driver=text, args=N) == [PASSES]
