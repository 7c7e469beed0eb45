"""Many machines of one kind, and many kernels under one time limit."""

import json

import pytest

from itercomp.core.outcome import Timed, Trial, TuningRecord
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.pipeline.allowance import Allowance, hope
from itercomp.pipeline.winner import asks_for_more
from projects import APP, MATMUL, TUNED


@pytest.fixture
def exported(project, tmp_path):
    return json.loads(project.run("itercomp", "cache", "export"))


def configure_after_import(project, exported):
    (file := project.root / "winners.json").write_text(json.dumps(exported))
    project.run("itercomp", "cache", "import", file, "--cache-dir", project.root / "other")
    return project.configure(f"-DITERCOMP_CACHE_DIR={project.root / 'other'}")


def test_an_imported_winner_is_verified_and_not_searched_for(project, exported, first_tuning):
    assert "static" not in json.dumps(exported)
    assert "verifying what was imported" in configure_after_import(project, exported)
    assert project.result()["executions"] == 1
    assert project.result()["parameters"] == first_tuning[0].result()["parameters"]
    assert project.answer() == TUNED
    assert "from the cache" in project.configure()


def test_a_value_that_is_not_in_the_space_never_reaches_the_code(project, exported):
    for winner in exported["winners"]:
        for point in winner["points"]:
            point["STRUCTURE"] = "*/ #error"
    assert "does not hold here" in configure_after_import(project, exported)
    assert project.result()["executions"] == 2


def test_a_total_that_is_spent_leaves_kernels_untuned_and_ends_with_a_table(project):
    project.write("src/other.c", MATMUL.replace("matmul", "other"))
    calls = "itercomp_tune(matmul ARGS n=96 BUDGET 2)\nitercomp_tune(other ARGS n=96)\n"
    project.lists(APP + "target_sources(app PRIVATE src/other.c)\n" + calls)
    printed = project.configure("-DITERCOMP_TOTAL_TIME_LIMIT=0.001")
    table = [line.split()[3:5] for line in printed.splitlines() if "itercomp: all:" in line]
    assert table[2:] == [["matmul", "cache"], ["other", "untuned"]]
    assert project.result("other")["reason_code"] == "time-limit"


def test_the_total_is_shared_and_what_one_kernel_leaves_goes_to_the_rest():
    allowance = Allowance(1000, waiting=7)
    grants = [allowance.grant() for _ in range(7)]
    assert grants == pytest.approx([100, 700 / 6, 140, 175, 700 / 3, 350, 1000], rel=0.05)


def record(times, **more):
    trials = tuple(Trial({}, Timed(((time,),), time)) for time in times)
    return TuningRecord(Variant(), {}, None, "auto", Effort(None, 60, 100), (), trials, **more)


def test_spare_time_goes_to_the_slow_kernel_that_still_gains():
    gaining, flat, quick = [9, 8, 6, 4], [4, 4, 4, 4], [0.09, 0.08, 0.06, 0.04]
    assert hope(record(gaining)) > hope(record(flat)) > hope(record(quick)) > 0
    assert hope(record(gaining, exhausted=True)) == 0


def test_a_search_that_the_total_stopped_goes_on_only_under_a_higher_one():
    asked = [asks_for_more(Effort(None, 60, total), record([1])) for total in (50, 100, 200, None)]
    assert asked == [False, False, True, True]
