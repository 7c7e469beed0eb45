"""What is known of any function: whether it can be copied, and what may be read on entry."""

import pytest

from copy_rig import command_for, definition, written
from itercomp.compiler.rewrites import splice
from itercomp.core.errors import CannotTune
from itercomp.core.variant import FunctionCopy, Rewrite

C_HAZARDS = {
    "variable number": "int f(int n, ...) { return n; }",
    "__COUNTER__": "#define NEXT __COUNTER__\n#define ID NEXT\nint f(int n) { return n + ID; }",
    "setjmp": "int setjmp(long *);\nint f(long *at) { return setjmp(at); }",
    "defines a symbol": 'void f(void) { __asm__("again: nop"); }',
    "one of its braces": "#if 1\nint f(int n) {\n#else\nint f(long n) {\n#endif\nreturn n; }",
    "a macro or": "#define END }\nint f(int n) { return n; END",
    "#include": "int f(int n) {\n#include <limits.h>\nreturn n; }",
    "not 'static'": "inline int f(int n) { return n; }",
    "noreturn": "__attribute__((noreturn)) void f(void);\nvoid f(void) { for (;;); }",
    "options of its own": "__attribute__((optimize(1))) int f(int n) { return n; }",
    "side effect": "int g;\nint f(int a[][g++]) { return a[0][0]; }",
    "other registers": "typedef float v __attribute__((vector_size(32)));\nv g(void);\n"
    "float f(void) { return g()[0]; }",
    "__builtin_return_address": "void *f(void) { return __builtin_return_address(0); }",
}
CPLUSPLUS_HAZARDS = {
    "constexpr": "constexpr int f(int n) { return n; }",
    "'try' block": "int g();\nint f() try { return g(); } catch (...) { return 0; }",
    "share its static": "inline int f() { static int calls; return ++calls; }",
    "other files": "struct S { int f(int n) { static const int first = n; return first; } };",
    "files share": "template <class F> int once(F g) { static int first = g(); return first; }\n"
    "inline int f(int n) { return once([=] { return n; }); }",
    "its static variable": "template <class T> struct Counter { static int calls; };\n"
    "inline int f() { struct Tag {}; return ++Counter<Tag>::calls; }",
    "'__func__' would": "const char *f() { return [] { return __func__; }(); }",
    "__builtin_FUNCTION": "int g(const char * = __builtin_FUNCTION());\nint f() { return g(); }",
    "of its own": "struct S { [[gnu::optimize(1)]] int f(); };\nint S::f() { return 1; }",
}
TYPES = """typedef struct { int dim; volatile int busy; } config;
typedef struct { config config; config *other; int count; union { int a; float b; } u; } state;
int group, total; const int fixed = 3; volatile int stop; extern int maybe __attribute__((weak));
_Atomic int shared; void check(const state *); state *current;
static int callee(int x) { return x / group; }
"""
INTEGERS = {
    "int f(int n, float x, int unused, long m) { return n + x + m; }": "n m",
    "int f(void) { return total + fixed + stop + maybe + shared; }": "total",
    "int f(int group) { return callee(group); }": "group",
    "int f(int n) { return callee(n); }": "n group",
    "int f(state *s) { return s->config.dim + s->config.busy + s->u.a; }": "s->config.dim",
    "int f(state *s) { config *c = &s->config; return c->dim; }": "s->config.dim",
    "int f(state *s) { return s->other->dim; }": "s->other->dim",
    "int f(state s) { return s.count + current->count; }": "s.count current->count",
    "int f(state *s) { int t = s->count; return t ? s->config.dim + s->other->dim : 0; }": (
        "s->count s->config.dim"
    ),
    "int f(state *s) { int t = 0; for (int i = 0; i < s->count; i++) t++; return t; }": "s->count",
    "int f(state *s, int n) { int t = 0; for (; t < n; t += s->count); return t; }": "n",
    "int f(state *s, int n) { if (!n) return 0; return s->count; }": "n",
    "int f(state *s) { return s && s->count; }": "",
    "int f(state *s) { check(s); return s->count; }": "",
    "int f(state *s) { __typeof__(s->count) t = 0; return s ? s->count : t; }": "",
    "int f(state *s) { int t = (typeof((s)->count + 1))2; return s ? s->count : t; }": "",
    "int f(state *s) { typeof(1) t = s->count; return t; }": "s->count",
    "int f(state *s) { s++; return s->count; }": "",
    "int f(state *s) { int t = sizeof s->count; return t ? s->count : 0; }": "",
    "int f(state *s) { int *p = &s->config.dim; return p ? s->count : 0; }": "",
    "int f(state *s) { s->count = 2; return s->count; }": "",
    "int f(state *s, config *c) { state *t = s; t->other = c; return s->other->dim; }": "",
    "int f(state *s) { current = s; return current->count; }": "",
}
CLASS = """#include <assert.h>
namespace n { int group; struct Size { int rows; };
int helper(int x) { return x + 1; }
int unrelated(int x) { return x + 2; }
template <class T> class Grid {
    int size; Size *outer; T cell;
    int inner() const { assert(size); return helper(3); }
  public:
    int other() { return unrelated(4); }
    int f(const Size &s) { assert(s.rows); return size + s.rows + group + outer->rows + inner(); }
}; }
"""


