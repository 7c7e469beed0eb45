"""A winner is kept only as long as all that it was verified with."""

import shutil
import subprocess
import sys

import pytest

from cached_tuning import DRIVEN, DRIVER, STEP, tune, write
from itercomp.core.machine import CompileCommand
from itercomp.measure.compiling import HARNESS
from itercomp.measure.file_logger import WRAPPING
from itercomp.measure.link_log import OPENED, LinkLog
from itercomp.toolchain.texts import read_texts
from projects import cmake_project
from support import require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="opened files are seen on Linux")

READS = """
    char name[32];
    for (int i = 0; i < 2; i++) {
        snprintf(name, sizeof name, "my data/%d.txt", i);
        FILE *file = fopen(name, "r");
        if (file)
            fscanf(file, "%d", &input), fclose(file);
    }
    fclose(fopen("written.txt", "w"));
"""
WINNER = {"IDLE": 0}


def test_data_files_are_in_the_key_by_their_content(tmp_path):
    first, second = tmp_path / "first", tmp_path / "deeper/second"
    texts = {"step.c": STEP, "driver.c": DRIVER % ("", READS), "my data/0.txt": "1"}
    write(first, texts)
    assert tune(first, *DRIVEN).parameters == WINNER

    write(second, texts | {"my data/unread.txt": "500"})
    shutil.copytree(first / "cache", second / "cache")
    write(first, {"my data/0.txt": "500"})
    assert tune(second, *DRIVEN).origin == "cache"

    write(second, {"my data/1.txt": "500"})  # It looked for this one in vain.
    assert "a file that the driver reads changed" in tune(second, *DRIVEN, "--mode=cached").said
    assert tune(second, *DRIVEN).parameters == {}
    (second / "my data/1.txt").unlink()
    back = tune(second, *DRIVEN)
    assert (back.origin, back.parameters) == ("cache", WINNER)


@pytest.mark.long
def test_system_headers_libraries_variables_and_a_child_s_files_are_in_the_key(
    tmp_path, monkeypatch
):
    def archive(value):
        write(tmp_path, {"vendor.c": f"int vendor(void) {{ return {value}; }}\n"})
        subprocess.run([require("gcc"), "-c", "vendor.c"], cwd=tmp_path, check=True)
        subprocess.run([require("ar"), "rcD", "libvendor.a", "vendor.o"], cwd=tmp_path, check=True)

    def miss():
        return tune(tmp_path, *DRIVEN, "--mode=cached", flags=flags).said

    setup = 'FILE *pipe = popen("cat more.txt", "r"); fscanf(pipe, "%d", &input); pclose(pipe);'
    driver = DRIVER % (
        "#include <vendor.h>",
        f'{setup} input += START + vendor() + !getenv("GAIN");',
    )
    header = "#include <stdlib.h>\n#define START 1\nint vendor(void);\n"
    write(tmp_path, {"step.c": STEP, "driver.c": driver, "sdk/vendor.h": header, "more.txt": "1"})
    archive(1)
    flags = ("-isystem", "sdk", f"-L{tmp_path}", "-lvendor")
    assert tune(tmp_path, *DRIVEN, flags=flags).parameters == WINNER
    assert "from the cache" in miss()

    monkeypatch.setenv("GAIN", "2")
    assert "an environment variable that the driver reads changed" in miss()
    monkeypatch.delenv("GAIN")
    archive(500)
    assert "a library that it is linked with changed" in miss()
    archive(1)
    write(tmp_path, {"more.txt": "500"})
    assert "a file that the driver reads changed" in miss()
    write(tmp_path, {"more.txt": "1", "sdk/vendor.h": header.replace("1", "500")})
    assert "a system header" in miss()


@pytest.mark.long
def test_the_linker_tells_which_sources_count(tmp_path):
    project = cmake_project(tmp_path)
    sources = {
        "by_macro.c": "#define GET(name) int get_##name(void)\nGET(start) { return 1; }\n",
        "early.c": "extern int bias;\n"
        "__attribute__((constructor)) static void early(void) { bias = 1; }\n",
        "namesake.c": "int count(void) { return 1; }\nint main(void) { return 0; }\n",
    }
    setup = "const int count = get_start(); input = count + bias;"
    driver = DRIVER % ("int get_start(void);", setup)
    write(project.source, {"step.c": f"int bias;\n{STEP}", "driver.c": driver, **sources})
    write(project.source, {"stand_in.c": "int get_start(void) { return 500; }\n"})
    lists = (
        f"add_executable(app step.c {' '.join(sources)})\n"
        "itercomp_tune(step DRIVER driver.c PARAMS IDLE=0 SPACE params)\n"
    )
    project.lists(lists)
    project.configure()
    assert project.result("step")["parameters"] == WINNER

    for name, text in sources.items():
        project.write(name, text.replace("1", "500"))
        said = project.configure("-DITERCOMP_MODE=cached")
        assert ("another source that it calls changed" in said) == (name != "namesake.c")
        project.write(name, text)
    project.lists(lists.replace("by_macro.c", "stand_in.c"))
    assert "another source that it calls changed" in project.configure()


