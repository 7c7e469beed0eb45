"""A variant is run on a call of the real program, in a fork that can reach nothing outside."""

import ctypes
import subprocess

import pytest
from search_rig import hooked

from itercomp.core.outcome import BuildFailed, Crashed, WrongAnswer
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.profile import hooks, plan, replay
from itercomp.search.program import measuring
from itercomp.search.program.function_search import may_round_otherwise
from itercomp.search.spaces.loops import loops_space
from program_rig import program_of
from support import require

COPY = Rewrite("", (), copies=(FunctionCopy(flatten=True),))

ROWS = """
#include <stdio.h>
#include <stdlib.h>
struct image { int w, h; float **rows; };
int seen;
float blend(struct image *im, float *edge, float **made, int n) /* hot */
{
    float sum = 0, *fresh = *made = calloc(100000, sizeof(float));
    for (int x = 0; x < n; x++) {
        im->rows[1][x] += im->rows[0][x];
        sum += im->rows[1][x] / 7;
    }
    edge[0] = fresh[0] = 1;
    return sum;
}
int main(void)
{
    float *rows[2] = {malloc(4000), malloc(4000)}, edge[2] = {0, 0}, *made, total = 0;
    struct image im = {1000, 2, rows};
    for (int x = 0; x < 1000; x++) rows[0][x] = rows[1][x] = x * 0.37f;
    for (int call = 0; call < 50; call++) total += blend(&im, edge, &made, 1000), free(made);
    printf("%d\\n", total > 0);
}
"""


def test_the_two_sides_agree_on_the_layout_of_their_files():
    sizes = f"sizeof(struct plan) == {ctypes.sizeof(plan.PLAN)}"
    sizes += f" && sizeof(struct results) == {ctypes.sizeof(plan.RESULTS)}"
    sizes += f" && MOST_VARIANTS == {plan.MOST_VARIANTS}"
    sizes += "".join(f" && {end.name} == {end.value}" for end in plan.ReplayEnd)
    text = f'#include "runtime.h"\n_Static_assert({sizes}, "");'
    command = [require("gcc"), f"-I{hooks.RUNTIME}", "-fsyntax-only", "-x", "c", "-"]
    subprocess.run(command, input=text, text=True, check=True)


def test_a_wrong_result_is_seen_wherever_it_is_stored(tmp_path):
    """The program prints none of these, so only the comparison of memory can see them."""
    with hooked(program_of(tmp_path / "p", {"main.c": ROWS}), tmp_path, "blend") as program:
        wrong = {
            "behind a row pointer": "im->rows[0][999] += 1",
            "in a global": "seen = 1",
            "in the caller's frame": "edge[1] = 1",
            "in new memory": "fresh[70000] = 1",
            "in the result": "sum = 1e6f",
        }
        rewrites = [program.before_loop("blend", each) for each in wrong.values()]
        harmless = program.before_loop("blend", "fresh[50000] = 0")
        crashing = program.before_loop("blend", "*(volatile int *)8 = 0")
        broken = program.before_loop("blend", "undeclared = 0")
        *results, same, copy, crash, unbuilt = program.measure(
            "blend", *rewrites, harmless, COPY, crashing, broken
        )
        assert program.is_replayed("blend")
    assert dict(zip(wrong, map(type, results), strict=True)) == dict.fromkeys(wrong, WrongAnswer)
    assert isinstance(same, tuple) and isinstance(copy, tuple)
    assert isinstance(crash, Crashed) and isinstance(unbuilt, BuildFailed)


PADDED = """
#include <stdio.h>
struct image { int w, h, channels; float *data; struct { char tag; short size; } parts[2]; };
float pixels[1000];
struct image brighter(int n) /* hot */
{
    struct image made = {n, 1, 1, pixels, {{1, 2}, {3, 4}}};
    for (int x = 0; x < n; x++) pixels[x] += x / 7.0f;
    __asm__("" : "+m"(made));
    return made;
}
int main(void)
{
    int total = 0;
    for (int call = 0; call < 50; call++) total += brighter(1000).w;
    printf("%d\\n", total);
}
"""


