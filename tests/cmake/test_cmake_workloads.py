import pytest

from projects import APP, CHECKSUM, UNTUNED


@pytest.mark.long
def test_workloads_a_model_and_a_size_limit_reach_the_search(project):
    project.write(
        "src/matmul.yaml",
        "workloads: [{args: {n: 24}, weight: 3}, {args: {n: 96}}]\n"
        "cache: {size: 4096, ways: 4, line: 32}\n"
        "strategy: random\n"
        "delta: 70%\n",
    )
    options = "SPACE tile-unroll FILTER pre-mod GAMMA 55% MAX_CODE_SIZE 50000 BUDGET 2"
    project.lists(f"{APP}itercomp_tune(matmul {options})\n")
    assert "steps considered" in project.configure()
    result = project.result()
    assert result["workloads"] == [
        {"args": {"n": 24}, "weight": 3},
        {"args": {"n": 96}, "weight": 1},
    ]
    assert result["steps"] > result["executions"] == 2
    for trial in result["trials"]:
        assert 0.55 <= trial["working_set"] / 4096 <= 0.7
        assert len(trial["workload_times"]) == 2
    assert 0 < result["code_size"] <= 50000
    assert project.answer().endswith(f" {CHECKSUM}")


def test_an_original_above_the_size_limit_is_built_with_a_warning_each_time(project):
    project.lists(f"{APP}itercomp_tune(matmul ARGS n=32 MAX_CODE_SIZE 16)\n")
    for origin in ("tuned", "cache"):
        output = project.configure()
        assert "CMake Warning" in output and "exceeds MAX_CODE_SIZE 16" in output
        assert (project.result()["origin"], project.result()["reason_code"]) == (
            origin,
            "code-size",
        )
    assert project.answer() == UNTUNED
