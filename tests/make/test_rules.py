"""A tuned file is compiled by the rule that would have made its usual object."""

import pytest

from itercomp.cli.makefile.recipe import Command, compile_command
from make_rig import CALL, INCLUDE, answer, is_rewritten, make
from projects import MATMUL

KERNEL = f"""\
#ifndef X
#define X 0
#endif
{MATMUL}
#ifdef __cplusplus
extern "C"
#endif
int x(void) {{ return X; }}
const char *name = __FILE__;
"""
MAIN = """\
#include <stdio.h>
int x(void);
extern const char *name;
int main(void) { printf("%d %s\\n", x(), name); }
"""
LINK = "\n\t$(CC) -o $@ $^\n"
COMPILE = "\n\t@mkdir -p $(@D)\n\t$(CC) $(CFLAGS) $(CPPFLAGS) -c $< -o $@"
IN_FOLDER = f"app: obj/main.o $(KERNEL){LINK}obj/%.o: src/%.c{COMPILE}"
BESIDE = f"app: src/main.o $(KERNEL){LINK}"
BOTH = f"""\
B = two
app: $(B)/main.o $(KERNEL){LINK}
one/%.o: src/%.c{COMPILE} -DX=1
two/%.o: src/%.c{COMPILE} -DX=2
"""
QUIET = """
\t$(info compiling $<)
\t@echo "  CC $<; it's $@" && test -d $(@D) || mkdir -p $(@D)
\t@LC_ALL=C $(CC) -c $< $(OPT) $(DEFS) \\
\t  -MMD -MP -MF obj/$*.Td -o $@ || (rm -f $@; exit 1)
\t@mv -f obj/$*.Td obj/$*.d
"""
# The usual object, and a makefile that gives it -DX=2.
RULES = {
    "target-specific": ("obj/matmul.o", f"{IN_FOLDER}\nobj/matmul.o: CFLAGS += -DX=2"),
    "pattern-specific": (
        "build/matmul.o",
        IN_FOLDER.replace("obj/", "build/") + "\nbuild/%.o: CPPFLAGS += -DX=2",
    ),
    "a pattern that fits only ours": (
        "obj/matmul.o",
        f"{IN_FOLDER} -DX=2\nbuild/%.o: CC = false",
    ),
    "recipe": ("src/matmul.o", f"{BESIDE}%.o: %.c ; $(CC) -DX=2 $(CFLAGS) -c $< -o $@"),
    "suffix": ("src/matmul.o", f"{BESIDE}.c.o:\n\t$(COMPILE.c) -DX=2 -o $*.o $<"),
    "built-in": ("src/matmul.o", f"{BESIDE}COMPILE.c = gcc -c -DX=2\npic/%.o: src/%.c{COMPILE}"),
    "explicit": ("fast.o", f"{BESIDE}fast.o: src/matmul.c\n\tgcc -DX=$(shell echo 2) -c $^ -o $@"),
    "another object's": (
        "src/matmul.o",
        f"{BESIDE}CPPFLAGS += -DX=2\nsrc/main.o: src/main.c{COMPILE} -UX",
    ),
    "static": (
        "obj/matmul.o",
        f"O = obj/main.o $(filter obj/%,$(KERNEL))\napp: obj/main.o $(KERNEL){LINK}"
        f"$(O): obj/%.o: src/%.c | obj\n\t$(CC) -DX=2 -c $< -o $@\nobj: ; mkdir -p $@",
    ),
    "static, beside": (
        "src/matmul.o",
        f"{BESIDE}src/main.o $(filter src/%,$(KERNEL)): %.o: %.c{COMPILE} -DX=2",
    ),
    "static, for others": (
        "src/matmul.o",
        f"{BESIDE}CPPFLAGS += -DX=2\napp: src/other.o\nsrc/other.o: %.o: %.c{COMPILE} -UX",
    ),
    "eval": (
        "obj/matmul.o",
        f"app: obj/main.o obj/other.o $(KERNEL){LINK}"
        f"define rule\n$(1): $(1:obj/%.o=src/%.c){COMPILE.replace('$', '$$')} -DX=2\nendef\n"
        "$(foreach o,obj/main.o obj/other.o $(filter obj/%,$(KERNEL)),$(eval $(call rule,$o)))",
    ),
    "a rule for each": (
        "obj/matmul.o",
        f"app: obj/main.o $(KERNEL){LINK}obj/main.o: src/main.c{COMPILE} -UX\n"
        f"$(filter obj/%,$(KERNEL)): src/matmul.c{COMPILE}\nobj/%.o: CFLAGS += -DX=2",
    ),
    "vpath": (
        "obj/matmul.o",
        f"VPATH = src\napp: obj/main.o $(KERNEL){LINK}obj/%.o: %.c{COMPILE}\n"
        "obj/matmul.o: CFLAGS += -DX=2",
    ),
    "tree": (
        "obj/src/matmul.o",
        f"app: ./obj/src/main.o $(KERNEL){LINK}./obj/%.o: ./%.c{COMPILE} -DX=2",
    ),
    "double suffix": (
        "obj/src/matmul.c.o",
        f"app: obj/src/main.c.o $(KERNEL){LINK}obj/%.c.o: %.c{COMPILE} -DX=2",
    ),
    "no peer": ("obj/matmul.o", f"app: src/main.c $(KERNEL){LINK}obj/%.o: src/%.c{COMPILE} -DX=2"),
    "configurations": ("two/matmul.o", BOTH),
    "quiet": (
        "obj/matmul.o",
        f"app: DEFS = -DX=2\napp: obj/main.o $(KERNEL){LINK}obj/%.o: src/%.c{QUIET}",
    ),
    "generated header": (
        "obj/matmul.o",
        f"{IN_FOLDER} $(EXTRA)\nobj/matmul.o: EXTRA = -include x.h\nobj/matmul.o: x.h\n"
        "x.h: ; $(file >$@,$(shell echo '\043define X 2'))",
    ),
    "header of all objects": (
        "obj/matmul.o",
        f"app: obj/main.o $(KERNEL){LINK}obj/%.o: src/%.c .x.h{COMPILE} -include .x.h\n"
        ".%.h: ; sleep 1; echo '#define X 2' >$@",
    ),
    "exported": ("obj/matmul.o", f"export\nN += +1\n{IN_FOLDER} '-DX=1$(N)'"),
    "exported by the object": (
        "obj/matmul.o",
        f"{IN_FOLDER} -DX=$$N\nobj/matmul.o: export N = 2",
    ),
    "dependency files as prerequisites": (
        "obj/matmul.o",
        f"app: obj/main.o $(KERNEL){LINK}obj/%.o: src/%.c obj/%.d{COMPILE} -MMD -DX=2\n"
        "obj/main.d $(patsubst %.o,%.d,$(filter obj/%,$(KERNEL))):",
    ),
    "MAKE with an option": ("obj/matmul.o", f"MAKE += --no-print-directory\n{IN_FOLDER} -DX=2"),
    "two steps": (
        "obj/matmul.o",
        f"{IN_FOLDER} -DX=2 -Dx=y\n\t-@false\n\tobjcopy --redefine-sym y=x $@",
    ),
    "another folder": (
        "src/matmul.o",
        f"{BESIDE}%.o: %.c\n\tcd $(@D) && x=2 && $(CC) -DX=$$x -c $(<F)",
    ),
}


