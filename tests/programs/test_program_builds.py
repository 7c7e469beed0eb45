"""A program's winners in a CMake build and in its lock. The search is a mock."""

import json
import shutil
import sys

import pytest

from itercomp.cli.cmake.reading import IN_BUILD
from itercomp.core.errors import Reason
from itercomp.core.program_record import FunctionResult
from lock_rig import bare_checkout, checkout, contents, lock_of, write_lock
from mock_search import FILES, HOT, MockSearch, fill_cache
from projects import MAIN, MATMUL, ROOT, TUNED, cmake_project
from support import require

pytestmark = pytest.mark.long

APP = """add_library(sums sum.c)
add_executable(app main.c)
target_link_libraries(app sums)
"""
CALL = 'itercomp_tune_program(app RUN "${CMAKE_SOURCE_DIR}/data [a;b" TIME_LIMIT 9)\n'
SUM = {"sums.dir/sum.c.o"}


def made(root, body=APP + CALL):
    project = cmake_project(root)
    for name, text in FILES.items():
        project.write(name, text)
    project.write("data", "secret input")
    project.lists(body)
    return project


@pytest.fixture
def search(monkeypatch):
    return MockSearch(flags={"sum.c": ("-funroll-loops",)}).install(monkeypatch)


@pytest.fixture(scope="module")
def first_locking(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        MockSearch(flags={"sum.c": ("-funroll-loops",)}).install(patch)
        project = made(tmp_path_factory.mktemp("locked"))
        fill_cache(project)
    assert (project.answer(), project.rewritten("step")) == ("10 24", SUM)
    write_lock(project)
    return project


@pytest.fixture(params=["with-itercomp", "bare"])
def locked(request, first_locking, tmp_path):
    if request.param == "bare":
        return bare_checkout(first_locking, tmp_path)
    project = checkout(first_locking, tmp_path)
    settings = {"ITERCOMP_MODE": "locked", "ITERCOMP_CACHE_DIR": str(tmp_path / "empty")}
    project.environment = {**project.environment, **settings}
    return project


def result(project, target="app"):
    return json.loads((project.binary / "itercomp" / target / "program.json").read_text())


def edit(project, name, old, new):
    text = (project.source / name).read_text()
    assert old in text
    project.write(name, text.replace(old, new))


def program_bytes(project):
    project.build()
    return (project.binary / "app").read_bytes()


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_an_edit_to_an_inlined_header_leaves_no_stale_code(tmp_path, search, generator):
    project = made(tmp_path)
    project.generator = generator
    assert "the whole program is 2.5x faster" in fill_cache(project)
    assert (project.answer(), project.rewritten("step")) == ("10 24", SUM)
    edit(project, "lib/step.h", "i * STEP", "2 * i * STEP")
    assert project.answer() == "20 24"
    assert (project.rewritten("step"), project.rewritten("product")) == (set(), SUM)


def test_the_launcher_sees_an_edit_where_cmake_does_not_configure_again(tmp_path, search):
    project = made(tmp_path, "set(CMAKE_SUPPRESS_REGENERATION ON)\n" + APP + CALL)
    fill_cache(project)
    project.build()
    edit(project, "lib/step.h", "i * STEP", "2 * i * STEP")
    assert "sum.c is built as it is: step.h changed" in project.build()
    assert project.answer() == "20 24"


def test_the_mode_off_gives_the_bytes_of_no_call(tmp_path):
    project = made(tmp_path)
    project.configure("-DITERCOMP_MODE=off")
    off = program_bytes(project)
    assert result(project)["reason_code"] == "off"
    shutil.rmtree(project.binary)
    project.lists(APP)
    project.configure()
    assert program_bytes(project) == off


def test_only_the_selected_configuration_is_tuned_and_locked(tmp_path, search):
    project = made(tmp_path)
    project.generator = "Ninja Multi-Config"
    fill_cache(project)
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "bare")
    bare.configure()
    assert [job.program.config for job in search.jobs] == ["Release"]
    for each in project, bare:
        for config in "Release", "RelWithDebInfo":
            each.build("--config", config)
        assert each.rewritten("sum") == {"sums.dir/Release/sum.c.o"}
        assert result(each)["origin"] == "lock"


