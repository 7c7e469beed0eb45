"""A driver is linked with what its target would be, although nothing is built yet."""

import subprocess

import pytest

from projects import cmake_project
from support import require

KERNEL = """\
#ifndef IDLE
#define IDLE 20000
#endif
struct state { int total; };
int sibling(void), archived(void), shared(void), object(void), imported(void), configured(void);

static void step(struct state *state)
{
    for (volatile int idle = 0; idle < IDLE; idle++) {}
    state->total += %s;
}

int main(void)
{
    struct state state = {0};
    step(&state);
    return state.total != 63;
}
"""
DRIVER = """\
#include <itercomp/driver.h>
#include <stdlib.h>
#include "start.h"
static struct state state;
void itercomp_setup(void) { state.total = START; }
void itercomp_run(void) { step(&state); }
void itercomp_check(void)
{
    if (state.total != START + 63)
        abort();
    itercomp_output_bytes(&state, sizeof state);
}
"""
EVERY_KIND = "sibling() + archived() + shared() + object() + imported() + configured()"
LIBRARIES = """\
add_library(deep STATIC deep.c)
add_library(archived STATIC archived.c)
target_link_libraries(archived PRIVATE deep m)
add_library(hidden STATIC hidden.c)
set_target_properties(hidden PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(shared SHARED shared.c)
set_target_properties(shared PROPERTIES VERSION 1.2 OUTPUT_NAME renamed)
target_link_libraries(shared PRIVATE hidden)
target_compile_definitions(shared PRIVATE OWN=0)
add_library(object OBJECT object.c)
add_library(vendor::imported SHARED IMPORTED)
set_target_properties(vendor::imported PROPERTIES
  IMPORTED_LOCATION "${CMAKE_SOURCE_DIR}/libimported.so")
set(VALUE 32)
configure_file(configured.c.in configured.c)
add_library(unrelated STATIC unrelated.c)
"""
SOURCES = {
    "sibling.c": "int sibling(void) { return 1; }",
    "deep.c": "int deep(void) { return 2; }",
    "archived.c": "int deep(void);\nint archived(void) { return deep(); }",
    "hidden.c": "int hidden(void) { return 4; }",
    "shared.c": "int hidden(void);\nint shared(void) { return hidden() + OWN; }",
    "object.c": "int object(void) { return 8; }",
    "imported.c": "int imported(void) { return 16; }",
    "configured.c.in": "int configured(void) { return @VALUE@; }",
    "unrelated.c": "int deep(void) { return 1000; }",
    "drivers/driver.c": DRIVER,
    "drivers/start.h": "#define START 5",
}
TUNE = "itercomp_tune(step DRIVER drivers/driver.c PARAMS IDLE=0 REQUIRED)\n"


@pytest.fixture
def project(tmp_path):
    project = cmake_project(tmp_path)
    for name, text in SOURCES.items():
        project.write(name, text + "\n")
    return project


@pytest.mark.parametrize("kind", ["executable", "STATIC", "SHARED"])
@pytest.mark.long
def test_every_kind_of_library_is_linked(project, kind):
    command = [require("gcc"), "-shared", "-fPIC", "imported.c", "-o", "libimported.so"]
    subprocess.run(command, cwd=project.source, check=True)
    project.write("step.c", KERNEL % EVERY_KIND)
    add = "add_executable(app" if kind == "executable" else f"add_library(app {kind}"
    project.lists(
        f'{LIBRARIES}{add} step.c sibling.c "${{CMAKE_BINARY_DIR}}/configured.c")\n'
        f"target_link_libraries(app PRIVATE archived shared object vendor::imported)\n{TUNE}"
    )
    assert "verified on the driver's inputs alone" in project.configure()
    assert project.result("step")["parameters"] == {"IDLE": 0}
    if kind == "executable":
        project.answer()


@pytest.mark.long
def test_objects_and_libraries_are_found_without_the_nested_configure(project):
    project.write("step.c", KERNEL % "object() + 55")
    project.lists(
        "add_library(object OBJECT object.c)\n"
        f"add_executable(app step.c $<TARGET_OBJECTS:object>)\n{TUNE}"
    )
    project.configure("-DITERCOMP_PROBE=OFF")
    assert project.result("step")["parameters"] == {"IDLE": 0}


def test_a_function_that_the_target_lacks_is_named(project):
    project.write("step.c", KERNEL % "object()")
    project.lists(f"add_library(object STATIC object.c)\nadd_library(app step.c)\n{TUNE}")
    output = project.configure(fails=True)
    assert "the driver does not link: undefined reference to `object'" in output
    assert "link 'app' with what defines it" in output


@pytest.mark.long
def test_an_edit_to_the_driver_or_its_header_tunes_again(project):
    project.write("step.c", KERNEL % "63")
    project.lists(f"add_executable(app step.c)\n{TUNE}")
    project.configure()
    project.write("drivers/driver.c", DRIVER + "/* a comment */\n")
    assert "from the cache" in project.build()
    project.write("drivers/start.h", "#define START 6\n")
    assert "the driver changed" in project.build()
    assert project.result("step")["origin"] == "tuned"


@pytest.mark.long
def test_only_the_sources_that_it_calls_tune_it_again(project):
    project.write("step.c", KERNEL % "archived() + 61")
    project.write("aside.c", "int aside(void) { return 1; }\n")
    project.lists(f"add_executable(app step.c archived.c deep.c aside.c)\n{TUNE}")
    project.configure()
    project.write("aside.c", "int aside(void) { return 7; }\n")
    assert "from the cache" in project.configure()
    project.write("deep.c", "int deep(void) { return 1 + 1; }\n")
    assert "another source that it calls changed" in project.build()


@pytest.mark.long
def test_a_source_that_reads_the_header_is_verified_with_each_value(project):
    project.write("step.c", "#include <itercomp/step.h>\n" + KERNEL % "sibling()")
    sibling = "int sibling(void) { return 63 + (ITERCOMP_STEP_IDLE == 0); }"
    project.write("sibling.c", f"#include <itercomp/step.h>\n{sibling}\n")
    project.lists(f"add_executable(app step.c sibling.c)\n{TUNE.replace('=0', '=50,0')}")
    assert "rejected IDLE=0" in project.configure()
    assert project.result("step")["parameters"] == {"IDLE": 50}
    project.answer()


@pytest.mark.long
def test_a_macro_may_choose_code_that_the_original_does_not_link(project):
    arms = "\n#if IDLE\n63\n#else\nelsewhere()\n#endif\n"
    project.write("step.c", "int elsewhere(void);\n" + KERNEL % arms)
    project.write("elsewhere.c", "int elsewhere(void) { return 63; }\n")
    project.lists(f"add_executable(app step.c elsewhere.c)\n{TUNE}")
    project.configure()
    assert project.result("step")["parameters"] == {"IDLE": 0}
    project.write("elsewhere.c", "int elsewhere(void) { return 0; }\n")
    assert "rejected IDLE=0" in project.configure()
