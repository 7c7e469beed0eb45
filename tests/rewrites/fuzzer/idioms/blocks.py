"""What codecs do between their transforms: move blocks of samples, and round them to integers."""

from fuzzer.idioms.writing import Dice, Sample, function, loop


def block_calls(dice: Dice) -> Sample:
    kind = dice.pick("float", "float", "double", "int", "int16_t", "uint8_t")
    is_cplusplus = dice.chance(0.3)

    def size(count: object) -> str:
        return dice.pick(
            f"({count}) * sizeof({kind})",
            f"sizeof *c * (size_t)({count})",
            f"({count}) * (int)sizeof *a",
        )

    def statement(row: str, count: object) -> str:
        gap, other = dice.pick(1, 2, 7, 8, 32), dice.pick("a", "b", "a + 3")
        shift = dice.pick(gap, gap, "n % 5")
        byte = dice.pick(0, 0, 0 if kind in ("float", "double") else 255, 1)
        in_c = (
            f"memcpy(own, {other}, sizeof own);\nmemcpy({row}, own[1] + 1, {size(4)});",
            f"memset(own, 0, sizeof own);\nown[1][2] = b[0];\nmemmove({row}, own, sizeof own);",
            "memset(own[0], 0, sizeof own);\nown[2][2] += b[0];\nc[1] = own[2][2];",
            f"memset({row}, {byte}, {size(count)});",
            f"memmove({row}, {other}, {size(count)});",
            f"memmove({row} + {shift}, {row}, {size(count)});",
            f"memmove({row}, {row} + {shift}, {size(count)});",
            f"memmove({row} + n, {row} + m, {size(count)});",
            f"memmove(c + 9, c + n, {size(count)});",
            f"{{ {kind} *next = {row} + 1; memmove(next, {row}, {size(count)}); }}",
            f"memcpy({row} + {count}, {row}, {size(count)});",
            loop("k", count, f"({row})[k] = ({row})[k + {gap}]{dice.maybe(0.5, ' / 2 + a[k]')};"),
            f"for (int k = {count}; k > 0; k--) ({row})[k + {gap - 1}] = ({row})[k - 1];",
        )
        in_std = (
            f"std::fill({row}, {row} + {count}, {dice.pick('0', '2.5f', 'n')});",
            f"std::fill_n({row}, {count}, b[0]);",
            f"std::copy({row} + {gap}, {row} + {gap} + {count}, {row});",
            f"std::copy_n(own[1], 5, {row});",
        )
        return dice.pick(*in_c, *in_std * 3 * is_cplusplus)

    sums = loop("j", "m", f"c[i * ld + j] = ({kind})(c[i * ld + j] / 2 + a[j]);")
    rows = [statement("c + i * ld", dice.pick("m", "m", 12)), dice.maybe(0.7, sums)]
    dice.shuffle(rows)
    alone = dice.maybe(0.3, statement("c", dice.pick("m", 33, 480)))
    body = f"{kind} own[3][6] = {{{{1}}, {{2}}}};\n(void)own;", alone, loop("i", "n", *rows)
    kernel = function(f"const {kind} *a, const {kind} *b, {kind} *c", *body)
    headers = "#include <string.h>\n" + "#include <algorithm>\n" * is_cplusplus
    return Sample(headers + kernel, "c++17" * is_cplusplus)


def pcm_samples(dice: Dice) -> Sample:
    kind, low, high = dice.pick(
        ("int16_t", -32768, 32767), ("uint8_t", 0, 255), ("int8_t", -128, 127)
    )
    real = dice.pick("float", "float", "double")
    rounded = dice.pick("x", "x + 0.5f", "x < 0 ? x - 0.5f : x + 0.5f", "(int)x / 2 + 300")
    helper = f"""static {kind} sample({real} value, {kind} old) {{
        {real} x = value * {high + 1};
        if (!(x < {high})) return {dice.pick(high, high, "old")};
        if (x <= {low}) return {low};
        return ({kind})({rounded});
    }}"""
    out = dice.pick("c[i]", "c[2 * i]", "c[i * ld]")
    body = loop("i", "n", f"{out} = sample(a[i] + b[i], {out});")
    return Sample(f"{helper}\n{function(f'const {real} *a, const {real} *b, {kind} *c', body)}")
