"""Spans are places where text can be put around a loop, or before a function."""

import subprocess

import pytest
from snippets import loops, read

pytestmark = pytest.mark.parametrize("compiler", ["gcc", "clang"])

PRELUDE = """
#define SET(x) a[x] = 1
#define STATEMENT(x) a[x] = 1;
#define EACH(i) for (int i = 0; i < n; i++)
#define CLEAR EACH(i) a[i] = 0;
#define TWO(x) a[x] = 1; a[0] = 2
#define SAME(x) x
#define UNROLL _Pragma("GCC unroll 2")
void f(int n, int *a) {
"""
LOOP = "for (int i = 0; i < n; i++)"


def spanned(tmp_path, compiler, text):
    source = f"{PRELUDE}{text}\n}}\n"
    spans = [loop.span for loop in loops(read(tmp_path, source, compiler=compiler))]
    for span in filter(None, spans):
        inside = source[span.start : span.end]
        wrapped = f"{source[: span.start]}{{ if (n) {{{inside}}} }}{source[span.end :]}"
        command = [compiler, "-fsyntax-only", "-xc", "-"]
        subprocess.run(command, input=wrapped, text=True, check=True)
    return [span and source[span.start : span.end].strip() for span in spans]


@pytest.mark.parametrize(
    "text",
    [
        f"{LOOP} SET(i) /* ; */ ;",
        f"{LOOP} STATEMENT(i)",
        f"{LOOP} if (i) a[i] = ';'; else {{ SET(i); }}",
        f"{LOOP} do SET(i); while (0);",
        f"{LOOP};",
        "EACH(i) SET(i);",
        f"{LOOP} {{\n#if 0\n don't ( }}\n#else\n SET(i);\n#endif\n}}",
        f"#pragma GCC unroll 4\n{LOOP} SET(i);",
        f"#ifndef X\n#pragma omp simd\n#endif\n{LOOP} SET(i);",
        f"#ifdef X\nwhile (n)\n#else\n{LOOP}\n#endif\n SET(i);",
        f"UNROLL {LOOP} SET(i);",
    ],
)
def test_a_span_holds_the_loop_and_its_pragmas_and_no_more(tmp_path, compiler, text):
    assert spanned(tmp_path, compiler, f"a[0] = 0;\n{text} a[1] = 0;") == [text]


@pytest.mark.parametrize(
    "text",
    [
        "CLEAR",
        f"SAME({LOOP} SET(i);)",
        f"{LOOP} TWO(i);",
        f"#ifndef X\nSET(0); {LOOP}\n#endif\n SET(i);",
    ],
)
def test_a_loop_that_text_cannot_enclose_has_no_span(tmp_path, compiler, text):
    assert spanned(tmp_path, compiler, text) == [None]


@pytest.mark.parametrize(
    ("pragma", "flags", "is_ignored"),
    [("omp simd", (), True), ("omp simd", ("-fopenmp-simd",), False), ("GCC unroll 2", (), False)],
)
def test_after_an_endif_a_span_leaves_out_only_an_ignored_pragma(
    tmp_path, compiler, pragma, flags, is_ignored
):
    loop = f"{LOOP} SET(i);"
    source = f"{PRELUDE}#ifndef X\nSET(0);\n#endif\n#pragma {pragma}\n{loop}\n}}"
    spans = [each.span for each in loops(read(tmp_path, source, compiler=compiler, flags=flags))]
    assert [source[s.start : s.end] for s in spans if s] == [loop] * is_ignored


def test_loops_share_a_run_only_if_one_pair_of_braces_can_hold_them(tmp_path, compiler):
    loop = f"{LOOP} {{ int t = i; SET(t); }}\n"
    text = f"{PRELUDE}{loop}{loop}{{ {loop} }} {loop} int *p = a; {loop} }}"
    runs = [loop.span.run for loop in loops(read(tmp_path, text, compiler=compiler))]
    assert runs[0] == runs[1]
    assert len(set(runs)) == 4


def test_offsets_count_bytes_whatever_the_encoding(tmp_path, compiler):
    loop = b"for (int i = 0; i < n; i++) // \xe9 \\\r\n }\r\n a[i] = 0;"
    source = b"\xef\xbb\xbfvoid f(int n, int *a) { /* \xe9\xff \xc3\xa9 */\r\n" + loop + b"\r\n}"
    kernel = read(tmp_path, source, compiler=compiler)
    span = loops(kernel)[0].span
    assert source[span.start : span.end] == loop
    assert (kernel.span.start, kernel.span.end) == (3, len(source))


@pytest.mark.parametrize("api", ["", '__attribute__((section(".fast")))'])
def test_a_function_starts_before_its_macros_and_attributes(tmp_path, compiler, api):
    function = "API __attribute__((cold))\nvoid f(void) {}"
    source = f"#define API {api}\nint before;\n#include <stddef.h>\n{function}\nint after;"
    kernel = read(tmp_path, source, compiler=compiler)
    assert source[kernel.span.start : kernel.span.end] == function
    assert kernel.section == (".fast" if api else None)


def test_locations_are_those_of_the_users_text(tmp_path, compiler):
    source = "#define N (1 + 2 + 3)\nvoid f(int *a) {\n  /* x */ a[N]   =   a[1];\n}"
    [statement] = read(tmp_path, source, compiler=compiler).body
    assert str(statement.value.location) == f"{tmp_path / 'kernel.c'}:3:22"
