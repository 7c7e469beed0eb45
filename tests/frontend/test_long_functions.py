"""A long run of statements in one place does not cost the function its other loops."""

import pytest

from itercomp.compiler.analysis.nests import find_nests
from support import kernel_of

LOOP = "for (int i = 0; i < n; i++)"
BODIES = {
    "arithmetic": f"{LOOP} {{ unsigned h = i; {'h = h * 31 + n;' * 300} a[i] = h; other(); }}",
    "continues": f"{LOOP} {{ {'if (a[i]) continue;' * 300} a[i] = 1; }}",
    "pointers": "int *p0 = a;" + "".join(f"int *p{k + 1} = p{k} + 1;" for k in range(300)),
}


@pytest.mark.parametrize("name", BODIES)
def test_the_loop_after_it_is_found(tmp_path, name):
    array = "p300" if name == "pointers" else "a"
    source = tmp_path / "kernel.c"
    source.write_text(
        f"void other(void); void f(int n, int *a) {{ {BODIES[name]} {LOOP} {array}[i] = 0; }}"
    )
    kernel, _, dialect = kernel_of(source, "f")
    assert len(find_nests(kernel, dialect, {"n": 40}, False).nests) == 1
