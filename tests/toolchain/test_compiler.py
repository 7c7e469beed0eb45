from dataclasses import replace
from pathlib import Path

import pytest

from itercomp.core.errors import CannotTune
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import key_flags, optimisation_level, probe
from support import require

both = pytest.mark.parametrize("compiler", ["gcc", "clang"])


def command(compiler, *flags):
    return from_flags([require(compiler)], flags, Path("a.c"), Path.cwd())


@both
def test_the_dialect_leaves_out_what_the_project_adds(compiler, tmp_path):
    dialect = probe(command(compiler, "-DMINE", "-isystem", str(tmp_path)))
    assert dialect.family == compiler
    assert "MINE" not in dialect.macros


@pytest.mark.parametrize(("compiler", "wraps"), [("gcc", False), ("clang", True)])
def test_the_compilers_differ_on_which_overflow_flag_wins(compiler, wraps):
    assert probe(command(compiler, "-fwrapv", "-fstrict-overflow")).wraps == wraps


def test_a_linux_toolchain_of_no_vendor_is_not_bare_metal():
    assert not replace(probe(command("gcc")), triple="aarch64-none-linux-gnu").is_bare_metal


@both
def test_the_dialect_follows_the_flags(compiler):
    plain = probe(command(compiler, "-fwrapv", "-fno-wrapv", "-fmath-errno"))
    fast = probe(command(compiler, "-Ofast", "-fwrapv"))
    assert (plain.sets_errno, plain.reassociates, plain.wraps) == (True, False, False)
    assert (fast.sets_errno, fast.reassociates, fast.wraps) == (False, True, True)


@pytest.mark.parametrize(
    ("flags", "vectors"),
    [
        ("--target=x86_64-linux-gnu", (16, 16)),
        ("--target=x86_64-linux-gnu -mavx2", (32, 16)),
        ("--target=x86_64-linux-gnu -mavx512f", (64, 32)),
        ("--target=aarch64-linux-gnu", (16, 32)),
        ("--target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard", (16, 8)),
        ("--target=arm-none-eabi -mcpu=cortex-m4", (0, 0)),
    ],
)
def test_vectors_are_as_wide_as_the_flags_allow(flags, vectors):
    dialect = probe(command("clang", *flags.split()))
    assert (dialect.vector_bytes, dialect.vector_registers) == vectors


@pytest.mark.parametrize("program", ["true", "false", "no-such-compiler"])
def test_any_other_compiler_is_a_reason_not_to_tune(program):
    with pytest.raises(CannotTune) as caught:
        probe(from_flags([program], [], Path("a.c"), Path.cwd()))
    assert caught.value.reason.code == "unknown-compiler"


@pytest.mark.parametrize(
    ("flags", "level"),
    [("-g", None), ("-O3 -Og", "g"), ("-O", "1"), ("-Ofast -Xlinker -O1", "fast")],
)
def test_the_last_optimisation_level_counts(flags, level):
    assert optimisation_level(flags.split()) == level


@both
def test_the_key_holds_only_what_affects_code(compiler):
    flags = ["-O2", "-g", "-I", "a", "-DX", "-Wall", "-ffile-prefix-map=/a=.", "-fwrapv"]
    given = command(compiler, *flags)
    assert key_flags(given, probe(given)) == ("-O2", "-fwrapv")


@both
def test_the_key_says_what_native_means(compiler):
    given = command(compiler, "-march=native")
    key = key_flags(given, probe(given))
    assert key
    assert not any("native" in flag or "/" in flag for flag in key)
