"""Sums along the rows of a static table, which other functions change between the calls."""

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop


def kept_tables(dice: Dice) -> Sample:
    kind = dice.pick("float", "float", "double", "int")
    rows, columns = dice.pick(8, 9, 18, 32), dice.pick(8, 12, 19, 36)
    is_flat, is_const = dice.chance(0.3), dice.chance(0.2)

    def entry(row: str, column: str) -> str:
        return f"basis[({row}) * {columns} + {column}]" if is_flat else f"basis[{row}][{column}]"

    shape = f"[{rows * columns}]" if is_flat else f"[{rows}][{columns}]"
    lines = [", ".join(str(dice.randint(-9, 9)) for _ in range(columns)) for _ in range(rows)]
    values = ", ".join(line if is_flat else f"{{{line}}}" for line in lines)
    table = f"static {'const ' * is_const}{kind} basis{shape} = {{{values}}};"

    height = dice.pick(rows, rows, rows - 1, f"MIN(n, {rows})")
    width = dice.pick(columns, columns, columns - 3, f"MIN(m, {columns})")
    row = dice.pick("k", "k", f"{rows - 1} - k")
    column = dice.pick("t", "t", f"{columns - 1} - t")
    term = f"{entry(row, column)} * a[t + i]" + dice.maybe(0.2, f" - {entry(row, '1')}")
    out = f"c[i * {rows} + k]"
    sums = dice.pick(
        loop("k", height, f"{kind} sum = 0;", loop("t", width, f"sum += {term};"), f"{out} = sum;"),
        loop("k", height, f"{out} = b[k];", loop("t", width, f"{out} += {term};")),
        loop("t", width, loop("k", height, f"{out} -= {term};")),
    )
    body = dice.pick(["const int i = 0;", sums], [loop("i", "MIN(n, 3)", sums)])
    kernel = function(f"const {kind} *a, const {kind} *b, {kind} *c", *body)

    again = "kernel(n, m, ld, a, b, c + {});".format
    if is_const:
        return Sample(f"{table}\n{kernel}\n{caller([kind] * 3, again(0), again(3 * rows))}")
    value = f"({kind})((seed + k * 7 + t * 3) % 11)"
    first = f"&{entry('k', '0')}"
    setter = f"static void set({kind} *p, int k, int seed) {{\n"
    setter += loop("t", columns, f"*p++ = {value};") + "\n}"
    helper, each_row = dice.pick(
        ("", loop("t", columns, f"{entry('k', 't')} = {value};")),
        ("", f"{kind} *p = {first};\n" + loop("t", columns, f"p[t] = {value};")),
        ("", f"__builtin_memset({first}, 0, sizeof({kind}) * {columns});\n(*{first}) += seed;"),
        (setter, f"set({first}, k, seed);"),
    )
    early = dice.maybe(0.3, f"if (k == {rows - 1}) return;")
    writer = block("static void fill(int seed)", loop("k", rows, each_row, early))
    calls = "fill(n);", again(0), "fill(m + 1);", again(3 * rows), again(6 * rows)
    return Sample("\n".join([table, helper, writer, kernel, caller([kind] * 3, *calls)]))
