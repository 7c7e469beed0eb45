"""A rewrite keeps apart two things that the source, or the analysis, calls by one name."""

import pytest
from differential import Setup, compare

BODIES = {
    "a_counter_hides_the_one_that_a_pointer_was_set_from": """
        for (int i = 0; i < n; i++) {
            float *row = c + i * ld;
            if (m < 0) break;
            for (int i = 0; i < m; i++) row[i] = b[i] + 1;
        }""",
    "the_first_clause_reads_the_counters_old_value": """
        int i = m, j;
        for (j = i, i = 0; i < n; i++) c[i + j] = b[i] + j;""",
    "a_counter_is_also_a_result": """
        int i = 3;
        for (int j = 0; j < n; j++) {
            for (i = 0; i < m; i++) c[j * ld + i] = 1;
            i = a[j] > 0;
        }
        total = i;""",
    "a_variable_is_named_like_a_distance": """
        float *e = a + n;
        if (m > 3) e = a + n / 2;
        long a_minus_e_ = m;
        for (; a < e; a++) *c++ = *a + a_minus_e_;""",
}


@pytest.mark.parametrize("name", BODIES)
def test_it_is_rewritten_and_agrees_with_the_original(name, tmp_path):
    text = f"void kernel(int n, int m, int ld, float *a, float *b, float *c) {{{BODIES[name]}\n}}"
    assert compare(text, tmp_path, Setup()).ran == {1}
