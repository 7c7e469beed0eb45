"""itercomp_tune(<kernel> PROGRAM <target>): a kernel takes its inputs from a program's calls."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from itercomp.cli.cmake.reading import IN_BUILD, read_request
from itercomp.core.errors import UserError
from itercomp.output.instructions import Swap
from itercomp.output.launch_check import mismatches
from itercomp.request.options.keywords import read_keywords, with_lists_split
from itercomp.request.options.merged import merge
from itercomp.request.options.spec_file import read_spec
from known_compiler import HEAD
from projects import cmake_project
from support import require

IMAGE = "typedef struct { int width, height; float *pixels; } image;\n"
COLUMNS = """#include "image.h"
void column_sums(const image *in, float *restrict sums)
{
    for (int x = 0; x < in->width; x++)
        for (int y = 0; y < in->height; y++)
            sums[x] += in->pixels[y * in->width + x];
}
void unused(int n, int *a) { for (int i = 0; i < n; i++) a[i] = i; }
"""
COLUMNS_MAIN = """#include "image.h"
#include <itercomp/column_sums.h>
#include <stdio.h>
#include <stdlib.h>
void column_sums(const image *in, float *restrict sums);
int main(int count, char **words)
{
    static float pixels[256 * 256], sums[256];
    int side;
    FILE *file = fopen(words[1], "r");
    if (!file || fscanf(file, "%d", &side) != 1)
        return 1;
    for (int i = 0; i < 256 * 256; i++)
        pixels[i] = i % 7;
    for (int round = 0; round < 100; round++)
        column_sums(&(image){side, round % 2 ? 256 : 128, pixels}, sums);
    printf("%.0f %.0f\\n", sums[0], sums[side - 1]);
    if (count > 2)
        fprintf(fopen(words[2], "w"), "%f", sums[1]);
    return 0;
}
"""
LIBRARY = "add_library(lib columns.c)\nadd_executable(app main.c)\ntarget_link_libraries(app lib)\n"

# Row pointers leave no way to make up inputs. WAY 0 is slow, 1 is wrong, and 2 is right.
ROWS = """#include <itercomp/total.h>
#ifndef WAY
#define WAY 0
#endif
#ifndef SUM
#define SUM long
#endif
long total(int n, int **rows)
{
    SUM sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < (WAY == 1 ? n / 2 : n); j++) {
            for (volatile int wait = 0; WAY == 0 && wait < 8; wait++) {}
            sum += rows[i][j];
        }
    return sum;
}
"""
ROWS_MAIN = """#include <stdio.h>
long total(int n, int **rows);
int main(void)
{
    static int cells[64][64], *rows[64];
    long sum = 0;
    for (int i = 0; i < 64; i++)
        rows[i] = cells[i], cells[i][63 - i] = i;
    for (int round = 0; round < 100; round++)
        sum += total(64, rows);
    printf("%ld\\n", sum);
    return 0;
}
"""
ROWS_APP = "add_executable(app main.c rows.c)\n"


def options_of(*words, spec=None):
    return merge(read_keywords(with_lists_split(words), Path("/project"), None), spec or {})


@pytest.fixture
def columns(tmp_path):
    project = cmake_project(tmp_path)
    project.write("image.h", IMAGE)
    project.write("columns.c", COLUMNS)
    project.write("main.c", COLUMNS_MAIN)
    project.write("side.txt", "256")
    return project


@pytest.fixture
def rows(tmp_path):
    project = cmake_project(tmp_path)
    project.write("rows.c", ROWS)
    project.write("main.c", ROWS_MAIN)
    return project


def outcomes(result):
    return {
        " ".join(map(str, trial["parameters"].values())): trial.get("detail", "timed")
        for trial in result["trials"]
    }


def test_runs_arrive_as_they_were_typed():
    words = "PROGRAM", "app", "RUN", "a 'b c' x;y", "", "WORKING_DIRECTORY", "data"
    options = options_of(*words, "OUTPUT_FILES", "out;log", "PARAMS", "A=1,2")
    assert options.program == "app"
    assert options.runs.arguments == (("a", "b c", "x;y"), ())
    assert options.runs.working_directory == Path("/project/data")
    assert options.runs.output_files == (Path("out"), Path("log"))
    assert options_of("PROGRAM", "app", "RUN", "SMALL", "LARGE").runs.arguments[1] == ("LARGE",)


@pytest.mark.parametrize(
    "words",
    [
        "ARGS n=4",
        "WORKLOADS n=4",
        f"DRIVER {__file__}",
        "OBJECTIVE size",
        "MAX_CODE_SIZE 100",
        "STRATEGY tournament",
        "SPACE sequences",
    ],
    ids=lambda words: words.split()[0],
)
def test_what_cannot_apply_to_a_program_is_refused(words):
    keyword, value = words.split(maxsplit=1)
    with pytest.raises(UserError, match=f"PROGRAM cannot be combined with {keyword}"):
        options_of("PROGRAM", "app", keyword, value)


def test_runs_need_a_program():
    with pytest.raises(UserError, match="RUN is about a program, and there is none"):
        options_of("RUN", "x")


def test_a_spec_may_name_the_program_and_a_keyword_wins(tmp_path):
    (path := tmp_path / "f.yaml").write_text("program: app\nrun: ['-n 3', '']\n")
    assert options_of(spec=read_spec(path)).runs.arguments == (("-n", "3"), ())
    assert options_of("ARGS", "n=4", spec=read_spec(path)).program is None
    path.write_text("args: {n: 4}\n")
    assert options_of("PROGRAM", "app", spec=read_spec(path)).spec.args == {}


@pytest.mark.long
def test_a_kernel_is_tuned_on_the_real_calls_and_lives_in_the_build(columns):
    runs = '''RUN "'${CMAKE_SOURCE_DIR}/side.txt' '${CMAKE_BINARY_DIR}/sum.txt'"'''
    call = f"itercomp_tune(column_sums PROGRAM app {runs} BUDGET 2 REQUIRED)\n"
    columns.lists(f"enable_testing()\n{LIBRARY}{call}")
    columns.configure("-DITERCOMP_TESTS=ON")
    result = columns.result("column_sums")
    assert (result["origin"], result["reason"], result["executions"]) == ("tuned", None, 2)
    sizes = [sorted(workload["args"].values()) for workload in result["workloads"]]
    assert sorted(sizes) == [[128, 256], [256, 256]]
    assert sum(each["weight"] for each in result["workloads"]) == pytest.approx(1, abs=0.01)
    columns.build()
    assert columns.rewritten("column_sums") == {"lib.dir/columns.c.o"}
    answer = columns.run(columns.binary / "app", columns.source / "side.txt")
    assert answer.split() == [
        str(sum(50 * ((y * 256 + x) % 7) for rows in (128, 256) for y in range(rows)))
        for x in (0, 255)
    ]
    assert "app has the same outputs" in columns.run("ctest", "--test-dir", columns.binary, "-V")

    columns.build("--target", "itercomp-lock")
    lock = columns.source / "itercomp.lock"
    columns.binary = columns.root / "from the lock"
    columns.configure(f"-Ditercomp_DIR={lock}", "-DITERCOMP_MODE=locked")
    columns.build()
    assert columns.rewritten("column_sums")
    shutil.rmtree(lock)

    columns.binary = columns.root / "second build"
    columns.configure()
    assert columns.result("column_sums")["origin"] == "cache"
    assert not (columns.binary / "sum.txt").exists()
    columns.write("side.txt", "200")
    said = columns.configure("-DITERCOMP_MODE=cached", fails=True)
    assert "a file that its program reads changed" in " ".join(said.split())
    columns.write("side.txt", "256")
    columns.write("main.c", COLUMNS_MAIN.replace("100", "50"))
    assert "a source of its program" in " ".join(columns.configure(fails=True).split())


@pytest.mark.long
def test_a_named_strategy_goes_on_where_it_stopped(columns):
    call = "itercomp_tune(column_sums PROGRAM app RUN side.txt WORKING_DIRECTORY . STRATEGY random"
    columns.write("main.c", COLUMNS_MAIN.replace("round % 2 ? 256 : 128", "256"))
    for budget in 1, 2:
        columns.lists(f"{LIBRARY}{call} SPACE tile-unroll BUDGET {budget})")
        columns.configure()
        result = columns.result("column_sums")
        assert (result["strategy"], len(result["trials"])) == ("random", budget)
        assert result["executions"] == 1


@pytest.mark.long
@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("unused PROGRAM app RUN side.txt WORKING_DIRECTORY .", "'app' never calls 'unused'"),
        ("column_sums PROGRAM app RUN missing.txt", "'app missing.txt' failed"),
        ("matmul PROGRAM app", "'app' is not linked with 'matmul'"),
        ("column_sums PROGRAM lib", "'lib', which is not an executable"),
        ("column_sums PROGRAM ap", "did you mean 'app'?"),
    ],
)
def test_a_program_that_is_of_no_use_gets_a_clear_error(columns, call, complaint):
    columns.write("main.c", COLUMNS_MAIN.replace("#include <itercomp/column_sums.h>", ""))
    columns.lists(f"{LIBRARY}add_library(other src/matmul.c)\nitercomp_tune({call} REQUIRED)")
    assert complaint in " ".join(columns.configure(fails=True).split())


@pytest.mark.long
def test_macros_are_judged_by_the_program_s_outputs(rows):
    rows.lists(f"{ROWS_APP}itercomp_tune(total PROGRAM app PARAMS WAY=0,1,2)")
    assert "verified on the program's calls alone" in rows.configure()
    result = rows.result("total")
    assert result["parameters"] == {"WAY": 2}
    assert result["workloads"] == [{"args": {"n": 64}, "weight": 1}]
    assert "its output differs" in outcomes(result)["1"]
    assert rows.answer() == str(100 * sum(range(64)))


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("main.c", '"%ld\\n", sum', '"done\\n"', "output is the same without the kernel"),
        ("rows.c", "SUM sum", "\n#if WAY\nint\n#else\nSUM\n#endif\nsum", "may narrow"),
        ("rows.c", "long total", "int idle(int **p) { return p[0][WAY]; }\nlong total", "'idle'"),
    ],
    ids=["unseen", "narrowed", "other-function"],
)
def test_a_value_that_the_run_cannot_vouch_for_is_rejected(rows, file, old, new, complaint):
    rows.write(file, (rows.source / file).read_text().replace(old, new))
    rows.lists(f"{ROWS_APP}itercomp_tune(total PROGRAM app PARAMS WAY=2)")
    rows.configure()
    result = rows.result("total")
    assert result["reason"] and complaint in outcomes(result)["2"]


@pytest.mark.long
def test_a_macro_may_shape_data_that_other_sources_and_functions_share(rows):
    rows.write(
        "table.h",
        """#include <itercomp/total.h>
        struct table { struct { long value, padding[ITERCOMP_TOTAL_PAD]; } cells[2048]; };
        void fill(struct table *), twice(struct table *);
        long total(const struct table *);""",
    )
    rows.write(
        "rows.c",
        """#include "table.h"
        void twice(struct table *t) { for (int i = 0; i < 2048; i++) t->cells[i].value *= 2; }
        long total(const struct table *t)
        {
            long sum = 0;
            for (int i = 0; i < 2048; i++)
                sum += t->cells[i].value;
            return sum;
        }""",
    )
    rows.write(
        "main.c",
        """#include "table.h"
        #include <stdio.h>
        int main(void)
        {
            static struct table t;
            long sum = 0;
            for (int i = 0; i < 2048; i++)
                t.cells[i].value = i;
            twice(&t);
            for (int round = 0; round < 500; round++)
                sum += total(&t);
            printf("%ld\\n", sum);
        }""",
    )
    call = "itercomp_tune(total PROGRAM app PARAMS PAD=511,1)"
    rows.lists(f"enable_testing()\n{ROWS_APP}{call}")
    rows.configure("-DITERCOMP_TESTS=ON")
    assert rows.result("total")["parameters"] == {"PAD": 1}
    assert rows.answer() == str(1000 * sum(range(2048)))
    assert "app has the same outputs" in rows.run("ctest", "--test-dir", rows.binary, "-V")


@pytest.mark.long
def test_macros_and_then_loops_of_a_static_function(rows):
    rows.write(
        "main.c",
        """#include <stdio.h>
        #ifndef WAIT
        #define WAIT 200
        #endif
        static void columns(int n, const int *restrict a, int *restrict sums)
        {
            for (volatile int wait = 0; wait < WAIT * n; wait++) {}
            for (int x = 0; x < n; x++)
                for (int y = 0; y < n; y++)
                    sums[x] ^= a[y * n + x];
        }
        int main(int count, char **words)
        {
            static int a[256 * 256], sums[256];
            for (int i = 0; i < 256 * 256; i++)
                a[i] = i % 1001;
            for (int round = 0; round < 51; round++)
                columns(255 + count, a, sums);
            printf("%d\\n", sums[3]);
        }""".replace("WAIT 200", "WAIT 2000"),
    )
    call = "itercomp_tune(columns PROGRAM app PARAMS WAIT=0 SPACE params loops BUDGET 3)"
    rows.lists(f"add_executable(app main.c)\n{call}")
    rows.configure()
    result, expected = rows.result("columns"), 0
    assert result["parameters"]["WAIT"] == 0 and len(result["parameters"]) > 1
    for y in range(256):
        expected ^= (y * 256 + 3) % 1001
    assert rows.answer() == str(expected)


@pytest.mark.long
def test_a_member_function_that_takes_a_container(tmp_path):
    project = cmake_project(tmp_path)
    project.environment = {**project.environment, "CXX": require("g++")}
    project.write(
        "main.cpp",
        """extern "C" int printf(const char *, ...);
        template <class T> struct Box { T *data; int count; T &at(int i) { return data[i]; } };
        struct Other { int step(int x) { return x + 1; } };
        struct Grid {
            unsigned by;
            unsigned step(Box<unsigned> &box)
            {
                unsigned sum = 0;
                for (int i = 0; i < box.count; i++)
                    sum += box.at(i) / by;
                return sum;
            }
        };
        int main(int count, char **)
        {
            static unsigned cells[4096];
            Box<unsigned> box{cells, 4096};
            Grid grid{7u + count};
            unsigned sum = 0;
            for (int round = 0; round < 2000; round++)
                cells[round] = 8, sum += grid.step(box);
            printf("%d\\n", Other().step(sum));
        }""",
    )
    body = "add_executable(app main.cpp)\nitercomp_tune(step FUNCTION Grid::step PROGRAM app"
    lists = (
        f"{HEAD}enable_language(CXX)\nfind_package(itercomp REQUIRED)\n{body} BUDGET 3 REQUIRED)"
    )
    project.write("CMakeLists.txt", lists)
    project.configure()
    assert {"COPY", "STRUCTURE"} & project.result("step")["parameters"].keys()
    assert project.answer() == str(1 + sum(range(2001)))

    # The build checks a winner anew where its own command is not the one that was foreseen.
    (record,) = json.loads(next(project.binary.rglob("response*.json")).read_text())["swaps"]
    swap = msgspec.convert(record, Swap, dec_hook=lambda _, text: Path(text))
    request, _ = read_request(project.binary / IN_BUILD)
    command = request.units[0].command
    assert mismatches(swap, replace(command, flags=(*command.flags, "-DUNUSED"))) == []
    assert mismatches(swap, replace(command, flags=(*command.flags, "-Dunsigned=long")))

    project.build("--target", "itercomp-lock")
    project.binary = project.root / "from the lock"
    project.configure(f"-Ditercomp_DIR={project.source}/itercomp.lock", "-DITERCOMP_MODE=locked")
    assert project.result("step")["origin"] == "lock"
    assert project.answer() == str(1 + sum(range(2001)))
