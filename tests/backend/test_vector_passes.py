"""The passes that make vectors, choose instructions for them and spell out the rest, each alone."""

import pytest
from lowered_text import SSE2, assert_pass, assert_unchanged, dialect_with

from itercomp.compiler.codegen.passes.interleaving import flatten_channels
from itercomp.compiler.codegen.passes.legalise import legalise
from itercomp.compiler.codegen.passes.selection import select_instructions
from itercomp.compiler.codegen.passes.vectorise import vectorise

FOUR = 'block(jams=[["i", 1]], vector="i", lanes=4)'


def test_copies_share_loads_and_keep_promoted_elements_in_variables():
    shape = 'block(jams=[["r", 2], ["i", 1]], vector="i", lanes=4)'
    before = f"""
        def f(r: index, i: index, n: index, a: pointer(f32), b: pointer(f32), c: pointer(f32)) -> void:
            with promote({shape}, [element(c[r * n + i], True, "always")]):
                with copies({shape}):
                    c[r * n + i] = c[r * n + i] + (a[r] * b[i])
    """  # noqa: E501
    expected = """
        c#1: f32x4 = c[r * n + i:f32x4]
        c#2: f32x4 = c[{r + 1} * n + i:f32x4]
        b#3: f32x4 = b[i:f32x4]
        c#1 = c#1 + (a[r] * b#3)
        c#2 = c#2 + (a[{r + 1}] * b#3)
        c[r * n + i:f32x4] = c#1
        c[{r + 1} * n + i:f32x4] = c#2
    """
    assert_pass(vectorise, before, expected)


def test_a_strided_element_is_gathered_and_a_store_ends_the_sharing_of_loads():
    before = f"""
        def f(i: index, a: pointer(i32), b: pointer(i32)) -> void:
            with copies({FOUR}):
                a[i] = a[i] + b[{{2 * i}}]
                a[i] = a[i] * b[{{2 * i}}]
    """
    expected = """
        a#1: i32x4 = a[i:i32x4]
        b#2: i32x4 = gather(i32x4, b[{2 * i}], b[{2 * i + 2}], b[{2 * i + 4}], b[{2 * i + 6}])
        t#3: const(i32x4) = a#1 + b#2
        a[i:i32x4] = t#3
        a#4: i32x4 = a[i:i32x4]
        t#5: const(i32x4) = a#4 * b#2
        a[i:i32x4] = t#5
    """
    assert_pass(vectorise, before, expected)


def test_lanes_that_the_source_would_not_divide_divide_zero_by_one():
    before = f"""
        def f(i: index, x: pointer(f32), y: pointer(f32)) -> void:
            with copies({FOUR}):
                x[i] = select(f32, y[i] != f32(0.0), x[i] / y[i], y[i])
    """
    expected = """
        y#1: f32x4 = y[i:f32x4]
        mask#2: const(i32x4) = bitcast(i32x4, y#1 != broadcast(f32x4, f32(0.0)))
        x#3: f32x4 = x[i:f32x4]
        t#4: const(f32x4) = bitcast(f32x4, mask#2 & bitcast(i32x4, x#3)) / blend(f32x4, mask#2, y#1, broadcast(f32x4, f32(1.0)))
        t#5: const(f32x4) = blend(f32x4, mask#2, t#4, y#1)
        x[i:f32x4] = t#5
    """  # noqa: E501
    assert_pass(vectorise, before, expected, dialect_with(trapping_math=True))


DOT = """
    def f(k: index, a: pointer(i16), b: pointer(i16), s: pointer(i32)) -> void:
        with copies(block(jams=[["k", 2]]), summed=["k"]):
            s[0] = s[0] + (i32(a[k]) * i32(b[k])), how(order="free")
"""
DSP = dialect_with("__ARM_FEATURE_SIMD32")


def test_the_terms_of_a_sum_are_grouped_as_an_instruction_takes_them():
    expected = """
        pair#1: const(u32) = bitcast(u32, a[k:i16x2])
        pair#2: const(u32) = bitcast(u32, b[k:i16x2])
        s[0] = s[0] + reduce(i32, i32x2(bitcast(i16x2, pair#1)) * i32x2(bitcast(i16x2, pair#2)))
    """
    assert_pass(vectorise, DOT, expected, DSP)


