"""Helpers and methods are inlined only where their struct is one that the kernel can name."""

import subprocess
from dataclasses import replace

import pytest

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.codegen.hooks import Hook, splice_hooks
from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.source import definition_lines, read_definition
from itercomp.core.spec import Effort, Spec
from itercomp.core.variant import FunctionCopy
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import from_flags, kernel_of, probe, require

STRUCTS = """
typedef struct { int n; float *p; float own[8]; } S;
typedef struct { float *p; } Other;
static float get(const S *s, int i) { return s->p[i]; }
"""
CLASSES = """
struct Base { float *p; float get(int i) const { return p[i]; } int n; int &count() { return n; } };
struct Derived : Base { float *p; };
struct Virtual { float *p; virtual float get(int i) const { return p[i]; } };
struct Copied { Copied(const Copied &); float *p; };
inline float first(Copied c) { return c.p[0]; }
"""


def read(folder, text, name="f", compiler="gcc", flags=()):
    source = folder / ("kernel.c" if compiler == "gcc" else "kernel.cpp")
    source.write_text(text)
    command = from_flags([require(compiler)], ("-O2", *flags), source, folder)
    dialect = probe(command)
    (line,) = definition_lines(command, dialect, name, source)
    return read_definition(command, dialect, name, source, line), command, dialect


def refusals(folder, text, **options):
    kernel, _, dialect = read(folder, text, **options)
    found = find_nests(kernel, dialect, {}, False)
    assert not kernel.frozen and bool(found.nests) != bool(found.refusals)
    return [reason.text for reason in found.refusals]


@pytest.mark.parametrize(
    ("helper", "statement"),
    [
        ("", "a[i] = get(s + i, i);"),
        ("", "a[i] = get(s, i); s++;"),
        ("", "a[i] = get((void *)other, i);"),
        ("", "a[i] = get(any, i);"),
        ("", "if (a[i] > 0) a[i] = get(s, i);"),
        ("", "S own = *s; a[i] = get(&own, i);"),
        ("static float h(S s, int i) { s.n++; return s.p[s.n]; }", "a[i] = h(*s, i);"),
        ("static void h(S s, int i) { s.own[i] = 1; }", "h(*s, i);"),
        ("static float h(const S *s, int i) { s++; return s->p[i]; }", "a[i] = h(s, i);"),
        ("static void h(S *s) { s->n = 0; }", "if (a[i] > 0) h(s);"),
        ("static int h(S c, S *s) { s->n = 0; return c.n; }", "a[i] = h(*s, s);"),
        ("static S g;", "g.n += a[i];"),
        ("int g; static int h(void) { return g++; }", "a[i] = h();"),
        ("int i; static int h(void) { return i; }", "a[i] = h();"),
        ("volatile int g; static int h(void) { return g; }", "a[i] = h();"),
        ("extern int g __attribute__((weak)); static int h(void) { return g; }", "a[i] = h();"),
        ("float *g; static float h(void) { return *g++; }", "a[i] = h();"),
        ("static int h(void) { extern int g; return g; }", "a[i] = h();"),
        ("float *g;", "a[i] = g ? 1 : 0;"),
        ("", "a[i] = s[i].n; s++;"),
        ("", "a[i] = s[i].p[0];"),
        ("", "a[i] = ((S *)any)[i].n;"),
        ("struct { int x : 3; } g[9];", "a[i] = g[i].x;"),
        ("struct { volatile int x; } g[9];", "a[i] = g[i].x;"),
        ("struct { int x; } *g[9];", "a[i] = g[i][i].x;"),
        ("struct { S **rows; } g;", "a[i] = (*g.rows)[i].n;"),
        ("struct __attribute__((packed)) { char c; int x; } g[9];", "a[i] = g[i].x;"),
        ("void abort(void);", "if (a[i] < 0) abort(); a[i] = 1;"),
        ("void abort(void);", "if (!s) abort(); a[i] = get(s, i);"),
        ("", "float big[2000]; big[0] = a[i]; a[i] = big[0];"),
        ("", "float open[n]; open[0] = a[i]; a[i] = open[0];"),
    ],
)
def test_a_struct_or_global_that_may_be_another_keeps_the_loop(tmp_path, helper, statement):
    head = "void f(int n, float *a, S *s, Other *other, void *any)"
    assert refusals(
        tmp_path, f"{STRUCTS}{helper} {head} {{ for (int i = 0; i < n; i++) {{ {statement} }} }}"
    )


