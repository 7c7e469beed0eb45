"""Macros and flags reach one source file, and the header has the macros in every mode."""

import pytest

IDLING = """\
#include <itercomp/scale.h>
#include "idle.h"
void scale(int n, const float *in, float *out)
{
    for (int i = 0; i < n; i++) {
        for (volatile int idle = 0; idle < IDLE + ITERCOMP_SCALE_IDLE; idle++) {}
        out[i] = 2 * in[i];
    }
}
"""
# At -O1 gcc does not vectorise, so the first flags that are tried win by far.
SUMS = """\
void {name}(int n, const unsigned char *restrict in, unsigned char *restrict out)
{{
    for (int i = 0; i < n; i++)
        out[i] += in[i];
}}
"""


def test_a_macro_is_set_for_its_own_file_and_another_user_gets_a_warning(project):
    project.write("src/scale.c", IDLING)
    project.write("src/idle.h", "#ifndef IDLE\n#define IDLE 100\n#endif\n")
    project.write("src/scale.yaml", "args: {n: 200}\nparams: {IDLE: [300, 0]}\n")
    project.write("main.c", "#define IDLE 100\nint main(void) { return IDLE != 100; }\n")
    project.lists("add_executable(app main.c src/scale.c)\nitercomp_tune(scale)\n")
    output = project.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert "CMake Warning" in output and "also used by main.c" in output
    assert "-DIDLE=0" in project.commands("scale.c")[0]["command"]
    project.answer()

    project.configure("-DITERCOMP_MODE=off")
    assert "IDLE" not in project.commands("scale.c")[0]["command"]
    project.answer()


@pytest.mark.long
def test_kernels_that_share_a_file_share_its_flags(project):
    project.write("src/sums.c", SUMS.format(name="first") + SUMS.format(name="second"))
    for name in ("first", "second"):
        # Whether vectorised code loses a call of two elements depends on the CPU.
        project.write(f"src/{name}.yaml", "assume: [n >= 1024]\n")
    project.write("main.c", "int main(void) { return 0; }\n")
    project.lists(
        "add_executable(app main.c src/sums.c)\ntarget_compile_options(app PRIVATE -O1)\n"
        "itercomp_tune(first ARGS n=4096 SPACE flags BUDGET 3)\n"
        "itercomp_tune(second ARGS n=4096 BUDGET 1)\n"
    )
    output = project.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert "trying another kernel's flags" in output
    flags = project.result("first")["flags"]
    assert project.result("second")["flags"] == flags
    assert project.commands("sums.c")[0]["command"].count("-fno-strict-aliasing") == bool(flags)
    assert "-fno-strict-aliasing" not in project.commands("main.c")[0]["command"]
    project.answer()
    assert "trying another" not in project.configure()
