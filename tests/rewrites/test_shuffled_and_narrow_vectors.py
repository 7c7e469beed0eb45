"""Vectors that are transposed, split into channels, summed together, or kept to 16 bits."""

import re
from dataclasses import replace

import pytest
from differential import Setup, compare, simd_flags

from itercomp.compiler import options

ROW_SUMS = """
void kernel(int n, int m, int ld, const TYPE *a, const TYPE *b, RESULT *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            c[i] += a[i * ld + k] * b[k];
}
"""
COLOURS = """
void kernel(int n, int m, int ld, const uint8_t *a, const uint8_t *b, uint8_t *c)
{
    for (int x = 0; x < n; x++) {
        int red = c[3 * x], green = c[3 * x + 1], blue = c[3 * x + 2];
        c[3 * x] = (red + a[2 * x]) >> 1;
        c[3 * x + 1] = (77 * red + 150 * green + 29 * blue + 128) >> 8;
        c[3 * x + 2] = MIN(blue + a[2 * x + 1], 255);
    }
}
"""
BLUR = """
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int x = 0; x < n; x++)
        for (int channel = 0; channel < 3; channel++)
            for (int k = 0; k < m; k++)
                c[3 * x + channel] += b[k] * a[3 * (x + k) + channel];
}
"""
EDGES = """
void kernel(int n, int m, int ld, const uint8_t *a, const int8_t *b, uint8_t *c)
{
    for (int x = 0; x < n; x++) {
        int slope = FACTOR * (a[x + 1] - a[x]) + b[x];
        c[x] = MIN((slope < 0 ? -slope : slope) / 3, 255);
    }
}
"""


def helpers(folder, text, having, compiler="gcc"):
    """The code of variants that agree with the original."""
    setup = Setup(compiler, simd_flags()[-1], points=2, having=having, optimised=True)
    result = compare(text, folder, setup)
    assert len(result.ran) == len(result.sources)
    return result.sources


@pytest.mark.parametrize(("kind", "compiler"), [("float", "gcc"), ("double", "clang")])
def test_rows_whose_sums_keep_their_order_are_transposed_onto_lanes(tmp_path, kind, compiler):
    text = re.sub("TYPE|RESULT", kind, ROW_SUMS)
    for code in helpers(tmp_path, text, r"'VECTOR': 'i'.*'JAM_K': [468]", compiler):
        assert re.search(rf"\*\(const {kind}_x[24] \*\)&a\[\(i \+ 1\) \* ld", code)


@pytest.mark.parametrize(("size", "is_large"), [(64, False), (120, True)])
def test_the_next_rows_of_a_large_matrix_are_prefetched_as_one_stream(tmp_path, size, is_large):
    having = r"'ORDER': 'i_k', 'VECTOR': 'i'.*'TILE_K': 0"
    setup = Setup(size=size, having=having)
    (code,) = compare(re.sub("TYPE|RESULT", "float", ROW_SUMS), tmp_path, setup).sources
    assert bool(re.search(r"prefetch.*\(i \+ (\d+)\) \* ld \+ \1 \* k", code)) == is_large


@pytest.mark.parametrize(("columns", "is_narrow"), [("32", True), ("m", False)])
def test_later_rows_of_a_narrow_window_are_prefetched(tmp_path, columns, is_narrow):
    text = f"""
        void kernel(int n, int m, int ld, float *a, float *b, float *c)
        {{
            for (int t = 0; t < n; t++)
                for (int i = 0; i < MIN(m, {columns}); i++)
                    c[i] += b[t] * a[t * ld + i];
        }}
    """
    setup = Setup(size=130, having=r"'VECTOR': 'i'.*'JAM_I': [234]")
    (code,) = compare(text, tmp_path, setup).sources
    assert bool(re.search(r"prefetch.*\(t \+ 16\) \* ld \+ i \+ \d", code)) == is_narrow