def test_a_global_that_is_declared_after_the_kernel_keeps_the_loop(tmp_path):
    kernel = "void f(int n, float *a) { for (int i = 0; i < n; i++) a[i] = h(); }\n"
    helper = "int g; static int h(void) { return g; }\n"
    assert refusals(tmp_path, f"static int h(void);\n{kernel}{helper}") == ["it calls 'h'"]
    late = read(tmp_path, f"static int h(void);\n{kernel}{helper}")[0].fingerprint
    early = f"static int h(void);\n{helper}{kernel}"
    assert not refusals(tmp_path, early) and read(tmp_path, early)[0].fingerprint != late


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("a[i] = d.get(i);", "it passes 'd' as another type"),
        ("a[i] = v.get(i);", "it calls the virtual method 'get'"),
        ("a[i] = first(c);", "it passes a 'Copied' by value"),
        ("a[i] = (b.*m)(i);", "it calls a function through a pointer"),
        ("b.count() += i;", "it assigns to something that is not a variable"),
        ("r += a[i];", "it writes to 'r'"),
        ("a[i] = (float &)b.count();", "it casts to a reference"),
        ("a[i] = b.get(i) * b.count() + r;", None),
    ],
)
def test_a_method_is_inlined_only_if_its_object_is_plain(tmp_path, statement, reason):
    head = "void f(int n, float *a, Base &b, Derived &d, Virtual &v, Copied &c, float &r,"
    head += " float (Base::*m)(int) const)"
    text = f"{CLASSES}{head} {{ for (int i = 0; i < n; i++) {statement} }}"
    assert refusals(tmp_path, text, compiler="g++") == ([reason] if reason else [])


@pytest.mark.long
def test_a_vector_that_checks_its_indices_keeps_the_loop(tmp_path):
    text = "#include <vector>\n"
    text += "void f(int n, std::vector<int> &v) { for (int i = 0; i < n; i++) v[i] = 0; }"
    assert not refusals(tmp_path, text, compiler="g++")
    assert refusals(tmp_path, text, compiler="g++", flags=["-D_GLIBCXX_ASSERTIONS"])


@pytest.mark.long
@pytest.mark.parametrize(
    "kind", ["vector<int *>", "vector<std::vector<int>>", "array<int[4], 4>", "vector<int> *"]
)
@pytest.mark.parametrize("element", ["v[i][0]", "v.data()[i][0]"])
def test_a_container_of_rows_is_not_taken_for_one_of_numbers(tmp_path, kind, element):
    element = element.replace("v.data()", "(v + 0)") if kind.endswith("*") else element
    text = "#include <array>\n#include <vector>\n"
    text += f"void f(int n, std::{kind} &v) {{ for (int i = 0; i < n; i++) {element} = 0; }}"
    if (kind, element) != ("vector<std::vector<int>>", "v[i][0]"):
        assert refusals(tmp_path, text, compiler="g++")
        return
    (tmp_path / "rows.cpp").write_text(text)
    (array,) = kernel_of(tmp_path / "rows.cpp", "f", compiler="g++")[0].arrays.values()
    assert array.row_entry and len(array.dimensions) == 2


METHODS = """
#include <vector>
namespace heat {
class Grid {
public:
    Grid(int rows, int columns) : rows_(rows), columns_(columns), cells_(rows * columns + 1, 1) {}
    float &operator()(int i, int j) { return cells_[i * columns_ + j]; }
    float operator()(int i, int j) const;
    void smooth(const Grid &from);
    void ramp(const float &step) {
        for (int j = 0; j < columns_; j++)
            for (int i = 0; i < this->rows_; i++) (*this)(i, j) += step * (float)(i * j % 7);
    }
private:
    int rows_, columns_;
    std::vector<float> cells_;
};
inline float Grid::operator()(int i, int j) const { return cells_[i * columns_ + j + SHIFT]; }
void Grid::smooth(const Grid &from) {
    for (int j = 1; j < columns_; j++)
        for (int i = 0; i < rows_; i++) (*this)(i, j) = (from(i, j - 1) + from(i, j)) / 2;
}
}
extern "C" int printf(const char *, ...);
int rewritten;
int main() {
    for (int n = 0; n < 60; n += 19) {
        heat::Grid one(n, n + 3), other(n, n + 3);
        one.ramp(0.5f), one.ramp(one(0, 0)), other.smooth(one), other.smooth(other);
        for (int i = 0; i < n * (n + 3); i++) printf("%a ", other(0, i));
    }
    return !rewritten;
}
"""


def counted_rewrite(kernel, command, dialect, sizes):
    folder = command.source.parent
    job = Job("f", kernel, command, dialect, this_machine(), Spec(), folder, "exact", Effort())
    space = loops_space(job, sizes)
    rewrite = space.variant(space.starts()[0]).rewrite
    (call,) = rewrite.replacements
    return replace(rewrite, replacements=(replace(call, call=f"({call.call} && ++rewritten)"),))


def runs_of_each_form(source, pairs, compiler, *options):
    """Of the original, and of the rewrites in place, in copies and in hooks."""
    hook = Hook("", "1", "int itercomp_choice = 1;", "[](void *, unsigned long) {}")
    text, folder = source.read_bytes(), source.parent
    texts = [
        text,
        splice(source, pairs),
        splice(source, [(k, replace(r, copies=(FunctionCopy(),))) for k, r in pairs]),
        splice_hooks(source, [(k, hook, [r]) for k, r in pairs], text),
    ]
    runs = []
    for each in texts:
        (folder / "built.cpp").write_bytes(each)
        flags = ["-O1", "-ffp-contract=off", "-Wall", "-Wextra", "-Werror", *options]
        subprocess.run([compiler, *flags, "built.cpp", "-o", "built"], cwd=folder, check=True)
        runs.append(subprocess.run([folder / "built"], capture_output=True))
    return runs


