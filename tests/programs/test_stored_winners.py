"""A function's stored winner, after an edit to its file that leaves the function's key as it is."""

from types import SimpleNamespace

import pytest
from search_rig import hooked

from itercomp.measure.clock import Clock
from itercomp.search.program.functions import FunctionTuner
from itercomp.search.program.permissions import ReassociationTrial
from itercomp.search.program.records import FunctionRecord
from itercomp.search.spaces.loops import loops_space
from program_rig import program_of

SUMS = """
static float basis[16][12];
void sums(int n, const float *x, float *y) /* hot */
{
    for (int row = 0; row < n; row++)
        for (int k = 0; k < 16; k++) {
            float sum = 0;
            for (int i = 0; i < 12; i++)
                sum += basis[k][i] * x[row * 12 + i];
            y[row * 16 + k] = sum;
        }
}
void fill(void) { for (int k = 0; k < 16; k++) basis[k][k % 12] = k; }
"""
MAIN = """
void sums(int n, const float *x, float *y), fill(void);
float x[999 * 12], y[999 * 16];
int main(void) { fill(); for (int call = 0; call < 20; call++) sums(999, x, y); }
"""


@pytest.fixture(scope="module")
def transposing(tmp_path_factory):
    """The record of a winner that keeps a copy of the table."""
    folder = tmp_path_factory.mktemp("before")
    with hooked(program_of(folder / "p", {"main.c": MAIN, "sums.c": SUMS}), folder, "sums") as rig:
        site = rig.sites["sums"]
        space = loops_space(site.job, {"n": 999})
        point = next(p for p in space.starts() if space.parameters(p)["STRUCTURE"] == "transposed")
        return FunctionRecord(space.variant(point).rewrite, 10, is_exhausted=True).stored(site, 99)


@pytest.mark.long
@pytest.mark.parametrize(
    ("edit", "is_used"),
    [
        ("void clear(void) { for (int k = 0; k < 16; k++) basis[k][0] = 0; }", True),
        ("float *address_of(int k) { return basis[k]; }", False),
        ("#define basis_end 0", False),
    ],
)
def test_a_stored_winner_is_used_only_while_it_fits_its_file(tmp_path, transposing, edit, is_used):
    program = program_of(tmp_path / "p", {"main.c": MAIN, "sums.c": f"{SUMS}{edit}\n"})
    cache = SimpleNamespace(get=lambda key: transposing)
    with hooked(program, tmp_path, "sums") as rig:
        site, hot = rig.sites["sums"], rig.hot
        tuner = FunctionTuner(rig.bench, hot, rig.measurer, cache)
        assert tuner._is_settled(site) == is_used
        if not is_used:
            rig.bench.clock = Clock(0)  # so that nothing is searched in its place
            trial = ReassociationTrial(rig.bench, rig.measurer, hot.shares, cache)
            assert trial.gain(rig.check, {site: FunctionRecord()}, 0) is None
