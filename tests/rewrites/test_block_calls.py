"""`memcpy` and its kin as loops, shifts on vectors, and samples rounded to narrow types."""

import re

import pytest
from differential import Setup, compare, simd_flags

from itercomp.compiler.ir.ssa import loops_in
from itercomp.core.errors import CannotTune
from support import kernel_of

HEAD = "#include <string.h>\n"
IN_CPLUSPLUS = "#include <algorithm>\n#include <vector>\n"


def kernel(body, kind="float"):
    parameters = f"int n, int m, int ld, const {kind} *a, const {kind} *b, {kind} *c"
    return f"{HEAD}void kernel({parameters})\n{{\n{body}\n}}"


def in_rows(call):
    return f"""for (int i = 0; i < n; i++) {{
        {call};
        for (int j = 0; j < m; j++) c[i * ld + j] += a[j] * b[i];
    }}"""


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        ("memset(c + i * ld, 0, m * sizeof *c)", "float"),
        ("memset(c + i * ld, 0xfe, m * sizeof *c)", "int16_t"),
        ("memcpy(c + i * ld + m, c + i * ld, sizeof(float) * (size_t)m)", "float"),
        ("memmove(c + i * ld + 3, c + i * ld, m * 4)", "float"),
        ("memmove(c + i * ld + n, c + i * ld + m, 5)", "uint8_t"),
    ],
)
def test_loops_with_such_a_call_are_rewritten_whole(tmp_path, call, kind):
    result = compare(kernel(in_rows(call), kind), tmp_path, Setup(tracer="clang", isa="auto"))
    assert result.is_whole
    assert result.ran


@pytest.mark.parametrize(
    "call",
    ["memmove(c + 400 * i + 3, c + 400 * i, 1300)", "memmove(c + 400 * i, c + 400 * i + 3, 1300)"],
)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_shift_in_either_direction_moves_whole_vectors(tmp_path, call, compiler):
    setup = Setup(compiler, simd_flags()[-1], tracer="clang", having="VECTOR': 'at'")
    result = compare(kernel(f"for (int i = 0; i < MIN(n, 2); i++) {call};"), tmp_path, setup)
    assert result.ran
    assert "[lane]" not in result.sources[0]


def test_a_loop_that_reads_what_it_has_just_stored_gets_no_vectors(tmp_path):
    text = kernel("for (int i = 0; i < n; i++) c[i + 1] = c[i] + c[i + 2];")
    assert not any("vector_size" in s for s in compare(text, tmp_path, Setup(points=3)).sources)


def test_a_call_that_runs_on_into_the_next_row_stays(tmp_path):
    body = """float own[3][6];
        for (int i = 0; i < n; i++) {
            memset(own, 0, sizeof own);
            memcpy(own[0], a + i, 15 * sizeof(float));
            c[i] = own[0][1] + own[2][2] + own[2][5];
        }
        for (int i = 0; i < n; i++) c[i] += b[i];"""
    assert not compare(kernel(body), tmp_path, Setup(tracer="clang")).is_whole
    in_one_row = kernel(body.replace("15 *", "5 *"))
    assert compare(in_one_row, tmp_path, Setup(tracer="clang")).is_whole


@pytest.mark.long
def test_the_algorithms_of_cplusplus_take_iterators(tmp_path):
    text = f"""{IN_CPLUSPLUS}
        void kernel(int n, int m, int ld, std::vector<float> &v, const float *a, float *c) {{
            for (int i = 0; i < n; i++) {{
                std::copy_n(a + i, m, c + i * ld);
                std::fill(c + i * ld + 1, c + i * ld + m + 1, 2);
                std::copy(v.begin() + 1, v.end() - 1, c + i * ld + 2);
            }}
        }}
        #ifdef WITH_CALLER
        static void caller(int n, int m, int ld, float *a, float *b, float *c) {{
            std::vector<float> v(m / 2 + 4, 3.5f);
            kernel(n, m, ld, v, a, c);
        }}
        #endif"""
    result = compare(text, tmp_path, Setup(tracer="clang", standard="c++17"))
    assert result.is_whole
    assert result.ran


