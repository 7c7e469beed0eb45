"""A driver under Make is linked with its program's objects, and what follows `--` in its call."""

import pytest

from make_rig import INCLUDE, make, result

SMOOTH = """\
float weight(int i);
void smooth(int n, const float *restrict x, float *restrict y)
{
    const float w = weight(n);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            y[i * n + j] = w * x[i * n + j];
}
"""
DRIVER = """\
#include <itercomp/driver.h>
static float x[64 * 64], y[64 * 64];
void itercomp_setup(void) { for (int i = 0; i < 64 * 64; i++) x[i] = i % 9; }
void itercomp_run(void) { smooth(64, x, y); }
void itercomp_check(void) { itercomp_output_f32(y, 64 * 64); }
"""
MAKEFILE = f"""\
CFLAGS = -O2 -Werror
{INCLUDE}
$(eval $(call itercomp_tune,smooth,smooth.c,--space loops --budget 1 --driver driver.c $(LINKED)))
all: $(ITERCOMP_OBJECTS)
libweight.a: weight.o
\t$(AR) rcs $@ $^
"""


@pytest.fixture
def project(project):
    project.write("smooth.c", SMOOTH)
    project.write("driver.c", DRIVER)
    project.write("weight.c", "float weight(int i) { return 1.0f / (i + 1); }\n")
    project.write("Makefile", MAKEFILE)
    return project


def test_the_advice_shows_where_the_missing_file_goes(project):
    assert "--driver driver.c -- util.c" in make(project, fails=True)


@pytest.mark.parametrize("linked", ["weight.c", "libweight.a -lm"])
@pytest.mark.long
def test_what_is_linked_is_made_first_and_an_edit_to_it_is_seen(project, linked):
    assert "is built as it is" not in make(project, f"LINKED=-- {linked}")
    assert result(project, "smooth")["executions"]
    words = f"LINKED=-- {linked}", "ITERCOMP_MODE=cached"
    assert "from the cache" in make(project, *words)
    project.write("weight.c", "float weight(int i) { return 2.0f; }\n")
    make(project, *words)
    assert result(project, "smooth")["reason_code"] == "not-cached"


PROGRAM = """\
LDLIBS = -L. -lweight -lresolv
app: main.o $(ITERCOMP_OBJECTS) libweight.a
\t$(CC) -o $@ main.o $(ITERCOMP_OBJECTS) $(LDLIBS)
main.o: $(ITERCOMP_HEADERS)
weight.o: CFLAGS += -DTOP=1.0f
"""


@pytest.mark.long
def test_the_programs_other_objects_are_linked_unasked_with_their_own_flags(project):
    project.write("Makefile", MAKEFILE + PROGRAM)
    project.write("main.c", "int main(void) { return 0; }")
    weight = "unsigned ns_get16(const void *); float weight(int i) { return TOP / ns_get16(&i); }"
    project.write("weight.c", weight)
    assert "is built as it is" not in make(project, "app")
    assert result(project, "smooth")["executions"]
    assert "from the cache" in make(project, "app", "ITERCOMP_MODE=cached")
    project.write("weight.c", "float weight(int i) { return TOP; }\n")
    make(project, "app", "ITERCOMP_MODE=cached")
    assert result(project, "smooth")["reason_code"] == "not-cached"


@pytest.mark.parametrize(("linked", "said"), [("-O3", "use CFLAGS"), ("no.c", "does not exist")])
def test_a_mistake_among_them_is_named(project, linked, said):
    assert said in make(project, f"LINKED=-- {linked}", fails=True)
