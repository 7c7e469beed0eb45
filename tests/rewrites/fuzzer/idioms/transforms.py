"""Signal processing on blocks of a small constant size, with local arrays between the steps."""

from itertools import pairwise

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop


def small_transforms(dice: Dice) -> Sample:
    kind, size = (
        dice.pick("float", "float", "float", "double"),
        dice.pick(3, 4, 6, 8, 9, 12, 16, 18, 22, 32, 36),
    )
    half = size // 2

    def step(out: str, x: str) -> str:
        """Sets all of `out`."""
        entry = dice.pick(
            "basis[k][t]", "basis[t][k]", f"b[k * {size} + t]", f"b[(k + t) % {size}]"
        )
        summed = loop("t", size, f"sum += {x}[t] * {entry};")
        mirrored = f"{x}[{size - 1} - k]"
        butterfly = f"{out}[k] = {x}[k] + {mirrored};\n{out}[{size - 1} - k] = {x}[k] - {mirrored};"
        phases = loop("t", 4, f"sum += b[k + {size} * t] * a[k + {size} * t];")
        return dice.pick(
            loop("k", size, f"{out}[k] = {dice.pick(f'{x}[k]', mirrored)} * b[k];"),
            *[
                loop(
                    "k",
                    size,
                    f"{kind} sum = 0;",
                    summed,
                    f"{out}[k] = sum{dice.pick('', ' * b[k]')};",
                )
            ]
            * 3,
            loop("k", size, f"{out}[k] = 0;")
            + "\n"
            + loop("t", size, loop("k", size, f"{out}[k] += {x}[t] * {entry};")),
            loop("k", size - half, butterfly),
            loop("k", size, f"{kind} sum = {x}[k];", phases, f"{out}[k] = sum;"),
            loop("k", size, f"{out}[k] = k & 1 ? -{x}[k] : {x}[k];"),
        )

    names = ["in", *["u", "v"][: dice.pick(1, 1, 2)]]
    steps = [step(out, x) for x, out in pairwise(names)]
    last = names[-1]
    shifted = block(
        f"for (int k = {size - 1}; k >= {dice.pick(1, half)}; k--)", "out[k] = out[k - 1];"
    )
    steps += [
        dice.pick(
            step("out", last),
            step("out", last),
            loop(
                "k",
                half,
                f"out[k] = c[k - {size}] + {last}[k];",
                f"c[k - {size}] = {last}[{half} + k];",
            ),
            f"{shifted}\n{loop('k', half, f'out[k] += {last}[k];')}",
        )
    ]
    own = f"{kind} u[{size}], v[{size}];"
    pointers = f"const {kind} *in = a + i * {dice.pick(size, half)};\n{kind} *out = c + i * {size};"
    body = dice.pick(
        ["const int i = 0;", own, pointers, *steps],
        [loop("i", "MIN(n, 9)", own, pointers, *steps)],
        [own, loop("i", "MIN(n, 9)", pointers, *steps)],
    )
    kernel = function(f"const {kind} *a, const {kind} *b, {kind} *c", *body)
    filling = loop("k", size, f"FILL({kind}, basis[k], {size}, draw(-99, 99) / 70.0f);")
    call = caller([kind] * 3, filling, "kernel(n, m, ld, a, b, c);")
    return Sample(f"static {kind} basis[{size}][{size}];\n{kernel}\n{call}")
