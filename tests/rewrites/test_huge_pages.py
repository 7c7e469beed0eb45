"""A program's rewritten loops ask for huge pages, but only under what they fill."""

import re
import subprocess
from pathlib import Path

import pytest

from itercomp.compiler.codegen.splice import splice
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.profile.building import Executable
from itercomp.search.program.site_jobs import calls_mremap
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import kernel_of, require

HUGE = 2 << 20
TEXT = r"""
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

void fill(int n, int m, int ld, float *out, const float *in)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            STORE;
}

int main(int argc, char **argv)
{
    const int n = atoi(argv[1]), m = atoi(argv[2]), ld = atoi(argv[3]);
    float *out = mmap(0, 4L * n * ld, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    float *in = calloc(m, sizeof *in);
    errno = EDOM;
    fill(n, m, ld, out, in);
    if (errno != EDOM || out[(n - 1) * ld + m - 1] != 1)
        return 1;
    printf("%p\n", (void *)out);
    FILE *maps = fopen("/proc/self/smaps", "r");
    for (int c; (c = getc(maps)) != EOF;)
        putchar(c);
    return 0;
}
"""
STORE = "out[i * ld + j] = in[j] + 1"
TUNED = {"n": 1000, "m": 1000, "ld": 1000}

needs_huge_pages = pytest.mark.skipif(
    not Path("/sys/kernel/mm/transparent_hugepage").exists(), reason="this Linux has no huge pages"
)


def rewritten(folder, store=STORE, args=TUNED, in_program=True, compiler="gcc", remaps=False):
    source = folder / "fill.c"
    source.write_text(TEXT.replace("STORE", store))
    kernel, command, dialect = kernel_of(source, "fill", compiler=compiler)
    parts = kernel, command, dialect, this_machine(), Spec(isa="project"), source, "exact", Effort()
    job = Job("fill", *parts, in_program=in_program, remaps=remaps)
    space = loops_space(job, args)
    return splice(source, [(kernel, space.variant(space.starts()[0]).rewrite)]).decode()


def built(folder, compiler, *flags):
    (folder / "tuned.c").write_text(rewritten(folder, compiler=compiler))
    command = [require(compiler), "-O2", "-Wall", "-Werror", *flags, "tuned.c", "-o", "tuned"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "tuned"


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)


def advised(program, n, m, ld):
    """The address of the array, and the ranges that Linux has been advised of."""
    address, maps = run(program, n, m, ld).stdout.split("\n", 1)
    mappings = re.findall(r"^(\w+)-(\w+) .*?^VmFlags:(.*?)$", maps, re.MULTILINE | re.DOTALL)
    ranges = [(int(start, 16), int(end, 16)) for start, end, flags in mappings if " hg" in flags]
    return int(address, 16), ranges


def whole_pages(start, size):
    return -(-start // HUGE) * HUGE, (start + size) // HUGE * HUGE


@needs_huge_pages
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_only_a_large_array_that_is_filled_gets_huge_pages(tmp_path, compiler):
    program = built(tmp_path, compiler)
    start, ranges = advised(program, 2000, 1100, 1100)
    assert ranges == [whole_pages(start, 4 * 2000 * 1100)]
    assert advised(program, 2000, 100, 1100)[1] == []
    assert advised(program, 300, 1100, 1100)[1] == []


def test_aarch64_makes_the_same_call(tmp_path):
    program = built(tmp_path, "aarch64-linux-gnu-gcc", "-static")
    done = run(require("qemu-aarch64"), "-strace", program, 2000, 1100, 1100)
    start, end = whole_pages(int(done.stdout.split()[0], 16), 4 * 2000 * 1100)
    ((address, size, advice),) = re.findall(r"madvise\((\w+),(\w+),(\w+)", done.stderr)
    assert (int(address, 0), int(size, 0)) == (start, end - start)
    assert advice in ("14", "MADV_HUGEPAGE")


@pytest.mark.parametrize(
    "case",
    [
        {"in_program": False},
        {"args": {"n": 100, "m": 100, "ld": 100}},
        {"store": f"if (in[j] > 0) {STORE}"},
        {"remaps": True},
    ],
    ids=["one kernel", "small arrays", "stores under a condition", "mremap"],
)
def test_other_loops_make_no_system_call(tmp_path, case):
    assert "huge_pages" not in rewritten(tmp_path, **case)


def test_a_call_of_mremap_is_seen_in_the_linked_program(tmp_path):
    assert not calls_mremap(Executable(built(tmp_path, "gcc")))
    (tmp_path / "grow.h").write_text(
        "#define _GNU_SOURCE\n#include <sys/mman.h>\n"
        "void *grow(void *at, size_t size) { return mremap(at, size, 2 * size, MREMAP_MAYMOVE); }\n"
    )
    assert calls_mremap(Executable(built(tmp_path, "gcc", "-include", "grow.h")))