@pytest.mark.long
@pytest.mark.parametrize(
    ("call", "is_read"),
    [
        ("std::copy_n(row, m, row + 1)", False),
        ("float *next = row + 2; std::copy(row, row + m, next)", False),
        ("std::copy(row + 1, row + m + 1, row)", True),
    ],
)
def test_a_copy_onto_what_it_has_yet_to_read_stays(tmp_path, call, is_read):
    text = IN_CPLUSPLUS + kernel(in_rows(f"float *row = c + i * ld; {call}"))
    result = compare(text, tmp_path, Setup(tracer="clang", standard="c++17", size=30))
    assert result.is_whole == is_read


def test_a_helper_that_is_called_twice_copies_from_row_to_row(tmp_path):
    helper = "static void copy(float *to, const float *from, int m) { memcpy(to, from, m * 4); }"
    body = """for (int i = 0; i < n; i++) {
        copy(c + (i + 1) * (m + 9), c + i * (m + 9), m);
        copy(c + i * (m + 9), c + (i + 1) * (m + 9), m);
    }"""
    assert compare(HEAD + helper + "\n" + kernel(body), tmp_path, Setup(tracer="clang")).is_whole


@pytest.mark.parametrize(
    ("body", "flags"),
    [
        ("memset(c, 0, n);", ()),
        ("memset(c, 0, 1001);", ()),
        ("memset(c, 1, 1000);", ()),
        ("memset(c, 0, 1000);", ("-fno-builtin",)),
        ("memcpy(c, (const int *)a, 1000);", ()),
        ("memcpy(c, a + (int)c[0], 1000);", ()),
        ("float *next = c + 1; memmove(next, c, 1000);", ()),
        ("memset(c++, 0, 1000);", ()),
    ],
)
def test_other_calls_stay_as_they_are(tmp_path, body, flags):
    (source := tmp_path / "kernel.c").write_text(kernel(f"while (m--) {{ {body} }}"))
    assert len(list(loops_in(kernel_of(source, "kernel", ("-O2", *flags))[0].body))) == 1


def test_a_refusal_names_the_memmove_whose_direction_is_unknown(tmp_path):
    body = "for (int i = 0; i < n; i++) if (a[i] > 0) memmove(c + i * ld + n, c + i * ld + m, 8);"
    with pytest.raises(CannotTune, match="'memmove' has a direction that bounds"):
        compare(kernel(body), tmp_path, Setup(tracer="clang"))


def test_a_line_number_that_is_an_argument_is_in_the_fingerprint(tmp_path):
    def fingerprint(blank_lines):
        source = tmp_path / "kernel.c"
        source.write_text(
            "\n" * blank_lines + kernel("while (n--) memset(c, __LINE__, 9);", "char")
        )
        return kernel_of(source, "kernel")[0].fingerprint

    assert fingerprint(0) != fingerprint(1)


def test_a_clamped_sample_is_narrowed_once(tmp_path):
    text = """static int16_t sample(float x) {
            if (!(x < 32767)) return 32767;
            if (x <= -32768) return -32768;
            return (int16_t)(x < 0 ? x - 0.5f : x + 0.5f);
        }
        void kernel(int n, int m, int ld, const float *a, const float *b, int16_t *c) {
            for (int i = 0; i < n; i++) c[i] = sample(a[i] * 40000);
        }"""
    result = compare(text, tmp_path, Setup(having="'VECTOR': 'i'", flags=simd_flags()[-1]))
    assert result.ran
    assert not re.search(r"short_x\d+ mask", result.sources[0])


def test_a_flat_fill_of_a_whole_grid_leaves_its_stencil_rewritten(tmp_path):
    text = f"""{HEAD}void kernel(int n, int m, int ld, float *a, const float *b, float *c) {{
        for (int t = 0; t < MIN(m, 3); t++) {{
            for (int i = 1; i < n - 1; i++)
                for (int j = 1; j < n - 1; j++)
                    c[i * n + j] = a[i * n + j - 1] + a[(i + 1) * n + j];
            memset(a, 0, sizeof *a * n * n);
        }}
    }}"""
    result = compare(text, tmp_path, Setup(tracer="clang", points=2))
    assert result.ran == {1, 2}


def test_a_copy_to_a_shared_buffer_does_not_turn_away_calls_in_place(tmp_path):
    text = f"""{HEAD}void kernel(int n, int m, int ld, const float *a, float *b, float *c) {{
        for (int i = 0; i < n; i++) {{
            memcpy(b, a + i * ld, m * sizeof *a);
            for (int j = 1; j < m; j++) c[i * ld + j] = b[j] - b[j - 1];
        }}
    }}"""
    assert not compare(text, tmp_path, Setup(tracer="clang")).is_whole
