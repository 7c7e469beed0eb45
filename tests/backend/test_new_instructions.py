"""A new instruction is one entry in one table: it is then selected, and the results are right."""

import platform
import subprocess
from pathlib import Path

import pytest

from compiler_rig import MACHINE
from itercomp.compiler import driver
from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.options import CompilerOptions
from itercomp.core.spec import Spec
from itercomp.target.isa import arm, x86
from itercomp.target.isa.instruction import Instruction
from support import kernel_of, require

MAIN = Path(__file__).parents[1] / "spaces/narrow_main.c"
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86-64")

PSADBW = Instruction(
    "psadbw128",
    operands="a: u8x16 as bytex16, b: u8x16 as bytex16",
    meaning='reduce(i64x2, i64x16(call(i32x16, "abs", i32x16(a) - i32x16(b))))',
    spelling="__builtin_ia32_psadbw128($a, $b)",
    cost=1,
    macro="__SSE2__",
)
PAVGB = Instruction(
    "pavgb128",
    operands="a: u8x16 as bytex16, b: u8x16 as bytex16",
    meaning="u8x16((u16x16(a) + u16x16(b) + 1) >> 1)",
    spelling="__builtin_ia32_pavgb128($a, $b)",
    cost=1,
    macro="__SSE2__",
)
SDOT = Instruction(
    "sdot",
    operands="total: i32x4, a: i8x16, b: i8x16",
    meaning="total + reduce(i32x4, i32x16(a) * i32x16(b))",
    spelling="vdotq_s32($total, $a, $b)",
    cost=1,
    macro="__ARM_FEATURE_DOTPROD",
    header="arm_neon.h",
)
X86 = ("gcc", ("-O1",), ())
AARCH64 = ("aarch64-linux-gnu-gcc", ("-O1", "-march=armv8.2-a+dotprod"), ("qemu-aarch64",))


def generated(folder, statement, types, plan, machine):
    """`statement` is within loops over i and k."""
    typedefs = "".join(f"typedef {t} {name};\n" for name, t in zip("ABC", types, strict=True))
    (folder / "types.h").write_text("#include <stdint.h>\n#include <stdlib.h>\n" + typedefs)
    (source := folder / "kernel.c").write_text(
        '#include "types.h"\nvoid kernel(int n, int m, const A *a, const B *b, C *c)\n'
        f"{{ for (int i = 0; i < n; i++) for (int k = 0; k < m; k++) {statement} }}\n"
    )
    compiler, flags, _ = machine
    kernel, command, dialect = kernel_of(source, "kernel", flags, compiler)
    options = CompilerOptions.of(Spec(isa="project"), "exact", dialect, command.flags, MACHINE)
    (nest,) = driver.nests(kernel, options, {"n": 64, "m": 64}).nests
    scheduled = driver.schedule(driver.structures(nest, options)["split"], Directives([plan]))
    rewrite = driver.generate(kernel, options, [(scheduled, "A test.")], {})
    return splice(source, [(kernel, rewrite)]).decode()


def agrees(folder, text, machine):
    compiler, flags, emulator = machine
    (folder / "both.c").write_text(
        '#define kernel original\n#include "kernel.c"\n#undef kernel\n#define kernel rewritten\n'
        f'{text}#undef kernel\n#include "{MAIN}"\n'
    )
    build = [compiler, *flags, "-static", "-Wall", "-Wextra", "-Werror", "both.c", "-o", "run"]
    subprocess.run(build, cwd=folder, check=True)
    return subprocess.run([*map(require, emulator), "./run"], cwd=folder).returncode == 0


@pytest.mark.parametrize(
    ("table", "entry", "machine", "statement", "types", "plan"),
    [
        pytest.param(
            *(x86, PSADBW, X86, "c[i] += abs(a[i * m + k] - b[k]);"),
            *(("uint8_t", "uint8_t", "int32_t"), Plan(("i", "k"), {}, {"k": 8}, "k", 2)),
            id="a sum of absolute differences",
            marks=on_x86,
        ),
        pytest.param(
            *(x86, PAVGB, X86, "c[i * m + k] = (a[i * m + k] + b[k] + 1) >> 1;"),
            *(("uint8_t", "uint8_t", "uint8_t"), Plan(("i", "k"), {}, {}, "k", 16)),
            id="a rounded average",
            marks=on_x86,
        ),
        pytest.param(
            *(arm, SDOT, AARCH64, "c[i] += a[i * m + k] * b[k];"),
            *(("int8_t", "int8_t", "int32_t"), Plan(("i", "k"), {}, {"k": 4}, "k", 4)),
            id="a dot product along the lanes",
        ),
        pytest.param(
            *(arm, SDOT, AARCH64, "c[i] += a[k * n + i] * b[k];"),
            *(("int8_t", "int8_t", "int32_t"), Plan(("i", "k"), {}, {"k": 4}, "i", 4)),
            id="a dot product in each lane",
        ),
    ],
)
def test_an_entry_is_all_it_takes(
    tmp_path, monkeypatch, table, entry, machine, statement, types, plan
):
    function = entry.spelling.partition("(")[0]
    assert function not in generated(tmp_path, statement, types, plan, machine)
    monkeypatch.setattr(table, "INSTRUCTIONS", [*table.INSTRUCTIONS, entry])
    text = generated(tmp_path, statement, types, plan, machine)
    assert function in text
    assert agrees(tmp_path, text, machine)


@on_x86
def test_an_entry_is_not_used_for_operands_that_do_not_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(x86, "INSTRUCTIONS", [PAVGB])
    statement = "c[i * m + k] = (a[i * m + k] + b[k] + 1) >> 1;"
    plan = Plan(("i", "k"), {}, {}, "k", 16)
    text = generated(tmp_path, statement, ("int8_t", "uint8_t", "uint8_t"), plan, X86)
    assert "_x16" in text
    assert "pavgb" not in text
