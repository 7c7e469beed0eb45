"""C++ tells an enumeration from its integer type, as which a helper is given it."""

import pytest
from differential import Setup, compare

KERNEL = """
enum Colour : int { WHITE, GREY };
namespace { struct Graph { Colour *colours; }; }
static Colour kernel(int n, const int *a, Colour *own, Graph &graph)
{
    Colour last = WHITE;
    for (int i = 0; i < n; i++) {
        own[i] = a[i] > 0 ? GREY : WHITE;
        if (graph.colours[i] == GREY) last = own[i];
    }
    return last;
}
static void caller(int n, int m, int ld, int *a, int *b, int *c)
{
    TABLE(Colour, own, n, WHITE);
    TABLE(Colour, colours, n, b[at] > 0);
    Graph graph = {colours};
    c[n] = kernel(n, a, own, graph);
    FILL(int, c, n, own[at]);
}
"""


@pytest.mark.long
def test_arrays_members_and_variables_of_an_enumeration_reach_a_helper(tmp_path):
    assert compare(KERNEL, tmp_path, Setup(standard="c++17", optimised=True)).ran
