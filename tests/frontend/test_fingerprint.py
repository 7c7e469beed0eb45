"""The fingerprint changes when the kernel's code may, and at no other time."""

import pytest
from snippets import read

pytestmark = pytest.mark.parametrize("compiler", ["gcc", "clang"])

SOURCE = """#include <assert.h>
#define GAIN 0.12345678901234567
#define TEXT(x) #x
#define WHERE(line) __FILE__ ":" TEXT(line)
typedef float real;
enum { FIRST = 1, SECOND };
struct pair { char c; int x; } pair;
static const int table[2] = {1, 2};
void note(const char *, int), trace(int);
int step(void) { return 10; }
static real inner(real x) { return x + table[1] + pair.x; }
static real outer(real x) { return inner(x); }
void f(int n, real *a) {
    assert(n>0);
    note(__FILE__, __LINE__); note(WHERE(__LINE__), 0); trace(__LINE__);
    trace(16);
    int step = SECOND;
#pragma GCC unroll 2
    for (int i = 0; i < n; i++) a[i] = outer(a[i]) * GAIN + step;
}
"""


def changed(tmp_path, compiler, old, new):
    assert old in SOURCE
    before = read(tmp_path / "one", SOURCE, compiler=compiler).fingerprint
    after = read(tmp_path / "é two", SOURCE.replace(old, new), compiler=compiler).fingerprint
    return {label for label in {*before, *after} if before.get(label) != after.get(label)}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("typedef", "/* a comment */\n\n\ntypedef"),
        ("n>0", "n > 0"),
        ("return 10", "return 11"),
        ("void f(", "int unrelated;\n#define UNUSED 1\nvoid   f ("),
    ],
)
def test_edits_that_cannot_matter_and_a_move_keep_it(tmp_path, compiler, old, new):
    assert changed(tmp_path, compiler, old, new) == set()


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [
        ("01234567", "01234569", "function f"),
        ("unroll 2", "unroll 4", "function f"),
        ("n>0", "n>1", "function f"),
        ("trace(16)", "trace(17)", "function f"),
        ("void f(", "__attribute__((cold)) void f(", "function f"),
        ("float real", "double real", "type real"),
        ("FIRST = 1", "FIRST = 2", "enum SECOND"),
        ("{1, 2}", "{1, 3}", "global table"),
        ("x + table", "x - table", "function inner"),
        ("struct pair {", "#pragma pack(1)\nstruct pair {", "type pair"),
    ],
)
def test_a_change_to_anything_used_is_named(tmp_path, compiler, old, new, label):
    assert label in changed(tmp_path, compiler, old, new)


@pytest.mark.parametrize("value", ["__LINE__", "mix(*a, __LINE__)"])
def test_a_line_number_that_is_computed_with_counts(tmp_path, compiler, value):
    text = f"static int mix(int x, int by) {{ return x ^ by; }} void f(int *a) {{ *a = {value}; }}"
    first, second = (read(tmp_path, lead + text, compiler=compiler) for lead in ("", "\n"))
    assert first.fingerprint != second.fingerprint


VENDOR = """typedef float sample;
enum { STEPS = 4 };
static const float offsets[] = {0.5f};
static inline sample gain(void) { return 2.0f * STEPS; }
static inline float unused(void) { return 7; }
static inline float scaled(float x) { return x * gain() + offsets[0]; }
"""
CALLER = """#include <vendor.h>
void f(int n, float *a) { for (int i = 0; i < n; i++) a[i] = scaled(a[i]); }
"""


@pytest.mark.parametrize("language", ["c", "c++"])
def test_a_system_header_counts_as_far_as_it_is_used(tmp_path, compiler, language):
    def fingerprint(old, new):
        (tmp_path / "sdk").mkdir(exist_ok=True)
        (tmp_path / "sdk/vendor.h").write_text(VENDOR.replace(old, new))
        flags = ("-O2", "-x", language, "-isystem", str(tmp_path / "sdk"))
        return read(tmp_path, CALLER, flags, compiler).fingerprint

    before = fingerprint("", "")
    assert fingerprint("return 7", "return 8") == before
    for edit in (
        ("2.0f", "3.0f"),
        ("= 4", "= 5"),
        ("0.5f", "1.5f"),
        ("float sample", "int sample"),
    ):
        assert fingerprint(*edit) != before
