"""Loops that call a helper which stores or loops are rewritten whole, and give the same answers."""

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

from itercomp.core.errors import CannotTune

KERNELS = listed_kernels("inlined_kernels.c")


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.long_except("an_*", "a_*")
def test_it_is_rewritten_and_agrees_with_the_original(name, tmp_path):
    result = compare(KERNELS[name], tmp_path, Setup(flags=simd_flags()[-1]))
    assert len(result.ran) == len(result.sources)


def test_a_member_beside_a_call_that_moves_it_is_left_to_the_compilers_order(tmp_path):
    text = """
    typedef struct { float *next; } Cursor;
    static float take(Cursor *from) { return *from->next++; }
    void kernel(int n, Cursor *at) { for (int i = 0; i < n; i++) at->next[1] = take(at); }
    void caller(int n, int m, int ld, float *a, float *b, float *c) { kernel(n, &(Cursor){a}); }
    """
    with pytest.raises(CannotTune, match="it calls 'take'"):
        compare(text, tmp_path, Setup())
