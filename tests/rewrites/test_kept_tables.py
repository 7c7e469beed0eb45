"""Transposed copies of tables, which are kept between calls and must never be stale."""

import subprocess
from dataclasses import replace

import pytest
from differential import Setup, compare
from fuzzer.idioms.tables import kept_tables
from fuzzer.idioms.writing import Dice

from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.reading import read_kernel
from itercomp.core.program_record import FunctionPlace, FunctionWinner
from itercomp.core.spec import Effort, Spec
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.job.job import Job
from itercomp.job.tuned_files import UnitText
from itercomp.request.request import CompileUnit
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import kernel_of, require

TABLE = "static float basis[16][12];"
KERNEL = """
void kernel(int n, const float *x, float *y)
{
    for (int k = 0; k < 16; k++) {
        float sum = 0;
        for (int i = 0; i < n; i++)
            sum += basis[k][i] * x[i];
        y[k] = sum;
    }
}
"""
FILL = """
void fill(float value, void (*between)(void))
{
    for (int k = 0; k < 16; k++) {
        for (int i = 0; i < 12; i++)
            basis[k][i] = value + (float)(k * i);
        if (between) between();
    }
}
"""
CXX = ("-x", "c++", "-std=c++17")


def read(folder, text, flags=(), compiler="gcc"):
    (folder / "kernel.c").write_text(text)
    return kernel_of(folder / "kernel.c", "kernel", ("-O2", *flags), compiler)


def table_of(folder, others, table=TABLE, flags=()):
    kernel, *_ = read(folder, f"{table}\n{KERNEL}\n{others}\n", flags)
    return kernel.arrays["basis"].table


def space_of(folder, text, flags=(), compiler="gcc", spec=None, in_program=True):
    kernel, command, dialect = read(folder, text, flags, compiler)
    parts = kernel, command, dialect, this_machine(), spec or Spec(), kernel.source, "exact"
    job = Job("kernel", *parts, Effort(), in_program=in_program)
    return job, loops_space(job, {"n": 12})


def transposing(space):
    return [p for p in space.starts() if space.parameters(p)["STRUCTURE"] == "transposed"]


@pytest.mark.parametrize(
    ("others", "writers"),
    [
        ("", 0),
        (FILL, 1),
        ("float at(int k) { const float *row = basis[k]; return row[1] + sizeof basis; }", 0),
        ("void f(void) { float *p; for (p = basis[0]; p != basis[1]; ) *p++ = 1; }", 1),
        ("#include <string.h>\nvoid f(void) { memset(basis, 0, sizeof basis); }", 1),
        ("#include <string.h>\nvoid f(float *to) { memcpy(to, basis[1], 8); }", 0),
        ("static void set(float p[]) { p[0] = 1; }\nvoid f(void) { set(basis[2]); }", 1),
        ("struct s { int basis; };\nint f(struct s *p, int basis) { return p->basis = basis; }", 0),
        # The loop of f may be rewritten with its helper inlined.
        (f"static {FILL}\nvoid f(int n) {{ while (n--) fill(1, 0); }}", 2),
    ],
)
def test_the_functions_that_write_a_table_are_found(tmp_path, others, writers):
    assert len(table_of(tmp_path, others).writers) == writers


@pytest.mark.parametrize(
    "others",
    [
        "float *f(void) { return basis[0]; }",
        "const float *f(void) { const float *p = basis[0], *q; q = p + 1; return q; }",
        "float *kept = &basis[1][2];",
        "void f(void) { static float *p; p = basis[0]; }",
        "void f(float **out) { *out = basis[0]; }",
        "void g(const float *);\nvoid f(void) { g(basis[0]); }",
        "void g(float **);\nvoid f(void) { float *p = basis[0]; g(&p); }",
        "float *kept;\nstatic void g(float *p) { kept = p; }\nvoid f(void) { g(basis[0]); }",
        "long f(void) { return (long)basis; }",
        "float *f(void) { return ({ basis[0]; }); }",
        "float *f(float *p) { return p ?: basis[0]; }",
        "void *f(void) { return __builtin_memset(basis, 0, 4); }",
        "void g(float **);\nvoid f(void) { float *p __attribute__((cleanup(g))) = basis[0]; }",
        'extern float other[16][12] __attribute__((alias("basis")));',
        'void f(void) { __asm__("movl $0, basis(%rip)"); }',
        'void f(void) { __asm__("" : "=m"(basis[0][0])); }',
        "void f(void) { void g(void) { basis[0][0] = 1; } g(); }",
        "void f(void) {\n#pragma omp task\nfor (int i = 0; i < 9; i++) basis[0][i] = 1; }",
        "#define F void f(void) { for (int i = 0; i < 9; i++) basis[0][i] = 1; }\nF",
        "void f(float *y) { for (int i = 0; i < 9; i++) { basis[0][i]++; kernel(3, y, y); } }",
    ],
)
def test_no_copy_is_kept_of_a_table_that_may_change_unseen(tmp_path, others):
    assert table_of(tmp_path, others) is None


