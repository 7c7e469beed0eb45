"""Tables of row pointers are read as arrays of two dimensions, where the rows lie evenly."""

import pytest
from differential import PRELUDE, Setup, compare

from itercomp.compiler.analysis.nests import find_nests
from support import kernel_of

HEAD = "void kernel(int n, int m, double **x, double **z, const int *w)\n"
EACH = "for (int i = 0; i < n; i++) "
ROW = "for (int j = 0; j < m; j++) "
SHIFTED = EACH + ROW + "z[i][j] = x[n - 1 - i][j] + 1;"


def text_of(loops, x, z):
    return f"""typedef double *Row;
{HEAD}{{ {loops} }}
#ifdef WITH_CALLER
static void caller(int n, int m, int ld, double *a, double *b, double *c)
{{
    TABLE(Row, x, n, {x});
    TABLE(Row, z, n, {z});
    TABLE(int, w, n, draw(0, m));
    if (n > 2 && m > 2 && ld > m + 1) kernel(n, m, x, z, w);
}}
#endif"""


def read(loops, folder):
    (folder / "kernel.c").write_text(f"{PRELUDE}{HEAD}{{ {loops} }}")
    kernel, _, dialect = kernel_of(folder / "kernel.c", "kernel", ("-O2",))
    return kernel, find_nests(kernel, dialect, {"n": 40, "m": 40}, False)


@pytest.mark.long_except("in turns", "uneven")
@pytest.mark.parametrize(
    ("x", "z", "runs"),
    [
        pytest.param("a + at * ld", "c + at * ld", True, id="blocks"),
        pytest.param("c + 2 * at * ld", "c + (2 * at + 1) * ld", True, id="in turns"),
        pytest.param("c + 2 * at * ld", "c + 2 * at * ld + m - 1", False, id="in turns, touching"),
        pytest.param("a + at * ld + (at == n - 1)", "c + at * ld", False, id="uneven"),
        pytest.param("a + at * ld", "c + (n - at) * ld", False, id="downwards"),
        pytest.param("a + at * ld", "c", False, id="one row for all"),
    ],
)
def test_new_loops_run_only_on_rows_that_lie_evenly_and_apart(tmp_path, x, z, runs):
    assert bool(compare(text_of(SHIFTED, x, z), tmp_path, Setup()).ran) == runs


@pytest.mark.long
def test_a_product_reads_only_the_entries_that_the_source_does(tmp_path):
    summed = "for (int k = 0; k < n; k++) z[i][j] += x[k][i] * x[k][j];"
    text = text_of(
        f"m = MIN(n, m); for (int i = 0; i < m; i++) {ROW}{summed}", "a + at * ld", "c + at * ld"
    )
    assert compare(text, tmp_path, Setup("clang", standard="c++17")).ran


@pytest.mark.long
def test_ragged_rows_may_lie_anywhere(tmp_path):
    body = "double *a = x[i], *c = z[i], t = 0; for (int k = 0; k < w[i]; k++) t += a[k]; *c = t;"
    text = text_of(f"{EACH}{{ {body} }}", "a + at * at % 7 * ld", "c + n - at")
    assert compare(text, tmp_path, Setup(having="ROWS_UNROLL")).ran


@pytest.mark.parametrize(
    ("loops", "reason"),
    [
        (f"{EACH}{ROW} if (w[j]) z[i][j] = 1;", "picks a row that only some data reaches"),
        (f"{EACH}{ROW} z[i][j] = x[w[i]][j];", "its rows may lie anywhere"),
        (f"{EACH}{{ x[i] = z[i]; x[i][0] = 1; }}", "it changes the pointer"),
        (f"{EACH}{{ x = z; x[i][0] = 1; }}", "it changes the pointer"),
    ],
    ids=["under a condition", "by data", "an entry changes", "the table changes"],
)
def test_what_the_guard_could_not_check_is_refused(tmp_path, loops, reason):
    _, found = read(loops, tmp_path)
    assert not found.nests
    assert reason in found.refusals[0].text


def test_a_row_that_was_taken_earlier_is_not_looked_up_again(tmp_path):
    _, found = read(f"double *row = z[0]; z[0] = z[1]; {ROW} row[j] = 1;", tmp_path)
    assert [list(nest.storage) for nest in found.nests] == [["row"]]


def test_one_pass_over_each_row_is_rewritten_alone_and_needs_no_even_rows(tmp_path):
    _, found = read(f"{EACH}{{ double *row = z[i]; {ROW} row[j] *= 2; }}", tmp_path)
    assert [(nest.loop, nest.guard.tables) for nest in found.nests] == [(1, ())]


def test_no_input_is_made_up_for_a_table(tmp_path):
    assert read("z[0][0] = 1;", tmp_path)[0].unset_members == ("z",)


VECTORS = """#include <vector>
typedef std::vector<std::vector<float>> Matrix;
struct Grid { Matrix cells; float &at(size_t i, size_t j) { return cells[i][j]; } };
void kernel(int n, int m, const Matrix &x, Grid &z)
{
    for (size_t i = 0; i < x.size(); i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < n; k++) z.at(i, j) += x[i][k] * x[k][j];
}
#ifdef WITH_CALLER
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    Matrix x(n, std::vector<float>(n + m));
    Grid z = {Matrix(n, std::vector<float>(m))};
    // Whatever the allocator does, two rows in this order are evenly spaced.
    for (Matrix *each : {&x, &z.cells})
        if (n == 2 && (*each)[0].data() > (*each)[1].data()) (*each)[0].swap((*each)[1]);
    for (int i = 0; i < n; i++) FILL(float, x[i], n + m, a[i * ld + at]);
    kernel(n, m, x, z);
    for (int i = 0; i < n; i++) FILL(float, c + i * ld, m, z.cells[i][at]);
}
#endif"""


@pytest.mark.long
def test_a_vector_of_vectors_is_a_table_too(tmp_path):
    result = compare(VECTORS, tmp_path, Setup(standard="c++17", build=("-O1",)))
    assert result.is_whole
    assert result.ran


@pytest.mark.long
def test_a_class_that_derives_from_a_vector_is_no_row(tmp_path):
    (tmp_path / "kernel.cpp").write_text(f"""#include <vector>
    struct Row : std::vector<float> {{ long tag; }};
    void kernel(int n, int m, std::vector<Row> &z, std::vector<std::vector<float>> &x)
    {{ {EACH}{ROW} z[i][j] += 1; {EACH}{ROW} x[i][j] += 1; }}""")
    kernel, _, dialect = kernel_of(tmp_path / "kernel.cpp", "kernel", ("-O2",))
    assert [nest.loop for nest in find_nests(kernel, dialect, {}, False).nests] == [2]
