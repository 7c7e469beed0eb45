"""A loop that appends under a test has its tests computed ahead, and skips the other passes."""

import subprocess

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels, simd_flags

from itercomp.compiler.analysis.nests import find_nests
from itercomp.core.variant import Rewrite
from itercomp.measure.inputs.branches import conditions
from support import kernel_of, require

KERNELS = listed_kernels("filter_kernels.c")
APPENDS = listed_kernels("filter_kernels.cpp")
ON_VECTORS = r"VECTOR': '(?!none)"


def filters(text, folder, flags=()):
    (folder / "kernel.c").write_text(PRELUDE + text)
    kernel, _, dialect = kernel_of(folder / "kernel.c", "kernel", ("-O2", *flags))
    nests = find_nests(kernel, dialect, {"n": 40}, False).nests
    return [nest for nest in nests if nest.filtered is not None]


@pytest.mark.long_except("append", "ahead_of_the_test")
@pytest.mark.parametrize("name", KERNELS)
def test_the_passes_that_are_skipped_do_nothing(tmp_path, name):
    compiler = "clang" if len(name) % 3 == 0 else "gcc"
    result = compare(KERNELS[name], tmp_path, Setup(compiler, simd_flags()[-1], having=ON_VECTORS))
    assert "Tests of loop 1" in result.sources[0]
    assert result.ran or name == "ahead_of_the_test"


@pytest.mark.long
@pytest.mark.parametrize("name", APPENDS)
def test_a_vector_gets_the_same_elements(tmp_path, name):
    setup = Setup("gcc", simd_flags()[-1], having=ON_VECTORS, standard="c++17")
    result = compare(APPENDS[name], tmp_path, setup)
    assert result.sources[0].count("Tests of loop") == 1 + (name == "a_search")
    assert result.ran


@pytest.mark.long
def test_the_tests_start_anew_after_an_allocation(tmp_path):
    text = """#include <vector>
    static void kernel(int n, const int *in, std::vector<int> &out)
    { for (int i = 0; i < n; i++) if (in[i] > 0) out.push_back(in[i]); }
    static void caller(int n, int m, int ld, int *a, int *b, int *c)
    { std::vector<int> out; kernel(n, a, out); }"""
    program = """#include <stdlib.h>
    int rows, rewritten, data[50] = {1}, calls;
    double total;
    void *operator new(size_t size) { data[calls += 7] = 1; return malloc(size); }
    void operator delete(void *p) noexcept { free(p); }
    void operator delete(void *p, size_t) noexcept { free(p); }
    std::vector<int> out;
    int main() { kernel(50, data, out); return out.size() != 4 || !rewritten; }
    """
    (source,) = compare(text, tmp_path, Setup(standard="c++17")).sources
    (tmp_path / "whole.cpp").write_text(source + program)
    subprocess.run([require("g++"), "whole.cpp", "-o", "whole"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "whole"], check=True)


@pytest.mark.parametrize(
    "body",
    [
        "if (a[i] > best) { best = a[i]; c[m++] = i; }",
        "if (a[i] > 0 && m < 9) c[m++] = i;",
        "{ last = a[i]; if (last > 0) c[m++] = i; }",
        "if (a[i] > 0) { c[m++] = i; i++; }",
        "if (a[i] > 0) { c[m++] = i; n--; }",
        "if (a[i] > 0) { c[m++] = i; break; }",
        "if (a[i] > 0) { c[m++] = i; other(); }",
        "if (a[i] > 0) c[i - m++] = i;",
        "if (a[i] > 0) c[m++] = i; else if (a[i] < -9) c[m++] = 0;",
        "if (a[i] > 0) c[m++ + ld / best] = i;",
        "if (a[i] > 0) c[a[i]] = m++;",
        "if (sqrt(a[i]) > 2) c[m++] = exp(i);",
        "if (a[i] > 0) list->items[m++] = i;",
        "{ int on = 0; if (a[i] > 0) { c[m++] = i; on = 1; } if (!on && a[i + 1]) c[ld++] = 0; }",
    ],
)
def test_no_test_runs_ahead_of_what_could_change_or_forbid_it(tmp_path, body):
    def kernel(statement):
        return f"""struct list {{ int *items; }}; void other(void);
        int kernel(int n, int m, int ld, int best, const int *a, int *c, struct list *list)
        {{ int last = 0; for (int i = 0; i < n; i++) {statement} return last + m; }}"""

    assert not filters(kernel(body), tmp_path)
    assert filters(kernel("if (a[i] > 0) c[m++] = i;"), tmp_path)


