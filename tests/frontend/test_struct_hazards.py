"""A struct is split into scalars only where nothing can tell."""

import pytest

from itercomp.compiler.analysis.nests import find_nests
from support import kernel_of

PAIR = "struct V { float x, y; };"
COPY = "V v = p[i]; a[i] = v.x;"


def read(folder, types, body):
    source = folder / "kernel.cpp"
    source.write_text(f"{types} void f(int n, float *a, V *p) {{ {body} }}")
    kernel, _, dialect = kernel_of(source, "f", ("-O2", "-std=c++20"), "g++")
    return kernel, find_nests(kernel, dialect, {}, False)


def is_read(folder, types, statement):
    found = read(folder, types, f"for (int i = 0; i < n; i++) {{ {statement} }}")[1]
    return bool(found.nests) and not found.refusals


@pytest.mark.parametrize(
    ("types", "statement"),
    [
        (PAIR, COPY),
        ("struct V { float x; V(const V &) = default; ~V() = default; };", COPY),
        ("template <class T> struct W { T x; }; using V = W<float>;", "p[i] = p[i + 1];"),
        ("struct V { float x; void operator++(int) { x += 1; } };", "p[i]++;"),
        (
            "struct In { float y; In() = default; In(int); }; struct V { float x; In in; };",
            "V v{1}; a[i] = v.in.y;",
        ),
        (
            f"{PAIR} inline V &twice(V &v) {{ v.x *= 2; return v; }}",
            "V v = twice(p[i]); a[i] = v.x;",
        ),
    ],
)
def test_a_plain_struct_is_split(tmp_path, types, statement):
    assert is_read(tmp_path, types, statement)


@pytest.mark.parametrize(
    ("types", "statement"),
    [
        ("struct V { float x; V(const V &o) : x(-o.x) {} };", COPY),
        ("struct V { float x; ~V(); };", COPY),
        ("template <class T> struct W { T x; ~W(); }; using V = W<float>;", COPY),
        (
            "template <class T> struct W; using V = W<float>;"
            "template <class T> struct W { T x; ~W(); };",
            COPY,
        ),
        (
            "template <class T> struct W {}; using V = W<float *>;"
            "template <class T> struct W<T *> { T x; ~W(); };",
            COPY,
        ),
        ("struct In { float y; ~In(); }; struct V { float x; In in; };", COPY),
        (
            "struct In { float y; void operator=(const In &); }; struct V { In in; };",
            "p[i] = p[0];",
        ),
        ("struct Base { float y; }; struct V : Base { float x; };", COPY),
        ("struct V { float x; virtual void g(); };", COPY),
        ("union V { float x; int bits; };", COPY),
        ("struct V { float x; union { float y; int bits; }; };", COPY),
        ("struct V { float x; int bits : 3; };", COPY),
        ("struct V { float x; volatile float y; };", COPY),
        ("struct V { float x; char c; };", "p[i] = V{a[i], 1};"),
        ("float next(); struct V { float x = next(); };", "V v; a[i] = v.x;"),
        ("struct V { float x, y = x; };", "V v{a[i]}; a[i] = v.y;"),
        ("struct In { float y; In(); }; struct V { float x; In in; };", "V v{1}; a[i] = v.in.y;"),
        ("struct In { float y; In(int); }; struct V { In in; };", "V v{1}; a[i] = v.in.y;"),
        ("struct V { float x; V(); };", "V v[2]; a[i] = v[1].x;"),
        ("struct V { float x; V(float); };", "V v[2] = {1, 2}; a[i] = v[1].x;"),
        ("float g; struct V { float x; V(float s = g++) : x(s) {} };", "V v; a[i] = v.x;"),
        (
            "struct In { float y; In(float); }; inline In::In(float s = 2) : y(s) {}"
            "struct V { float x; In in; };",
            "V v{1}; a[i] = v.in.y;",
        ),
        (
            "int g; struct In { float y; }; inline In made() { g += 1; return {1}; }"
            "struct V { float x; In in = made(); };",
            "a[i] = V{a[i]}.x; g += 2;",
        ),
        (
            f"{PAIR} inline float scaled(float x, float s = 2) {{ return x * s; }}",
            "float scaled(float, float = 3); a[i] = scaled(a[i]);",
        ),
        (f"{PAIR} template <int N> struct T {{ static float k; }};", "a[i] = T<1>::k - T<2>::k;"),
        (f"{PAIR} template <int N> struct T {{ static V w[2]; }};", "a[i] = T<1>::w[0].x;"),
        (PAIR, "V v{1, v.x}; a[i] = v.y;"),
        (PAIR, "V v{}, w{}; (a[i] > 0 ? v : w).x = 1; a[i] = v.x;"),
        (PAIR, "V v{}; float *x = &v.x; *x = 1; a[i] = v.x;"),
        (PAIR, "static V v; v = p[i]; a[i] = v.x;"),
        (
            f"{PAIR} inline V &twice(V &v) {{ v.x *= 2; return v; }}",
            "a[i] = twice(p[i]).x + p[0].x;",
        ),
        (
            f"{PAIR} inline V &pick(V &v, V &w) {{ if (v.x > 0) return v; return w; }}",
            "pick(p[0], p[i]).y = 1;",
        ),
        (f"{PAIR} V *rows[3];", "for (V *row : rows) a[i] += row->x;"),
        (f"{PAIR} float row[3]; int g;", "for (g++; float x : row) a[i] += x;"),
        (PAIR, "float d = 0; a[(int)(d = 1)] = d;"),
    ],
)
def test_a_struct_with_more_to_it_keeps_the_loop(tmp_path, types, statement):
    assert not is_read(tmp_path, types, statement)


