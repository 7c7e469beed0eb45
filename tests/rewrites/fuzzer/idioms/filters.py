"""Loops that append under a test."""

from fuzzer.idioms.writing import Dice, Sample, block, function


def conditional_appends(dice: Dice) -> Sample:
    kind = dice.pick("float", "float", "double", "int", "int16_t", "uint8_t")
    counter = dice.pick("int", "int", "unsigned", "size_t", "long")
    tested, least = dice.pick(*"aaaac"), "0.3f" if kind in ("float", "double") else "40"
    first = dice.pick(
        f"x > {least}", f"x < {least}", "x > b[k]", "x != b[0]", f"k % 3 && x > {least}"
    )
    second = dice.pick(f"b[k] < {least}", "b[k + 1] > x", f"k != ({counter})m", "count < 50")
    store = dice.pick(
        *["c[count++] = x;"] * 3,
        "{ c[count] = b[k]; count++; total += 1; }",
        "{ c[2 * count] = x; c[2 * count + 1] = b[k]; count++; }",
        "{ *out++ = x; count += 2; }",
        "{ c[count + 9] = b[k]; if (k % 2) count++; }",
        "c[400 - count++] = x;",
    )
    guarded = dice.pick(
        *[f"if ({first}) {store}"] * 2,
        f"if (({first}) {dice.pick('&&', '||')} {second}) {store}",
        f"if ({first}) {{ if ({second}) {store} }}",
        f"if ({first}) continue;\n{store}",
        f"if ({first}) {store} else if ({second}) c[500 + others++] = x;",
    )
    start, is_kept = dice.pick("0", "0", "1"), dice.chance(0.3)
    limit = f"({counter})({dice.pick('2 * n', '2 * n + m / 2', 'MIN(3 * n, 70)')} + 1)"
    test = f"k {dice.pick('<', '<=', '!=')} {limit}"
    head = f"for ({'' if is_kept else counter} k = {start}; {test}; k++)"
    return Sample(
        function(
            f"const {kind} *a, const {kind} *b, {kind} *c",
            f"int count = 0, others = 0;\n{kind} *out = c;",
            f"{counter} k;" * is_kept,
            block(head, f"const {kind} x = {tested}[k];", guarded),
            f"total += count + 1000 * others + (out - c){' + 0.5 * k' * is_kept};",
        )
    )
