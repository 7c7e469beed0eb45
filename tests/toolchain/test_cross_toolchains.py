"""Multilib compilers, and C libraries that a flag brings in."""

import subprocess

import pytest

from itercomp.compiler.ir.ssa import Assign
from itercomp.core.errors import CannotTune
from itercomp.measure.compiling import harness_part, specs_flags
from itercomp.toolchain.compile_commands import from_flags
from knob_rig import DEFAULT, IDLING, Tuning
from support import kernel_of, require

SIZES = "sizeof(long) * 10000 + sizeof(struct { char c; double d; }) * 100 + sizeof(enum { A })"


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("riscv64-unknown-elf-gcc", "-march=rv32imac -mabi=ilp32"),
        ("riscv64-unknown-elf-gcc", "-march=rv32e -mabi=ilp32e"),
        ("riscv64-unknown-elf-gcc", "-march=rv64imac -mabi=lp64"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-m0 -mthumb"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-r5 -mbig-endian -fno-short-enums"),
        ("arm-none-eabi-gcc", "-mabi=apcs-gnu"),
        ("clang-19", "--target=riscv64-unknown-elf -march=rv32imac -mabi=ilp32"),
        ("clang-14", "--target=x86_64-linux-gnu -mx32"),
    ],
)
def test_types_have_the_sizes_that_the_compiler_gives_them(tmp_path, compiler, flags):
    source = tmp_path / "k.c"
    source.write_text(f"void f(int *a) {{ *a = {SIZES}; }}\n")
    (statement,) = kernel_of(source, "f", flags.split(), compiler)[0].body
    assert isinstance(statement, Assign)
    source.write_text(f'_Static_assert({SIZES} == {statement.value.value}, "");\n')
    subprocess.run([compiler, *flags.split(), "-fsyntax-only", source], check=True)


def test_a_target_whose_types_libclang_lacks_is_refused(tmp_path):
    (tmp_path / "k.c").write_text("void f(long *a) { *a = 1; }\n")
    with pytest.raises(CannotTune, match="does not know the types of the target"):
        kernel_of(tmp_path / "k.c", "f", ["-mabi=ilp32"], "aarch64-linux-gnu-gcc")


@pytest.mark.parametrize(
    "flags",
    ["--specs=libc.specs", "-specs libc.specs", "-isystem libc", "--sysroot=root", "@flags"],
)
def test_the_harness_finds_the_projects_c_library(tmp_path, flags):
    for folder in ("libc", "root/usr/include"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "only_there.h").touch()
    (tmp_path / "libc.specs").write_text(f"*cpp:\n+ -isystem {tmp_path}/libc\n")
    (tmp_path / "flags").write_text("'--specs=libc.specs'\n")
    (tmp_path / "part.c").write_text("#include <only_there.h>\n")
    command = from_flags([require("gcc")], flags.split(), tmp_path / "k.c", tmp_path)
    part = harness_part(command, tmp_path / "part.c", tmp_path)
    subprocess.run(part.commands[0], check=True)  # from another folder, as when a file is read


def test_what_a_specs_file_adds_counts_as_a_flag(tmp_path):
    (tmp_path / "own.specs").write_text("*self_spec:\n+ -fwrapv -m32\n")
    (tmp_path / "k.c").write_text("void f(int *a) { *a = sizeof(long); }\n")
    flags = [f"--specs={tmp_path}/own.specs"]
    kernel, _, dialect = kernel_of(tmp_path / "k.c", "f", flags, "x86_64-linux-gnu-gcc")
    assert dialect.wraps and kernel.body[0].value.value == 4


def test_a_missing_specs_file_is_named(tmp_path):
    with pytest.raises(CannotTune, match="cannot read spec file 'lost'"):
        kernel_of(tmp_path / "k.c", "f", ["--specs=lost"])


def test_a_specs_file_is_given_once_however_it_is_spelt():
    flags = ["-specs", "nano.specs", "--specs=nano.specs", "-specs=nosys.specs", "--specs", "a"]
    assert specs_flags(flags, ["--specs=a"]) == ["--specs=nano.specs", "--specs=nosys.specs"]


@pytest.mark.long
def test_programs_are_linked_with_the_projects_specs(tmp_path):
    tuning = Tuning(tmp_path)
    tuning.write(DEFAULT + "int renamed(int);\n" + IDLING.replace("2 *", "renamed(-2) *"))
    tuning.write("*link:\n+ -L.\n\n*lib:\n+ -l:rest.o\n", "own.specs")
    tuning.write("int renamed(int x) { return -x; }\n", "rest.c")
    subprocess.run([require("gcc"), "-c", "rest.c"], cwd=tmp_path, check=True)
    tuning.run("--arg n=256 --param IDLE=0", "-O2 --specs=own.specs")
    assert tuning.result["origin"] == "tuned"


def test_a_response_file_is_split_as_the_compilers_do(tmp_path):
    (tmp_path / "flags").write_text("-DA='x y'\r\n-DB=\\\"q\\\" \"-DC=it's\" '-DD=\\'' \"-DE=open")
    command = from_flags(["gcc"], ["@flags"], tmp_path / "k.c", tmp_path)
    assert command.flags == ("-DA=x y", '-DB="q"', "-DC=it's", "-DD='", "-DE=open")
