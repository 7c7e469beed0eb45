"""After any edit, the next make computes what the untuned build does."""

import pytest

from make_rig import CALL, INCLUDE, answer, is_rewritten, make

KERNEL = """\
#include "near.h"
#include "generated.h"
#include <library.h>
#include <vendor.h>

void matmul(int n, const double *a, const double *b, double *c)
{
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            c[j] += a[k] * b[k * n + j]
                * (OWN + helper() + GENERATED + LIBRARY + VENDOR + FORCED + FLAG + OF_TARGET + 1);
}
const char *name(void) { return __FILE__; }
"""
MAIN = """\
#include <stdio.h>
void matmul(int n, const double *a, const double *b, double *c);
const char *name(void);
int main(void)
{
    enum { N = 96 };
    static double a[N * N], c[N * N];
    for (int i = 0; i < N * N; i++)
        a[i] = 1;
    matmul(N, a, a, c);
    printf("%s %.0f\\n", name(), c[0]);
}
"""
RULES = """\
CFLAGS = -O2 -g -Ilibrary -Isettings -I. -isystem vendor -include forced.h @flags.txt
app: main.o $(KERNEL)
\t$(CC) -o $@ $^
include target.mk
generated.h: generated.txt
\tcp $< $@
$(ITERCOMP_STAMP) src/matmul.o: generated.h
"""
# Each has a 1 that is edited.
INPUTS = {
    "src/matmul.c": "#define OWN 1\n" + KERNEL,
    "src/inner.h": "static inline double inner(void) { return 1; }\n",
    "generated.txt": "#define GENERATED 1\n",
    "settings/config.h": "#define LIBRARY 1\n",
    "vendor/vendor.h": "#define VENDOR 1\n",
    "forced.h": "#define FORCED 1\n",
    "flags.txt": "-DFLAG=1\n",
    "target.mk": "app: CPPFLAGS += -DOF_TARGET=1\n",
}
OTHERS = {
    "main.c": MAIN,
    "src/near.h": '#include "inner.h"\nstatic inline double helper(void) { return inner(); }\n',
    "library/library.h": '#include "config.h"\n',
    "src/config.h": "#error the library's header must not find this one\n",
}


@pytest.fixture
def project(project):
    for name, text in (INPUTS | OTHERS).items():
        project.write(name, text)
    project.write("Makefile", f"{INCLUDE}\n{CALL}\nKERNEL = $(ITERCOMP_OBJECTS)\n{RULES}")
    return project


def untuned_answer(project):
    rules = RULES.replace("app:", "plain:")
    target = (project.source / "target.mk").read_text().replace("app:", "plain:")
    project.write("Untuned", "KERNEL = src/matmul.o\n" + rules.replace("include target.mk", target))
    make(project, "-f", "Untuned", "-W", "src/matmul.c")
    return project.run(project.source / "plain").strip()


@pytest.mark.parametrize("mode", ["cached", "auto"])
@pytest.mark.long
def test_each_kind_of_input_is_changed_in_turn(project, mode):
    first = answer(project)
    assert first == untuned_answer(project) == "src/matmul.c 864"
    assert is_rewritten(project)
    project.environment["ITERCOMP_MODE"] = mode
    make(project)
    for name, text in INPUTS.items():
        project.write(name, text.replace("1", "2", 1))
        assert answer(project) == untuned_answer(project) == "src/matmul.c 960", name
        assert is_rewritten(project) == (mode == "auto"), name
        project.write(name, text)
        assert answer(project) == first, name
        assert is_rewritten(project), name
    make(project, "--question")


@pytest.mark.parametrize("name", ["src/matmul.c", "vendor/vendor.h"])
@pytest.mark.long
def test_a_file_that_is_saved_while_a_later_kernel_is_tuned(project, name):
    project.write("saved", INPUTS[name].replace("1", "2", 1))
    # Of the compilers that run at once, only the one that takes the file may save it.
    saves = f'! mv saved taken 2>/dev/null || cat taken >"{name}"'
    script = f'case "$*" in *work/later*) (cd "{project.source}"; {saves});; esac\nexec gcc "$@"\n'
    project.write("cc", "#!/bin/sh\n" + script)
    (project.source / "cc").chmod(0o755)
    project.write("later.c", "void later(int n, int *x) { for (int i = 0; i < n; i++) x[i]++; }\n")
    call = "$(eval $(call itercomp_tune,later,later.c,--arg n=99 --space loops --budget 1))"
    project.write("Makefile", f"{INCLUDE}\n{CALL}\n{call}\nKERNEL = $(ITERCOMP_OBJECTS)\n{RULES}")
    words = "CC=./cc", f"ITERCOMP_CACHE_DIR={project.root / 'own'}"
    assert answer(project, *words) == "src/matmul.c 960"
    assert not (project.source / "saved").exists()
    assert answer(project, *words, "ITERCOMP_MODE=cached") == "src/matmul.c 960"


def test_an_edit_that_make_cannot_see_does_not_meet_the_old_winner(project):
    make(project)
    header = project.source / "vendor/vendor.h"
    header.write_text("#define VENDOR 2\n")
    (project.source / "build/itercomp/obj/src/matmul.o").unlink()
    assert answer(project, "--old-file=build/itercomp/.make/tuned") == "src/matmul.c 960"


def test_a_header_that_is_generated_after_the_tuning_calls_for_another(project):
    rules = RULES.replace("$(ITERCOMP_STAMP) src/matmul.o:", "main.o:")
    call = f"{CALL}\n.DEFAULT_GOAL = app\nKERNEL = $(ITERCOMP_OBJECTS)\n"
    project.write("Makefile", f"{INCLUDE}\n{call}{rules}")
    assert "$(ITERCOMP_STAMP): <header>" in make(
        project, "-j1", "build/itercomp/.make/tuned", "app"
    )
    assert answer(project) == "src/matmul.c 864"
    assert is_rewritten(project)
