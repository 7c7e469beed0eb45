"""After an edit to any input, the next build computes what the untuned build does."""

import shutil
from dataclasses import replace

import pytest

from lock_rig import bare_checkout, checkout, write_lock
from projects import cmake_project
from support import require

FILES = {
    "CMakeLists.txt": """\
cmake_minimum_required(VERSION 3.25)
project(sample C)
find_package(itercomp REQUIRED)
add_custom_command(OUTPUT made.h DEPENDS made.txt VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/made.txt" made.h)
add_custom_target(tables DEPENDS made.h)
add_executable(app main.c product.c idle.c)
add_dependencies(app tables)
target_include_directories(app PRIVATE "${PROJECT_BINARY_DIR}")
target_include_directories(app SYSTEM PRIVATE vendor)
target_precompile_headers(app PRIVATE precompiled.h)
target_compile_definitions(app PRIVATE FLAG=2)
itercomp_tune(product ARGS n=128 BUDGET 1 DEPENDS tables)
itercomp_tune(idle ARGS n=16 PARAMS SPIN=300,2)
""",
    "product.c": """\
#include <itercomp/idle.h>
#include <vendor.h>
#include "made.h"
#include "own.h"

void product(int n, float *c, const float *a, const float *b)
{
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            c[j] += 2 * OWN * VENDOR * PRECOMPILED * MADE * FLAG * ITERCOMP_IDLE_SPIN
                * outer(a[k]) * b[k * n + j];
}
""",
    "idle.c": """\
#ifndef SPIN
#define SPIN 300
#endif
void idle(int n, int *restrict out)
{
    for (int i = 0; i < n; i++) {
        for (volatile int spin = 0; spin < SPIN; spin++) {}
        out[i] = 2;
    }
}
""",
    "main.c": """\
#include <itercomp/idle.h>
#include <stdio.h>
enum { N = 128 };
static float a[N * N], b[N * N], c[N * N];
void product(int n, float *c, const float *a, const float *b);
int main(void)
{
    for (int i = 0; i < N * N; i++)
        a[i] = b[i] = 1;
    product(N, c, a, b);
    printf("%g\\n", c[0] / ITERCOMP_IDLE_SPIN);
}
""",
    "own.h": '#include "inner.h"\n#define OWN 2\n'
    "static inline float outer(float x) { return inner(x); }\n",
    "inner.h": "static inline float inner(float x) { return 2 * x; }\n",
    "vendor/vendor.h": "#define VENDOR 2\n",
    "precompiled.h": "#define PRECOMPILED 2\n",
    "made.txt": "#define MADE 2\n",
}
# Each edit makes a 3 of a 2.
EDITS = {
    "source": ("product.c", "+= 2"),
    "own header": ("own.h", "OWN 2"),
    "system header": ("vendor/vendor.h", "2"),
    "precompiled header": ("precompiled.h", "2"),
    "generated header": ("made.txt", "2"),
    "helper of a helper": ("inner.h", "2"),
    "another kernel's header": ("idle.c", "= 2"),
    "flags": ("CMakeLists.txt", "FLAG=2"),
}
DRIVEN = {
    "CMakeLists.txt": """\
cmake_minimum_required(VERSION 3.25)
project(sample C)
find_package(itercomp REQUIRED)
add_executable(app main.c level.c)
target_link_libraries(app PRIVATE "${PROJECT_SOURCE_DIR}/libgain.a")
itercomp_tune(level DRIVER driver.c PARAMS WIDE=1,0)
""",
    # Without WIDE it is much faster, and right only up to 255. Only a driver can call it.
    "level.c": """\
#ifndef WIDE
#define WIDE 1
#endif
int level(const void *sample)
{
    int x = **(int *const *)sample;
    for (volatile int spin = 0; spin < 9000 * WIDE; spin++) {}
    return WIDE ? x : x & 255;
}
""",
    "input.h": """\
#include <stdio.h>
int gain(void), level(const void *);
static int level_of(int x)
{
    int *where = &x;
    return level(&where);
}
static int input(const char *path)
{
    FILE *file = fopen(path, "rb");
    fseek(file, -1, SEEK_END);
    int sample = getc(file);
    fclose(file);
    return sample * gain();
}
""",
    "driver.c": """\
#include <itercomp/driver.h>
#include "input.h"
static int in, out;
void itercomp_setup(void) { in = input("samples.bin"); }
void itercomp_run(void) { out = level_of(in); }
void itercomp_check(void) { itercomp_output_bytes(&out, sizeof out); }
""",
    "main.c": '#include "input.h"\n'
    'int main(void) { printf("%d\\n", level_of(input("my project/samples.bin"))); }\n',
    "samples.bin": "\0\0A",
}
GENERATORS = ["Unix Makefiles", "Ninja", "Ninja Multi-Config"]


