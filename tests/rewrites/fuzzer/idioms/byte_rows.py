"""Long rows of bytes, some of which change, or which go through a table."""

from fuzzer.idioms.writing import Dice, Sample, function, loop


def byte_rows(dice: Dice) -> Sample:
    kind, length = dice.pick("uint8_t", "int8_t"), dice.pick(16, 17, 65, 129, 203, 256, 256, 300)
    out = dice.pick("c[j]", "c[j]", "c[j + 5]")
    mask = dice.pick(length - 1, length - 1, length // 2) % 256
    place = dice.pick(f"a[j] & {mask}", f"{length - 1 - mask} + (a[j] & {mask})", "a[j] >> 4")
    values = (f"map[{place}]", f"{out} ^ 1", f"{out} + a[j] / 2", "MIN(m * a[j] >> 4, 127)", "0")

    def update() -> str:
        limit = dice.pick(2, 60, 128, 250, 255)
        test = f"(uint8_t)({out} ^ a[j]) < {limit}"
        stray = f"{out[:-1]} + {dice.pick(1, -1, -40)}]"
        return dice.pick(
            *[f"if ({test}) {out} = {dice.pick(*values)};"] * 6,
            *[f"{out} = map[{place}];"] * 3,
            f"if ({test} + {stray}) {out} = 9;",
            f"b[j] = {out};",
        )

    row = loop("j", dice.pick("20 * m", "17 * m + n", "512"), update(), dice.maybe(0.3, update()))
    filling = loop("k", length, "map[k] = b[k];", '__asm__("");')
    body = f"{kind} map[{length}];", filling, "(void)map;", row
    return Sample(function(f"const uint8_t *a, {kind} *b, {kind} *c", *body))
