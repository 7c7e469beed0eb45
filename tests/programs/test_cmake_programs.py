"""What itercomp_tune_program() asks for, and the program as CMake would link it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from itercomp.cli.cmake.reading import IN_BUILD, read_request
from itercomp.core.errors import CannotTune, UserError
from itercomp.profile.building import ProgramBuilder
from program_rig import built
from projects import ROOT, cmake_project
from support import require

APP = "add_executable(app main.c)\n"
# The call is noted and the project is probed, but the tuner is not started.
ONLY_ASK = """function(_itercomp_finish)
  set(private "${CMAKE_BINARY_DIR}/CMakeFiles/itercomp")
  _itercomp_request(request "${private}")
  file(WRITE "${private}/request.json" "${request}")
endfunction()
"""


@pytest.fixture
def project(tmp_path):
    made = cmake_project(tmp_path)
    made.write("main.c", "int main(void) { return 0; }")
    return made


def request_of(project, body, *options):
    project.lists(ONLY_ASK + body)
    project.configure(*options)
    return read_request(project.binary / IN_BUILD)[0]


def printed(request, folder, config="Release", emulator=()):
    program = request.program_of("app", config)
    assert set(program.units) <= set(request.units)
    executable = built(ProgramBuilder(program, folder / "aside"))
    done = subprocess.run([*emulator, executable.path], capture_output=True, text=True, check=True)
    return program, done.stdout


def test_every_keyword_arrives_as_typed(project):
    project.write("sub/data/input", "")
    project.write(
        "sub/CMakeLists.txt",
        """itercomp_tune_program(my::app RUN "a 'b c' [x;y $HOME é" "" -v
             WORKING_DIRECTORY data OUTPUT_FILES "out.bin;log" EXCLUDE my::lib FFT MIN_SHARE 2.5
             FP reassociate ISA host THREADS 2 TIME_LIMIT 9 SEED 4 REQUIRED)
           itercomp_tune_program(other)""",
    )
    body = """add_subdirectory(sub)
        add_executable(app main.c)
        add_executable(other main.c)
        add_library(lib main.c)
        add_executable(my::app ALIAS app)
        add_library(my::lib ALIAS lib)"""
    request = request_of(project, body, "-DITERCOMP_PROBE=OFF")
    call, other = request.programs
    assert (call.target, request.calls) == ("app", ())
    assert call.runs.arguments == (("a", "b c", "[x;y", "$HOME", "é"), (), ("-v",))
    assert call.runs.working_directory == project.source / "sub/data"
    assert call.runs.output_files == (Path("out.bin"), Path("log"))
    assert (call.exclude, call.min_share) == (("lib", "FFT"), 0.025)
    assert (call.spec.fp, call.spec.isa, call.spec.threads) == ("reassociate", "host", 2)
    assert (call.spec.seed, call.time_limit, call.required) == (4, 9, True)
    assert (other.runs.arguments, other.time_limit, other.min_share) == (((),), 180, 0.03)
    assert other.location.line == 4
    with pytest.raises(CannotTune) as refusal:
        request.program_of("app", "Release")
    assert "ITERCOMP_PROBE" in refusal.value.reason.remedy

    project.configure("-DITERCOMP_TIME_LIMIT=20")
    limits = [call.time_limit for call in read_request(project.binary / IN_BUILD)[0].programs]
    assert limits == [9, 20]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ap", "no target 'ap'.*did you mean 'app'"),
        ("lib", "not an executable.*benchmark"),
        ("RUN x", "name must come first"),
        ("app)\nitercomp_tune_program(app", "called twice"),
        ("app RUN", "RUN has no value"),
        ("app RUN x OUTPUT_FILE y", "unknown keyword.*did you mean 'OUTPUT_FILES'"),
        ("app EXCLUDE f ARGS n=3", "unknown keyword 'ARGS'"),
        ("""app RUN "it's" """, "cannot be split"),
        ("app RUN $<TARGET_FILE:lib>", "generator expression"),
        ("app MIN_SHARE 101", "percentage"),
        ("app FP exakt", "did you mean 'exact'"),
        ("app SEED 1 SEED 2", "given twice"),
        ("app WORKING_DIRECTORY nowhere", "no folder"),
    ],
)
def test_a_mistake_gets_its_cause_and_place(project, words, message):
    body = f"{APP}add_library(lib main.c)\nitercomp_tune_program({words})"
    with pytest.raises(UserError) as caught:
        request_of(project, body, "-DITERCOMP_PROBE=OFF")
    error = caught.value
    assert error.location.file.endswith("CMakeLists.txt")
    assert re.search(message, f"{error.cause}: {error.remedy}")


LIBRARIES = """
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/bin)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD ON)
enable_language(ASM)
add_executable(generator generator.c)
add_custom_command(OUTPUT made.c COMMAND generator "int made(void) { return 1" > made.c
  VERBATIM)
