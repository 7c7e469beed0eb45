"""Generated code steps around the faults that are known of C compilers."""

from differential import Setup, compare


def test_gcc_keeps_the_call_of_loops_whose_address_it_takes_for_null(tmp_path):
    text = """void kernel(int n, int m, int ld, double *a, double *b, double *c)
    { for (int i = 0; i < n; i++) c[i] += c[n + i * 2]; }"""
    result = compare(text, tmp_path, Setup(optimised=True, points=4))
    assert result.ran
    assert all('__asm__ __volatile__("" : : : "memory");' in each for each in result.sources)