@pytest.mark.parametrize(
    "others",
    [
        "float &f() { return basis[0][0]; }",
        "const float &f() { return basis[0][0]; }",
        "void g(float &);\nvoid f() { g(basis[0][0]); }",
        "void g(const float (&)[12]);\nvoid f() { g(basis[0]); }",
        "void g(float *const &);\nvoid f() { float *p = basis[0]; g(p); }",
        "float *const &f() { float *const &p = basis[0]; return p; }",
        "auto f() { float *p = basis[0]; return [=] { *p = 1; }; }",
        "auto f() { return [] { for (int i = 0; i < 9; i++) basis[0][i] = 1; }; }",
        "struct S { float *p; S(float *q) : p(q) {} };\nS f() { return basis[0]; }",
        "struct S { float *p = basis[0]; };",
        "struct Task { Task(void (*)(float *), float *); };\n"
        "static void set(float *p) { *p = 1; }\nvoid f() { Task later(set, basis[0]); }",
        "template <class T> void f(T i) { while (i--) basis[i][0] = 1; }",
        "void f() { for (auto &row : basis) row[0] = 1; }",
    ],
)
def test_no_copy_is_kept_of_a_table_that_cplusplus_lets_out(tmp_path, others):
    assert table_of(tmp_path, FILL, flags=CXX)
    assert table_of(tmp_path, others, flags=CXX) is None


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("float basis[16][12];", ()),
        ("extern const float basis[16][12];", ()),
        ("static __thread float basis[16][12];", ()),
        ('static float basis[16][12] __asm__("other");', ()),
        ('static const float basis[16][12] __attribute__((section(".flash"))) = {{1}};', ()),
        ("float g();\nstatic const float basis[16][12] = {{g()}};", CXX),
        ("float g();\nstatic float basis[16][12] = {{g()}};", CXX),
    ],
)
def test_no_copy_is_kept_of_a_table_that_others_may_set(tmp_path, table, flags):
    assert table_of(tmp_path, "", table, flags) is None


def test_a_table_that_starts_with_literals_may_change_later(tmp_path):
    assert table_of(tmp_path, FILL, "static float basis[16][12] = {{1, -0.5f}};", CXX).writers


def test_a_stored_rewrite_outlives_a_new_writer_but_not_an_escape(tmp_path):
    job, space = space_of(tmp_path, TABLE + KERNEL)
    rewrite = space.variant(transposing(space)[0]).rewrite
    place = FunctionPlace(name="kernel", unit="app:kernel.c", file="", line=2)
    winner = FunctionWinner(place, rewrite, job.kernel.fingerprint)

    def kernel_after(edit):
        job.kernel.source.write_text(TABLE + KERNEL + edit)
        unit = CompileUnit(job.command, job.kernel.source, tmp_path)
        return UnitText.of(unit, job.command, (), tmp_path).function(winner)

    assert b"_open " in splice(job.kernel.source, [(kernel_after(FILL), rewrite)])
    assert kernel_after("float *f(void) { return basis[0]; }") is None