@pytest.fixture
def project(project):
    project.write("src/matmul.c", KERNEL)
    (project.source / "main.c").unlink()
    project.write("src/main.c", MAIN)
    project.write("src/other.c", "int other;\n")
    project.environment["ITERCOMP_MODE"] = "cached"
    return project


def write(project, rules, call=CALL):
    project.write("Makefile", f"{INCLUDE}\n{call}\nKERNEL = $(ITERCOMP_OBJECTS)\n{rules}\n")


def x(project, *words):
    return int(answer(project, *words).split()[0])


@pytest.mark.parametrize(("usual", "rules"), RULES.values(), ids=RULES)
@pytest.mark.long_except(
    "target-specific", "suffix", "built-in", "explicit", "static", "vpath", "quiet", "two steps"
)
def test_each_kind_of_rule_gives_what_it_gives_untuned(project, usual, rules):
    write(project, rules)
    tuned = answer(project)
    assert not (project.source / usual).exists()
    project.write("Untuned", f"KERNEL = {usual}\n{rules}\n")
    assert tuned == answer(project, "-B", "-f", "Untuned")
    assert tuned.startswith("2 ")


def test_the_kernel_is_tuned_for_the_recipe_and_its_winner_is_built(project):
    project.write("cache/ccache", '#!/bin/sh\nexec "$@"\n')
    (project.source / "cache/ccache").chmod(0o755)
    variables = "CC = cache/ccache gcc\nOPT = -O3 -g\nDEFS = -DX=2\n"
    write(project, f"{variables}app: obj/main.o $(KERNEL){LINK}obj/%.o: src/%.c{QUIET}")
    assert x(project, "ITERCOMP_MODE=auto") == 2
    assert is_rewritten(project)
    assert "'app' is up to date" in make(project, "ITERCOMP_MODE=auto")


def test_a_cpp_rule(project):
    project.write("src/matmul.cxx", KERNEL)
    rules = f"{IN_FOLDER}\nobj/%.o: src/%.cxx\n\t$(CXX) -DX=2 -c $< -o $@"
    write(project, rules, CALL.replace(".c,", ".cxx,"))
    (project.source / "src/matmul.c").unlink()
    assert answer(project) == "2 src/matmul.cxx"


def test_the_source_of_a_call_is_found_along_vpath(project):
    write(project, RULES["vpath"][1], CALL.replace("src/", ""))
    assert answer(project) == "2 src/matmul.c"


def test_the_tuned_object_may_be_named_by_its_path(project):
    write(project, f"{IN_FOLDER}\nbuild/itercomp/obj/src/matmul.o: CFLAGS += -DX=2")
    assert x(project) == 2


