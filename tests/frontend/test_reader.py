"""Finding a function, what is known of its symbols, and the reasons for not reading it."""

import pytest
from snippets import loops, opaques, read

from itercomp.compiler.frontend.reader import defined_functions
from itercomp.compiler.ir.expressions import INT, Constant, Variable
from itercomp.core.errors import CannotTune, UserError
from support import CASES, kernel_of

pytestmark = pytest.mark.parametrize("compiler", ["gcc", "clang"])
KERNEL = "void f(int n, float *a) { for (int i = 0; i < n; i++) a[i] = 0; }\n"


def refusal(tmp_path, compiler, text):
    with pytest.raises(CannotTune) as caught:
        read(tmp_path, text, compiler=compiler)
    return caught.value.reason


def test_textbook_nests_are_read_whole(compiler):
    _, command, dialect = kernel_of(CASES / "nests.c", "matmul", compiler=compiler)
    for function in defined_functions(command, dialect).keys() - {"main"}:
        kernel = kernel_of(CASES / "nests.c", function, compiler=compiler)[0]
        assert not opaques(kernel)
        assert all(loop.span for loop in loops(kernel))
        assert [loop.number for loop in loops(kernel)] == list(range(len(loops(kernel))))
        assert kernel.headers == (CASES / "nests.h",)
        assert {"FRAME", "sample_t", "printf", "basis"} <= kernel.reserved


def test_only_the_files_own_functions_are_listed(tmp_path, compiler):
    (tmp_path / "x.h").write_text("static inline void inlined(void) {}")
    read(tmp_path, f'#include "x.h"\nvoid g(void); void h(void) {{ do; while (0); }}\n{KERNEL}')
    _, command, dialect = kernel_of(tmp_path / "kernel.c", "f", compiler=compiler)
    assert defined_functions(command, dialect) == {"h": False, "f": True}


def test_a_mistyped_function_gets_a_suggestion(compiler):
    with pytest.raises(UserError) as caught:
        kernel_of(CASES / "nests.c", "matmull", compiler=compiler)
    assert caught.value.remedy == "did you mean 'matmul'?"


def test_symbols_keep_their_shape_and_storage(tmp_path, compiler):
    text = """
        extern int size, table[]; int table[3] = {1}, gain = 2; extern const short far[];
        typedef float row[8];
        void f(int n, const float x[restrict n][n], row *y, void *p) {
            register int r = size + gain + table[0] + far[0]; static float kept[2];
        }"""
    kernel = read(tmp_path, text, compiler=compiler)
    x, y, table = (kernel.arrays[name] for name in ("x", "y", "table"))
    assert x.dimensions == (Variable("n", INT),) * 2
    assert (x.const, x.restrict, x.is_pointer) == (True, True, True)
    assert y.dimensions == (None, Constant(8, INT))
    assert (table.dimensions, table.initialised) == ((Constant(3, INT),), True)
    assert (table.is_pointer, table.defined_here) == (False, True)
    assert not kernel.arrays["far"].defined_here
    assert not kernel.scalars["size"].defined_here
    assert kernel.scalars["gain"].initial == 2
    assert kernel.scalars["r"].register
    assert kernel.arrays["kept"].storage == "static-local"
    assert kernel.parameters[3].declaration == "void *p"
    assert "p" not in kernel.arrays


def test_an_edited_header_is_read_again(tmp_path, compiler):
    for value in (1, 2):
        (tmp_path / "x.h").write_text(f"#define X {value}")
        kernel = read(tmp_path, '#include "x.h"\nvoid f(int *a) { *a = X; }', compiler=compiler)
        assert kernel.body[0].value.value == value


def test_conditions_are_answered_as_the_users_compiler_answers_them(tmp_path, compiler):
    text = "void f(int *a) {\n#if __has_builtin(__builtin_assume)\n*a = 1;\n#endif\n}"
    assert len(read(tmp_path, text, compiler=compiler).body) == (compiler == "clang")


@pytest.mark.long_except("clang")
def test_the_compilers_own_headers_are_readable(tmp_path, compiler):
    names = ("math", "stdio", "stdlib", "complex", "stdatomic", "tgmath")
    text = "#define _GNU_SOURCE\n" + "".join(f"#include <{name}.h>\n" for name in names)
    text += "#ifdef __SSE2__\n#include <immintrin.h>\n#endif\n"
    assert loops(read(tmp_path, text + KERNEL, compiler=compiler))[0].span


def test_errors_elsewhere_in_the_file_do_not_matter(tmp_path, compiler):
    text = "typedef nothing broken; 1 + 2; void g(void) { undeclared++; }\n@;\n"
    kernel = read(tmp_path, text + KERNEL, compiler=compiler)
    assert kernel.span.start == len(text)


@pytest.mark.parametrize(
    "text",
    [
        "typedef nothing real; void f(real *a) { *a = 1; }",
        "typedef float real nonsense; void f(real *a) { *a = 1; }",
        "nothing g; void f(int *a) { *a = g; }",
        "void g(void) { undeclared++; } void f(void) { g(); }",
        "void f(int *a) { *a = ; }",
        "void g(void) { \n void f(int *a) { *a = 1; }",
    ],
)
def test_an_error_that_touches_the_kernel_stops_it(tmp_path, compiler, text):
    assert refusal(tmp_path, compiler, text).code == "parse-error"


def test_a_missing_header_is_named(tmp_path, compiler):
    reason = refusal(tmp_path, compiler, '\n#include "generated.h"\n' + KERNEL)
    assert (reason.code, reason.location.line) == ("missing-header", 2)
    assert "'generated.h'" in reason.text


def test_a_definition_must_be_written_in_the_file(tmp_path, compiler):
    (tmp_path / "x.h").write_text(KERNEL)
    assert refusal(tmp_path, compiler, '#include "x.h"').code == "defined-in-header"
    assert refusal(tmp_path, compiler, f"#define D() {KERNEL}D()").code == "defined-by-macro"


@pytest.mark.parametrize(
    "text",
    [
        f"#pragma STDC FP_CONTRACT ON\n{KERNEL}",
        f'#pragma GCC optimize("fp-contract=off", "O1")\n{KERNEL}',
        f'#define PLAIN _Pragma("STDC FP_CONTRACT OFF")\nPLAIN {KERNEL}',
        'void f(void) { _Pragma("STDC FP_CONTRACT OFF") }',
        f'#pragma GCC optimize("O1")\n{KERNEL}',
        'void f(void) { _Pragma("STDC FENV_ACCESS ON") }',
        f'__attribute__((__optimize__("O1"))) void f(int, float *);\n{KERNEL}',
    ],
)
def test_a_function_with_options_of_its_own_keeps_its_loops(tmp_path, compiler, text):
    kernel = read(tmp_path, text, compiler=compiler)
    assert kernel.frozen.code == "function-options"
    assert kernel.fingerprint != read(tmp_path, KERNEL, compiler=compiler).fingerprint


def test_options_that_have_ended_do_not_count(tmp_path, compiler):
    text = '#pragma GCC push_options\n#pragma GCC optimize("O1")\n#pragma GCC pop_options\n'
    text += "void g(void) {\n#pragma STDC FP_CONTRACT OFF\n}\n"
    assert not read(tmp_path, text + KERNEL, compiler=compiler).frozen