def test_a_table_that_only_a_helper_names_gets_a_copy(tmp_path):
    helper = KERNEL.replace("void kernel", "static void sums")
    text = f"""{TABLE}{FILL}{helper}
        void kernel(int n, int m, int ld, const float *a, const float *b, float *c) {{
            for (int row = 0; row < n; row++) sums(12, a + row, c + 16 * row);
        }}
        #ifdef WITH_CALLER
        static void caller(int n, int m, int ld, float *a, float *b, float *c) {{
            fill(1, 0), kernel(n, m, ld, a, b, c), fill(2, 0), kernel(n / 2, m, ld, a, b, c);
        }}
        #endif""".replace("void fill", "static void fill")
    assert compare(text, tmp_path, Setup(having="transposed", in_program=True)).ran


def test_a_single_kernel_keeps_copies_of_constants_alone(tmp_path):
    constant = "static const float basis[16][12] = {{1}};" + KERNEL
    assert transposing(space_of(tmp_path, constant, in_program=False)[1])
    assert not transposing(space_of(tmp_path, TABLE + KERNEL, in_program=False)[1])
    assert not transposing(space_of(tmp_path, constant, spec=Spec(max_static=1 << 20))[1])


MAIN = """
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
void kernel(int n, const float *x, float *y);
void fill(float value, void (*between)(void));
int rewritten;
static const float x[24] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
static jmp_buf out;
static void show(void) { float y[16]; kernel(12, x, y); printf("%g %g\\n", y[0], y[15]); }
static void leave(void) { longjmp(out, 1); }
static void *work(void *y) { for (int i = 0; i < 99; i++) kernel(12, x, (float *)y); return 0; }
int main(void)
{
    show();
    fill(1, 0), show(), show();
    fill(2, show), show();
    fprintf(stderr, "%d", rewritten);
    for (int round = 0; round < 20; round++) {
        static float y[3][16];
        pthread_t threads[3];
        fill((float)round, 0);
        for (int t = 0; t < 3; t++) pthread_create(&threads[t], 0, work, y[t]);
        for (int t = 0; t < 3; t++) pthread_join(threads[t], 0), printf("%g\\n", y[t][15]);
    }
    if (!setjmp(out)) fill(-5, leave);
    show();
    fill(7, 0), show();
}
"""


@pytest.mark.parametrize(("compiler", "flags"), [("gcc", ()), ("clang", CXX)])
def test_the_copy_follows_callbacks_threads_longjmp_and_copied_writers(tmp_path, compiler, flags):
    text = f"\ufeffextern int rewritten;\n{TABLE}{FILL}{KERNEL}"
    job, space = space_of(tmp_path, text, flags, compiler)
    rewrite = space.variant(transposing(space)[0]).rewrite
    counting = "__atomic_add_fetch(&rewritten, 1, 0)"
    counted = [replace(r, call=f"({r.call} && {counting})") for r in rewrite.replacements]
    copied = (
        read_kernel(job.command, job.dialect, "fill"),
        Rewrite("", (), copies=(FunctionCopy(),)),
    )
    changes = [copied, (job.kernel, replace(rewrite, replacements=counted))]
    (tmp_path / "tuned.c").write_bytes(splice(job.kernel.source, changes))
    (tmp_path / "main.c").write_text(MAIN)

    def run(source):
        words = ["-O1", "-Wall", "-Wextra", "-Werror", "-pthread", *flags, source, "main.c"]
        words += ["-x", "none", "-lstdc++"] if flags else []
        subprocess.run([require(compiler), *words], cwd=tmp_path, check=True)
        return subprocess.run([tmp_path / "a.out"], capture_output=True, text=True, check=True)

    tuned = run("tuned.c")
    assert tuned.stdout == run("kernel.c").stdout
    assert tuned.stderr == "4"  # all calls but those within `fill`


def test_a_call_that_reads_past_the_end_of_a_row_runs_the_original(tmp_path):
    text = """static const float basis[144] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        void kernel(int n, int m, int ld, const float *a, const float *b, float *c) {
            for (int k = 0; k < 8; k++)
                for (int i = 0; i < m; i++)
                    c[k] += basis[k * 12 + i] * a[i];
        }"""
    assert compare(text, tmp_path, Setup(size=20, having="transposed")).ran


@pytest.mark.parametrize("seed", range(3))
def test_sums_over_a_changing_table_equal_the_original(tmp_path, seed):
    setup = Setup(("gcc", "clang")[seed % 2], having="transposed", in_program=True, isa="auto")
    assert compare(kept_tables(Dice(seed)).text, tmp_path, setup).ran
