"""x86: SSE2, AVX, AVX2 and AVX-512."""

from itercomp.target.isa.instruction import Instruction

INSTRUCTIONS = [
    Instruction(
        "pmaddwd128",
        operands="a: i16x8, b: i16x8",
        meaning="reduce(i32x4, i32x8(a) * i32x8(b))",
        spelling="__builtin_ia32_pmaddwd128($a, $b)",
        cost=1,
        macro="__SSE2__",
    ),
    Instruction(
        "pmaddwd256",
        operands="a: i16x16, b: i16x16",
        meaning="reduce(i32x8, i32x16(a) * i32x16(b))",
        spelling="__builtin_ia32_pmaddwd256($a, $b)",
        cost=1,
        macro="__AVX2__",
    ),
    Instruction(
        "pmaddwd512",
        operands="a: i16x32, b: i16x32",
        meaning="reduce(i32x16, i32x32(a) * i32x32(b))",
        spelling="__builtin_ia32_pmaddwd512($a, $b)",
        cost=1,
        macro="__AVX512BW__",
        gcc=None,
    ),
    Instruction(
        "pmaddwd512_mask",
        operands="a: i16x32, b: i16x32",
        meaning="reduce(i32x16, i32x32(a) * i32x32(b))",
        spelling="__builtin_ia32_pmaddwd512_mask($a, $b, ($type){0}, 0xffff)",
        cost=1,
        macro="__AVX512BW__",
        clang=None,
    ),
    # clang finds these two. gcc would take the words out of the register one by one.
    Instruction(
        "ptestz256",
        operands="a: u8x32 as i64x4",
        meaning="any(i32, a)",
        spelling="!__builtin_ia32_ptestz256($a, $a)",
        cost=2,
        macro="__AVX__",
        clang=None,
    ),
    Instruction(
        "ptestmd512",
        operands="a: u8x64 as i32x16",
        meaning="any(i32, a)",
        spelling="(__builtin_ia32_ptestmd512($a, $a, 0xffff) != 0)",
        cost=2,
        macro="__AVX512F__",
        clang=None,
    ),
]