def project_of(root, files):
    project = cmake_project(root)
    shutil.rmtree(project.source)
    for name, text in files.items():
        project.write(name, text)
    return project


def output(project):
    """Of the program, after one build."""
    project.build("--config", "Release")
    folder = "Release" if "Multi" in project.generator else ""
    return project.run(project.binary / folder / "app")


def untuned_twin(project):
    twin = replace(project, root=project.root / "off")
    twin.root, twin.source = project.root, project.source
    twin.configure("-DITERCOMP_MODE=off")
    return twin


def edit(project, kind):
    name, old = EDITS[kind]
    project.write(name, FILES[name].replace(old, old.replace("2", "3")))
    return lambda: project.write(name, FILES[name])


def write_library(project, gain):
    (project.root / "gain.c").write_text(f"int gain(void) {{ return {gain}; }}\n")
    project.run(require("gcc"), "-c", "-fPIC", "gain.c")
    project.run(require("ar"), "rcs", project.source / "libgain.a", "gain.o")


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    project = project_of(tmp_path_factory.mktemp("inputs"), FILES)
    project.configure()
    write_lock(project)
    (project.source / "itercomp.lock").rename(project.root / "itercomp.lock")
    return project


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.long
def test_each_input_of_a_rewrite_is_followed(tuned, tmp_path, generator):
    project = checkout(tuned, tmp_path)
    project.generator = generator
    project.configure()
    project.configure("-DITERCOMP_MODE=cached")
    plain = untuned_twin(project)
    first = output(plain)
    for kind in EDITS:
        assert output(project) == first, kind
        assert project.rewritten("product"), kind
        undo = edit(project, kind)
        assert output(project) == output(plain), kind
        assert (output(plain) == first) == ("kernel" in kind), kind
        undo()


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.long
def test_each_input_of_a_locked_rewrite_is_followed(tuned, tmp_path, generator):
    project = bare_checkout(tuned, tmp_path)
    shutil.copytree(tuned.root / "itercomp.lock", project.source / "itercomp.lock")
    project.generator = generator
    project.configure("-DITERCOMP_MODE=portable")
    plain = untuned_twin(project)
    for kind in EDITS:
        project.configure()
        output(project)
        assert project.rewritten("product"), kind
        undo = edit(project, kind)
        assert output(project) == output(plain), kind
        assert not project.rewritten("product"), kind
        undo()


@pytest.mark.long
def test_a_generated_header_needs_no_depends_and_is_tuned_for_by_the_next_build(tuned, tmp_path):
    project = checkout(tuned, tmp_path)
    project.write("CMakeLists.txt", FILES["CMakeLists.txt"].replace(" DEPENDS tables", ""))
    project.generator = "Unix Makefiles"
    project.configure()
    first = float(output(project))
    project.configure()
    project.configure("-DITERCOMP_MODE=cached")
    assert float(output(project)) == first and project.rewritten("product")
    undo = edit(project, "generated header")
    assert float(output(project)) == 1.5 * first
    undo()
    assert float(output(project)) == first
    assert float(output(project)) == first and project.rewritten("product")


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.long
def test_a_driver_s_data_and_libraries_are_followed(tmp_path, generator):
    project = project_of(tmp_path, DRIVEN)
    project.generator = generator
    write_library(project, 3)
    project.configure()
    plain = untuned_twin(project)
    changes = {
        "data": lambda is_loud: project.write("samples.bin", "\0\0z" if is_loud else "\0\0A"),
        "library": lambda is_loud: write_library(project, 9 if is_loud else 3),
    }
    for kind, change in changes.items():
        assert output(project) == output(plain) == "195\n"
        assert project.result("level")["parameters"] == {"WIDE": 0}, kind
        change(True)
        assert output(project) == output(plain) != "195\n", kind
        change(False)


@pytest.mark.long
def test_a_lock_holds_to_a_driver_s_data_and_libraries(tmp_path):
    project = project_of(tmp_path, DRIVEN)
    write_library(project, 3)
    project.configure()
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "ci")
    assert "from the lock" in bare.configure()
    bare.write("samples.bin", "\0\0z")
    assert "samples.bin changed" in bare.build(fails=True)
    bare.write("samples.bin", "\0\0A")
    write_library(bare, 9)
    assert "libgain.a changed" in bare.build(fails=True)