def test_generated_headers_and_a_unity_build(tmp_path, search):
    body = """set(CMAKE_UNITY_BUILD ON)
        file(WRITE ${CMAKE_BINARY_DIR}/version.h "static const char version[] = \\"1\\";")
        add_custom_command(OUTPUT made.h DEPENDS made.in
          COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/made.in made.h VERBATIM)
        add_executable(app main.c sum.c made.h)
        target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
        """
    project = made(tmp_path, body + CALL)
    project.write("made.in", "#define STEP 3\n")
    project.write("sum.c", '#include "version.h"\n#include "made.h"\n' + FILES["sum.c"])
    search.flags = {}
    fill_cache(project)
    assert project.answer() == "30 24"
    assert project.rewritten("step")
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "bare")
    bare.configure("-DITERCOMP_MODE=portable")
    assert bare.answer() == "30 24"
    assert bare.rewritten("step")
    for each in project, bare:
        each.write("made.in", "#define STEP 5\n")
        assert each.answer() == "50 24"


@pytest.mark.long
@pytest.mark.parametrize("is_guarded", [False, True])
def test_a_winner_in_a_header_that_its_unity_batch_shares_is_built(tmp_path, search, is_guarded):
    body = "set(CMAKE_UNITY_BUILD ON)\nadd_executable(app main.c sum.c)\n"
    project, search.flags = made(tmp_path, body + CALL), {}
    project.write("main.c", '#include "lib/step.h"\n' + FILES["main.c"])
    if is_guarded:
        guarded = FILES["lib/step.h"].replace("#pragma once", "#ifndef STEP_H\n#define STEP_H")
        project.write("lib/step.h", guarded + "#endif\n")
    fill_cache(project)
    assert "built as it is" not in project.build()
    assert project.answer() == "10 24" and project.rewritten("step")


def test_a_winner_that_cannot_leave_its_unity_batch_is_not_claimed(tmp_path, search):
    body = "set(CMAKE_UNITY_BUILD ON)\nadd_executable(app main.c sum.c)\n"
    project = made(tmp_path, body + CALL)
    project.write("main.c", "#define STEP 2\n" + FILES["main.c"])
    fill_cache(project)
    assert result(project)["speedup"] == 2.5
    for _ in range(2):  # The second build configures again.
        assert "app does not get the gain that was printed" in project.build()
        document = result(project)
        assert not document["is_raced"] and "unity batch" in document["reason"]
        assert {each["speedup"] for each in (document, *document["functions"])} == {1}
    assert project.answer() == "20 24"
    assert "wrote" in project.run(sys.executable, "-m", "itercomp", "report", project.binary)


@pytest.mark.long
def test_a_function_in_a_generated_source_is_tuned(tmp_path, search):
    body = """add_custom_command(OUTPUT made.c DEPENDS sum.c
          COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/sum.c made.c VERBATIM)
        add_executable(app main.c made.c)
        target_include_directories(app PRIVATE .)
        """
    project = made(tmp_path, body + CALL)
    search.hot, search.flags = {"product": ("made.c", "")}, {}
    fill_cache(project)
    assert project.answer() == "10 24"
    assert project.rewritten("product")


def test_a_header_that_differs_at_every_configure_step_spoils_no_winner(tmp_path, search):
    body = """get_filename_component(stamp ${CMAKE_BINARY_DIR} NAME)
        file(WRITE ${CMAKE_BINARY_DIR}/version.h "const char version[] = \\"${stamp}\\";")
        include_directories(${CMAKE_BINARY_DIR})
        string(RANDOM unused)
        add_compile_definitions(UNUSED=${unused})
        """
    project = made(tmp_path, body + APP + CALL)
    project.write("sum.c", '#include "version.h"\n' + FILES["sum.c"])
    fill_cache(project)
    assert (project.answer(), project.rewritten("step")) == ("10 24", SUM)
    assert b"my build" in program_bytes(project)