@pytest.mark.parametrize("link", ["", "-static"])
@pytest.mark.long
def test_what_a_child_process_or_a_static_program_reads_is_in_the_key(tmp_path, link):
    child = 'int more; FILE *p = popen("sh gen.sh", "r"); fscanf(p, "%d", &more); pclose(p);'
    script = 'cat deep/*.txt > "$$.tmp"; cat "$$.tmp"; rm "$$.tmp"'
    texts = {"my data/0.txt": "1", "deep/a.txt": "1"}
    folder = tmp_path / "a folder"
    driver = DRIVER % ("", f"{READS} {child} input += more;")
    write(folder, {"step.c": STEP, "driver.c": driver, "gen.sh": script, **texts})
    options = (*DRIVEN, f"--cc={require('gcc')} {link}")
    assert tune(folder, *options).parameters == WINNER
    assert tune(folder, *options).origin == "cache"
    for name in texts:
        write(folder, {**texts, name: "500"})
        said = tune(folder, *options, "--mode=cached").said
        assert "a file that the driver reads changed" in said


@pytest.mark.parametrize(
    "weak",
    [
        "__attribute__((weak)) int start(void) { return 1; }\n#define START start()",
        "__attribute__((weak)) int start(void);\n#define START (start ? start() : 1)",
    ],
    ids=["definition", "reference"],
)
@pytest.mark.long
def test_a_source_that_comes_to_override_a_weak_symbol_is_linked_and_in_the_key(tmp_path, weak):
    project = cmake_project(tmp_path)
    sources = {"step.c": f"{weak}\n{STEP}", "main.c": "int main(void) { return 0; }\n"}
    write(project.source, {"driver.c": DRIVER % ("", "input = START;"), **sources})
    call = "itercomp_tune(step DRIVER driver.c PARAMS IDLE=0 SPACE params)\n"
    project.lists(f"add_executable(app step.c main.c)\n{call}")
    project.configure()
    assert project.result("step")["parameters"] == WINNER

    project.write("board.c", "int unrelated;\n")
    project.lists(f"add_executable(app step.c main.c board.c)\n{call}")
    assert "from the cache" in project.configure()
    project.write("board.c", "int start(void) { return 500; }\n")
    project.build()
    assert project.result("step")["parameters"] == {}


PROGRAM = """\
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fstream>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>
int main()
{
    volatile int reading = O_RDONLY;
    std::ifstream stream("stream");
    int failures = !stream + (open("plain", O_RDONLY) < 0) + (open("checked", reading) < 0);
    failures += openat(dirfd(opendir("folder")), "inner", O_RDONLY) < 0;
    failures += fopen("missing", "r") || errno != ENOENT;
    close(open("scratch", O_WRONLY | O_CREAT, 0600));
    failures += !fopen("scratch", "r") + !fopen("/dev/null", "r");
    glob_t found;
    failures += glob("folder/deep/*", 0, nullptr, &found) + chdir("folder") + !fopen("plain", "r");
    return failures;
}
"""


FORTIFIED = ["-O2", "-D_FORTIFY_SOURCE=2", "-D_FILE_OFFSET_BITS=64"]
STATIC = ["-static", WRAPPING]


@pytest.mark.parametrize("flags", [[], FORTIFIED, STATIC, STATIC + FORTIFIED])
def test_each_way_of_opening_a_file_is_seen_but_not_a_run_s_own_files(tmp_path, flags):
    read = {"stream", "plain", "checked", "folder/inner", "folder/plain"}
    write(tmp_path, {"main.cpp": PROGRAM, "folder/deep/a": "", **dict.fromkeys(read, "")})
    (work := tmp_path / "work").mkdir()
    logger = f'-DITERCOMP_LOG="{work / OPENED}"', "-c", HARNESS / "opened.c"
    logger += ("-DITERCOMP_WRAPPED",) * ("-static" in flags)
    subprocess.run([require("gcc"), *logger], cwd=tmp_path, check=True)
    link = require("g++"), *flags, "main.cpp", "opened.o", "-ldl"
    subprocess.run(link, cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], cwd=tmp_path, check=True)
    log = LinkLog(work)
    log.read()
    seen = {f"{base}/{name}".removeprefix(f"{tmp_path.resolve()}/") for base, name in log.opened}
    assert seen == read | {"folder", "folder/deep/.", "missing"}
    assert (tmp_path / "scratch").stat().st_mode & 0o777 == 0o600


def test_a_header_that_is_included_by_its_absolute_path_counts_by_its_text(tmp_path):
    def digest(checkout, text):
        folder = tmp_path / checkout
        write(folder, {"a.c": f'#include "{folder}/a.h"\n', "a.h": text})
        return read_texts(
            CompileCommand(("cc",), (), folder / "a.c", folder), folder / "a.c"
        ).digest

    assert digest("one", "int a;") == digest("two", "int a;") != digest("two", "long a;")


@pytest.mark.long
def test_files_that_are_reached_through_a_parent_folder_are_watched_once(tmp_path):
    project = cmake_project(tmp_path)
    reads = 'FILE *f = fopen("../input.txt", "r"); fscanf(f, "%d", &input); fclose(f);'
    texts = {"src/step.c": f'#include "../own.h"\n#include <vendor.h>\n{STEP}', "input.txt": "1"}
    texts |= {"drivers/driver.c": DRIVER % ("", reads), "own.h": "", "sdk/vendor.h": ""}
    write(project.source, texts)
    project.lists(
        "add_library(app src/step.c)\n"
        'target_compile_options(app PRIVATE "-isystem${CMAKE_SOURCE_DIR}/src/../sdk")\n'
        "itercomp_tune(step DRIVER drivers/driver.c PARAMS IDLE=0 SPACE params)\n"
    )
    project.configure()
    project.build()
    assert project.result("step")["parameters"] == WINNER
    project.write("input.txt", "500")
    project.build()
    assert project.result("step")["parameters"] == {}
