"""Paths, definitions and sources as people have them give the results of plain ones."""

import json
import os
import subprocess

import pytest

from projects import MAIN, MATMUL, REAL, ROOT, TUNED, cmake_project, run_itercomp
from support import require

# Each would leave the file `run` behind, if a shell or a build tool took it for code.
AWKWARD = "é $(touch run) `touch run` $x; #1 'a' \"b\" \\c\n??/"
PRINTING = '#include <stdio.h>\nvoid say(void) { printf("%s|%s|", __FILE__, TEXT); }\n'
SAVED = (
    b"\xef\xbb\xbf/* Gr\xf6\xdfe */\n" + (MATMUL + PRINTING).replace("    ", "\t").encode()
).replace(b"\n", b"\r\n")
CALLING = MAIN.replace("    enum", "    void say(void);\n    say();\n    enum")


def test_the_command_line_keeps_any_path_and_definition(tmp_path):
    folder = tmp_path / AWKWARD.replace("/", "")
    (folder / "src").mkdir(parents=True)
    source, define = folder / "src/matmul.c", f"-DTEXT={json.dumps(AWKWARD)}"
    source.write_bytes(SAVED)
    (folder / "src/real.h").write_text(REAL)
    (folder / "main.c").write_text(CALLING)
    run_itercomp(folder, "tune", source, "--arg=n=96", "--budget=1", "--out=.", "--", "-O2", define)
    (copy,) = folder.glob("itercomp/src/*/matmul.c")
    build = "gcc", "-O2", define, "-Isrc", "-Iitercomp/include", copy, "main.c"
    subprocess.run(build, cwd=folder, check=True, capture_output=True)
    printed = os.fsdecode(subprocess.check_output([folder / "a.out"]))
    assert printed == f"{source}|{AWKWARD}|{TUNED}\n"
    assert not list(tmp_path.rglob("run"))


@pytest.fixture
def project(tmp_path):
    """In a folder with all that CMake itself allows in one."""
    project = cmake_project(tmp_path / "é 'a' #1 $x (b) & c")
    (project.source / "src/matmul.c").write_bytes(SAVED)
    project.write("main.c", CALLING)
    return project


TEXT = "é $x ${y} $(touch run) 'a' \\\"b\\\" ;"  # CMake drops a definition with #


@pytest.mark.long
def test_cmake_keeps_them_and_so_does_the_lock(project):
    define = TEXT.replace(";", "\\;")
    project.lists(
        "add_executable(app main.c src/matmul.c)\n"
        f'target_compile_definitions(app PRIVATE [==[TEXT="{define}"]==])\n'
        "itercomp_tune(matmul ARGS n=96 BUDGET 1)\n"
    )
    project.configure("-DITERCOMP_MODE=off")
    plain = project.answer().rpartition("|")[0]
    project.configure("-DITERCOMP_MODE=auto")
    assert project.answer() == f"{plain}|{TUNED}"
    project.build("--target", "itercomp-lock")
    lock = project.source / "itercomp.lock"
    project.configure("--fresh", "-DITERCOMP_MODE=locked", f"-Ditercomp_DIR={lock}")
    assert project.answer() == f"{plain}|{TUNED}"
    assert not list(project.root.rglob("run"))


@pytest.mark.long
def test_make_keeps_them(project):
    header = project.source / "src/a b#$é.h"
    header.write_text("/* nothing */\n")
    project.write("src/real.h", f'#include "{header.name}"\n{REAL}')
    project.write(
        "Makefile",
        f"include {str(ROOT / 'cmake_modules/itercomp.mk').replace(' ', chr(92) + ' ')}\n"
        "$(eval $(call itercomp_tune,matmul,src/matmul.c,--arg n=96 --budget 1))\n"
        "CFLAGS = -O2 '-DTEXT=\"$$(touch run);  \\#1, b\"'\n"
        "app: main.o $(ITERCOMP_OBJECTS)\n\t$(CC) -o $@ $^\nmain.o: $(ITERCOMP_HEADERS)\n",
    )
    make = require("make"), "-C", project.source
    project.run(*make)
    assert project.run(project.source / "app").endswith(f"|$(touch run);  #1, b|{TUNED}\n")
    project.run(*make, "--question")
    assert not list(project.root.rglob("run"))
