"""Copies and hooks of every kind of function give the original's output, and draw no warning."""

import platform
import re
from pathlib import Path

import pytest

from copy_rig import STRICT, built, command_for, output_of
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