def read(folder, text, name="f.c", function="f"):
    return definition(command_for(written(folder, text + "\n", name)), function)


@pytest.mark.parametrize("cause", [*C_HAZARDS, *CPLUSPLUS_HAZARDS])
def test_a_function_whose_copy_would_differ_is_refused(tmp_path, cause):
    text = {**C_HAZARDS, **CPLUSPLUS_HAZARDS}[cause]
    kernel = read(tmp_path, text, "f.c" if cause in C_HAZARDS else "f.cpp")
    reason = kernel.outline.no_copy
    assert cause in reason.text and reason.location and reason.remedy
    with pytest.raises(CannotTune):
        splice(kernel.source, [(kernel, Rewrite("", (), copies=(FunctionCopy(),)))])


@pytest.mark.parametrize(
    ("body", "has_state"),
    [
        ("static int calls; return ++calls;", True),
        ('static const char *name = "a"; return *name++;', True),
        ("static _Thread_local int calls; return ++calls;", True),
        ("static void *const way = &&end; goto *way; end: return 0;", True),
        ("static const int table[] = {1, 2}, one = 1; return table[one];", False),
    ],
)
def test_static_variables_that_may_change_are_state(tmp_path, body, has_state):
    assert read(tmp_path, f"int f(void) {{ {body} }}").outline.has_static_state == has_state


def test_only_integers_that_are_safe_to_read_on_entry_are_listed(tmp_path):
    named = (text.replace("int f(", f"int f{n}(") for n, text in enumerate(INTEGERS))
    command = command_for(written(tmp_path, TYPES + "\n".join(named) + "\n"))
    found = [definition(command, f"f{n}").outline.integers for n in range(len(INTEGERS))]
    assert dict(zip(INTEGERS, map(" ".join, found), strict=True)) == INTEGERS


def test_members_behind_this_and_references_are_listed(tmp_path):
    kernel = read(tmp_path, CLASS, "f.cpp", "n::Grid::f")
    assert set(kernel.outline.integers) == {"s.rows", "this->size", "::n::group"}
    assert kernel.qualified_name == "::n::Grid::f" and kernel.frozen


@pytest.mark.parametrize("first", ["decltype(p->n) t = 0", "const int &t = p->n"])
def test_a_pointer_is_not_followed_for_a_type_or_a_reference(tmp_path, first):
    text = f"struct S {{ int n; }};\nint f(S *p) {{ {first}; return p ? p->n + t : 0; }}"
    assert read(tmp_path, text, "f.cpp").outline.integers == ()


def test_a_constant_that_cannot_be_read_on_entry_is_refused(tmp_path):
    kernel = read(tmp_path, TYPES + "int f(state *s) { return s ? s->count : 0; }")
    rewrite = Rewrite("", (), copies=(FunctionCopy(constants={"s->count": 1}),))
    with pytest.raises(CannotTune, match="cannot be read on entry"):
        splice(kernel.source, [(kernel, rewrite)])


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("namespace n {", "\n\nnamespace n {", False),
        ("x + 2", "x + 5", False),
        ("unrelated(4)", "unrelated(5)", False),
        ("x + 1", "x + 5", True),
        ("helper(3)", "helper(5)", True),
        ("int rows", "long rows", True),
        ("T cell", "T cell[2]", True),
        ("size + s", "size - s", True),
    ],
)
def test_a_members_fingerprint_has_just_what_it_uses(tmp_path, old, new, changes):
    before = read(tmp_path / "a", CLASS, "f.cpp").fingerprint
    after = read(tmp_path / "b", CLASS.replace(old, new), "f.cpp").fingerprint
    assert (before != after) == changes


def test_a_function_that_is_not_there_is_not_found(tmp_path):
    with pytest.raises(CannotTune, match="'f' cannot be found"):
        read(tmp_path, "int g(void) { return 1; }")


@pytest.mark.parametrize(
    ("callees", "can_flatten"),
    [
        ("static int g(int x) { return x; }", True),
        ("__attribute__((weak)) int g(int x) { return x; }", False),
        (
            "int g0(int x) { return x; }"
            + "".join(f"int g{n + 1}(int x) {{ return g{n}(g{n}(x)); }}" for n in range(20))
            + "int g(int x) { return g20(x); }",
            False,
        ),
    ],
    ids=["small", "weak", "huge"],
)
def test_only_small_trees_of_plain_calls_are_flattened(tmp_path, callees, can_flatten):
    kernel = read(tmp_path, callees + "\nint f(int x) { return g(x); }")
    assert kernel.outline.copyable.can_flatten == can_flatten