@pytest.mark.long
def test_only_a_plain_element_of_a_plain_vector_is_understood(tmp_path):
    appends = ["plain.push_back(i)", "pointed->push_back(i)", "plain.push_back(next())"]
    appends += ["own.push_back(i)", "counted.push_back(one)", "(&plain)[n].push_back(i)"]
    loops = "".join(f"for (int i = 0; i < n; i++) if (a[i]) {each};\n" for each in appends)
    text = f"""#include <vector>
    struct Own : std::allocator<int> {{ template <class> struct rebind {{ using other = Own; }}; }};
    struct Counted {{ int x; Counted(const Counted &); }};
    int next();
    void kernel(int n, const int *a, std::vector<int> &plain, std::vector<int> *pointed,
                std::vector<int, Own> &own, std::vector<Counted> &counted, const Counted &one)
    {{ {loops} }}"""
    assert [nest.filtered for nest in filters(text, tmp_path, ["-x", "c++"])] == [0]


@pytest.mark.long
def test_a_search_looks_ahead_only_within_its_container_and_where_nothing_can_fail(tmp_path):
    tests = ["v[i] == n", "v[i + 1] == n", "w[i] == n", "n / v[i] == 2", "v[i] * n > 2"]
    tests += ["v[i] > 0.5f", "w[v[i]] == n", "v[(unsigned char)(i - 1)] == n"]
    loops = "".join(f"for (size_t i = 0; i < v.size(); i++) if ({t}) return i;\n" for t in tests)
    text = f"""#include <vector>
    size_t kernel(int n, const std::vector<int> &v, const std::vector<int> &w)
    {{ {loops} for (size_t i = 0; i <= v.size(); i++) if (v[i] == n) return i; return 0; }}"""
    assert [nest.filtered for nest in filters(text, tmp_path, ["-x", "c++"])] == [0]


@pytest.mark.long
def test_no_test_reads_ahead_in_rows_that_may_be_short_or_grow(tmp_path):
    text = """#include <vector>
    int kernel(int n, std::vector<std::vector<int>> &rows, std::vector<int> &out, int *c)
    {
        int m = 0;
        for (int i = 0; i < n; i++) if (rows[0][i]) c[m++] = i;
        for (int i = 0; i < n; i++) if (rows[0][i]) out.push_back(i);
        for (size_t i = 0; i < rows.size(); i++) if (rows[i][9] == n) return 1;
        return m;
    }"""
    assert [nest.filtered for nest in filters(text, tmp_path, ["-x", "c++"])] == [0]


@pytest.mark.long
def test_a_loop_that_starts_where_a_filter_ends_stays_outside_it(tmp_path):
    text = """void kernel(int n, int m, int ld, int *a, int *b, int *c)
    { m = 0; for (int i = 0; i < n; i++) if (a[i] > 0) c[m++] = i;for (m = 0; m < n; m++) b[m]++; }
    """
    result = compare(text, tmp_path, Setup())
    assert "Tests of loop 1" in result.sources[0]
    assert "Loop 2" in result.sources[0]


@pytest.mark.long
def test_an_append_is_no_shortcut_that_a_driver_could_miss_but_a_return_is(tmp_path):
    (tmp_path / "kernel.cpp").write_text("""#include <vector>
    void kernel(int n, const int *a, const int *b, std::vector<int> &out)
    { for (int i = 0; i < n; i++) { if (a[i]) out.push_back(i); if (b[i]) return; } }""")
    kernel, _, _ = kernel_of(tmp_path / "kernel.cpp", "kernel", ("-O2",))
    guards = [each.inputs for each in conditions(kernel, Rewrite("", ())) if each.guards_work]
    assert guards == [{"b"}]