def test_the_padding_of_a_returned_struct_is_not_compared(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": PADDED}), tmp_path, "brighter") as program:
        changes = (f"((char *)&made)[{at}] ^= 7" for at in (13, 29, 11, 30))
        results = program.measure(
            "brighter", *(program.before_loop("brighter", c) for c in changes)
        )
        assert program.is_replayed("brighter")
    assert [type(each) for each in results] == [tuple, tuple, WrongAnswer, WrongAnswer]


def test_only_rounding_is_tolerated_and_only_if_asked(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": ROWS}), tmp_path, "blend") as program:
        changes = "im->rows[1][500] *= 1.000001f", "im->rows[1][500] *= 1.1f", "im->w++"
        rewrites = [program.before_loop("blend", each) for each in changes]
        strict = program.measure("blend", *rewrites)
        rounded, gross, integer = program.measure("blend", *rewrites, tolerant=True)
    assert all(isinstance(each, WrongAnswer) for each in (*strict, gross, integer))
    assert isinstance(rounded, tuple)


EFFECTS = """
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
int log_file, input, *shared;
const char *path;
long streams(int n) /* hot */
{
    long sum = 0;
    char byte = 0;
    for (int i = 0; i < n; i++) sum += i * (long)i;
    sum += write(log_file, "s", 1) + read(input, &byte, 1) + byte;
    ++*shared;
    return sum;
}
long opens(int n) /* hot */
{
    long sum = 0;
    for (int i = 0; i < n; i++) sum += i * (long)i;
    FILE *file = fopen(path, "a");
    fputc('o', file);
    return sum + fclose(file);
}
int main(int argc, char **argv)
{
    log_file = open(path = argv[1], O_WRONLY | O_APPEND | O_CREAT, 0600);
    input = open(argv[2], O_RDONLY);
    shared = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED, open(argv[3], O_RDWR), 0);
    long sum = 0;
    for (int call = 0; call < 5; call++) sum += streams(100000) + opens(100000);
    dprintf(log_file, " %ld %ld\\n", sum, (long)lseek(input, 0, SEEK_CUR));
}
"""


def test_a_replay_repeats_no_side_effect(tmp_path):
    log, data, counter = files = [tmp_path / name for name in ("log", "data", "counter")]
    data.write_text("abcdefghijklmnopqrstuvwxyz")
    counter.write_bytes(bytes(4))
    sources = program_of(tmp_path / "p", {"main.c": EFFECTS})
    with hooked(sources, tmp_path, "streams", "opens", arguments=files) as program:
        results = program.measure("streams", COPY) + program.measure("opens", COPY)
        assert program.is_replayed("streams") and not program.is_replayed("opens")
    assert all(isinstance(each, tuple) for each in results)
    runs = log.read_text().splitlines()
    assert len(set(runs)) == 1 and runs[0].startswith("sososososo ") and runs[0].endswith(" 5")
    assert int.from_bytes(counter.read_bytes(), "little") == 5 * len(runs)


SHARES_MEMORY = """
#include <sys/mman.h>
void scale(float *a, int n) /* hot */
{
    for (int i = 0; i < n; i++) a[i] = a[i] / 2 + 1;
}
int main(void)
{
    void (*volatile call)(float *, int) = scale;
    static float a[4000];
    mmap(0, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 2000; i++) call(a, 4000);
    return 0;
}
"""


def test_asking_for_huge_pages_is_no_side_effect_even_beside_shared_memory(tmp_path):
    with hooked(
        program_of(tmp_path / "p", {"main.c": SHARES_MEMORY}), tmp_path, "scale"
    ) as program:
        asks = program.before_loop("scale", "madvise(0, 0, 14)")  # MADV_HUGEPAGE
        (result,) = program.measure("scale", asks)
        assert program.is_replayed("scale") and isinstance(result, tuple)


SIGMOID = """
#include <math.h>
void squash(float *a, int n) /* hot */
{
    for (int i = 0; i < n; i++) a[i] = 1 / (1 + expf(-a[i]));
}
int main(void)
{
    void (*volatile call)(float *, int) = squash;
    static float a[4000];
    for (int i = 0; i < 300; i++) call(a, 4000);
    return 0;
}
"""


@pytest.mark.long
def test_a_variants_verdict_on_the_maths_library_is_no_result(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": SIGMOID}), tmp_path, "squash") as program:
        space = loops_space(program.sites["squash"].job, {"n": 4000})
        rewrite = space.variant(space.starts()[0]).rewrite
        if "itercomp_verdict" not in rewrite.helpers:
            pytest.skip("needs glibc on x86-64")
        (result,) = program.measure("squash", rewrite)
        assert program.is_replayed("squash") and isinstance(result, tuple)


THREADS = """
#include <pthread.h>
#include <stdio.h>
void scale(float *a, int n);
static float data[2][4000];
static void *work(void *own)
{
    for (int call = 0; call < 2000; call++) scale(own, 4000);
    return 0;
}
int main(void)
{
    pthread_t other;
    pthread_create(&other, 0, work, data[1]);
    work(data[0]);
    pthread_join(other, 0);
    printf("%d\\n", data[0][5] > 0);
}
"""
SCALE = """void scale(float *a, int n) /* hot */
{
    for (int i = 0; i < n; i++) a[i] = a[i] * 0.5f + 1;
}
"""


def test_a_call_is_replayed_in_a_shared_library_while_other_threads_run(tmp_path):
    files = {"main.c": THREADS, "scale.c": SCALE}
    sources = program_of(tmp_path / "p", files, shared=["scale.c"], link_flags=["-pthread"])
    with hooked(sources, tmp_path, "scale") as program:
        copy, wrong = program.measure("scale", COPY, program.before_loop("scale", "n--, a[n] = 9"))
        assert program.is_replayed("scale") and program.sites["scale"].census.calls == 4000
    assert isinstance(copy, tuple) and isinstance(wrong, WrongAnswer)


def test_a_call_is_replayed_in_a_thread_that_ends_soon_after(tmp_path):
    files = {"main.c": THREADS.replace("work(data[0]);", ""), "scale.c": SCALE}
    sources = program_of(tmp_path / "p", files, link_flags=["-pthread"])
    with hooked(sources, tmp_path, "scale") as program:
        (copy,) = program.measure("scale", COPY)
        assert program.is_replayed("scale") and isinstance(copy, tuple)


STATE = """
#include <stdio.h>
int next(int n) /* hot */
{
    static unsigned state = 1;
    for (int i = 0; i < n; i++) state = state * 5 + i;
    return state >> 8;
}
int main(void)
{
    for (int call = 0; call < 9; call++) printf("%d\\n", next(1000));
}
"""


def test_a_function_that_cannot_be_replayed_is_judged_by_the_programs_output(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": STATE}), tmp_path, "next") as program:
        program.measurer.in_place.add(program.sites["next"])
        copy, wrong = program.measure("next", COPY, program.before_loop("next", "n--"))
    assert isinstance(copy, tuple) and isinstance(wrong, WrongAnswer)


MIX = """
#include <stdio.h>
int GROUP = 32;
double sum(int n, int row) /* hot */
{
    double total = row;
    for (int i = 0; i < n; i++) total = total * 0.999 + i % GROUP;
    return total;
}
int main(int argc, char **argv)
{
    double all = 0;
    GROUP *= argc;
    for (int row = 0; row < 20000; row++) all += sum(200 * argc, row);
    printf("%g\\n", all + sum(4000000 * argc, 0));
}
"""


def test_the_census_finds_sizes_and_constants_by_their_time(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": MIX}), tmp_path, "sum") as program:
        site = program.sites["sum"]
    named = [{site.values[at]: v for at, v in group.values.items()} for group in site.groups]
    assert site.census.calls == 20001
    assert sorted(each["n"] for each in named) == [200, 4000000]
    assert not any("row" in each for each in named)
    assert {site.values[at]: v for at, v in site.census.constants().items()}["GROUP"] == 32


def test_the_first_census_gets_its_own_time_and_not_that_of_the_build(tmp_path, monkeypatch):
    timeouts = []

    def count_calls(*arguments):
        timeouts.append(arguments[-1])
        return replay.count_calls(*arguments)

    with hooked(program_of(tmp_path / "p", {"main.c": STATE}), tmp_path, "next") as program:
        monkeypatch.setattr(measuring, "count_calls", count_calls)
        program.bench.hooking_seconds = 0
        program.measurer.take_census([program.sites["next"]], 0.875)
    assert timeouts == [0.875]


VECTORS = """
#include <cstdio>
#include <vector>
struct Cloud {
    std::vector<std::vector<double>> cells;
    template <class T> std::vector<T> sums(T scale) const /* hot */
    {
        std::vector<T> out;
        for (const auto &cell : cells) out.push_back(scale * cell[0]);
        return out;
    }
};
int main()
{
    Cloud cloud{std::vector<std::vector<double>>(500, {1.5})};
    for (int call = 0; call < 4; call++) std::printf("%g\\n", cloud.sums(2.0 + call)[499]);
}
"""


@pytest.mark.long
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_member_template_is_replayed_on_its_containers(tmp_path, compiler):
    sources = program_of(tmp_path / "p", {"main.cpp": VECTORS}, compiler=compiler)
    with hooked(sources, tmp_path, "Cloud::sums") as program:
        (copy,) = program.measure("Cloud::sums", COPY)
        assert program.is_replayed("Cloud::sums")
    assert isinstance(copy, tuple)


PIXELS = """
unsigned char pixels[64];
void paint(int n) /* hot */ { for (int i = 1; i < n; i++) pixels[i] = 100 + i % 4; }
int main(int argc, char **argv) { paint(63 + argc); }
"""


def test_a_wrong_byte_is_no_rounding_in_a_function_without_floats(tmp_path):
    sources = program_of(tmp_path / "p", {"main.c": PIXELS}, ("-O2", "-ffast-math"))
    with hooked(sources, tmp_path, "paint") as program:
        job, wrong = program.sites["paint"].job, program.before_loop("paint", "pixels[0] = 200")
        (result,) = program.measure("paint", wrong, tolerant=may_round_otherwise(job))
        assert program.is_replayed("paint")  # although the program ends right after the call
    assert job.fp == "reassociate" and isinstance(result, WrongAnswer)