def test_a_program_that_is_left_as_it_is_can_be_locked(tmp_path, search):
    project = made(tmp_path)
    hot = FunctionResult("sum", 0.9, reason=Reason("no-gain", "no"), location="sum.c:3")
    reason = Reason("no-gain", f"see {project.source}/sum.c")
    search.hot, search.flags, search.fields = {}, {}, {"reason": reason, "functions": (hot,)}
    fill_cache(project)
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "bare")
    bare.configure()
    assert [result(bare)[key] for key in ("origin", "reason", "speedup")] == [
        "lock",
        "see sum.c",
        1,
    ]
    assert program_bytes(bare) == program_bytes(project)
    edit(bare, "sum.c", "p *= i", "p = p * i")
    assert "sum.c changed" in bare.build(fails=True)


def test_a_header_above_the_project_is_found_in_another_checkout(tmp_path, search):
    project = made(tmp_path, "include_directories(${CMAKE_SOURCE_DIR}/../common)\n" + APP + CALL)
    shutil.move(project.source / "lib", (tmp_path / "common").mkdir() or tmp_path / "common")
    search.hot = {"step": ("sum.c", "../common/lib/step.h")}
    fill_cache(project)
    write_lock(project)
    assert str(tmp_path).encode() not in b"".join(contents(lock_of(project)).values())
    bare = bare_checkout(project, tmp_path / "deeper" / "bare")
    shutil.move(tmp_path / "common", bare.root)
    bare.configure()
    assert (bare.answer(), bare.rewritten("step")) == ("10 24", SUM)


def test_a_cache_hit_imports_no_slow_library(first_locking, tmp_path):
    project = checkout(first_locking, tmp_path)
    shutil.rmtree(lock_of(project))
    project.configure("-DITERCOMP_MODE=cached")
    words = "cmake", "configure", project.binary / IN_BUILD, tmp_path / "response"
    printed = project.run(sys.executable, "-X", "importtime", "-m", "itercomp", *words)
    assert "from the cache" in printed
    imported = {line.rpartition("|")[2].strip() for line in printed.splitlines()}
    assert "click" in imported
    assert not imported & {"islpy", "networkx", "numpy", "distributed"}


def test_a_kernel_and_two_programs_share_a_file(tmp_path, search):
    body = """add_library(sums src/matmul.c)
        add_executable(app main.c)
        add_executable(other main.c)
        target_link_libraries(app sums)
        target_link_libraries(other sums)
        itercomp_tune(matmul ARGS n=96 BUDGET 1)
        itercomp_tune_program(app)
        itercomp_tune_program(other)
        """
    project = made(tmp_path, body)
    project.write("main.c", MAIN)
    more = "int first(void) { return ITERCOMP_MATMUL_TUNED; }\nint second(void) { return 2; }\n"
    project.write("src/matmul.c", "#include <itercomp/matmul.h>\n" + MATMUL + more)
    search.flags, search.hot = {}, {"first": ("matmul.c", "")}
    search.meanwhile = lambda: setattr(search, "hot", {**search.hot, "second": ("matmul.c", "")})
    fill_cache(project)
    assert [job.tuned_already for job in search.jobs] == [{"matmul"}, {"matmul", "first"}]
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "bare")
    bare.configure()
    project.configure()
    for each in project, bare:
        assert each.answer("other") == TUNED
        assert all(each.rewritten(name) for name in ("matmul", "first", "second"))
        assert result(each, "other")["origin"] == "lock"
    assert program_bytes(bare) == program_bytes(project)

    edit(bare, "CMakeLists.txt", "itercomp_tune_program(app)", "")
    assert "what other calls make of src/matmul.c" in " ".join(bare.configure(fails=True).split())