add_custom_target(header COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/made.in made.h)
add_library(objects OBJECT objects.c)
add_library(sources INTERFACE)
target_sources(sources INTERFACE sources.c)
add_library(whole STATIC whole.c)
add_library(unused STATIC unused.c)
add_library(outside SHARED IMPORTED)
set_property(TARGET outside PROPERTY IMPORTED_LOCATION ${CMAKE_SOURCE_DIR}/vendor/liboutside.so)
add_subdirectory(sub)
"""
IN_SUB = """
add_library(inner SHARED ../inner.c)
add_library(shared SHARED ../shared.c)
set_target_properties(shared PROPERTIES VERSION 1.2.3 SOVERSION 1)
target_link_libraries(shared PRIVATE inner)
target_link_options(shared PRIVATE LINKER:--version-script=${CMAKE_SOURCE_DIR}/exports)
add_library(ping STATIC ../ping.c)
add_library(pong STATIC ../pong.c)
set_target_properties(ping pong PROPERTIES OUTPUT_NAME same)
set_property(TARGET pong PROPERTY ARCHIVE_OUTPUT_DIRECTORY elsewhere)
"""
PROGRAM = """
add_executable(app main.c made.c data.S)
add_dependencies(app header)
target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
target_precompile_headers(app PRIVATE <stdio.h>)
target_link_libraries(app objects sources shared outside m "$<LINK_GROUP:RESCAN,pong,ping>"
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,whole>")
add_custom_command(TARGET app POST_BUILD COMMAND touch ${CMAKE_SOURCE_DIR}/installed)
itercomp_tune_program(app)
"""
SOURCES = {
    "main.c": """#include "made.h"
        int made(void), objects(void), sources(void), shared(void), outside(void), ping(void);
        extern int datum;
        int main(void) {
            printf("%d%d%d%d%d%d%d%d", made(), objects(), sources(), shared(), outside(), ping(),
                   datum, MADE);
        }""",
    "generator.c": '#include <stdio.h>\nint main(int n, char **a) { printf("%s; }", a[1]); }',
    "made.in": "#define MADE 8",
    "objects.c": "int objects(void) { return 2; }",
    "sources.c": "int sources(void) { return 3; }",
    "shared.c": "int inner(void); int shared(void) { return inner(); }",
    "inner.c": "int inner(void) { return 4; }",
    "exports": "{ global: shared; local: *; };",
    "vendor/outside.c": "int outside(void) { return 5; }",
    "ping.c": "int pong(void); int ping(void) { return pong(); }",
    "pong.c": "int pong(void) { return 6; }",
    "data.S": '.data\n.globl datum\ndatum: .long 7\n.section .note.GNU-stack,""\n',
    "whole.c": '#include <stdio.h>\n__attribute__((constructor)) void f(void) { printf("0"); }',
    "unused.c": "#error not linked",
}


@pytest.mark.long
@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles", "Ninja Multi-Config"])
def test_all_that_is_linked_is_built_and_the_source_tree_is_left_alone(project, generator):
    project.generator = generator
    for name, text in (SOURCES | {"sub/CMakeLists.txt": IN_SUB}).items():
        project.write(name, text)
    vendor = project.source / "vendor"
    project.run("gcc", "-shared", "-fPIC", vendor / "outside.c", "-o", vendor / "liboutside.so")
    request = request_of(project, LIBRARIES + PROGRAM)

    def files():
        return {path for path in project.source.rglob("*") if path.is_file()}

    before = files()
    request.program_of("app", "Release")
    assert not [*project.binary.rglob("made.*")]
    program, output = printed(request, project.root)
    assert output == "012345678"
    linked = {"app", "objects", "whole", "inner", "shared", "ping", "pong"}
    assert {unit.target for unit in program.units} == linked
    assert files() == before
    assert not [*project.binary.rglob("main.c.o")]


def test_a_custom_target_runs_only_if_the_program_needs_it(project):
    marker = project.source / "formatted"
    body = f"""{APP}add_custom_target(format COMMAND touch "{marker}")
        add_dependencies(app format)
        itercomp_tune_program(app)"""
    printed(request_of(project, body), project.root)
    assert not marker.exists()

    project.write("main.c", '#include "made.h"')
    project.write("made.in", "int main(void) { return 0; }")
    body = f"""{APP}add_custom_target(header COMMAND cp ${{CMAKE_SOURCE_DIR}}/made.in made.h)
        add_dependencies(app header)
        target_include_directories(app PRIVATE ${{CMAKE_BINARY_DIR}})
        itercomp_tune_program(app)"""
    (project.binary / "made.h").write_text("what an earlier build left")
    printed(request_of(project, body), project.root)


TWO_LIBRARIES = """
add_library(static STATIC static.c)
add_library(shared SHARED shared.c)
add_executable(app main.c)
target_link_libraries(app static shared)
itercomp_tune_program(app)
"""


def write_two_libraries(project):
    project.write("static.c", "int one(void) { return 1; }")
    project.write("shared.c", "int two(void) { return 2; }")
    main = 'int printf(const char *, ...), one(void), two(void); int main(void) { printf("%d%d", '
    project.write("main.c", main + "one(), two()); }")


@pytest.mark.long
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_link_time_optimisation_is_kept(project, compiler):
    write_two_libraries(project)
    options = f"-DCMAKE_C_COMPILER={require(compiler)}", "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"
    program, output = printed(request_of(project, TWO_LIBRARIES, *options), project.root)
    assert output == "12"
    assert any(str(word).startswith("-flto") for word in program.executable.inputs[:9])


@pytest.mark.long
def test_a_project_without_c_archives_with_its_own_compiler(project):
    project.write("one.cpp", "int one() { return 1; }")
    project.write("main.cpp", "int one(); int main() { return one() - 1; }")
    body = """project(only CXX)
        find_package(itercomp REQUIRED)
        add_library(one STATIC one.cpp)
        add_executable(app main.cpp)
        target_link_libraries(app one)
        itercomp_tune_program(app)\n"""
    project.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.25)\n{body}{ONLY_ASK}")
    compiler = f"-DCMAKE_CXX_COMPILER={require('clang++')}"
    project.configure(compiler, "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON")
    printed(read_request(project.binary / IN_BUILD)[0], project.root)


@pytest.mark.long
def test_a_cross_build_is_linked_by_its_own_tools(project):
    write_two_libraries(project)
    options = f"-DCMAKE_C_COMPILER={require('aarch64-linux-gnu-gcc')}", "-DCMAKE_SYSTEM_NAME=Linux"
    emulator = require("qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu"
    request = request_of(project, TWO_LIBRARIES, *options)
    assert printed(request, project.root, emulator=emulator)[1] == "12"


@pytest.mark.long
def test_cpp_and_fortran_with_modules_are_linked_in(project):
    require("gfortran")
    project.write("a.f90", "function f() bind(c)\nuse m\ninteger f\nf = k\nend function\n")
    project.write("b.f90", "module m\ninteger :: k = 3\nend module\n")
    project.write(
        "m.cpp", '#include <iostream>\nextern "C" int f(); int main() {std::cout << f();}'
    )
    body = """enable_language(CXX Fortran)
        add_library(numerics a.f90 b.f90)
        set_property(TARGET numerics PROPERTY Fortran_MODULE_DIRECTORY ${CMAKE_SOURCE_DIR}/mod)
        add_executable(app m.cpp)
        target_link_libraries(app numerics)
        itercomp_tune_program(app)"""
    assert printed(request_of(project, body), project.root)[1] == "3"
    assert not [*project.source.rglob("*.mod")]


def test_without_itercomp_the_stand_in_builds_the_original(project):
    project.write("optional.cmake", (ROOT / "cmake_modules/optional.cmake.in").read_text())
    project.lists("")
    head = (project.source / "CMakeLists.txt").read_text().partition("find_package")[0]
    body = f"include(optional.cmake)\n{APP}itercomp_tune_program(app RUN x ${{MORE}})"
    project.write("CMakeLists.txt", head + body)
    absent = "-DCMAKE_DISABLE_FIND_PACKAGE_itercomp=ON"
    assert "app: the original is built" in project.configure(absent)
    assert json.loads((project.binary / "itercomp/app/program.json").read_text())["speedup"] == 1
    assert "'app' must be tuned" in project.configure("-DMORE=REQUIRED", fails=True)
