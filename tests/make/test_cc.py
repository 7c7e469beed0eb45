"""`itercomp cc` stands in front of the compiler of a Makefile that knows nothing of it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import mock_search
from itercomp.cli.cc.arguments import read_call
from itercomp.toolchain.archives import members
from projects import TOOLS, Project, clean_environment
from support import require

# In place of the search: each text gets TUNED for `0 /* tune */`, and the untuned program is run.
STAND_IN = """
import subprocess, sys, types
import itercomp.cli.cc.tuning as tuning
from itercomp.cli.entry import main
from itercomp.profile.building import ProgramBuilder

def serve(request, *_):
    (call,) = request.programs
    program, swaps = request.program_of(call.target, ""), []
    if call.settings.mode == "off":
        return types.SimpleNamespace(swaps=())
    built = ProgramBuilder(program, request.private / "aside").build()
    for run in call.runs.arguments:
        subprocess.run([built.path, *run], cwd=call.runs.working_directory, check=True)
    for unit in program.units:
        print("unit", unit.target, unit.source.name)
        if (text := unit.source.read_text()) != (tuned := text.replace("0 /* tune */", "TUNED")):
            unit.copy.parent.mkdir(parents=True, exist_ok=True)
            unit.copy.write_text(f'#line 1 "{unit.source}"\\n{tuned}')
            flags = ("-DTUNED=1",)
            swaps.append(types.SimpleNamespace(copy=unit.copy, rewritten=True, flags=flags))
    return types.SimpleNamespace(swaps=swaps)

tuning.serve = serve
main()
"""
FILES = {
    "Makefile": """\
CFLAGS = -O2 -Werror -MMD
all: app other
app other: main.o lib/libparts.a lib/libdyn.so
\t$(CC) -o $@ main.o -Llib -lparts -ldyn '-Wl,-rpath,$$ORIGIN/lib'
lib/libparts.a lib/libdyn.so &: $(wildcard lib/*.c lib/*/*.c)
\t$(MAKE) -C lib
main.o: CFLAGS += '-DWORD="a b"'
""",
    "lib/Makefile": """\
CFLAGS = -O2 -fPIC
all: libparts.a libdyn.so
libparts.a: a/part.o b/part.o
\trm -f $@ && ar rcs $@ $^
libdyn.so: dyn.c
\t$(CC) $(CFLAGS) -shared -Wl,-soname,libdyn.so.1 $< -o $@.1 && ln -sf $@.1 $@
""",
    "main.c": """#include <stdio.h>
