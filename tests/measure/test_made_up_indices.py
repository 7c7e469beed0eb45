"""Made-up data keeps indices within their arrays, or the tuner says that it cannot run."""

import pytest

from itercomp.compiler.calls import index_ranges, infer_extents
from itercomp.core.errors import CannotTune
from itercomp.core.spec import ArraySpec, Spec
from itercomp.core.variant import Variant
from itercomp.search.spaces.choice import choose_space
from support import kernel_of
from tuning_rig import Rig, outcomes

HEAD = """static const float curve[64] = {1, 2, 3}, grid[5][9] = {{1}, {2}};
void f(int n, const int *at, const float *x, float *y)
{ (void)curve, (void)grid; for (int i = 0; i < n; i++) """


@pytest.mark.parametrize(
    ("body", "limits"),
    [
        ("y[i] = curve[at[i]];", (0, 63)),
        ("{ int j = at[i]; y[i] = curve[3 * j] + curve[3 * j + 2]; }", (0, 20)),
        ("y[i] = curve[10 - at[i]];", (-53, 10)),
        ("y[i] = grid[at[i]][at[i] + 6];", (0, 2)),
        ("{ const float *p = x + 4 * at[i]; y[i] = p[0] + p[3]; }", (0, 9)),
    ],
)
def test_an_index_array_gets_the_values_that_fit(tmp_path, body, limits):
    (tmp_path / "f.c").write_text(HEAD + body + "}")
    kernel, _, _ = kernel_of(tmp_path / "f.c", "f")
    spec, args = Spec(arrays={"x": ArraySpec(size="n")}), {"n": 40}
    assert index_ranges(kernel, spec, args, infer_extents(kernel, spec, args)) == {"at": limits}


@pytest.mark.long
def test_data_that_would_leave_a_table_is_not_used(tmp_path):
    rig = Rig(tmp_path)
    job = rig.job(HEAD + "y[i] = curve[(int)(x[i] * 63)]; }", "f", args={"n": 1000})
    space = choose_space(job, {"n": 1000})
    variants = {"rewritten": space.variant(space.starts()[0])}
    assert outcomes(rig.search(job, variants)) == {"rewritten": "timed"}


def test_where_all_data_would_the_tuner_asks_for_a_range(tmp_path):
    rig = Rig(tmp_path)
    job = rig.job(HEAD + "y[i] = curve[(int)(x[i] * x[i] * 70)]; }", "f", args={"n": 1000})
    with pytest.raises(CannotTune) as error:
        rig.search(job, {"same": Variant()})
    assert error.value.reason.code == "cannot-run"
    assert "an index leaves its array" in error.value.reason.text