@pytest.mark.parametrize(
    ("before", "dialect"),
    [(DOT, dialect_with()), (DOT.replace(', how(order="free")', ""), DSP)],
    ids=["no instruction", "the order is fixed"],
)
def test_the_terms_of_a_sum_are_otherwise_left_apart(before, dialect):
    expected = """
        s[0] = s[0] + (i32(a[k]) * i32(b[k]))
        s[0] = s[0] + (i32(a[{k + 1}]) * i32(b[{k + 1}]))
    """
    assert_pass(vectorise, before, expected, dialect)


PRODUCTS = """
    def f(a: i8x8, b: i16x8, out: pointer(u32)) -> void:
        wide: const(u32x8) = u32x8(b)
        p: const(u32x8) = wide * bitcast(u32x8, i32x8(a))
        out[0:u32x4] = reduce(u32x4, p)
"""


def test_an_instruction_is_found_across_statements_and_whatever_the_types_on_the_way():
    expected = 'out[0:u32x4] = bitcast(u32x4, instruction(i32x4, "pmaddwd128", b, i16x8(a)))'
    assert_pass(select_instructions, PRODUCTS, expected, SSE2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("b: i16x8", "b: u16x8", id="a factor does not fit"),
        pytest.param("wide * ", "wide + ", id="another operation"),
        pytest.param("wide * bitcast(u32x8, i32x8(a))", "u32x8(b * i16x8(a))", id="it wraps first"),
        pytest.param(
            "wide: const(u32x8) = u32x8(b)",
            "c: i16x8 = b\n        wide: const(u32x8) = u32x8(c)\n        c = -c",
            id="an operand has changed since",
        ),
    ],
)
def test_an_instruction_that_would_compute_something_else_is_not_selected(old, new):
    assert_unchanged(select_instructions, PRODUCTS.replace(old, new), SSE2)


def test_an_instruction_needs_its_macro_and_its_compiler():
    before = """
        def f(v: u32x8) -> i32:
            return any(i32, bitcast(u8x32, v))
    """
    expected = 'return instruction(i32, "ptestz256", bitcast(i64x4, v))'
    assert_pass(select_instructions, before, expected, dialect_with("__AVX__"))
    assert_unchanged(select_instructions, before, SSE2)
    assert_unchanged(select_instructions, before, dialect_with("__AVX__", family="clang"))


def test_what_c_has_no_operator_for_is_spelled_out():
    before = """
        def f(m: i32x2, a: f32x2, b: f32x2) -> i32:
            c: f32x2 = blend(f32x2, m, a, b)
            d: f32x2 = select(f32x2, a < b, a, b)
            e: f64x2 = extend(f64x2, a)
            return any(i32, e)
    """
    expected = """
        c: f32x2 = bitcast(f32x2, (m & bitcast(i32x2, a)) | (~m & bitcast(i32x2, b)))
        d: f32x2 = f32x2(0)
        for @lane in range(0, 2):
            d[@lane] = select(f32, a[@lane] < b[@lane], a[@lane], b[@lane])
        e: f64x2 = vector(f64x2, f64(a[0]), f64(a[1]))
        return (lane(u64, bitcast(u64x2, e), 0) | lane(u64, bitcast(u64x2, e), 1)) != u64(0)
    """
    assert_pass(legalise, before, expected)


def test_sums_of_neighbours_become_shuffles_where_the_compiler_has_them():
    before = """
        def f(v: i32x4) -> i32x2:
            return reduce(i32x2, v)
    """
    assert_pass(legalise, before, "return shuffle(i32x2, v, 0, 2) + shuffle(i32x2, v, 1, 3)")
    by_lanes = "return vector(i32x2, v[0], v[2]) + vector(i32x2, v[1], v[3])"
    assert_pass(legalise, before, by_lanes, dialect_with(version="11.4"))


def test_the_lanes_of_a_block_that_stores_nothing_are_not_its_channels():
    text = """
        def f(i: index, a: pointer(f32)) -> void:
            with copies(block(jams=[["i", 2]], vector="i", lanes=4)):
                t: f32
                t = a[0]
    """
    assert_unchanged(flatten_channels, text)
