"""A driver's inputs are one sample of a kernel's calls, so verification adds others."""

import pytest
from verdict_rig import PASSES, with_values

from itercomp.measure.file_logger import FileLogger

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
@pytest.mark.long_except("False")
def test_a_value_that_needs_sorted_data_passes_only_if_the_kernel_asserts_it(tmp_path, says_so):
    check = "for (int i = 1; i < n; i++) assert(x[i] >= x[i - 1]);" * says_so
    source = f"""#include <assert.h>
        int f(int n, const int16_t *x) {{
            int most = -32768;
            {check}
            for (int i = M && n ? n - 1 : 0; i < n; i++) most = x[i] > most ? x[i] : most;
            return most;
        }}"""
    text, flags = driver("f(n, data)", fill="i / 3"), ("-O2", "-DNDEBUG")
    (verdict,) = with_values(tmp_path, source, "0", "1", driver=text, args=N, flags=flags)
    assert (PASSES if says_so else "differs from the original's") in verdict


@pytest.mark.long
def test_a_value_that_reads_a_table_of_the_drivers_making_passes_if_it_is_right(tmp_path):
    source = """static int cubes[8];
        int prepare(void) { for (int i = 0; i < 8; i++) cubes[i] = i * i * i; return 0; }
        int f(int n, const int16_t *x) {
            int sum = 0;
            for (int i = 0; i < n; i++) {
                int low = x[i] & 7;
        #if M
                sum += cubes[M == 1 ? low : i & 7];  // which are the same on the driver's data
        #else
                sum += low * low * low;
        #endif
            }
            return sum;
        }"""
    text = driver("f(n, data)", fill="prepare() + i")
    right, wrong = with_values(tmp_path, source, "0", "1", "2", driver=text, args=N)
    assert right == PASSES
    assert "differs from the original's" in wrong


TOTAL = """static int16_t table[8];
    int prepare(void) {{ for (int i = 0; i < 8; i++) table[i] = 4000 * i; return 0; }}
    int weigh(int x);
    int64_t f(int n, const int16_t *x) {{
        int64_t sum = 0;
        for (int i = 0; i < n; i++) {{
    #if M == 0
            sum += {plain};
    #elif M == 1
            sum += {special};
    #else
            sum = (int32_t)(sum + {special});
    #endif
        }}
        return sum;
    }}"""


@pytest.mark.parametrize(
    ("plain", "special"),
    [
        ("4000 * (x[i] & 7)", "table[x[i] & 7]"),
        ("x[i] * x[i]", "weigh(x[i])"),
        ("weigh(x[i])", "weigh(x[i])"),
    ],
    ids=["reads a table", "calls another file", "the original does too"],
)
@pytest.mark.long
def test_extreme_inputs_reach_code_that_needs_the_drivers_program(tmp_path, plain, special):
    source = TOTAL.format(plain=plain, special=special)
    text = driver("f(n, data)", fill="prepare() + weigh(i)")
    other = "int weigh(int x) { return x * x; }"
    right, wrong = with_values(tmp_path, source, "0", "1", "2", driver=text, other=other, args=N)
    assert right == PASSES
    assert "'x' all at their greatest" in wrong


@pytest.mark.parametrize(
    ("flag", "order", "fill"),
    [("-DNDEBUG", ">=", "all at their greatest"), ("-O2", ">", "ascending")],
)
@pytest.mark.long
def test_extreme_inputs_that_meet_an_assertion_are_tried(tmp_path, flag, order, fill):
    source = f"#define AFTER {order}\n"
    source += """#include <assert.h>
        int64_t f(int n, const int16_t *x) {
            int64_t sum = 0;
            for (int i = 1; i < n; i++) assert(x[i] AFTER x[i - 1]);
            for (int i = 0; i < n; i++) sum = (M)(sum + x[i] * x[i]);
            return sum;
        }"""
    settings = {"driver": driver("f(n, data)", fill="i"), "args": N, "flags": ("-O2", flag)}
    wrong, right = with_values(tmp_path, source, "int64_t", "int32_t", "long", **settings)
    assert f"'x' {fill}" in wrong
    assert right == PASSES


@pytest.mark.long
def test_a_table_that_is_made_from_the_drivers_inputs_may_be_read_but_not_summed_narrowly(tmp_path):
    source = """static int squares[64];
        int prepare(int i, int x) { squares[i] = x * x; return x; }
        int64_t f(int n, const int16_t *x) {
        #if M == 2
            int32_t part = 0;
            for (int i = 0; i < n; i++) part += squares[i];
            return part;
        #else
            int64_t sum = 0;
        #if M
            for (int i = 0; i < n; i++) sum += squares[i];
        #else
            for (int i = 0; i < n; i++) sum += x[i] * x[i];
        #endif
            return sum;
        #endif
        }"""
    text = driver("f(n, data)", fill="prepare(i, i)")
    right, wrong = with_values(tmp_path, source, "0", "1", "2", driver=text, args=N)
    assert right == PASSES
    assert "may narrow a running sum from 64 bits to 32" in wrong


@pytest.mark.parametrize(
    ("types", "verdict"),
    [
        (("M", "int", "int64_t"), "may narrow 'sum' from 64 bits to 32"),
        (("int64_t", "int", "M"), "may narrow a product from 64 bits to 32"),
        (("int64_t", "M", "int64_t"), PASSES),
    ],
)
@pytest.mark.long_except("types0*", "types2*")
def test_only_counters_may_narrow_where_no_inputs_can_be_made_up(tmp_path, types, verdict):
    source = """int64_t f(int n, const void *data) {{
            const int16_t *x = data;
            {} sum = 0;
            for ({} i = 0; i < n; i++) sum += ({})x[i] * x[i] * x[i];
            return sum;
        }}""".format(*types)
    text = driver("f(n, data)")
    assert verdict in with_values(tmp_path, source, "int64_t", "int32_t", driver=text, args=N)[0]


def test_another_function_that_only_the_driver_has_tested_may_not_narrow(tmp_path):
    source = """int f(int n, const int16_t *x) { return n ? x[n - 1] : 0; }
        int64_t total(int n, const int16_t *x) {
            M sum = 0;
            for (int i = 0; i < n; i++) sum += x[i];
            return sum;
        }"""
    text = driver("f(n, data) + total(n, data)")
    (verdict,) = with_values(tmp_path, source, "int64_t", "int32_t", driver=text, args=N)
    assert "may narrow 'sum'" in verdict


@pytest.mark.parametrize(
    ("reading", "passes"),
    [('fopen("data.bin", "r")', True), ('fopen(name, "r")', False), ("system(name)", False)],
)
def test_a_driver_alone_cannot_vouch_where_its_files_are_not_seen(
    tmp_path, monkeypatch, reading, passes
):
    monkeypatch.setattr("itercomp.measure.linking.file_logger", lambda *_: FileLogger())
    source = "int f(int n, const void *x) { return M + *(const int16_t *)x; }"
    text = "#include <stdio.h>\n#include <stdlib.h>\nchar name[8];\n"
    text += driver("f(n, data)", fill=f"i ? 0 : !{reading}")
    (verdict,) = with_values(tmp_path, source, "1", "01", driver=text, args=N)
    assert (PASSES if passes else "cannot be watched on this runner") in verdict