@pytest.mark.skipif(len(simd_flags()) < 2, reason="needs AVX2")
def test_the_first_choice_for_the_row_sums_of_a_window_prefetches_it(tmp_path):
    text = """
        void kernel(int n, int m, int ld, float *a, float *b, float *c)
        {
            for (int t = 0; t < n; t++)
                for (int i = 0; i < 48; i++)
                    c[t] += b[i] * a[t * ld + m / 8 + i];
        }
    """
    (code,) = compare(text, tmp_path, Setup(flags=("-mavx2",), size=230, near={"none": 0})).sources
    assert "ORDER=t_i, VECTOR=t" in code and re.search(r"prefetch.*\(t \+ 23\) \* ld", code)


def test_the_lanes_of_several_sums_are_added_up_together(tmp_path):
    text = ROW_SUMS.replace("TYPE", "int8_t").replace("RESULT", "unsigned")
    for code in helpers(tmp_path, text, r"'VECTOR': 'k'.*'JAM_I': [3568]"):
        assert re.search(r"shufflevector\((\w+), (?!\1,)[a-z]", code)


def test_channels_are_picked_out_of_whole_vectors_and_put_back(tmp_path):
    for code in helpers(tmp_path, COLOURS, r"'VECTOR': 'x'"):
        assert re.search(r"_char_x\d+ \*\)&a\[2 \* x \+ (8|16)\]", code)
        assert re.search(r"\*\)&c\[3 \* x \+ (16|32)\] = ", code)


@pytest.mark.parametrize(("kind", "compiler"), [("float", "gcc"), ("int16_t", "clang")])
def test_elements_that_run_backwards_are_moved_whole_and_reversed(tmp_path, kind, compiler):
    text = re.sub("TYPE|RESULT", kind, ROW_SUMS).partition("{")[0]
    text += "{ for (int x = 0; x < n; x++) c[n - x] += a[2 * n - x] - b[x]; }"
    for code in helpers(tmp_path, text, r"'VECTOR': 'x'", compiler):
        assert re.search(r"_x\d+ \*\)&c\[[^]]*\] = __builtin_shufflevector.*, 2, 1, 0\)", code)
        assert re.search(r"_x\d+ \*\)&a\[", code)


def test_channels_that_are_treated_alike_run_as_one_loop(tmp_path):
    having = r"'VECTOR': 'x'.*'JAM_CHANNEL': 3.*'PACK_B': 0"
    for code in helpers(tmp_path, BLUR, having):
        assert re.search(r"float_x\d+ \*\)&a\[[^]]*sample", code)


@pytest.mark.parametrize(("factor", "fits"), [(128, True), (129, False)])
def test_bytes_are_added_in_16_bits_where_the_values_fit(tmp_path, factor, fits):
    text = EDGES.replace("FACTOR", str(factor)).replace("+ b[x]", "+ b[x] / 2")
    for code in helpers(tmp_path, text, r"'VECTOR': 'x'"):
        assert ("int_x" not in code) == fits


@pytest.mark.long
@pytest.mark.parametrize(
    ("text", "having"),
    [
        (re.sub("TYPE|RESULT", "float", ROW_SUMS), r"'VECTOR': 'i'.*: 64.*'JAM_K': [48]"),
        (re.sub("TYPE|RESULT", "unsigned", ROW_SUMS), r"'VECTOR': 'k'.*: 64.*'JAM_I': (?!1,)"),
    ],
    ids=["transposed", "summed"],
)
def test_shuffles_of_64_bytes_are_right_on_any_cpu(tmp_path, monkeypatch, text, having):
    monkeypatch.setattr(options, "with_isa", lambda _, own, *__: replace(own, vector_bytes=64))
    result = compare(text, tmp_path, Setup(points=2, having=having))
    assert len(result.ran) == len(result.sources)
    assert all(re.search(r"_x16 \w+ = __builtin_shufflevector", code) for code in result.sources)