#include "step.h"
int a(void), b(void), dyn(void);
int main(int count, char **words) {
    printf("%s %s %d%d%d%d", __FILE__, WORD, STEP * 0 /* tune */, a(), b(), dyn());
    printf(count > 1 && fopen(words[1], "r") ? " read %s\\n" : "\\n", words[1]);
}""",
    "step.h": "#define STEP 1",
    "lib/a/part.c": "int a(void) { return 7; }",
    "lib/b/part.c": "int b(void) { return 0 /* tune */; }",
    "lib/dyn.c": "int dyn(void) { return 0 /* tune */; }",
    "in put": "",
}
NAMED = "ITERCOMP_PROGRAM=app"


class MakeProject(Project):
    def __post_init__(self):
        self.source = self.root / "my project"
        (self.root / "stand_in.py").write_text(STAND_IN)

    def make(self, *words, fails=False, real=False):
        tuner = f"{sys.executable} {self.root / 'stand_in.py'}"
        # Only the link of the program needs the stand-in, which is slow to start.
        script = self.root / "wrapper"
        script.write_text(
            f'case "$*" in *"-o app"*) exec {tuner} "$@";; esac\n'
            f'exec {sys.executable} -m itercomp "$@"\n'
        )
        cc = "itercomp cc" if real else f"sh {script} cc"
        variables = f"CC={cc} gcc", f"CXX={cc} g++"
        return self.run(require("make"), "-C", self.source, "-j2", *variables, *words, fails=fails)

    def says(self, program="app"):
        return self.run(self.source / program).strip()


@pytest.fixture
def project(tmp_path):
    made = MakeProject(tmp_path, clean_environment(PATH=TOOLS, ITERCOMP_CACHE_DIR=tmp_path / "c"))
    for name, text in FILES.items():
        made.write(name, text)
    return made


@pytest.mark.long
def test_objects_archives_and_shared_libraries_are_tuned_and_no_edit_is_missed(project):
    printed = project.make(NAMED, "ITERCOMP_RUN='in put'", "ITERCOMP_RUN_2=main.c")
    assert re.findall("a b 0700 read (.*)", printed) == ["in put", "main.c"]
    assert printed.count("unit libparts.a part.c") == 2
    assert project.says() == "main.c a b 1711"
    assert project.says("other") == "main.c a b 0701"  # it shares only the shared library
    assert "itercomp: other is not tuned: ITERCOMP_PROGRAM is 'app'" in printed
    assert "-o app" not in project.make(NAMED)
    assert not [*project.source.rglob("*itercomp*")]

    project.write("lib/b/part.c", "int b(void) { return 2 + 0 /* tune */; }")
    project.make(NAMED, "app")
    assert project.says() == "main.c a b 1731"

    (project.source / "app").unlink()
    project.make(NAMED, "app", "ITERCOMP_MODE=off")
    assert project.says() == "main.c a b 0720"


@pytest.mark.long
def test_an_object_that_is_older_than_its_header_is_not_mixed_with_new_code(project):
    assert "run make again with ITERCOMP_PROGRAM=app ITERCOMP_RUN=" in project.make("app")
    assert project.says() == "main.c a b 0700"
    project.write("step.h", "#define STEP 5")
    project.write("main.c", FILES["main.c"].replace("STEP * 0", "STEP + 0"))
    project.make("main.o")
    project.write("step.h", "#define STEP 3")
    (project.source / "app").unlink()
    assert "must be tuned" in project.make(NAMED, "app", "ITERCOMP_REQUIRED=1", fails=True)
    assert "main.o was compiled before step.h changed" in project.make(NAMED, "app")
    assert project.says() == "main.c a b 5700"


MOCKED = """
import sys, types
sys.path.insert(0, {tests!r})
from mock_search import MockSearch
from itercomp.cli.entry import main
sys.modules["itercomp.search.program.whole"] = types.SimpleNamespace(search_program=MockSearch())
main()
"""


@pytest.mark.long
def test_a_lock_gives_another_checkout_the_winners_until_their_code_changes(tmp_path):
    first, second = (
        MakeProject(root, clean_environment(PATH=TOOLS, ITERCOMP_CACHE_DIR=root / "c"))
        for root in (tmp_path, Path(tempfile.mkdtemp(dir=tmp_path)))
    )
    second.source = second.root / "checkout"
    (tmp_path / "stand_in.py").write_text(MOCKED.format(tests=str(Path(__file__).parents[1])))
    for project in first, second:
        project.write("Makefile", "CFLAGS = -O2\napp: main.o sum.o\n\t$(CC) $^ -o app\n")
        for name, text in mock_search.FILES.items():
            project.write(name, text)
    first.make(NAMED)
    assert not (first.source / "itercomp.lock").exists()
    (first.source / "app").unlink()
    assert "app: wrote" in first.make(NAMED, "ITERCOMP_WRITE_LOCK=1")
    shutil.copytree(first.source / "itercomp.lock", second.source / "itercomp.lock")

    def link(*words, fails=False):
        return second.make("-B", NAMED, *words, real=True, fails=fails)

    assert "from the lock" in link("ITERCOMP_MODE=locked") and second.says() == "10 24"
    assert b"itercomp_step_mark" in (second.source / "app").read_bytes()
    assert "lock does not fit" in link("ITERCOMP_MODE=locked", "CFLAGS=-O2 -DSTEP=2", fails=True)
    second.write("lib/start.h", "#define START 1\n#define STEP 1\n")
    assert "ITERCOMP_WRITE_LOCK=1" in link("ITERCOMP_MODE=locked", fails=True)
    link("ITERCOMP_MODE=portable")
    assert second.says() == "14 24"


def test_one_command_may_compile_and_link(project):
    project.write("b.txt", "int b(void) { return 0 /* tune */; }")
    sources = "main.c lib/a/part.c -x c b.txt -x none lib/dyn.c"
    project.write("Makefile", f"app:\n\t$(CC) -O2 '-DWORD=\"w\"' -MMD {sources} -lm -o app\n")
    project.make(NAMED)
    assert project.says() == "main.c w 1711"


def test_objects_from_another_compiler_are_named_and_linked_as_they_are(project):
    project.write("Makefile", "app: alone.o\n\t$(CC) $^ -o app\n")
    project.write("alone.c", "int main(void) { return 0 /* tune */; }")
    project.make("alone.o", "CC=gcc")
    printed = project.make(NAMED)
    assert "alone.o: left as compiled" in printed
    assert "app is left untuned" in printed
    assert project.says() == ""


def test_a_program_with_no_optimisation_is_told_so_in_makes_terms(project):
    project.write("Makefile", "app:\n\t$(CC) alone.c -o app\n")
    project.write("alone.c", "int main(void) { return 0 /* tune */; }")
    assert "add -O2 to CFLAGS" in project.make(NAMED)
    assert project.says() == ""


def test_a_mistake_in_a_variable_is_named_and_leaves_no_program(project):
    project.write("Makefile", "app:\n\t$(CC) main.c -o app\n")
    printed = project.make(NAMED, "ITERCOMP_FP=exakt", fails=True)
    assert "unknown ITERCOMP_FP 'exakt'" in printed
    assert not (project.source / "app").exists()


@pytest.mark.parametrize(
    "line",
    ["--version", "-E -P -", "conftest.c -o conftest", "-xc - -o /dev/null", "-c missing.c"],
)
def test_a_probe_gets_just_what_the_compiler_says(project, line):
    text = "int main(void) { return 0; }"
    project.write("conftest.c", text)
    environment = {**project.environment, "MAKELEVEL": "1", "ITERCOMP_PROGRAM": "conftest"}

    def answer(*wrapper):
        words = [*wrapper, "gcc", *line.split()]
        done = subprocess.run(
            words, input=text, cwd=project.source, env=environment, capture_output=True, text=True
        )
        return done.returncode, done.stdout, done.stderr

    assert answer(sys.executable, "-m", "itercomp", "cc") == answer()
    assert not (project.root / "c").exists()


def test_a_compilation_loads_little(project):
    words = sys.executable, "-X", "importtime", "-m", "itercomp", "cc", "gcc", "-c"
    imported = project.run(*words, project.source / "lib/dyn.c")
    assert (project.root / "dyn.o").exists()
    assert not {"click", "msgspec", "psutil", "sqlite3"} & set(imported.split())


@pytest.mark.parametrize(
    ("line", "action", "flags"),
    [
        ("ccache gcc -c -MD -MF a.d -I inc a.c -o a.o", "compile", "-I inc"),
        ("g++ -O2 a.c -l m -Wl,-z,now -L. -z now -s -pthread", "executable", "-O2 -pthread -x c++"),
        ("clang -shared -mthread-model posix a.c", "shared", "-mthread-model posix"),
        ("gcc -r a.c -o all.o", "other", "-r"),
    ],
)
def test_a_source_gets_the_flags_that_compile_it(tmp_path, line, action, flags):
    call = read_call(shlex.split(line), tmp_path)
    (source,) = call.sources
    assert (call.action, " ".join(call.compile_flags(source))) == (action, flags)


@pytest.mark.parametrize("keys", ["qc", "qcT"])
def test_an_archives_members_may_share_a_name_or_have_a_long_one(tmp_path, keys):
    files = {"a/x.o": b"odd", "b/x.o": b"even", "a name that is very long.o": b"!"}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    subprocess.run([require("ar"), keys, "lib.a", *files], cwd=tmp_path, check=True)
    assert members(tmp_path / "lib.a") == [(Path(n).name, text) for n, text in files.items()]
    os.truncate(tmp_path / "lib.a", 90)
    assert members(tmp_path / "lib.a") is None


HOT = {
    "Makefile": """\
