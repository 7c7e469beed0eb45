"""What the IR cannot express is left alone, with as much known of it as can be."""

import pytest
from snippets import loops, opaques, read

from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.ir.expressions import Element, walk
from itercomp.compiler.ir.ssa import If, children, is_loop, statements
from support import CASES, kernel_of

PRELUDE = """
#include <math.h>
#include <stdlib.h>
int g, other(); struct s { int bits : 3; } s; volatile int flag; extern const int unknown;
int first[4]; extern int second[4] __attribute__((alias("first")));
extern int labelled[4] __asm__("first"); static int referred[4] __attribute__((weakref("first")));
#pragma redefine_extname renamed first
extern int renamed[4];
void release(int *);
static int counted(int x) { g++; return x; } int replaceable(int x) { return x; }
static float bumped(float *p) { *p += 1; return *p; }
static int remembered(int x) { static int last; int old = last; last = x; return old; }
static int found(const float *p, int n) { while (n--) if (p[n] > 0) return n; return -1; }
static int endless(int x) { return endless(x); } static int ignore(double x) { return 1; }
"""
SIGNATURE = "void f(int n, int m, float *a, float **rows, float v[n][m])"


def body(tmp_path, text, **options):
    return read(tmp_path, f"{PRELUDE}{SIGNATURE} {{ {text} }}", **options)


def touched(statement):
    parts = [part for value in statement.evaluates for part in walk(value)]
    return [part.array for part in parts if isinstance(part, Element)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a[i] = a[i] * 2.0L;", "long double"),
        ("a[i] = (__int128)n * n;", "__int128"),
        ("a[i] = s.bits;", "member of a struct"),
        ("a[i] = (*rows)[i];", "'rows' has the type"),
        ("a[i] = flag;", "'flag' is volatile"),
        ("*(volatile float *)a = 1;", "volatile"),
        ("a[g++] = 1;", "'++' inside"),
        ("a[i] = other();", "calls 'other'"),
        ("a[i] = (other(), 1);", "comma"),
        ("a[i] = lgamma(a[i]);", "calls 'lgamma'"),
        ("a[i] = n ?: 2;", "extension"),
        ("((int *)a)[i] = 1;", "as another type"),
        ("((float (*)[n])v)[i][0] = 1;", "as another type"),
        ("a[i] = n++ + n;", "'++' inside"),
        ("a[i] = i && m++;", "'++' inside"),
        ("a[i] = counted(i) + a[0];", "calls 'counted'"),
        ("a[i] = replaceable(i);", "calls 'replaceable'"),
        ("a[i] = endless(i);", "calls 'endless'"),
        ("a[i] = n ? ignore(sqrt(a[i])) : 0;", "calls 'ignore'"),
        ("a[i] += bumped(a);", "calls 'bumped'"),
        ("a[i] = bumped(a) - bumped(a);", "calls 'bumped'"),
        ("v[0][first[0]] = bumped(a);", "calls 'bumped'"),
        ("a[i] = n && bumped(a);", "calls 'bumped'"),
        ("a[i] = remembered(i);", "calls 'remembered'"),
        ("a[i] = found(a, n);", "calls 'found'"),
        ("v++;", "changes the pointer 'v'"),
        ("second[0] = first[0];", "another name"),
        ("labelled[0] = first[0];", "another name"),
        ("referred[0] = first[0];", "another name"),
        ("renamed[0] = first[0];", "another name"),
        ("static int calls;", "static in a loop"),
        ("int t __attribute__((cleanup(release))) = 0;", "clean-up"),
        ("float *p = a, **q = &p; p++;", "pointer 'p'"),
        ("v[i][0] = 1; m--;", "a length of 'v'"),
        ("float t[i + 1];", "a length of 't'"),
        ('__asm__("" ::: "memory");', "assembly"),
    ],
)
def test_a_statement_is_opaque_with_its_reason(tmp_path, text, reason):
    kernel = body(tmp_path, f"for (int i = 0; i < n; i++) {{ {text} }}")
    assert len(loops(kernel)) == 1
    assert reason in opaques(kernel)[0].reason


