from projects import APP, MAIN, TUNE, TUNED, UNTUNED


def test_off_gives_the_bytes_of_a_build_without_the_call(project):
    project.write("main.c", MAIN.replace("#include <itercomp/matmul.h>", ""))
    options = "-DCMAKE_BUILD_TYPE=", "-DCMAKE_C_FLAGS=-g -DITERCOMP_MATMUL_TUNED=0"
    programs = []
    for call in ("", "itercomp_tune(matmul FP exact REQUIRED)\n"):
        project.lists(APP + call)
        project.configure(*options, "-DITERCOMP_MODE=off")
        project.build("--clean-first")
        programs.append((project.binary / "app").read_bytes())
    assert programs[0] == programs[1]


def test_a_variable_wins_over_the_environment_and_neither_is_cached(project):
    project.environment = {**project.environment, "ITERCOMP_MODE": "off"}
    project.configure()
    assert project.result()["reason_code"] == "off"
    assert project.answer() == UNTUNED
    project.lists(APP + "set(ITERCOMP_MODE auto)\n" + TUNE)
    assert project.answer() == TUNED
    assert "ITERCOMP_" not in (project.binary / "CMakeCache.txt").read_text()


def test_cached_builds_the_original_until_asked_to_tune(project):
    cache = f"-DITERCOMP_CACHE_DIR={project.root / 'empty'}"
    assert "itercomp-tune" in project.configure("-DITERCOMP_MODE=cached", cache)
    assert project.answer() == UNTUNED
    assert "tuning at n=96" in project.build("--target", "itercomp-tune")
    assert project.answer() == TUNED


def test_retune_measures_afresh_once(project):
    project.configure("-DITERCOMP_MODE=retune", "-DITERCOMP_TOTAL_TIME_LIMIT=0.001")
    assert project.result()["executions"] == 0
    project.configure("-UITERCOMP_TOTAL_TIME_LIMIT")
    assert (project.result()["origin"], project.result()["executions"]) == ("tuned", 1)
    project.configure()
    assert project.result()["origin"] == "cache"


def test_an_untunable_kernel_is_an_error_only_where_required(project):
    project.write(
        "list.c",
        "struct n { struct n *next; };\nvoid walk(struct n *p) { while (p) p = p->next; }\n",
    )
    project.lists("add_library(list list.c)\nitercomp_tune(walk)\n")
    assert "-- itercomp: walk: the original is built: " in project.configure()
    assert project.result("walk")["origin"] == "untuned"
    assert "'walk' is REQUIRED" in project.configure("-DITERCOMP_REQUIRED=ON", fails=True)


def test_a_mistake_stops_the_configure_step_at_its_line(project):
    project.lists(APP + "itercomp_tune(matmul ARGS n=96 BUGDET 2)\n")
    output = project.configure(fails=True)
    assert "CMakeLists.txt:5:1: unknown keyword 'BUGDET'" in output
    assert "5 | itercomp_tune(matmul ARGS" in output
    assert "did you mean 'BUDGET'?" in output