@pytest.mark.long
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_loops_of_methods_are_rewritten_in_place_in_copies_and_in_hooks(tmp_path, compiler):
    text, pairs = "extern int rewritten;" + METHODS.replace("SHIFT", "0"), []
    for name in "ramp", "smooth":
        kernel, command, dialect = read(tmp_path, text, name, compiler)
        sizes = {"this_rows_": 40, "this_columns_": 43}
        pairs.append((kernel, counted_rewrite(kernel, command, dialect, sizes)))
    runs = runs_of_each_form(command.source, pairs, compiler)
    assert [run.returncode for run in runs] == [1, 0, 0, 0]
    assert len({run.stdout for run in runs}) == 1


@pytest.mark.long
def test_an_edited_accessor_changes_the_fingerprint_of_a_method(tmp_path):
    kernels = (read(tmp_path, METHODS.replace("SHIFT", n), "smooth", "g++")[0] for n in "01")
    assert next(kernels).fingerprint != next(kernels).fingerprint


def test_a_member_that_a_template_copies_is_not_copied_number_by_number(tmp_path):
    """The tree of a list does not show the constructors that it calls."""
    text = """struct Greedy {
        Greedy(float given) : x(given) {}
        template <class T> Greedy(T &other) : x(other.x + 1) {}
        float x;
    };
    struct Holder { Greedy held; };
    void f(int n, float *a) {
        for (int i = 0; i < n; i++) { Greedy one(a[i] * 2); Holder two{one}; a[i] = two.held.x; }
    }"""
    kernel, _, dialect = read(tmp_path, text, "f", "g++")
    assert not find_nests(kernel, dialect, {"n": 40}, False).nests


TEMPLATES = """
extern int rewritten;
extern "C" int printf(const char *, ...);
namespace maths {
struct Pair { float x, y; Pair &operator+=(Pair o) { x += o.x; y += o.y * GAIN; return *this; } };
template <class T> class Matrix {
public:
    explicit Matrix(int n) : n_(n) { for (int i = 0; i < 900; i++) cells_[i] = T(i % 7) / 3; }
    T at(int i) const { return cells_[i]; }
    Matrix operator*(const Matrix &other) const {
        Matrix product(n_);
        for (int i = 0; i < n_; i++)
            for (int j = 0; j < n_; j++)
                for (int k = 0; k < n_; k++)
                    product.cells_[i * n_ + j] += cells_[i * n_ + k] * other.cells_[k * n_ + j];
        return product;
    }
private:
    int n_;
    T cells_[900];
};
template <class T, int STEP> void spread(T *x, int n) {
    for (int i = 0; i < n; i++) x[i] += x[n + i * STEP];
}
template <class T> void both(T *x, int n) { spread<T, 2>(x, n), spread<T, 1>(x, n); }
}
int rewritten;
int main() {
    maths::Pair pairs[200];
    double numbers[200];
    for (int i = 0; i < 200; i++) pairs[i] = {i * 0.1f, 1}, numbers[i] = i * 0.1;
    maths::both(pairs, 50), maths::both(numbers, 50);
    const auto narrow = maths::Matrix<float>(29) * maths::Matrix<float>(29);
    const auto wide = maths::Matrix<double>(29) * maths::Matrix<double>(29);
    for (int i = 0; i < 200; i++)
        printf("%a %a %a %a\\n", pairs[i].x + pairs[i].y, numbers[i], narrow.at(i), wide.at(i));
    return rewritten;
}
"""


@pytest.mark.long
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_loops_of_a_template_are_rewritten_in_one_instance_alone(tmp_path, compiler):
    text, pairs = TEMPLATES.replace("GAIN", "2"), []
    for name, sizes in ("operator*", {"this_n_": 29}), ("spread", {"n": 50}):
        kernel, command, dialect = read(tmp_path, text, name, compiler, ["-std=c++17"])
        pairs.append((kernel, counted_rewrite(kernel, command, dialect, sizes)))
    runs = runs_of_each_form(command.source, pairs, compiler, "-std=c++17")
    assert [run.returncode for run in runs] == [0, 2, 2, 2]
    assert len({run.stdout for run in runs}) == 1


def test_an_edit_to_the_type_that_a_template_is_given_changes_its_fingerprint(tmp_path):
    texts = (TEMPLATES.replace("GAIN", gain) for gain in "23")
    first, second = (read(tmp_path, text, "spread", "g++", ["-std=c++17"])[0] for text in texts)
    assert not first.frozen and first.fingerprint != second.fingerprint
