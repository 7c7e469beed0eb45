"""Copies and hooks of every kind of function give the original's output, and draw no warning."""

import platform
import re
from pathlib import Path

import pytest

from copy_rig import STRICT, built, command_for, definition, output_of, written
from itercomp.compiler.function import Kernel
from itercomp.compiler.rewrites import Hook, splice, splice_hooks
from itercomp.compiler.source import read_definition
from itercomp.core.machine import CompileCommand
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.toolchain.compiler import probe
from support import require

HERE = Path(__file__).parent
EXTENSIONS = ("avx2", "bmi2") if platform.machine() == "x86_64" else ()
BUILDS = [
    ("gcc", "c89"),
    ("clang", "c89"),
    ("g++", "c++11"),
    ("clang++", "c++20"),
    pytest.param("g++", "c++20", marks=pytest.mark.long),
    pytest.param("clang++", "c++11", marks=pytest.mark.long),
]
HOOK = Hook(
    declarations="""#ifndef SHOWN
#define SHOWN
#include <stdlib.h>
static void keep(const void *at, size_t size) { if (!at || !size) abort(); }
#endif""",
    condition='getenv("CHOICE") != 0',
    entry='const int itercomp_choice = atoi(getenv("CHOICE"));',
    keep="keep",
)


def hot_functions(compiler: str, standard: str) -> tuple[CompileCommand, list[Kernel]]:
    source = HERE / ("functions.cpp" if "++" in compiler else "functions.c")
    command = command_for(source, compiler, ("-O2", f"-std={standard}", *STRICT))
    places = [
        (found[1] or found[2], number)
        for number, line in enumerate(source.read_text().splitlines(), 1)
        if (found := re.search(r"^(?!.*;$)\w.*?(hot_\w+)\(|// HOT (.*)", line))
        and not (standard == "c++11" and found[2] in ("global", "same"))
    ]
    return command, [read_definition(command, probe(command), n, source, at) for n, at in places]


def with_copies(kernel: Kernel) -> Rewrite:
    assert kernel.outline and not kernel.outline.no_copy
    constants = {name: 5 if "group" in name else 8 for name in kernel.outline.integers}
    general = FunctionCopy(EXTENSIONS, {}, ("-O3", "-funroll-loops"), flatten=True)
    reassociate = kernel.function not in ("hot_sum", "sum", "scale", "of", "main")
    special = FunctionCopy(EXTENSIONS, constants, flatten=True, reassociate=reassociate)
    return Rewrite("", (), copies=(special, general))


def original_output(command: CompileCommand, folder: Path) -> str:
    return output_of(built(command, splice(command.source, []), folder))


@pytest.mark.parametrize(("compiler", "standard"), BUILDS)
def test_copies_give_the_same_output_here_and_on_an_older_cpu(tmp_path, compiler, standard):
    command, kernels = hot_functions(compiler, standard)
    expected = original_output(command, tmp_path)
    text = splice(command.source, [(kernel, with_copies(kernel)) for kernel in kernels])
    program = built(command, text, tmp_path)
    assert text.count(b"const int itercomp_copy") == len(kernels) > 8
    assert output_of(program) == expected
    if EXTENSIONS:
        assert output_of(require("qemu-x86_64"), "-cpu", "Nehalem", program) == expected


@pytest.mark.parametrize(("compiler", "standard"), BUILDS)
def test_every_choice_of_a_hook_gives_the_same_output(tmp_path, compiler, standard):
    command, kernels = hot_functions(compiler, standard)
    expected = original_output(command, tmp_path)
    hooked = [(kernel, HOOK, [with_copies(kernel), Rewrite("", ())]) for kernel in kernels]
    program = built(
        command, splice_hooks(command.source, hooked, command.source.read_bytes()), tmp_path
    )
    assert output_of(program) == expected
    for choice in range(3):
        assert output_of("env", f"CHOICE={choice}", program) == expected


CARELESS = """#include <stdio.h>
#include <sys/mman.h>
struct Packet { int kind; long size; };
int sized(const Packet *p) { return p->kind ? int(p->size) : -1; }
int referred(const Packet &p, int n) { return n ? p.kind : -2; }
struct Grid { int rows; int member(int n) const { return n ? rows : -3; } };
int main()
{
    char *page = static_cast<char *>(mmap(0, 1 << 17, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(page + (1 << 16), 1 << 16, PROT_NONE);
    Packet *volatile cut = reinterpret_cast<Packet *>(page + (1 << 16) - 8), *volatile none = 0;
    Grid *volatile no_grid = 0;
    printf("%d %d %d", sized(cut), referred(*none, 0), no_grid->member(0));
}
"""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_guard_reads_neither_through_null_nor_past_a_short_struct(tmp_path, compiler):
    command = command_for(written(tmp_path, CARELESS, "f.cpp"), compiler, ("-O2", *STRICT))
    constants = {"sized": "p->size", "referred": "p.kind", "Grid::member": "this->rows"}
    pairs = [
        (definition(command, name), Rewrite("", (), copies=(FunctionCopy(constants={each: 8}),)))
        for name, each in constants.items()
    ]
    assert output_of(built(command, splice(command.source, pairs), tmp_path)) == "-1 -2 -3"


RECURSIVE = """#include <stdio.h>
static int walk(int n, int step);
static int other(int n, int step) { return n - step; }
static int is_walk(int (*f)(int, int)) { return f == walk; }
static int walk(int n, int step) {
    if (n < 2) { %s }
    return walk(n - step, 1) + 3 * walk(n - 2, step + 1);
}
int main(void) { printf("%%d %%d", walk(8, 2), is_walk(other)); return 0; }
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(
    ("leaf", "is_direct"),
    [
        ("return n;", True),
        ("return is_walk(walk);", False),
        ("int (*walk)(int, int) = other; return walk(n, 5);", False),
    ],
)
def test_a_copy_calls_itself_where_nothing_can_tell(tmp_path, compiler, leaf, is_direct):
    flags = ("-O2", "-std=c89", *(STRICT if is_direct else ()))
    command = command_for(written(tmp_path, RECURSIVE % leaf), compiler, flags)
    kernel = read_definition(command, probe(command), "walk", command.source, 5)
    copies = FunctionCopy(EXTENSIONS, {"step": 2}), FunctionCopy(EXTENSIONS, flatten=True)
    text = splice(command.source, [(kernel, Rewrite("", (), copies=copies))])
    assert re.findall(rb"walk = itercomp_walk_copy(\d)", text) == [b"2"] * is_direct
    assert output_of(built(command, text, tmp_path)) == original_output(command, tmp_path)
