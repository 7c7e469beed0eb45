"""x86: SSE2, AVX, AVX2 and AVX-512."""

from collections.abc import Iterator
from itertools import product

from itercomp.target.isa.instruction import Instruction

# With the bits that choose the direction, and whether an inexact result is signalled.
_ROUNDINGS = {"floor": 9, "ceil": 10, "trunc": 11, "rint": 4, "nearbyint": 12}
_FLOATS = (("ps", 32, "f"), ("pd", 64, ""))


def _exact_functions() -> Iterator[Instruction]:
    for (ending, size, suffix), width in product(_FLOATS, (128, 256, 512)):
        kind, wide = f"f{size}x{width // size}", "256" * (width == 256)
        spellings = {
            name: f"round{ending}{wide}($a, {mode})"
            if width < 512
            else f"rndscale{ending}_mask($a, {mode}, $a, -1, 4)"
            for name, mode in _ROUNDINGS.items()
        }
        spellings |= {"unchecked_sqrt": f"sqrt{ending}{wide}($a)"} if width < 512 else {}
        for name, spelling in spellings.items():
            yield Instruction(
                f"{name}_{kind}",
                operands=f"a: {kind}",
                meaning=f'call({kind}, "{name}{suffix}", a)',
                spelling=f"__builtin_ia32_{spelling}",
                cost=1,
                macro="__AVX__" if width < 512 else "__AVX512F__",
            )


def _widenings() -> Iterator[Instruction]:
    """Compilers find them in a list of lanes too, but take much longer."""
    for (sign, letter), size in product((("i", "s"), ("u", "z")), (8, 16)):
        lanes, ending = 128 // size, {8: "bw", 16: "wd"}[size]
        yield Instruction(
            f"pmov{letter}x{ending}256",
            operands=f"a: {sign}{size}x{lanes} as {'byte' if size == 8 else 'i16'}x{lanes}",
            meaning=f"extend(i{2 * size}x{lanes}, a)",
            spelling=f"__builtin_ia32_pmov{letter}x{ending}256($a)",
            cost=1,
            macro="__AVX2__",
            clang=None,
        )


def _joins() -> Iterator[Instruction]:
    """`join` puts two vectors side by side. gcc would load the second apart, and then shuffle."""
    for size, letter, ending, passed in (
        (32, "f", "ps", "f32x4"),
        (64, "f", "pd", "f64x2"),
        (8, "u", "si", "i32x4"),
    ):
        half, whole = (f"{letter}{size}x{bits // size}" for bits in (128, 256))
        low = f"__builtin_ia32_{ending}256_{ending}($a)"
        yield Instruction(
            f"vinsertf128_{ending}",
            operands=f"a: {half} as {passed}, b: {half} as {passed}",
            meaning=f'call({whole}, "join", a, b)',
            spelling=f"__builtin_ia32_vinsertf128_{ending}256({low}, $b, 1)",
            cost=1,
            macro="__AVX__",
            clang=None,
        )


def _packs() -> Iterator[Instruction]:
    """`saturating_pack` narrows each 16 bytes of `a` to 8, and puts those of `b` after them."""
    for (sign, letter), (size, ending) in product(
        (("i", "s"), ("u", "u")), ((16, "wb"), (32, "dw"))
    ):
        wide, narrow = f"i{size}x{256 // size}", f"{sign}{size // 2}x{512 // size}"
        yield Instruction(
            f"pack{letter}s{ending}256",
            operands=f"a: {wide}, b: {wide}",
            meaning=f'call({narrow}, "saturating_pack", a, b)',
            spelling=f"__builtin_ia32_pack{letter}s{ending}256($a, $b)",
            cost=1,
            macro="__AVX2__",
        )


def _sign_bits() -> Iterator[Instruction]:
    """`sign_bits` has a bit for each byte, the first lowest."""
    for width, macro in ((128, "__SSE2__"), (256, "__AVX2__")):
        yield Instruction(
            f"pmovmskb{width}",
            operands=f"a: u8x{width // 8} as bytex{width // 8}",
            meaning='call(i32, "sign_bits", a)',
            spelling=f"__builtin_ia32_pmovmskb{width}($a)",
            cost=1,
            macro=macro,
        )


INSTRUCTIONS = [
    *_exact_functions(),
    *_widenings(),
    *_joins(),
    *_packs(),
    *_sign_bits(),
    # Each byte of `b` names one of the same 16 bytes of `a`. From 128 on, it gives a zero.
    Instruction(
        "pshufb256",
        operands="a: u8x32 as bytex32, b: u8x32 as bytex32",
        meaning='call(u8x32, "pick_bytes", a, b)',
        spelling="__builtin_ia32_pshufb256($a, $b)",
        cost=1,
        macro="__AVX2__",
    ),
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
