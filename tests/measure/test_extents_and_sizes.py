import pytest

from itercomp.compiler.analysis.extents import OutOfBounds, infer_extents
from itercomp.compiler.analysis.operation_count import count_operations
from itercomp.compiler.analysis.shapes import Shapes
from itercomp.compiler.analysis.sizes import check_arguments
from itercomp.core.errors import UserError
from itercomp.core.spec import ArraySpec, Spec
from support import CASES, kernel_of

I = "for (int i = 0; i < n; i++)"  # noqa: E741
J = "for (int j = 0; j < n; j++)"


def read(folder, source):
    (folder / "f.c").write_text(source)
    return kernel_of(folder / "f.c", "f")[0]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{I} {J} a[i * n + j] = 0;", (0, 99)),
        (f"{I} for (int j = 0; j < i; j++) a[i - j] = 0;", (1, 9)),
        (f"{I} a[i - 2] = a[i + 3];", (-2, 12)),
        (f"{I} if (i > 0 && i != n - 1) a[i] = a[i - 1] + a[i + 1];", (0, 9)),
        (f"{I} a[i] = i ? a[i - 1] : 0;", (0, 9)),
        (f"{I} {{ if (i == 0) continue; a[i - 1] = 0; }}", (0, 8)),
        ("for (unsigned i = n; i-- > 0;) a[i] = 0;", (0, 9)),
        ("for (int i = n; i >= 1; i -= 4) a[i] = 0;", (2, 10)),
        ("for (int i = 0; i != n; i++) a[i] = 0;", (0, 9)),
        (f"int w = n + 2; {I} {J} {{ int at = i * w + j; a[at] = 0; }}", (0, 117)),
        (f"{I} a[i % 4 + i / 4] = 0;", (0, 4)),
        (f"{I} a[(i * i) & 63] = 0;", (0, 63)),
        (f"{I} a[bytes[i]] = 0;", (0, 255)),
        (f"{I} {{ int v = words[i]; a[v < 0 ? 0 : v > n ? n : v] = 0; }}", (0, 10)),
        (f"{I} {{ int v = i + 3; if (v >= n) v = n - 1; a[v] = 0; }}", (3, 9)),
        (f"{I} if (a[i] > 0) return a[i + 1] > 0;", (0, 10)),
        ("for (int i = 0; i < n - 10; i++) a[i] = 0;", (0, -1)),
    ],
)
def test_an_extent_is_what_the_loops_touch(tmp_path, body, expected):
    source = f"int f(int n, float *a, unsigned char *bytes, int *words) {{ {body} return 0; }}"
    extent = infer_extents(read(tmp_path, source), Spec(), {"n": 10})["a"]
    assert (extent.least, extent.greatest) == expected


def test_declared_dimensions_and_the_spec_win(tmp_path):
    kernel = read(tmp_path, f"void f(int n, float a[n][20], float *b) {{ {I} a[i][0] = b[i]; }}")
    extents = infer_extents(kernel, Spec(arrays={"b": ArraySpec(size="3 * n")}), {"n": 10})
    assert (extents["a"].count, extents["b"].count) == (200, 30)


def test_sizes_that_overrun_a_fixed_array_are_noticed_and_never_picked(tmp_path):
    kernel = read(tmp_path, f"float a[90][70]; void f(int n) {{ {I} {J} a[i][j] = 0; }}")
    with pytest.raises(OutOfBounds):
        infer_extents(kernel, Spec(), {"n": 71})
    assert Shapes(kernel, Spec()).for_tuning() == {"n": 70}


def test_leading_dimensions_follow_from_the_sizes():
    kernel, *_ = kernel_of(CASES / "nests.c", "scaled_product")
    args = Shapes(kernel, Spec(args={"m": 300, "n": 400, "k": 500})).for_tuning()
    assert (args["lda"], args["ldb"], args["ldc"]) == (500, 500, 400)
    assert args["alpha"] != args["beta"] and not {args["alpha"], args["beta"]} & {0, 1}


@pytest.mark.parametrize(
    ("index", "expected"),
    [("i * p + j * q + k + at", (40, 4)), ("(i * p + j) * q + k + at", (10, 4))],
)
def test_nested_strides_leave_no_overlap(tmp_path, index, expected):
    loops = f"{I} {J} for (int k = 0; k < 4; k++)"
    kernel = read(
        tmp_path, f"void f(int n, int p, int q, int at, int *a) {{ {loops} a[{index}]++; }}"
    )
    args = Shapes(kernel, Spec(args={"n": 10})).for_tuning()
    assert (args["p"], args["q"], args["at"]) == (*expected, 0)


@pytest.mark.parametrize("function", ["matmul", "scaled_product", "distances", "fir", "smooth"])
def test_picked_sizes_give_some_milliseconds_of_work(function):
    kernel, *_ = kernel_of(CASES / "nests.c", function)
    assert 1e7 < count_operations(kernel, Shapes(kernel, Spec()).for_tuning()) < 1e8


def test_picked_sizes_meet_the_assumptions():
    kernel, *_ = kernel_of(CASES / "nests.c", "fir")
    args = Shapes(kernel, Spec(assume=("taps % 7 == 0 && taps < 50", "n > taps"))).for_tuning()
    assert args["taps"] == 49 and args["n"] > 10000


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (Spec(args={"tap": 4}), "did you mean 'taps'?"),
        (Spec(arrays={"xx": ArraySpec()}), "did you mean 'x'?"),
        (Spec(args={"n": 1.5}), "not a whole number"),
        (Spec(args={"n": 2**31}), "out of range"),
        (Spec(args={"taps": 3}, assume=("n > 0 && taps % 2 == 0",)), "'taps % 2 == 0'"),
        (Spec(assume=("tapz > 0",)), "did you mean 'taps'?"),
    ],
)
def test_a_mistake_in_the_arguments_is_named(spec, words):
    kernel, *_ = kernel_of(CASES / "nests.c", "fir")
    with pytest.raises(UserError) as error:
        check_arguments(kernel, spec)
    assert words in f"{error.value.cause} {error.value.remedy}"


def test_picking_sizes_does_not_find_the_extents_at_every_step(tmp_path, monkeypatch):
    body = f"{I} for (int j = 0; j < m; j++) a[i * m + j] += 1;"
    kernel, asked = read(tmp_path, f"void f(int n, int m, float *a) {{ {body} }}"), []
    monkeypatch.setattr(
        "itercomp.compiler.analysis.shapes.infer_extents",
        lambda *words: asked.append(words) or infer_extents(*words),
    )
    args = Shapes(kernel, Spec()).for_tuning()
    assert min(args.values()) > 1000
    assert len(asked) < 40


def test_a_byte_with_many_cases_is_bounded_by_its_type(tmp_path):
    chosen = "".join(f"v = x[i + {k}] > v ? v + 1 : v; " for k in range(6))
    body = f"{I} {{ int v = 0; {chosen} a[(unsigned char)v] = 0; }}"
    kernel = read(tmp_path, f"void f(int n, int *a, const unsigned char *x) {{ {body} }}")
    extent = infer_extents(kernel, Spec(), {"n": 10})["a"]
    assert (extent.least, extent.greatest) == (0, 255)
