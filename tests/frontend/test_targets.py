"""The file is read under the build's own flags, and with its target's types."""

import pytest
from snippets import loops, opaques, read

from itercomp.core.errors import CannotTune

TYPES = "enum e { A }; void f(long l, char c, enum e e, float *a) { a[l] = a[c] * a[e]; }"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--target=x86_64-linux-gnu", [("signed", 8), ("signed", 1), ("unsigned", 4)]),
        (
            "--target=arm-none-eabi -mcpu=cortex-m4 -fshort-enums",
            [("signed", 4), ("unsigned", 1), ("unsigned", 1)],
        ),
    ],
)
def test_types_are_those_of_the_target(tmp_path, flags, expected):
    kernel = read(tmp_path, TYPES, flags.split(), "clang")
    assert [(s.type.kind, s.type.size) for s in kernel.scalars.values()] == expected
    assert not opaques(kernel)


def test_floats_with_excess_precision_are_left_alone(tmp_path):
    kernel = read(tmp_path, TYPES, ["--target=i386-linux-gnu", "-mno-sse"], "clang")
    assert "higher precision" in opaques(kernel)[0].reason


def test_single_precision_constants_are_floats(tmp_path):
    kernel = read(tmp_path, "void f(float *a) { *a *= 0.1; }", ["-fsingle-precision-constant"])
    assert kernel.body[0].value.right.type.name == "float"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("standard", ["c89", "gnu11", "c2x"])
def test_a_projects_flags_are_followed(tmp_path, compiler, standard):
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers/size.h").write_text("#define N (M + 1)\n")
    (tmp_path / "forced.h").write_text("typedef short index;\n")
    flags = [f"-std={standard}", "-g3", "-Wall", "-Werror", "-pedantic-errors", "-flto", "-O2"]
    flags += ["-Imy headers", "-include", "forced.h", "-DM=6", "-D_FORTIFY_SOURCE=2"]
    text = """#include <stdio.h>
        #include <size.h>
        void f(int *a) { index i; for (i = 0; i < N; i++) a[i] = 0; printf("%d", *a); }"""
    kernel = read(tmp_path, text, flags, compiler)
    assert loops(kernel)[0].condition.right.value == 7
    assert kernel.headers == (tmp_path / "forced.h", tmp_path / "my headers/size.h")


def test_another_language_is_refused(tmp_path):
    with pytest.raises(CannotTune, match="not compiled as C"):
        read(tmp_path, TYPES, ["-x", "objective-c"])
