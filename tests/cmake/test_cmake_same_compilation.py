"""A tuned file is compiled as the user's was."""

import pytest

from projects import APP, MAIN, MATMUL, TUNE, TUNED, UNTUNED
from support import require

UNITY = "set_target_properties(app PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE {})\n"


def test_it_includes_what_its_source_would(project):
    project.write("lib/include/lib.h", '#include "config.h"\n')
    project.write("lib/settings/config.h", "#define OF_LIBRARY\n")
    project.write("src/config.h", "#error only for the files beside it\n")
    project.write("above.h", "#define ABOVE\n")
    project.write("src/by_macro.h", "#define BY_MACRO\n")
    project.write("src/looked_for.h", "")
    head = """
        #include <lib.h>
        #include "../above.h"
        #define TEXT(x) #x
        #include TEXT(by_macro.h)
        #if !defined OF_LIBRARY || !defined ABOVE || !defined BY_MACRO
        #error a header is missing
        #elif !__has_include("looked_for.h")
        #error a header is not seen
        #endif
        const char *base = __BASE_FILE__;
        """
    project.write("src/matmul.c", head + MATMUL)
    project.lists(APP + TUNE + "target_include_directories(app PRIVATE lib/include lib/settings)")
    project.configure()
    assert project.answer() == TUNED and project.rewritten()
    assert b"CMakeFiles/itercomp" not in (project.binary / "app").read_bytes()


def test_it_keeps_its_unity_batch(project):
    project.write("left.c", "static int a, b, c;\nstatic int twice(int x) { return 2 * x; }\n")
    project.write("right.c", "static int twice(int x) { return x + x; }\n")
    project.write("src/matmul.c", MATMUL + "int uses_its_batch(void) { return twice(1); }\n")
    sources = "add_executable(app left.c src/matmul.c right.c main.c)\n"
    project.lists(sources + TUNE + UNITY.format(2))
    project.configure()
    assert project.answer() == TUNED
    assert project.rewritten() == {"app.dir/Unity/unity_0_c.c.o"}


def test_a_macro_from_earlier_in_its_batch_leaves_the_original(project):
    project.write("left.c", "#define REAL float\n")
    project.lists("add_executable(app left.c src/matmul.c main.c)\n" + TUNE + UNITY.format(3))
    project.configure()
    assert "files of its unity batch define changed" in project.build()
    assert not project.rewritten()


def test_our_flags_do_not_reach_the_rest_of_its_batch(project):
    tell = """
        #ifdef __FAST_MATH__
        char {0}[] = "fast {0}";
        #else
        char {0}[] = "exact {0}";
        #endif
        """
    project.write("main.c", tell.format("caller") + MAIN)
    project.write("src/matmul.c", tell.format("kernel") + MATMUL)
    project.lists(APP + "itercomp_tune(matmul FP exact)\n" + UNITY.format(2))
    project.configure("-DITERCOMP_MODE=cached", "-DCMAKE_C_FLAGS=-ffast-math")
    assert project.answer() == UNTUNED
    program = (project.binary / "app").read_bytes()
    assert b"fast caller" in program and b"exact kernel" in program


def test_it_stays_in_its_file_set(project):
    version = project.run(project.cmake, "--version").split()[2].split(".")
    if (int(version[0]), int(version[1])) < (4, 4):
        pytest.skip("file sets of sources came with CMake 4.4")
    in_set = "target_sources(app PRIVATE FILE_SET SOURCES FILES src/matmul.c)\n"
    project.lists("add_executable(app main.c)\n" + in_set + TUNE)
    project.configure()
    assert project.answer() == TUNED and project.rewritten()


@pytest.mark.long
def test_a_cxx_file_is_scanned_for_modules_and_tuned(project):
    compiler = require("clang++-19")
    require("clang-scan-deps-19")
    project.write("src/matmul.cpp", MATMUL)
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.28)\nproject(sample CXX)\nfind_package(itercomp)\n"
        "set(CMAKE_CXX_STANDARD 20)\nadd_library(dsp src/matmul.cpp)\n" + TUNE,
    )
    project.configure(f"-DCMAKE_CXX_COMPILER={compiler}")
    assert "Scanning" in project.build()
    assert project.rewritten()


@pytest.mark.long
def test_each_target_and_configuration_has_the_header_of_what_it_compiles(project):
    project.write(
        "idle.c",
        """
        #ifndef SPIN
        #define SPIN DEFAULT
        #endif
        void idle(int n, int *restrict out)
        {
            for (int i = 0; i < n; i++) {
                for (volatile int spin = 0; spin < SPIN; spin++) {}
                out[i] = i;
            }
        }
        #define QUOTED(x) #x
        #define TEXT(x) QUOTED(x)
        static const char compiled[] __attribute__((used)) = "<spin " TEXT(SPIN) ">";
        """,
    )
    project.write(
        "main.c",
        "#include <itercomp/idle.h>\n#include <stdio.h>\nvoid idle(), (*linked)() = idle;\n"
        'int main(void) { printf("%d", ITERCOMP_IDLE_SPIN); }\n',
    )
    project.lists(
        """
        add_compile_definitions(DEFAULT=$<IF:$<CONFIG:Debug>,500,300>)
        add_library(dsp idle.c)
        add_executable(app main.c)
        target_link_libraries(app dsp)
        add_executable(slow main.c idle.c)
        target_compile_options(slow PRIVATE -O0)
        itercomp_tune(idle ARGS n=16 PARAMS SPIN=300,2)
        """
    )
    project.generator = "Ninja Multi-Config"
    project.configure()
    for config, program, value in [
        ("Release", "app", 2),
        ("Release", "slow", 300),
        ("Debug", "app", 500),
    ]:
        project.build("--config", config)
        assert project.run(project.binary / config / program) == str(value)
        assert f"<spin {value}>".encode() in (project.binary / config / program).read_bytes()
