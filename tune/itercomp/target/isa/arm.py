"""32-bit Arm: the DSP extension, as in a Cortex-M4."""

from itercomp.target.isa.instruction import Instruction

INSTRUCTIONS = [
    Instruction(
        "smlad",
        operands="a: i16x2 as i32, b: i16x2 as i32, total: i32",
        meaning="total + reduce(i32, i32x2(a) * i32x2(b))",
        spelling="__builtin_arm_smlad($a, $b, $total)",
        cost=1,
        macro="__ARM_FEATURE_SIMD32",
        gcc=10,
    ),
    Instruction(
        "smlald",
        operands="a: i16x2 as i32, b: i16x2 as i32, total: i64",
        meaning="total + reduce(i64, i64x2(a) * i64x2(b))",
        spelling="__builtin_arm_smlald($a, $b, $total)",
        cost=1,
        macro="__ARM_FEATURE_SIMD32",
        gcc=10,
    ),
]
