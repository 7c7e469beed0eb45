"""The sampler finds every function that takes time, and leaves the program as it is."""

import subprocess

import pytest

from itercomp.core.errors import CannotTune
from itercomp.core.machine import Route
from itercomp.profile.building import Edit
from itercomp.profile.outputs import difference
from itercomp.profile.symbols import frames_at
from program_rig import program_of, unit_named
from sampling_rig import SPIN, by_name, innermost, profile_of
from support import require

C_FILES = {
    "spin.h": SPIN + "static inline unsigned in_header(unsigned x) { SPIN(x) return x; }\n",
    "archived.c": '#include "spin.h"\nunsigned archived(unsigned x) { SPIN(x) return x + 1; }\n',
    "shared.c": '#include "spin.h"\nunsigned shared(unsigned x) { SPIN(x) return x + 2; }\n',
    "main.c": """#include <stdio.h>
#include "spin.h"
unsigned archived(unsigned), shared(unsigned);
static unsigned cloned(unsigned x, int step);
static unsigned inlined(unsigned x) { SPIN(x) return x + 3; }
__attribute__((noinline)) static unsigned cloned(unsigned x, int step) { SPIN(x) return x + step; }
int main(int count, char **words) {
    printf("%u\\n", in_header(inlined(cloned(shared(archived(count)), 4))));
}
""",
}
CXX = """#include <algorithm>
#include <cstdio>
#include "spin.h"
namespace geo { namespace {
struct Mesh {
    unsigned x;
    void smooth();
    bool operator<(const Mesh &other) { SPIN(x) return x < other.x; }
};
void Mesh::smooth() { SPIN(x) }
template <class T, int N> struct Grid { template <class U> T fill(U x) { SPIN(x) return x + N; } };
} }
template <class F> __attribute__((noinline)) void apply(F f) { f(); }
__attribute__((noinline)) unsigned with_lambda(unsigned x) {
    apply([&] { SPIN(x) });
    return x + 1;
}
int main(int count, char **) {
    geo::Mesh mesh{unsigned(count)}, other{7};
    mesh.smooth();
    bool less = mesh < other;
    std::printf("%d %u\\n", less, with_lambda(geo::Grid<unsigned, 3>().fill(mesh.x)));
}
"""
BUILDS = pytest.mark.parametrize(
    ("compiler", "flag"),
    [
        pytest.param(compiler, flag, id=f"{compiler}{flag}")
        for compiler in ("gcc", "clang")
        for flag in ("-gdwarf-5", "-gdwarf-4", "-flto")
    ],
)


def places(profile, folder):
    return {
        (f.name, str(f.file.relative_to(folder)), f.line, f.unit.name)
        for f in innermost(profile)
        if f.file and f.name != "main"
    }


@BUILDS
@pytest.mark.long_except("gcc-gdwarf-5")
def test_static_inlined_and_libraries_functions_are_found(tmp_path, compiler, flag):
    libraries = {"static": ["archived.c"], "shared": ["shared.c"]}
    program = program_of(tmp_path / "a b", C_FILES, ["-O3", flag], compiler=compiler, **libraries)
    profile = profile_of(program)
    assert places(profile, program.source) == {
        ("in_header", "spin.h", 3, "main.c"),
        ("archived", "archived.c", 2, "archived.c"),
        ("shared", "shared.c", 2, "shared.c"),
        ("inlined", "main.c", 5, "main.c"),
        ("cloned", "main.c", 6, "main.c"),
    }
    assert sum(profile.stacks.values()) == pytest.approx(1)
    starts = {tuple((f.function.name, f.is_inlined) for f in s[:2]) for s in profile.stacks}
    assert (("inlined", True), ("main", False)) in starts
    assert (("shared", False), ("main", False)) in starts


@BUILDS
@pytest.mark.long_except("clang-gdwarf-5")
def test_members_operators_templates_and_lambdas_have_their_names(tmp_path, compiler, flag):
    files = {"spin.h": SPIN, "main.cpp": CXX}
    program = program_of(tmp_path / "p", files, ["-O2", flag], compiler=compiler)
    assert places(profile_of(program), program.source) == {
        ("geo::Mesh::operator<", "main.cpp", 8, "main.cpp"),
        ("geo::Mesh::smooth", "main.cpp", 10, "main.cpp"),
        ("geo::Grid::fill", "main.cpp", 11, "main.cpp"),
        ("with_lambda", "main.cpp", 14, "main.cpp"),
    }


AWKWARD = (
    SPIN
    + """
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
volatile unsigned seed = 1, is_done;
void *blocking(void *unused) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, 0);
    unsigned x = seed; SPIN(x) seed = x;
    is_done = 1;
    return 0;
}
void forked(void) { unsigned x = seed; SPIN(x) seed = x + 1; }
void closing(void) { unsigned x = seed; SPIN(x) seed = x + 2; }
int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, blocking, 0);
    while (!is_done)
        if (nanosleep(&(struct timespec){0, 20000000}, 0)) return 1;
    pthread_join(thread, 0);
    if (!fork()) { forked(); _exit(0); }
    if (wait(0) < 0) return 2;
    for (int file = 3; file < 1024; file++) close(file);
    closing();
    _exit(0);
}
"""
)


@pytest.mark.parametrize("flag", ["-pie", "-static", "-fsanitize=address"])
@pytest.mark.long_except("-pie")
def test_threads_and_forks_are_counted_and_no_sleep_is_cut_short(tmp_path, flag):
    program = program_of(tmp_path / "p", {"main.c": AWKWARD}, ["-O2", "-pthread", flag])
    profile = profile_of(program)
    assert {"blocking", "forked", "closing"} <= by_name(profile).keys()
    assert profile.threads == 2


