"""Many machines of one kind, and many kernels under one time limit."""

import json
from dataclasses import replace

import pytest

from itercomp.core.errors import Reason
from itercomp.core.outcome import Timed, Trial, TuningRecord
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.tuning.cache_query import asks_for_more
from itercomp.tuning.time_budget import TimeBudget, expected_saving
from projects import APP, MATMUL, SQUARE_MATMUL, TUNED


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


def test_an_import_waits_in_the_mode_cached_and_a_bad_file_is_refused(project, exported):
    project.environment = {**project.environment, "ITERCOMP_MODE": "cached"}
    assert "imported is not verified yet" in configure_after_import(project, exported)
    for text, said in (("{", "winners.json"), (json.dumps(exported | {"format": 99}), "upgrade")):
        (project.root / "winners.json").write_text(text)
        assert said in project.run("itercomp", "cache", "import", "winners.json", fails=True)


@pytest.mark.long
def test_a_value_that_is_not_in_the_space_never_reaches_the_code(project, exported):
    for winner in exported["winners"]:
        for point in winner["points"]:
            point["STRUCTURE"] = "*/ #error"
    assert "does not hold here" in configure_after_import(project, exported)
    assert project.result()["executions"] == 1


def test_many_kernels_take_one_probe_and_one_start_of_the_tuner(project):
    names, log = [f"k{number}" for number in range(6)], project.root / "log"
    for name in names:
        project.write(f"src/{name}.c", MATMUL.replace("matmul", name))
    lines = [f'file(APPEND "{log}" "configure\\n")', "add_library(many)"]
    lines += (f"target_sources(many PRIVATE src/{n}.c)\nitercomp_tune({n})" for n in names)
    project.lists("\n".join(lines))
    noting = f"import sys; print(*sys.orig_argv, file=open(r'{log}', 'a'), flush=True)"
    project.write("hook/sitecustomize.py", noting)
    project.environment = {**project.environment, "PYTHONPATH": str(project.source / "hook")}
    project.configure("-DITERCOMP_MODE=cached")
    assert [project.result(name)["reason_code"] for name in names] == ["not-cached"] * 6
    logged = log.read_text().splitlines()
    assert logged.count("configure") == 2
    assert sum("request.json" in line for line in logged) == 1


def test_a_total_that_is_spent_leaves_kernels_untuned_and_ends_with_a_table(project):
    project.write("src/other.c", MATMUL.replace("matmul", "other"))
    calls = "itercomp_tune(matmul ARGS n=96 BUDGET 2)\nitercomp_tune(other ARGS n=96)\n"
    project.lists(APP + "target_sources(app PRIVATE src/other.c)\n" + calls)
    printed = project.configure("-DITERCOMP_TOTAL_TIME_LIMIT=0.001")
    table = [line.split()[3:5] for line in printed.splitlines() if "itercomp: all:" in line]
    assert table[2:] == [["matmul", "cache"], ["other", "untuned"]]
    assert project.result("other")["reason_code"] == "time-limit"


def test_the_total_is_shared_and_what_one_kernel_leaves_goes_to_the_rest():
    allowance = TimeBudget(1000, waiting=7)
    grants = [allowance.grant() for _ in range(7)]
    assert grants == pytest.approx([700 / sharers for sharers in range(7, 0, -1)], rel=0.05)
    assert TimeBudget(1000, waiting=1).grant() == pytest.approx(1000, rel=0.05)


@pytest.mark.long
def test_what_a_quick_kernel_leaves_goes_to_one_that_the_total_cut_short(project):
    project.write("src/other.c", SQUARE_MATMUL.replace("matmul", "other"))
    calls = "itercomp_tune(other ARGS n=96)\nitercomp_tune(matmul ARGS n=80 BUDGET 1)\n"
    project.lists(APP + "target_sources(app PRIVATE src/other.c)\n" + calls)
    printed = project.configure("-DITERCOMP_TOTAL_TIME_LIMIT=50")
    assert "other: time is left, and it may gain the most, so the search goes on" in printed
    assert "matmul: time is left" not in printed
    assert project.answer() == TUNED


def record(times, **more):
    trials = tuple(Trial({}, Timed(((time,),), time)) for time in times)
    return TuningRecord(Variant(), {}, None, "auto", Effort(None, 60, 100), (), trials, **more)


def test_spare_time_goes_to_the_slow_kernel_that_still_gains():
    gaining, flat, quick = [9, 8, 6, 4], [4, 4, 4, 4], [0.09, 0.08, 0.06, 0.04]
    assert (
        expected_saving(record(gaining))
        > expected_saving(record(flat))
        > expected_saving(record(quick))
        > 0
    )
    assert expected_saving(record(gaining, exhausted=True)) == 0


def test_a_search_that_the_total_stopped_goes_on_only_under_a_higher_one():
    asked = [asks_for_more(Effort(None, 60, total), record([1])) for total in (50, 100, 200, None)]
    assert asked == [False, False, True, True]
    starved = replace(record([1]), reason=Reason("time-limit", "no variant was verified"))
    assert asks_for_more(Effort(None, 60, 100), starved)
