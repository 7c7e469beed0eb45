import pytest

from projects import APP, CHECKSUM, MAIN, MATMUL, TUNE, TUNED, UNTUNED
from support import require

PLANTED = """
add_library(base INTERFACE)
target_compile_definitions(base INTERFACE TRANSITIVE $<$<CONFIG:Debug>:UNWANTED>)
add_library(middle INTERFACE)
target_link_libraries(middle INTERFACE base)
target_link_libraries(app PRIVATE middle)
target_compile_options(app PRIVATE $<$<CONFIG:Release>:-DBY_CONFIG> "SHELL:-D BY_SHELL")
set_property(SOURCE src/matmul.c PROPERTY COMPILE_FLAGS -DPER_SOURCE)
add_compile_definitions(BY_DIRECTORY "TEXT=\\"a b\\"")
file(WRITE "${CMAKE_BINARY_DIR}/generated/made.h" "#define MADE")
target_include_directories(app PRIVATE "$<BUILD_INTERFACE:${CMAKE_BINARY_DIR}/generated>")
cmake_language(DEFER CALL target_compile_definitions app PRIVATE LATE)
if(HIDDEN)
  target_compile_definitions(app PRIVATE BY_INTERNAL_ENTRY)
endif()
set(CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -O3" CACHE STRING "" FORCE)
"""
NEEDS_ALL = """
#include "made.h"
#if !(TRANSITIVE && BY_CONFIG && BY_SHELL && PER_SOURCE && BY_DIRECTORY && LATE) \\
    || !BY_INTERNAL_ENTRY || !defined MADE || !defined TEXT || UNWANTED
#define REAL float
#endif
"""
PRINT_COMMANDS = "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"


@pytest.mark.parametrize("probe", ["ON", "OFF"])
def test_the_kernel_is_read_with_every_flag_of_the_build(project, probe):
    project.write("src/matmul.c", NEEDS_ALL + MATMUL)
    project.lists(TUNE + APP + PLANTED)
    project.configure(f"-DITERCOMP_PROBE={probe}", "-DHIDDEN:INTERNAL=ON")
    assert project.result()["origin"] == "cache"
    assert project.answer() == TUNED


def test_without_the_probe_a_projects_side_effects_happen_once(project):
    project.lists(APP + TUNE + f'file(APPEND "{project.root}/count" x)\n')
    project.configure("-DITERCOMP_PROBE=OFF")
    assert (project.root / "count").read_text() == "x"


def test_the_probe_does_not_fetch_again(project):
    project.write("dependency/CMakeLists.txt", "add_library(fetched INTERFACE)\n")
    project.lists(
        APP
        + TUNE
        + """
        include(FetchContent)
        FetchContent_Declare(dep URL "${CMAKE_SOURCE_DIR}/dependency")
        FetchContent_MakeAvailable(dep)
        """
    )
    assert "nested configure" not in project.configure()
    assert [path.parent.parent for path in project.binary.rglob("dep-src")] == [project.binary]


def test_the_original_is_built_if_the_command_is_not_the_tuned_one(project):
    only_here = f"$<$<STREQUAL:${{CMAKE_BINARY_DIR}},{project.binary}>:REAL=float>"
    project.lists(APP + TUNE + f'target_compile_definitions(app PRIVATE "{only_here}")\n')
    project.configure()
    assert "matmul.c is built as it is: type real changed" in project.build()
    assert project.answer().split()[1] == str(CHECKSUM)
    assert not project.rewritten()
    project.configure("-DITERCOMP_REQUIRED=ON")
    project.build()
    assert "REQUIRED kernel, but is not compiled as it was tuned" in project.build(fails=True)


@pytest.mark.parametrize(
    "options", [["-DCMAKE_BUILD_TYPE=Debug"], ["-DCMAKE_C_FLAGS_RELEASE=-O3 -Og"]], ids=str
)
def test_an_unoptimised_file_is_left_alone_even_if_required(project, options):
    project.configure(*options, "-DITERCOMP_REQUIRED=ON")
    result = project.result()
    assert (result["origin"], result["reason_code"]) == ("untuned", "not-optimised")
    assert project.answer() == UNTUNED


def test_the_level_decides_and_not_the_configurations_name(project):
    project.configure("-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O3")
    assert project.result()["origin"] == "cache"


def test_with_no_build_type_that_file_alone_is_optimised(project):
    assert "matmul.c gets -O3" in project.configure("-DCMAKE_BUILD_TYPE=")
    assert project.answer() == TUNED
    assert " -O3 " in project.commands()[0]["command"]
    assert " -O3 " not in project.commands("main.c")[0]["command"]


def test_exact_arithmetic_gets_its_flags_whoever_wins(project):
    project.lists(APP + "itercomp_tune(matmul FP exact)\n")
    project.configure("-DITERCOMP_MODE=cached", "-DCMAKE_C_FLAGS=-ffast-math", PRINT_COMMANDS)
    assert project.answer() == UNTUNED
    command = project.commands()[0]["command"]
    assert "-ffp-contract=off -fno-fast-math" in command.partition("-ffast-math")[2]


@pytest.mark.parametrize("build_type", ["Release", ""])
@pytest.mark.long
def test_clang_works_with_a_precompiled_header(project, build_type):
    project.write("src/matmul.c", MATMUL.partition("\n")[2] + "FILE *needs_the_header;\n")
    project.write("main.c", MAIN.partition("\n")[2])
    project.lists(APP + TUNE + "target_precompile_headers(app PRIVATE <stdio.h> src/real.h)\n")
    project.configure(f"-DCMAKE_C_COMPILER={require('clang')}", f"-DCMAKE_BUILD_TYPE={build_type}")
    assert project.answer() == TUNED
    assert project.rewritten()


@pytest.mark.long
def test_a_header_that_the_build_generates_never_blocks_it(project):
    project.write("src/matmul.c", '#include "late.h"\n' + MATMUL)
    generate = """
        add_custom_command(OUTPUT late.h COMMAND ${CMAKE_COMMAND} -E touch late.h)
        target_sources(app PRIVATE late.h)
        target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
        """
    project.lists(APP + TUNE + generate)
    assert "'late.h' is missing" in project.configure()
    assert project.answer() == UNTUNED
    project.configure()
    project.build("--target", "clean")
    assert project.answer() == TUNED


def test_a_header_beside_the_source_wins_over_the_projects_iquote(project):
    project.write("other/real.h", "#error the wrong one\n")
    project.lists(
        APP + TUNE + 'target_compile_options(app PRIVATE "-iquote${CMAKE_SOURCE_DIR}/other")'
    )
    project.configure()
    assert project.answer() == TUNED


def test_a_cross_build_runs_nothing(project):
    output = project.configure("-DCMAKE_SYSTEM_NAME=Linux")
    assert "the original is built: this is a cross build" in output
    assert project.result()["reason_code"] == "cross-compiling"
    assert project.answer() == UNTUNED


def test_an_unknown_compiler_builds_the_original(project):
    project.write("cc", '#!/bin/sh\ncase "$*" in *-dM*) exit 1;; esac\nexec cc "$@"\n')
    (project.source / "cc").chmod(0o755)
    project.configure(f"-DCMAKE_C_COMPILER={project.source / 'cc'}")
    assert project.result()["reason_code"] == "unknown-compiler"
    assert project.answer() == UNTUNED
