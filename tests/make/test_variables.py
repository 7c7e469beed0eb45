"""A tuned file gets the variables that Make gives the same file untuned."""

import pytest

from make_rig import CALL, INCLUDE, answer, make, result
from projects import MATMUL, TUNED

GAINS = "const char *gains(void) { return A B; }\n"
MAIN = "#include <stdio.h>\nconst char *gains(void);\nint main(void) { puts(gains()); }\n"
DEFAULTS = '#ifndef A\n#define A "-"\n#endif\n#ifndef B\n#define B "-"\n#endif\n'
RULES = """
.DEFAULT_GOAL = all
CFLAGS += -O2 $(MORE)
A = -DA='"a  a"'
B = -DB='"b"'
all: app
app: main.o $(KERNEL)
\t+$(CC) -o $@ $^
main.o: $(ITERCOMP_HEADERS)
"""


def makefiles(project, lines):
    """Returns the words that choose the untuned one."""
    project.write("src/matmul.c", DEFAULTS + MATMUL + GAINS)
    project.write("main.c", MAIN)
    project.write("Makefile", f"{INCLUDE}\n{CALL}\nKERNEL = $(ITERCOMP_OBJECTS)\n{RULES}{lines}\n")
    project.write("Untuned", f"KERNEL = src/matmul.o\n{RULES}{lines}\n")
    return "-f", "Untuned", "-B"


@pytest.mark.parametrize(
    ("lines", "goals", "expected"),
    [
        ("app: CPPFLAGS += $(A)", (), "a  a-"),
        ("all: CFLAGS += $(A)\nmain.o: CFLAGS += $(B)", (), "a  a-"),
        ("release: MORE = $(A)\nrelease: all", ("release",), "a  a-"),
        ("app: private CFLAGS += $(A)\n$(KERNEL): private CFLAGS += $(B)", (), "-b"),
        ("app: CFLAGS += $(A)\nsrc/matmul.o: CFLAGS += $(B)", (), "a  ab"),
        ("%.o: CFLAGS += $(A)\nsrc/%.o: CPPFLAGS += `echo $(B)`", (), "a  ab"),
        ("CFLAGS += $(A)\nsrc/matmul.o: CFLAGS = -O2", (), "--"),
        ("CFLAGS += $(FLAGS_$(@F)) -MMD -MF $@.dep\nFLAGS_matmul.o = $(B)", (), "-b"),
        ("export\nifeq ($(MAKECMDGOALS),app)\napp: MORE += $(B)\nendif", ("app",), "-b"),
    ],
)
def test_each_way_to_set_a_variable_reaches_the_file(project, lines, goals, expected):
    untuned = makefiles(project, lines)
    project.environment["CFLAGS"] = "-Wall"
    assert answer(project, *goals, "ITERCOMP_MODE=cached") == expected
    make(project, *goals, "ITERCOMP_MODE=cached", "--question")
    assert answer(project, *untuned, *goals) == expected


def test_the_kernel_is_tuned_once_and_for_those_flags(project):
    lines = "CFLAGS = -O0\nall: CFLAGS = -O3 -DNDEBUG\nmain.o: CFLAGS += -O1 -DOTHER"
    project.write("Makefile", f"{INCLUDE}\n{CALL}\nKERNEL = $(ITERCOMP_OBJECTS)\n{RULES}{lines}\n")
    assert "is built as it is" not in make(project)
    assert project.run(project.source / "app").strip() == TUNED
    make(project, "--question")


def test_another_goal_gives_its_flags_only_to_an_object_that_is_compiled_anyway(project):
    makefiles(project, "one: CFLAGS += $(A)\nother: CFLAGS += $(B) -O0\none other: all")
    project.environment["ITERCOMP_MODE"] = "cached"
    assert answer(project, "one") == "a  a-"
    assert answer(project, "other") == "a  a-"
    (project.source / "build/itercomp/obj/src/matmul.o").unlink()
    assert answer(project, "other") == "-b"
    assert result(project)["reason_code"] == "not-optimised"


def test_asking_for_the_variables_runs_no_recipe(project):
    makefiles(project, "all: noted\nnoted:\n\t+echo once >>log")
    make(project, "ITERCOMP_MODE=cached")
    assert (project.source / "log").read_text() == "once\n"


def test_an_object_that_is_compiled_again_gets_its_usual_objects_present_flags(project):
    makefiles(project, "src/matmul.o: CFLAGS += $($(WHICH))")
    for which, expected in ("A", "a  a-"), ("B", "-b"):
        project.environment["WHICH"] = which
        assert answer(project, "ITERCOMP_MODE=cached") == expected
        (project.source / "build/itercomp/obj/src/matmul.o").unlink()