CFLAGS = -O2 -Wall -Werror
app: main.o libhot.a
\t$(CC) -o $@ $^
libhot.a: hot.o
\tar rcs $@ $^
""",
    "main.c": """#include <stdio.h>
#include <stdlib.h>
void columns(int n, const float *a, float *restrict sums);
static float a[512 * 512], sums[512];
int main(int count, char **words) {
    for (int i = 0; i < 512 * 512; i++) a[i] = i % 3;
    for (int i = atoi(words[count - 1]); i; i--) columns(512, a, sums);
    printf("%.0f\\n", sums[5]);
}""",
    "hot.c": """void columns(int n, const float *a, float *restrict sums) {
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            sums[j] += a[i * n + j];
}
""",
}


@pytest.mark.long
def test_make_leaves_a_tuned_program_and_a_second_checkout_takes_it_from_the_cache(project):
    variables = NAMED, "ITERCOMP_RUN=200", "ITERCOMP_TIME_LIMIT=30", "ITERCOMP_BUILD_DIR=out"
    for checkout, origin in ("first", "tuned"), ("second", "cache"):
        project.source = project.root / checkout
        for name, text in HOT.items():
            project.write(name, text)
        printed = project.make(*variables, real=True)
        result = json.loads((project.source / "out/itercomp/app/program.json").read_text())
        assert (result["origin"], result["reason"]) == (origin, None), printed
        assert b"itercomp_columns" in (project.source / "app").read_bytes()
        assert project.run(project.source / "app", "2") == "1026\n"