@pytest.mark.parametrize(
    ("before", "is_reachable"),
    [
        ("V sum{}; show(sum.x);", False),
        ("V sum{}; keep(sum);", True),
        ("V sum = made();", True),
        ("V sum{}; auto reset = [&] { sum.x = 0; }; run(reset);", True),
    ],
)
def test_a_struct_that_other_code_may_reach_stays_in_memory(tmp_path, before, is_reachable):
    types = f"{PAIR} void show(float), keep(const V &); V made(); template <class F> void run(F);"
    loop = "for (int i = 0; i < n; i++) sum.x += a[i];"
    kernel, found = read(tmp_path, types, f"{before} {loop} *a = sum.x;")
    (number,) = (each for each in kernel.scalars.values() if each.spelling == "sum.x")
    assert found.nests and number.address_taken == is_reachable


@pytest.mark.long
def test_a_range_is_evaluated_again_only_if_that_changes_nothing(tmp_path):
    types = f"#include <vector>\n{PAIR} std::vector<std::vector<float>> rows; int g;"
    types += "inline auto &row(int i) { return rows[i]; } inline auto &next() { return rows[g++]; }"
    ranges = "row(i)", "rows[i + 1]", "next()", "rows[g++]", "std::vector<float>(3)"
    loops = (f"for (float x : {each}) a[i] += x;\n" for each in ranges)
    found = read(tmp_path, types, f"for (int i = 0; i < n; i++) {{\n{''.join(loops)} }}")[1]
    assert [nest.location.line for nest in found.nests] == [3, 4]


@pytest.mark.parametrize(
    ("member", "is_constant"),
    [("float y = 2;", True), ("float y = now();", False), ("In y;", False)],
)
def test_a_const_struct_that_is_set_at_the_start_is_read_from_memory(tmp_path, member, is_constant):
    types = "float g; inline float now() { return g; } struct In { float z; In() : z(g) {} };"
    types += f"struct V {{ float x; {member} }}; const V v = {{1}};"
    kernel, found = read(tmp_path, types, "for (int i = 0; i < n; i++) a[i] *= v.x;")
    assert found.nests
    assert all(each.storage != "field" for each in kernel.scalars.values()) == is_constant


def test_each_operand_that_a_pack_expands_to_is_read(tmp_path):
    types = f"{PAIR} template <int... N> V picked(const float *a) {{ return V{{a[N]...}}; }}"
    loop = "for (int i = 0; i < n; i++) p[i] = picked<0, 7>(a + i);"
    (nest,) = read(tmp_path, types, loop)[1].nests
    reads = (each for op in nest.operations for each in op.reads if each.array == "a")
    assert {each.subscripts[0].constant for each in reads} == {0, 7}