@pytest.mark.parametrize(
    "text",
    [
        "for (int i = 0; i < n; i++) if (a[i]) i++;",
        "for (int i = 0; i < n; i++) other(&i);",
        "for (int i = 1; i < n; i *= 2) a[i] = 0;",
        "for (int i = 0; i != n; i += m) a[i] = 0;",
        "for (int i = 0; i < n; i = (char)(i + 1)) a[i] = 0;",
        "while (n > 0) { if (a[n]) continue; n--; }",
        "for (int i = 0; i < other(); i++) a[i] = 0;",
        "for (int i = n; g && i-- > 0;) a[i] = 0;",
        "while (*a++) n++;",
        "for (int i = 0;; i++) a[i] = 0;",
        "for (float t = 0; t < 1; t += 1) a[0] = t;",
        "for (g = 0; g < n; g++) a[g] = 0;",
        "for (int i = 0; i < n; i++) { again: a[i] = 0; }",
        "int i = 0; switch (m) { case 0: for (; i < n; i++) { case 1: a[i] = 0; } }",
        "while (g < n) a[g] = 0;",
    ],
)
def test_a_loop_that_does_not_plainly_count_has_no_range_and_keeps_its_body(tmp_path, text):
    kernel = body(tmp_path, text)
    assert not any(loop.range for loop in loops(kernel))
    assert children(next(filter(is_loop, statements(kernel.body))))


def test_an_opaque_statement_lists_what_it_reads_and_changes(tmp_path):
    [statement] = opaques(body(tmp_path, "int t; a[n] = v[1][2] + other(&t, &a[m], g);"))
    assert touched(statement) == ["a", "v"]
    assert {value.name for value in statement.reads} == {"a", "n", "v", "t", "m", "g"}
    assert {value.name for value in statement.assigns} == {"t", "g"}
    assert statement.exposes == {"a"}


def test_a_pointer_into_an_array_passes_on_its_array(tmp_path):
    found = effects(body(tmp_path, "float *p = a + n; other(p);"))
    assert found.hidden.keys() == found.stores == {"a"}


def test_allocated_memory_is_a_local_array(tmp_path):
    kernel = body(tmp_path, "float *t = malloc(4 * n); if (!t) return; t[0] = a[0]; free(t);")
    assert (kernel.arrays["t"].storage, kernel.arrays["t"].is_pointer) == ("local", True)
    assert [len(opaque.assigns) for opaque in opaques(kernel)] == [1, 0, 0]
    assert [opaque.exposes for opaque in opaques(kernel)] == [set(), set(), {"t"}]


def test_an_early_return_stays_under_its_condition():
    kernel = kernel_of(CASES / "traps.c", "first_above")[0]
    [test] = loops(kernel)[1].body
    assert isinstance(test, If)
    assert test.then[0].kind == "return"


def test_a_volatile_store_still_shows_its_elements():
    kernel = kernel_of(CASES / "traps.c", "send")[0]
    assert kernel.arrays["port"].volatile
    assert touched(opaques(kernel)[0]) == ["port", "a"]


def test_a_goto_is_seen_even_inside_an_expression(tmp_path):
    kernel = body(tmp_path, "a[0] = ({ if (n) goto end; 1; }); end:;")
    assert "it has a 'goto'" in [opaque.reason for opaque in opaques(kernel)]


def test_the_users_own_function_with_a_library_name_is_not_pure(tmp_path):
    text = "int g; static double cbrt(double x) { return x + g++; } void f(double *a)"
    assert opaques(read(tmp_path, text + "{ *a = cbrt(*a); }"))


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_only_flags_make_an_openmp_directive_count(tmp_path, compiler):
    text = """
        #define PARALLEL _Pragma("omp parallel for")
        PARALLEL for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) v[i][j] = 0;
    """
    assert all(loop.span for loop in loops(body(tmp_path, text, compiler=compiler)))
    active = body(tmp_path, text, flags=["-fopenmp"], compiler=compiler)
    assert [(bool(loop.span), loop.parallel) for loop in loops(active)] == [
        (True, frozenset()),
        (False, None),
    ]
    ordered = body(tmp_path, text.replace('for"', 'for ordered"'), flags=["-fopenmp"])
    assert "OpenMP" in opaques(ordered)[0].reason
    assert [loop.span for loop in loops(ordered)] == [None]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_atomics_and_complex_numbers_are_opaque(tmp_path, compiler):
    text = """
        #include <complex.h>
        #include <stdatomic.h>
        void f(atomic_int *c, double complex *z, double *a) {
            atomic_fetch_add(c, 1); a[0] = atomic_load(c); *c += 1; a[1] = creal(*z * I);
        }"""
    kernel = read(tmp_path, text, compiler=compiler)
    assert [statement.kind for statement in kernel.body] == ["other"] * 4
