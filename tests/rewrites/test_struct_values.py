"""Loops that compute with whole structs, or run through containers, are rewritten and agree."""

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

IN_C, IN_CPLUSPLUS = listed_kernels("struct_values.c"), listed_kernels("class_values.cpp")
INNER = listed_kernels("inner_ranges.cpp")


def rewritten(text, folder, **options):
    flags = *simd_flags()[-1], "-Wno-missing-braces"
    result = compare(text, folder, Setup(flags=flags, **options))
    assert len(result.ran) == len(result.sources)
    return result


@pytest.mark.parametrize("name", IN_C)
@pytest.mark.long_except("copies*")
def test_a_nest_with_struct_values_agrees_with_the_original(name, tmp_path):
    assert rewritten(IN_C[name], tmp_path).is_whole


@pytest.mark.long
@pytest.mark.parametrize("name", IN_CPLUSPLUS)
def test_a_nest_with_class_values_agrees_with_the_original(name, tmp_path):
    compiler = "clang" if name.startswith("constructors") else "gcc"
    assert rewritten(IN_CPLUSPLUS[name], tmp_path, standard="c++20", compiler=compiler).is_whole


@pytest.mark.long
@pytest.mark.parametrize("name", INNER)
def test_an_inner_loop_whose_range_comes_from_data_agrees_with_the_original(name, tmp_path):
    assert not rewritten(INNER[name], tmp_path, standard="c++17").is_whole


@pytest.mark.long
def test_the_instance_for_true_is_rewritten_and_no_other(tmp_path):
    text = """template <bool Adds> static void kernel(int n, const float *a, float *c) {
        for (int i = 0; i < n; i++) c[i] += Adds ? a[i] : -2 * a[i];
    }
    static void both(int n, float *a, float *c) { kernel<true>(n, a, c), kernel<false>(n, a, c); }
    static void caller(int n, int m, int ld, float *a, float *b, float *c) { both(n, a, c); }"""
    rewritten(text, tmp_path, standard="c++17")


@pytest.mark.long
@pytest.mark.parametrize(
    ("space", "parameter", "calls"),
    [
        ("", "Pair", "kernel(n, (Pair *)c); kernel(n, (Other *)c);"),
        ("using Pair = Other;", "T", "kernel(n, (::Pair *)c); kernel(n, (Other *)c);"),
        ("", "T", "struct Pair { float y, x; }; kernel(n, (Pair *)c); kernel(n, (::Pair *)c);"),
    ],
    ids=["parameter", "namespace", "local"],
)
def test_a_type_of_the_same_name_is_another_instance(space, parameter, calls, tmp_path):
    text = f"""struct Pair {{ float x, y; }}; struct Other {{ float y, x; }};
    namespace inner {{ {space}
    template <class {parameter}> static void kernel(int n, {parameter} *p) {{
        for (int i = 0; i < n; i++) p[i].x += 1;
    }}
    static void both(int n, float *c) {{ {calls} }} }}
    static void caller(int n, int m, int ld, float *a, float *b, float *c)
    {{ inner::both(n / 2, c); }}"""
    rewritten(text, tmp_path, standard="c++17")
