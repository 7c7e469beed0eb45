"""C-style loops in a C++ file are read, and what only C++ has is left alone."""

import subprocess

import pytest
from snippets import loops, opaques

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.frontend.reader import defined_functions
from itercomp.compiler.ir.expressions import Call
from itercomp.core.errors import CannotTune
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import kernel_of

LIBRARY = """
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>
template <class T> T twice(T x) { return x + x; }
namespace dsp { namespace {
float gain = 2;
}
using real = float;
struct Shape { int rows; int size() const { return rows; } };
void scale(const Shape &shape, const real *x, real *y) {
    for (int left = shape.rows; left--;) *y++ = static_cast<real>(gain) * std::fabs(*x++);
}
}
namespace other {
extern "C" void shift(int n, std::int16_t *x, bool up) { while (n--) *x++ >>= up ? 1 : 2; }
}
extern "C" { float total(const std::vector<float> &v) {
    std::string name = R"(a "name"; })"; float s = 0; for (float x : v) s += twice(x); return s;
} }
"""


def read(folder, text, function="f", compiler="g++", standard="c++17"):
    (folder / "kernel.cpp").write_text(text)
    return kernel_of(folder / "kernel.cpp", function, ("-O2", f"-std={standard}"), compiler)


@pytest.mark.parametrize(("compiler", "standard"), [("g++", "c++20"), ("clang++", "c++11")])
@pytest.mark.long_except("clang*")
def test_functions_in_namespaces_are_found_and_rewritten(tmp_path, compiler, standard):
    total, command, dialect = read(tmp_path, LIBRARY, "total", compiler, standard)
    assert defined_functions(command, dialect) == {"scale": True, "shift": True, "total": True}
    assert len(loops(total)) == len(find_nests(total, dialect, {}, False).nests) == 1
    rewrites = []
    for name, args in ("dsp::scale", {}), ("shift", {"n": 1000}):
        kernel = read(tmp_path, LIBRARY, name, compiler, standard)[0]
        job = Job(
            name, kernel, command, dialect, this_machine(), Spec(), tmp_path, "exact", Effort()
        )
        space = loops_space(job, args)
        rewrites.append((kernel, space.variant(space.starts()[0]).rewrite))
    names = [kernel.qualified_name for kernel, _ in rewrites]
    assert names == ["::dsp::scale", "::other::shift"]
    (tmp_path / "tuned.cpp").write_bytes(splice(command.source, rewrites))
    flags = [*command.flags, "-Wall", "-Wextra", "-Werror", "-pedantic", "-fsyntax-only"]
    subprocess.run([compiler, *flags, "tuned.cpp"], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "text",
    [
        "int i; int &same = i; for (i = 0; i < n; i++) a[i] = 0; a[0] = same;",
        "int i; const int &same = i; for (i = 0; i < n; i++) a[i] = 0; a[0] = same;",
        "int i = 0; int &same = ++i; for (i = 0; i < n; i++) a[i] = 0; a[0] = same;",
        "int i; auto last = [&] { return i; }; for (i = 0; i < n; i++) a[i] = 0; a[0] = last();",
        "int i; const int &k = std::min(i, n); for (i = 0; i < n; i++) a[i] = 0; a[0] = k;",
        "for (int i = 0; i < n; i++) a[i] = bump(n);",
        "float *&same = a; while (n--) *a++ = 0; *same = 1;",
        "for (int i = 0; i < n; i++) a[i] = (int &)a[i];",
        "for (int i = 0; i < n; i++) if (n--; a[i] > 0) a[i] = 0;",
        "for (int i = 0; i < n; i++) if (float x = a[i]) a[i] = x * x;",
        "for (int i = 0; int left = n - i; i++) a[i] = left;",
        "for (int i = 0; i < n; i++) (a[i] > 0 ? i : n) += 1;",
        "for (int i = 0; i < n; i++) { Counted c; a[i] = 0; }",
        "for (int i = 0; i < n; i++) a[i] = mine::sqrt(a[i]);",
        "for (int i = 0; i < n; i++) try { a[i] = 0; } catch (...) {}",
        "auto g = [=] { for (int i = 0; i < n; i++) a[i] = 0; }; g();",
    ],
)
def test_a_loop_that_cplusplus_reaches_into_is_left_alone(tmp_path, text):
    prelude = """struct Counted { Counted(); }; namespace mine { double sqrt(double); }
        namespace std { template <class T> const T &min(const T &, const T &); }
        inline int bump(int &x) { x -= 1; return x; }"""
    kernel, _, dialect = read(tmp_path, f"{prelude} void f(int n, float *a) {{ {text} }}")
    assert not find_nests(kernel, dialect, {"n": 100}, False).nests


def test_a_minimum_takes_no_address(tmp_path):
    text = "void f(int n, float *a) { for (int i = 0; i < n; ++i) a[i < 9 ? i : n] = 0; }"
    assert not opaques(read(tmp_path, text)[0])


def test_an_overload_of_the_library_is_the_c_function_of_its_type(tmp_path):
    text = "#include <cmath>\nvoid f(float *a) { a[0] = std::sqrt(a[1]); a[1] = std::abs(a[2]); }"
    values = [statement.value for statement in read(tmp_path, text)[0].body]
    assert [value.function for value in values if isinstance(value, Call)] == ["sqrtf", "fabsf"]


def test_an_edited_template_changes_the_fingerprint(tmp_path):
    text = "template <int> struct K { enum { v = %d }; }; void f(int *a) { *a = K<1>::v; }"
    first, second = (read(tmp_path, text % value)[0].fingerprint for value in (1, 2))
    assert first != second


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("void f(int) {} void f(float) {}", "overloaded"),
        ("struct A { void f() {} };", "not-c"),
        ("template <class T> void f(T) {}", "not-c"),
        ("void f() { nothing x; }", "parse-error"),
    ],
)
def test_a_function_that_cannot_be_read_has_its_reason(tmp_path, text, code):
    with pytest.raises(CannotTune) as caught:
        read(tmp_path, text)
    assert caught.value.reason.code == code


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("auto [a, b] = p[i]; y[i] = a + b;", "structured binding"),
        ("const auto &[a, b] = p[i]; y[i] = a + b;", "structured binding"),
        ("try { y[i] = 1; } catch (...) {}", "'try'"),
        ("if (int a = p[i].a) y[i] = a;", "'if' declares a variable"),
    ],
)
def test_the_reason_names_what_is_not_read(tmp_path, statement, named):
    loop = f"for (int i = 0; i < n; i++) {{ {statement} }}"
    kernel = read(tmp_path, f"struct P {{ int a, b; }}; void f(int n, P *p, int *y) {{ {loop} }}")[
        0
    ]
    assert named in opaques(kernel)[0].reason