@pytest.mark.parametrize("main", ["obj/main.o", "src/main.c"])
@pytest.mark.long_except("obj/main.o")
def test_own_variables_count_when_the_usual_object_would_be_compiled(project, main):
    write(project, f"{IN_FOLDER.replace('obj/main.o', main)} -DX=$(N)\nclean: ; rm -rf obj app")
    assert x(project, "N=1") == 1
    assert x(project, "N=2") == 1
    make(project, "clean")
    project.environment["N"] = "3"
    assert x(project) == 3


def test_another_folder_of_objects_has_its_own_flags(project):
    write(project, f"{BOTH}.PHONY: app")
    assert [x(project, f"B={folder}") for folder in ("one", "two", "one")] == [1, 2, 1]


def test_the_prerequisites_of_the_usual_object_are_followed(project):
    project.write("flags.in", "-DX=1")
    made = "obj/matmul.o: flags $(ITERCOMP_HEADERS)\nflags: flags.in ; cp $< $@"
    write(project, f"{IN_FOLDER} `cat flags 2>/dev/null`\n{made}")
    assert "Circular" not in make(project)
    project.write("flags.in", "-DX=2")
    assert x(project) == 2
    make(project, "--question")


def test_a_dependency_file_from_before_may_name_a_deleted_header(project):
    project.write("obj/matmul.d", "obj/matmul.o: src/matmul.c gone.h lost.h\nlost.h:\n")
    write(project, f"{IN_FOLDER} -DX=2\n-include $(wildcard obj/*.d)")
    assert x(project) == 2
    make(project, "--question")


@pytest.mark.parametrize("listing", ["", "-MMD"])
def test_a_recipe_that_does_more_builds_the_original_and_sees_its_headers(project, listing):
    write(project, f"{IN_FOLDER} -O2 {listing}\n\tstrip -g $@")
    assert "matmul is built as it is: the recipe for obj/matmul.o" in make(project)
    linked = (project.source / "app").stat().st_mtime_ns
    make(project)
    assert (project.source / "app").stat().st_mtime_ns == linked
    project.write("src/real.h", "typedef float real;\n#undef X\n#define X 5\n")
    assert x(project) == 5
    assert "REQUIRED" in make(project, "ITERCOMP_REQUIRED=on", fails=True)


def test_a_test_program_with_its_own_rule_gets_the_same_object(project):
    project.write("tests/check.c", MAIN)
    check = f"check: tests/check.o $(KERNEL){LINK}tests/%.o: tests/%.c{COMPILE}"
    write(project, f"{IN_FOLDER} -DX=2\n{check}")
    assert x(project, "check", "app") == 2
    make(project, "--question")


def test_a_makefile_may_write_down_its_objects_as_it_is_read(project):
    noted = "$(shell mkdir -p $(dir $(KERNEL)))$(file >objects,obj/main.o $(KERNEL))"
    write(project, f"{noted}\n{IN_FOLDER.replace('$^', '@objects')} -DX=2")
    before = set(project.source.iterdir())
    assert x(project) == 2
    made = {path.name for path in set(project.source.iterdir()) - before}
    assert made == {"app", "build", "obj", "objects"}


def test_only_an_export_that_the_compiler_reads_leaves_the_kernel_untuned(project):
    project.write("other/x.h", "#define X 2\n")
    write(project, f"export\n{IN_FOLDER}\nobj/matmul.o: CFLAGS += -O2 -DX=1")
    assert "built as it is" not in make(project)
    write(project, f"{IN_FOLDER} -include x.h\nobj/%.o: export CPATH = other")
    assert x(project) == 2


def test_every_makefile_that_is_named_is_read(project):
    write(project, IN_FOLDER)
    project.write("more rules", "obj/matmul.o: CFLAGS += -DX=2\n")
    assert x(project, "-f", "Makefile", "-sf", "more rules") == 2


@pytest.mark.parametrize(
    "recipe",
    [
        "cc -MM k.c | sed 's,k.o,o/&,' > o/k.d\ncc -O2 -c k.c -o o/k.o",
        "install -d o\ncc -O2 -c k.c -o o/k.o 2>&1 | grep -c . >o/k.err",
        "cppcheck k.c\ncc -O2 -c k.c -o o/k.o\narm-none-eabi-objdump -d o/k.o >o/k.lst",
        "set -e; if [ ! -d o ]; then mkdir o; fi; cc k.c -O2 -c -oo/k.o 2>o/k.log # quiet",
    ],
)
def test_steps_that_leave_the_object_alone_are_passed_over(recipe):
    assert compile_command(recipe, "k.c", "o/k.o") == Command("cc -O2", "k.c")


@pytest.mark.parametrize(
    "recipe",
    [
        "echo -DX >flags; cc @flags -c k.c -o k.o",
        "m4 k.c | cc -x c -c - -o k.o",
        "CPATH=other cc -c k.c -o k.o",
        "if test -f a; then cc -DA -c k.c; else cc -c k.c; fi",
        "cc -c k.c -o k.tmp && mv k.tmp k.o",
        "cc -c k.c -o k.o; sed -i s/a/b/ k.o",
        "cc -c k.c -o k.o; printf x >>k.o",
        ". ./settings; cc -c k.c",
    ],
)
def test_steps_that_may_change_it_are_not(recipe):
    assert compile_command(recipe, "k.c", "k.o") is None
