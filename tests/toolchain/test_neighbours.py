"""Tuning one function leaves the code of the file's other functions as it was."""

import re
import subprocess
from types import SimpleNamespace

import pytest
from first_pick import compiled, functions, job_of, rewritten

from itercomp.compiler.frontend.neighbours import holds_only
from itercomp.job.flags import DEFAULT_FLAGS, added_flags
from itercomp.search.spaces.flags import usable_flags
from itercomp.toolchain.compile_commands import from_flags
from knob_rig import Tuning
from support import require

KERNEL = """
void f(int n, float *__restrict c, const float *__restrict a, const float *__restrict b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
"""
NEIGHBOUR = """
float neighbour_%s(short *s, float *x, int n)
{
#if defined __OPTIMIZE__ || !defined __NO_INLINE__
    n++;
#endif
    *s = 1;
    for (int i = 0; i < n; i++)
        x[i] = x[i] * x[0] + x[1];
    return *s;
}
"""
ROW_KERNEL = KERNEL.replace("for (int i = 0; i < n; i++)", "").replace("i * n + ", "")
SHARED_FILE = NEIGHBOUR % "before" + KERNEL + NEIGHBOUR % "after"


@pytest.mark.parametrize(
    ("compiler", "flags", "isa"),
    [
        ("gcc", "", "project"),
        ("gcc", "-x c++ -march=native", "host"),
        ("gcc", "-O2", "host"),
        ("clang-19", "", "host"),
        ("aarch64-linux-gnu-gcc", "", "project"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-m4 -mfloat-abi=hard", "project"),
        ("riscv64-unknown-elf-gcc", "-march=rv32imafc -mabi=ilp32f", "project"),
    ],
)
@pytest.mark.long_except("gcc--project", "clang-19--host")
def test_other_functions_keep_their_machine_code(tmp_path, compiler, flags, isa):
    source = tmp_path / "k.c"
    source.write_text(SHARED_FILE)
    copy = rewritten(source, compiler, flags.split(), isa=isa, heap=False)
    before, after = (functions(path, compiler, flags.split()) for path in (source, copy))
    neighbours = [name for name in before if "neighbour" in name]
    assert len(neighbours) == 2 and any("itercomp" in name for name in after)
    assert [after[name] for name in neighbours] == [before[name] for name in neighbours]


def test_gcc_optimises_the_new_loops_of_an_unoptimised_file_and_fuses_nothing(tmp_path):
    source, compiler = tmp_path / "k.c", "aarch64-linux-gnu-gcc"
    source.write_text(SHARED_FILE)
    copy = rewritten(source, compiler, [])
    assert "fmla" not in compiled(copy, compiler, ["-S"]).read_text()
    report = [require(compiler), "-S", "-o", "/dev/null", "-fdump-tree-pre=stdout", copy]
    optimised = subprocess.run(report, capture_output=True, text=True, check=True).stdout
    names = re.findall(r"^;; Function (\w+)", optimised, re.MULTILINE)
    assert names and all(name.startswith("itercomp_") for name in names)


@pytest.mark.parametrize(
    ("rest", "is_alone"),
    [
        ("", True),
        ("#include <math.h>\nint declared(void); const int table[] = {1, 2};", True),
        ('#include "inline.h"', True),
        ('#include "unread.h"', True),
        ("__seg_gs _Decimal32 other(void) { return 1; }", False),
        ("int other(void) { return 1; }", False),
        ('#include "exported.h"', False),
        ("static int other(void) { return 1; } int (*hook)(void) = other;", False),
        ('#include "inline.h"\nint (*hook)(void) = idle;', False),
        ("__attribute__((constructor)) static void start(void) {}", False),
    ],
)
def test_a_file_holds_only_its_kernel_if_no_other_code_is_compiled(tmp_path, rest, is_alone):
    (tmp_path / "inline.h").write_text("static inline int idle(void) { return 0; }\n")
    (tmp_path / "unread.h").write_text("static inline void odd(void) { _Decimal32 x; }\n")
    (tmp_path / "exported.h").write_text("int exported(void) { return 0; }\n")
    helped = "static int half(int n) { return n / 2; }\nint f(int n) { return half(n); }\n"
    (tmp_path / "k.c").write_text(f"{rest}\n{helped}")
    assert (
        holds_only(["f"], from_flags([require("gcc")], [], tmp_path / "k.c", tmp_path)) == is_alone
    )


@pytest.mark.parametrize(("text", "is_optimised"), [(KERNEL, True), (SHARED_FILE, False)])
@pytest.mark.long_except("text0-True")
def test_with_no_level_only_a_file_of_kernels_gets_one(tmp_path, text, is_optimised):
    tuning = Tuning(tmp_path, "f")
    tuning.write(text.replace(KERNEL, ROW_KERNEL))
    output = tuning.run("--arg n=48 --budget 1", flags="")
    assert tuning.result["origin"] == "tuned"
    assert ("-O3" in output, "stays unoptimised" in output) == (is_optimised, not is_optimised)


@pytest.mark.parametrize(("flags", "added"), [("-Wall", DEFAULT_FLAGS), ("-Wall -Werror", ())])
def test_no_level_is_added_that_would_stop_the_build(tmp_path, flags, added):
    source = tmp_path / "k.c"
    source.write_text("int table[4];\nint f(void) { int at = 7; return table[at]; }\n")
    command = from_flags([require("gcc")], flags.split(), source, tmp_path)
    assert added_flags(SimpleNamespace(config="", command=command), [], ["f"]) == added


def test_the_flags_space_gives_no_level_to_a_file_that_has_none(tmp_path):
    (tmp_path / "k.c").write_text(SHARED_FILE)
    names = {flag.name for flag in usable_flags(job_of(tmp_path / "k.c", "gcc", []))}
    assert "UNROLL_LOOPS" in names and "LEVEL" not in names


@pytest.mark.parametrize(("linkage", "is_offered"), [("static", True), ("", False)])
def test_sums_are_reordered_by_flag_only_where_nobody_else_calls_a_helper(
    tmp_path, linkage, is_offered
):
    helper = f"{linkage} float add(float x, float y) {{ return x + y + 1; }}\n"
    (tmp_path / "k.c").write_text(helper + "float f(int n) { return add(n, n); }\n")
    job = job_of(tmp_path / "k.c", "gcc", ["-O2"], fp="reassociate")
    assert ("REASSOCIATE" in {flag.name for flag in usable_flags(job)}) == is_offered


@pytest.mark.parametrize(
    "before",
    [
        '#line 70 "grammar.y"\n',
        '\ufeff# 70 "a \\"b\\".y"\r\n\r\n#line 9\r\n',
        '#if 0\n#line 70 "dead.y"\n#else\n/*\n#line 5\n*/\n#endif\n',
    ],
)
def test_a_sources_own_line_directives_hold_after_the_kernel(tmp_path, before):
    source = tmp_path / "k.c"
    after = '#include <stdio.h>\nint main(void) { printf("%s:%d", __FILE__, __LINE__); }\n'
    source.write_bytes((before + KERNEL + after).encode())
    paths = source, rewritten(source, "gcc", ["-O1"])
    plain, tuned = (subprocess.check_output([compiled(path, "gcc", [])]) for path in paths)
    assert tuned == plain