def test_an_openmp_region_belongs_to_its_function(tmp_path):
    text = SPIN + (
        "unsigned sum;\nvoid first(void) { sum++; }\nvoid spread(void) {\n"
        "#pragma omp parallel num_threads(2) reduction(+: sum)\n{ sum++; SPIN(sum) } }\n"
        "int main(void) { first(); spread(); return 0; }"
    )
    profile = profile_of(program_of(tmp_path / "p", {"main.c": text}, ["-O2", "-fopenmp"]))
    assert places(profile, tmp_path / "p") == {("spread", "main.c", 5, "main.c")}
    assert profile.threads == 2


def test_an_edited_unit_and_mapped_paths_lead_to_the_source(tmp_path):
    folder = tmp_path / "p"
    program = program_of(folder, C_FILES, ["-O2", f"-ffile-prefix-map={folder}=."])
    edits = {unit_named(program, "shared.c"): Edit(C_FILES["shared.c"].encode() + b"int more;")}
    assert {
        ("shared", "shared.c", 2, "shared.c"),
        ("in_header", "spin.h", 3, "main.c"),
    } <= places(profile_of(program, edits=edits), folder)


@pytest.mark.long
def test_a_program_of_milliseconds_is_repeated(tmp_path):
    text = SPIN.replace("20000000", "1000000") + (
        "volatile unsigned seed;\nvoid brief(void) { unsigned x = seed; SPIN(x) seed = x; }\n"
        "int main(void) { brief(); return 0; }"
    )
    profile = profile_of(program_of(tmp_path / "p", {"main.c": text}), spare=2)
    assert len(profile.runs[0]) > 10
    shares = innermost(profile)
    assert max(shares, key=shares.get).name == "brief"


@pytest.mark.long
def test_a_cross_build_is_sampled_in_its_emulator(tmp_path):
    compiler = "aarch64-linux-gnu-gcc"
    program = program_of(tmp_path / "p", C_FILES, compiler=compiler, shared=["shared.c"])
    route = Route("emulator", (require("qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu"))
    profile = profile_of(program, route)
    assert {"inlined", "shared", "cloned"} <= by_name(profile).keys()
    assert ["shared", "main"] in ([f.function.name for f in s[:2]] for s in profile.stacks)


@pytest.mark.parametrize("flag", ["-pie", "-static"])
@pytest.mark.long_except("-pie")
def test_a_timing_that_untuned_runs_share_is_still_known_to_vary(tmp_path, flag):
    text = """
        #include <stdio.h>
        #include <time.h>
        int main(void) {
            clock_t start = clock();
            for (volatile int i = 0; i < WORK; i++) {}
            printf("sum %d, slow %d, day %ld\\n", SUM, clock() - start > 5000, time(0) / 86400);
        }"""

    def runs(name, work, total, spare):
        flags = [flag, f"-DWORK={work}", f"-DSUM={total}"]
        return profile_of(program_of(tmp_path / name, {"m.c": text}, flags), spare=spare).runs[0]

    untuned = runs("untuned", 15000000, 7, spare=1.5)
    assert difference(untuned, runs("tuned", 1, 7, 0)[0]) is None
    assert "sum 8" in difference(untuned, runs("wrong", 1, 8, 0)[0])


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ('perror("in.dat"); return 3;', "failed", ["status 3", "in.dat", "WORKING_DIRECTORY"]),
        ("abort();", "failed", ["SIGABRT"]),
        ("for (;;) {}", "hangs", ["did not finish"]),
        ("pause();", "hangs", ["waits"]),
        ("getchar();", "needs-input", ["standard input"]),
        ("char c; while (read(0, &c, 1) < 1) {}", "needs-input", ["standard input"]),
    ],
    ids=["status", "signal", "loop", "pause", "getchar", "read"],
)
@pytest.mark.long_except("status", "getchar")
def test_a_program_that_cannot_be_profiled_gets_a_reason(tmp_path, body, code, words):
    headers = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "unistd"))
    program = program_of(tmp_path / "p", {"main.c": f"{headers}int main(void) {{ {body} }}"})
    with pytest.raises(CannotTune) as raised:
        profile_of(program, longest=1 if "while" in body or code == "hangs" else 60)
    reason = raised.value.reason
    assert reason.code == f"program-{code}"
    assert all(word in reason.text + reason.remedy for word in words), reason


def test_clangs_openmp_regions_belong_to_their_functions_too(tmp_path):
    """It is only built, since clang's OpenMP library is a package of its own."""
    text = "int s;\nvoid first(void) { s++; }\nvoid spread(int *a) {\n#pragma omp parallel for\n"
    (tmp_path / "a.c").write_text(text + "for (int i = 0; i < s; i++) a[i] *= 3; }\nvoid last() {}")
    for words in ["-O2", "-g", "-fPIC", "-fopenmp", "-c", "a.c"], ["-shared", "a.o"]:
        subprocess.run([require("clang"), *words], cwd=tmp_path, check=True)
    frames = frames_at(tmp_path / "a.out", range(0x20000)).values()
    names = {frame.function.name for each in frames for frame in each if frame.function.file}
    assert names == {"first", "spread", "last"}


@pytest.mark.long
def test_a_programs_own_function_is_not_taken_for_a_clock(tmp_path):
    files = {
        "lib.c": "long times(long x) { return x ? 1 : 6400; }",
        "main.c": '#include <stdio.h>\nlong times(long);\nint main() { printf("%ld", times(0)); }',
    }
    profile = profile_of(program_of(tmp_path / "p", files, shared=["lib.c"]), spare=1)
    assert {run.output.read_text() for run in profile.runs[0]} == {"6400"}
