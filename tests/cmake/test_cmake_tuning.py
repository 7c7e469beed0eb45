import json
import re

import pytest

from projects import APP, MATMUL, REAL, TUNE, TUNED, UNTUNED
from support import require


def test_one_line_tunes_a_function_and_keeps_its_answers(first_tuning):
    project, output = first_tuning
    assert "-- itercomp: matmul: tuning at n=96" in output
    assert project.answer() == TUNED
    result = project.result()
    assert (result["origin"], result["reason"], result["executions"]) == ("tuned", None, 1)
    assert result["workloads"] == [{"args": {"n": 96}, "weight": 1}]
    assert [trial["outcome"] for trial in result["trials"]] == ["timed"]
    header = (project.binary / "itercomp/include/itercomp/matmul.h").read_text()
    defined = re.findall(r"#define ITERCOMP_MATMUL_(\w+) ", header)
    assert defined == ["TUNED", *result["parameters"]]
    written = {path.name for path in project.source.rglob("*")}
    assert written == {"CMakeLists.txt", "main.c", "src", "matmul.c", "real.h"}


def test_another_checkout_hits_the_cache_and_a_reconfigure_rebuilds_nothing(project):
    project.write("src/matmul.c", "/* Moved. */\nint other(void) { return 1; }\n" + MATMUL)
    assert "from the cache" in project.configure()
    assert (project.result()["origin"], project.result()["executions"]) == ("cache", 0)
    assert project.answer() == TUNED
    assert "no work to do" in project.build()
    project.configure()
    assert "Building" not in project.build()


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
@pytest.mark.long_except("Unix Makefiles")
def test_the_systems_cmake_and_make_reconfigure_on_an_edit(project, generator):
    require("make")
    project.cmake, project.generator = require("/usr/bin/cmake"), generator
    project.configure("-DITERCOMP_MODE=cached")
    assert project.answer() == TUNED
    project.write("src/real.h", REAL.replace("double", "float"))
    assert "type real changed" in project.build()
    assert project.answer() == UNTUNED


def test_an_edit_to_the_source_or_a_new_spec_reconfigures(project):
    project.configure("-DITERCOMP_MODE=cached")
    project.write("src/matmul.yaml", "no_alias: true\n")
    assert "the option 'no_alias' changed" in project.build()
    project.write("src/matmul.yaml", "no_alias: false\n")
    assert project.answer() == TUNED
    project.write("src/matmul.c", MATMUL.replace("+=", "-="))
    assert "function matmul changed" in project.build()


def test_a_multi_config_build_tunes_release_alone(project):
    project.generator = "Ninja Multi-Config"
    project.configure()
    for config, answer in (("Release", TUNED), ("Debug", UNTUNED)):
        project.build("--config", config)
        assert project.run(project.binary / config / "app").strip() == answer
    assert project.rewritten() == {"app.dir/Release/src/matmul.c.o"}


def test_the_object_keeps_its_name_folder_and_properties(project):
    project.write("src/matmul.c", MATMUL + "const char *file = __FILE__; int own = OWN;\n")
    own = "set_property(SOURCE src/matmul.c PROPERTY COMPILE_DEFINITIONS OWN=3)\n"
    project.lists(APP + TUNE + own)
    project.configure()
    assert project.answer() == TUNED
    assert project.rewritten() == {"app.dir/src/matmul.c.o"}
    (built,) = project.binary.rglob("matmul.c.o")
    assert bytes(project.source / "src/matmul.c") in built.read_bytes()


@pytest.mark.long
def test_one_definition_is_tuned_for_every_target_that_compiles_it(project):
    project.write(
        "lib/CMakeLists.txt",
        """
        add_library(plain ../src/matmul.c)
        add_library(conditional $<$<BOOL:ON>:${PROJECT_SOURCE_DIR}/src/matmul.c>)
        add_library(carrier INTERFACE)
        target_sources(carrier INTERFACE ../src/matmul.c)
        """,
    )
    project.lists(
        TUNE
        + """
        add_subdirectory(lib)
        add_executable(app main.c)
        target_link_libraries(app plain)
        add_executable(carried main.c)
        target_link_libraries(carried carrier)
        """
    )
    project.configure()
    assert project.answer() == project.answer("carried") == TUNED
    assert len(project.rewritten()) == 3


def test_a_target_that_is_not_named_keeps_the_original(project):
    project.lists(
        APP
        + """
        add_library(other src/matmul.c)
        add_library(dsp src/matmul.c)
        add_library(my::dsp ALIAS dsp)
        itercomp_tune(matmul TARGET app my::dsp ARGS n=96 BUDGET 1)
        """
    )
    project.configure()
    project.build()
    assert project.rewritten() == {"app.dir/src/matmul.c.o", "dsp.dir/src/matmul.c.o"}


def test_a_targets_name_stands_for_its_only_function_with_loops(project):
    project.write("src/dsp.yaml", "args: {n: 96}\nbudget: 1\n")
    project.write("src/CMakeLists.txt", "find_package(itercomp)\nadd_library(dsp matmul.c)\n")
    project.lists("add_subdirectory(src)\nitercomp_tune(dsp)\n")
    project.configure()
    assert project.result("dsp")["origin"] == "cache"


def test_several_kernels_share_a_file(project):
    second = MATMUL.partition("\n")[2].replace("matmul", "second")
    project.write("src/matmul.c", MATMUL + second)
    project.lists(APP + TUNE + "itercomp_tune(again FUNCTION second ARGS n=96 BUDGET 1)\n")
    project.configure()
    assert project.answer() == TUNED
    copy = (project.binary / "itercomp/src/app.dir/src/matmul.c").read_text()
    assert "<itercomp matmul>" in copy
    assert "<itercomp second>" in copy


def test_unity_builds_precompiled_headers_and_ccache_work(project):
    project.lists(APP + TUNE + "target_precompile_headers(app PRIVATE <stdio.h>)\n")
    project.environment = {**project.environment, "CCACHE_DIR": str(project.root / "ccache")}
    project.configure("-DCMAKE_UNITY_BUILD=ON", f"-DCMAKE_C_COMPILER_LAUNCHER={require('ccache')}")
    assert project.answer() == TUNED
    assert project.rewritten() == {"app.dir/Unity/unity_0_c.c.o"}


def test_an_exported_library_leaks_no_build_path(project):
    project.lists(
        TUNE
        + """
        add_library(dsp src/matmul.c)
        install(TARGETS dsp EXPORT dsp)
        install(EXPORT dsp DESTINATION cmake)
        """
    )
    project.configure()
    project.build()
    project.run("cmake", "--install", project.binary, "--prefix", project.root / "prefix")
    assert "itercomp" not in (project.root / "prefix/cmake/dsp.cmake").read_text()


def test_the_cache_keeps_the_latest_result(project):
    project.configure()
    shown = project.run("itercomp", "cache", "show", "matmul", "--json")
    assert json.loads(shown) == project.result()
