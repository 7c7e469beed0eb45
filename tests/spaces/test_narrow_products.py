"""Products of narrow integers are taken two at a time, and stay exact."""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from spaces_under_test import job_for

from itercomp.compiler.codegen.splice import splice
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import kernel_of, require

ARGS = {"n": 64, "m": 64}
BODIES = {
    "product": "for (int j = 0; j < n; j++) EACH c[i * n + j] += a[i * m + k] * b[k * n + j];",
    "filter": "EACH c[i] += a[k] * b[i + k];",
    "convolution": "EACH c[i] += (C)a[k] * b[i + m - 1 - k];",
}
# Packing, and the loop that runs on vectors.
FORMS = [(0, "k"), (0, "outer"), (1, "outer")]


def write_kernel(folder, body, types):
    definitions = "".join(f"typedef {t} {name};\n" for name, t in zip("ABC", types, strict=True))
    (folder / "types.h").write_text("#include <stdint.h>\n" + definitions)
    loops = BODIES[body].replace("EACH", "for (int k = 0; k < m; k++)")
    (folder / "kernel.c").write_text(
        '#include "types.h"\nvoid kernel(int n, int m, const A *a, const B *b, C *c)\n'
        f"{{ for (int i = 0; i < n; i++) {loops} }}\n"
    )
    return folder / "kernel.c"


def paired_sources(source, compiler, flags, forms):
    kernel, command, dialect = kernel_of(source, "kernel", flags, compiler)
    job = replace(job_for(source, "kernel", ARGS), kernel=kernel, command=command, dialect=dialect)
    space = loops_space(job, ARGS)
    axes = {axis.name.removeprefix("SPLIT_"): axis for axis in space.axes}
    outer = "j" if "JAM_J" in axes else "i"
    for pack, vector in forms:
        wanted = {"VECTOR": vector.replace("outer", outer), "JAM_K": 2, "JAM_I": 2}
        wanted |= {"VECTOR_BYTES": axes["VECTOR_BYTES"].values[-1]}
        wanted |= {name: pack for name in axes if name.startswith("PACK_")}
        wanted |= {name: 32 for name in axes if name.startswith("TILE_")}
        point = space.canonical(tuple(wanted.get(n, axis.values[0]) for n, axis in axes.items()))
        yield splice(source, [(kernel, space.variant(point).rewrite)]).decode()


def agrees(text, folder, compiler, flags, emulator=()):
    (folder / "variant.c").write_text(
        '#define kernel original\n#include "kernel.c"\n#undef kernel\n#define kernel rewritten\n'
        + text
        + f'#undef kernel\n#include "{Path(__file__).with_name("narrow_main.c")}"\n'
    )
    build = [compiler, *flags, "-fwrapv", "-Wall", "-Wextra", "-Werror", "variant.c", "-o", "run"]
    subprocess.run(build, cwd=folder, check=True)
    return subprocess.run([*emulator, "./run"], cwd=folder).returncode == 0


@pytest.mark.skipif(not this_machine().vector_name.startswith("AVX"), reason="needs x86 with AVX")
@pytest.mark.parametrize(
    ("body", "types", "compiler", "flag"),
    [
        ("filter", ("int16_t", "int16_t", "int64_t"), "gcc", "-march=native"),
        ("filter", ("int8_t", "uint8_t", "int32_t"), "clang", "-march=native"),
        ("product", ("int8_t", "int16_t", "uint32_t"), "gcc", "-march=native"),
        ("convolution", ("int16_t", "int16_t", "int32_t"), "gcc", "-msse2"),
    ],
)
def test_pairs_in_vectors(tmp_path, body, types, compiler, flag):
    source = write_kernel(tmp_path, body, types)
    for text in paired_sources(source, compiler, ("-O1", flag), FORMS):
        assert "pmaddwd" in text
        assert agrees(text, tmp_path, compiler, ("-O1", flag))


@pytest.mark.parametrize(
    ("body", "total"), [("filter", "int64_t"), ("convolution", "int64_t"), ("product", "int32_t")]
)
def test_pairs_in_the_dsp_instructions_of_arm(tmp_path, body, total):
    compiler, flags = require("arm-none-eabi-gcc"), ("-O2", "-mthumb", "-march=armv7-a")
    source = write_kernel(tmp_path, body, ("int16_t", "int16_t", total))
    (text,) = paired_sources(source, compiler, flags, [(0, "none")])
    assert "__builtin_arm_smla" in text
    assert agrees(text, tmp_path, compiler, (*flags, "--specs=rdimon.specs"), [require("qemu-arm")])


def test_factors_that_do_not_fit_are_not_paired(tmp_path):
    source = write_kernel(tmp_path, "filter", ("uint16_t", "int16_t", "int32_t"))
    for text in paired_sources(source, "gcc", ("-O1",), FORMS[:1]):
        assert "pmaddwd" not in text
        assert agrees(text, tmp_path, "gcc", ("-O1",))
