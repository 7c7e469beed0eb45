"""A multilib RISC-V compiler tunes on a board, with a C library from a specs file or with none."""

import pytest

from knob_rig import Tuning
from support import require

KERNEL = """
#include <stdint.h>
void f(int n, const int16_t *restrict x, int32_t *restrict y)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 4; k++)
            y[i] += x[i + k] * x[k];
}
"""
BOARD = """
cpu: RV32
run: qemu-system-riscv32 -M virt -bios none -nographic -monitor none -icount 0 -kernel {elf}
clock: 1000000000
timer: {hz: 1000000000, bits: 32}
sources: [board.c]
linker_script: board.ld
memory: {ram: 256K}
"""
# QEMU loads the data, and its RAM starts as zeros.
SCRIPT = """
ENTRY(reset)
SECTIONS {
    . = 0x80000000;
    .text : { KEEP(*(.reset)) *(.text*) *(.rodata* .srodata*) }
    .data ALIGN(4096) : { *(.data* .sdata*) }
    .bss : { *(.sbss* .bss*) }
    end = .;
    top = ADDR(.data) + 256K;
}
"""
START = r"""
#include <itercomp_board.h>
__asm__(".pushsection .reset, \"ax\"; .globl reset;"
        "reset: la sp, top; call main; j .; .popsection");
void itercomp_board_init(void) {}
void itercomp_board_write(const char *text)
{
    for (volatile char *uart = (char *)0x10000000; *text; text++)
        *uart = *text;
}
uint32_t itercomp_board_ticks(void)
{
    uint32_t now;
    __asm__ volatile("rdinstret %0" : "=r"(now));
    return now;
}
"""


@pytest.mark.parametrize("library", ["--specs=picolibc.specs", "-ffreestanding"])
@pytest.mark.long
def test_variants_are_measured(tmp_path, library):
    require("qemu-system-riscv32")
    compiler = require("riscv64-unknown-elf-gcc")
    tuning = Tuning(tmp_path, "f")
    tuning.write(KERNEL)
    for name, text in {"board.yaml": BOARD, "board.ld": SCRIPT, "board.c": START}.items():
        tuning.write(text, name)
    options = "--arg n=64 --space loops --budget 1 --runner board.yaml"
    output = tuning.run(options, f"-O2 -march=rv32imac -mabi=ilp32 {library}", compiler=compiler)
    assert [trial["outcome"] for trial in tuning.result["trials"]] == ["timed"], output
