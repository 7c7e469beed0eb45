"""A variant with packed copies serves small threads, many threads and signal handlers."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from itercomp.compiler.codegen.dispatch import with_standby
from itercomp.compiler.codegen.splice import splice
from itercomp.search.spaces.loops import loops_space
from support import require
from tuning_rig import Rig

PRODUCT = """
extern int first_ran, second_ran;
void f(int n, float *c, const float *a, const float *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
"""
ARGS = {"n": 512}


def counted(rewrite, counter):
    count = f"__atomic_add_fetch(&{counter}, 1, 0)"
    calls = [replace(own, call=f"({own.call}) && {count}") for own in rewrite.replacements]
    return replace(rewrite, replacements=tuple(calls))


def caller(folder, compiler="gcc", flags=("-O2",), one_slot=False, **settings):
    """The program of the best start with a pool or heap, and with a standby behind `one_slot`."""
    job = Rig(folder).job(PRODUCT, "f", flags, compiler, args=ARGS, **settings)
    space = loops_space(job, ARGS)
    point = next(p for p in space.starts() if space.parameters(p)["PACK_B"])
    rewrite = counted(space.variant(point).rewrite, "first_ran")
    if one_slot:
        helpers, count = re.subn(r"(itercomp_claim\(pool), \d+", r"\1, 1", rewrite.helpers)
        standby = space.variant(space.without_packs(point)).rewrite
        assert count == 1 and not standby.uses_pool
        rewrite = with_standby(replace(rewrite, helpers=helpers), counted(standby, "second_ran"))
    (folder / "tuned.c").write_bytes(splice(job.kernel.source, [(job.kernel, rewrite)]))
    sources = ["tuned.c", Path(__file__).with_name("caller.c")]
    linking = ["-pthread", "-Wl,--wrap=malloc,-z,lazy", "-o", "caller"]
    subprocess.run([require(compiler), *flags, *sources, *linking], cwd=folder, check=True)
    return folder / "caller"


def seen(program, *words):
    printed = subprocess.check_output([program, *words], text=True, timeout=120)
    return {name: int(value) for name, value in re.findall(r"(\w+)=(-?\d+)", printed)}


@pytest.fixture(scope="module", params=["gcc", "clang"])
def program(request, tmp_path_factory):
    return caller(tmp_path_factory.mktemp("pool"), request.param, ("-O3", "-march=native"))


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    return caller(tmp_path_factory.mktemp("one slot"), one_slot=True)


def test_a_call_takes_no_heap_and_little_stack(program):
    found = seen(program)
    assert (found["first"], found["allocations"]) == (1, 0)
    assert found["stack"] <= 2048


def test_the_heap_is_used_where_the_spec_allows_it(tmp_path):
    found = seen(caller(tmp_path, heap=True))
    assert (found["first"], found["allocations"]) == (1, 1)


def test_threads_get_buffers_of_their_own(program):
    found = seen(program, "threads")
    assert (found["wrong"], found["first"]) == (0, 12 * 50)


def test_a_signal_handler_may_call_the_kernel_that_it_interrupts(program):
    found = seen(program, "signal")
    assert (found["wrong"], found["first"]) == (0, 3)


def test_a_call_that_finds_the_pool_taken_runs_the_standby(crowded):
    found = seen(crowded, "signal")
    assert (found["wrong"], found["first"], found["second"]) == (0, 1, 2)
    found = seen(crowded, "threads")
    assert (found["wrong"], found["first"] + found["second"]) == (0, 12 * 50)


def test_a_slot_that_longjmp_left_behind_is_used_again(crowded):
    found = seen(crowded, "longjmp")
    assert (found["wrong"], found["first"], found["second"]) == (0, 1, 0)


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("gcc", ("-O1", "-Wnested-externs", "-Wredundant-decls", "-Werror")),
        ("gcc", ("-O1", "-flto", "-fPIC", "-shared")),
        ("clang", ("-O1", "-xc++", "-fPIC", "-shared")),
    ],
)
def test_the_kernels_of_a_program_share_one_pool(tmp_path, compiler, flags):
    job = Rig(tmp_path).job(PRODUCT, "f", flags[:2], compiler, args=ARGS)
    space = loops_space(job, ARGS)
    rewrite = space.variant(next(filter(space.needs_pool, space.starts()))).rewrite
    text = splice(job.kernel.source, [(job.kernel, rewrite)])
    (tmp_path / "one.c").write_bytes(text)
    (tmp_path / "two.c").write_bytes(text.replace(b"void f(", b"void g(") + b"int main(void) {}")
    command = [compiler, *flags, "one.c", "two.c", "-o", "both"]
    subprocess.run(command, cwd=tmp_path, check=True)
    slots, pitch = map(int, re.search(rb"itercomp_claim\(pool, (\d+), (\d+)", text).groups())
    with (tmp_path / "both").open("rb") as stream:
        elf = ELFFile(stream)
        assert elf.get_section_by_name(".bss")["sh_size"] // (slots * pitch) == 1
        exported = elf.get_section_by_name(".dynsym").iter_symbols()
        assert not any("itercomp" in symbol.name for symbol in exported)