def test_a_locked_build_has_the_same_bytes_in_any_folder(first_locking, locked):
    (locked.source / "data").unlink()
    edit(locked, "CMakeLists.txt", "TIME_LIMIT 9", "TIME_LIMIT 20 REQUIRED")
    assert "app: from the lock: the whole program is 2.5x faster" in locked.configure()
    assert program_bytes(locked) == (first_locking.binary / "app").read_bytes()
    assert locked.rewritten("step") == SUM
    assert (result(locked)["origin"], result(locked)["speedup"]) == ("lock", 2.5)
    assert [each["name"] for each in result(locked)["functions"]] == list(HOT)


def test_the_lock_holds_no_folder_and_nothing_of_the_runs(first_locking):
    text = b"".join(contents(lock_of(first_locking) / "programs").values())
    for secret in str(first_locking.root.parent), "secret input", "n=4":
        assert secret.encode() not in text


def test_a_stale_entry_is_noticed(locked):
    edit(locked, "main.c", "sum(4)", "sum(3)")  # It has no hot function.
    locked.configure()
    assert (locked.answer(), locked.rewritten("step")) == ("6 24", SUM)
    edit(locked, "lib/start.h", "START 0", "START 1")
    assert "the lock does not fit 'app': lib/start.h changed" in locked.build(fails=True)
    assert "Warning" in locked.configure("-DITERCOMP_MODE=portable")
    assert (locked.answer(), locked.rewritten("step")) == ("9 24", set())
    assert result(locked)["reason_code"] == "not-locked"

    edit(locked, "lib/start.h", "START 1", "START 0")
    edit(locked, "CMakeLists.txt", "TIME_LIMIT 9", "FP exact")
    assert "the call (now" in locked.configure("-DITERCOMP_MODE=locked", fails=True)
    locked.configure("-DCMAKE_BUILD_TYPE=Debug")
    assert result(locked)["reason_code"] == "not-optimised"


def test_the_package_of_an_older_lock_gives_way(first_locking, tmp_path):
    """That of another library, which comes first and knows only kernels."""
    bare = bare_checkout(first_locking, tmp_path)
    older = """set_property(GLOBAL PROPERTY _ITERCOMP_PACKAGE "${CMAKE_SOURCE_DIR}/vendor")
        function(_itercomp_finish)
        endfunction()
        cmake_language(DEFER CALL _itercomp_go_last)
        include(itercomp.cmake)
        """
    bare.write("itercomp.cmake", (ROOT / "cmake_modules/optional.cmake.in").read_text())
    edit(bare, "CMakeLists.txt", "find_package(itercomp REQUIRED)", older)
    bare.configure()
    assert (bare.answer(), bare.rewritten("step")) == ("10 24", SUM)


def test_a_new_entry_takes_the_place_of_the_stale_one(first_locking, tmp_path, search):
    project = checkout(first_locking, tmp_path)
    edit(project, "sum.c", "p *= i", "p = p * i")
    project.configure("-DITERCOMP_MODE=cached")
    assert "has changed since it was raced" in write_lock(project, fails=True)
    search.hot, search.flags = {}, {"main.c": ("-fno-plt",)}
    fill_cache(project)
    write_lock(project)
    (entry,) = (lock_of(project) / "programs/app").iterdir()
    assert {path.name for path in entry.iterdir()} == {"entry.json", "program.json", "1-main.c"}
    assert "is up to date" in write_lock(project)


def test_clang_builds_a_winner_whose_file_includes_a_header_once_more(tmp_path, search):
    project = made(tmp_path)
    edit(project, "sum.c", "int sum(", '#include "lib/step.h"\nint sum(')
    search.flags = {}
    fill_cache(project, f"-DCMAKE_C_COMPILER={require('clang')}")
    assert (project.answer(), project.rewritten("sum")) == ("10 24", SUM)


def test_another_generator_finds_the_record_of_a_program_with_a_shared_library(tmp_path, search):
    project = made(tmp_path, APP.replace("sums sum.c", "sums SHARED sum.c") + CALL)
    fill_cache(project)
    shutil.rmtree(project.binary)
    project.generator = "Ninja Multi-Config"
    project.configure("-DITERCOMP_MODE=cached")
    assert result(project)["is_raced"]
