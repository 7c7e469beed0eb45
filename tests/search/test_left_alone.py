"""The user hears of the hot loops that stay as they are, and before being asked for anything."""

import pytest

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.variant import Replacement, Rewrite
from itercomp.search.left_alone import first_obstacle, left_alone
from itercomp.search.spaces.choice import choose_space
from tuning_rig import Rig

ARGS = {"n": 200}
COPY = "for (int i = 0; i < n; i++) y[i] = x[i];"
SWEEP = "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) y[i] += x[j];"
LEAVES = "for (int i = 0; i < n; i++) { if (x[i] < 0) return; y[i] = 1; }"
SCATTERS = "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) y[at[j] + i] += x[j];"
CALLS = "for (int i = 0; i < 4; i++) slow(i);"
WANTS_DRIVER = CannotTune(Reason("needs-driver", "cannot make up an input", remedy="add DRIVER"))


def job_of(folder, *lines, **spec):
    """The lines are the file's second and later ones."""
    head = "void slow(int); void f(int n, const float *x, float *y, const int *at) {"
    return Rig(folder).job("\n".join([head, *lines, "}"]), "f", args=ARGS, **spec)


def space_of(folder, *lines):
    return choose_space(job_of(folder, *lines), ARGS)


def test_the_hot_loop_is_named_and_a_trivial_one_is_not(tmp_path):
    (line,) = left_alone(space_of(tmp_path, LEAVES, COPY, SCATTERS), None)
    assert line.startswith("the loop at line 4, with about 99% of the operations, stays as it is")
    assert "the index of 'y' depends on the data in 'at'" in line


def test_a_loop_that_calls_may_be_hot_whatever_its_count(tmp_path):
    (line,) = left_alone(space_of(tmp_path, SWEEP, CALLS), None)
    assert line.startswith("the loop at line 3 stays as it is")


def test_a_refused_outer_loop_is_not_blamed_for_the_work_within(tmp_path):
    outer = "for (int t = 0; t < 9; t++) { if (y[0] < 0) return;"
    assert not list(left_alone(space_of(tmp_path, outer, SWEEP, "}"), None))
    (line,) = left_alone(space_of(tmp_path, outer, SCATTERS, "}", COPY), None)
    assert "the loop at line 3" in line
    assert "'at'" in line


def test_a_hot_nest_that_the_winner_passes_over_is_named(tmp_path):
    winner = Rewrite("", (Replacement(0, 0, "0"),), {})
    (line,) = left_alone(space_of(tmp_path, COPY, SWEEP), winner)
    assert "the loop at line 3" in line
    assert "no faster variant" in line


def test_no_driver_is_asked_for_loops_that_would_be_refused(tmp_path):
    reason = first_obstacle(job_of(tmp_path, SCATTERS), WANTS_DRIVER, choose_space).reason
    assert reason.code == "not-analysable"
    assert "SPACE flags, and give a DRIVER" in reason.remedy


@pytest.mark.parametrize(
    ("lines", "space", "said"),
    [
        ((SCATTERS,), ("loops", "flags"), "; only its flags can be tuned"),
        ((COPY, SCATTERS), ("loops",), "; the loop at line 3"),
    ],
)
def test_a_request_for_a_driver_says_what_it_will_not_buy(tmp_path, lines, space, said):
    job = job_of(tmp_path, *lines, space=space)
    reason = first_obstacle(job, WANTS_DRIVER, choose_space).reason
    assert reason.code == "needs-driver"
    assert said in reason.text


def test_a_request_for_a_driver_stands_where_the_loops_can_be_rewritten(tmp_path):
    assert first_obstacle(job_of(tmp_path, SWEEP), WANTS_DRIVER, choose_space) is WANTS_DRIVER
