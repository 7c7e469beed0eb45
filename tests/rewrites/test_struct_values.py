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
