"""Matrices as tables of pointers, whose rows lie evenly, in turns, or anywhere."""

from fuzzer.idioms.writing import Dice, Sample, caller, function, loop


def _nest(dice: Dice, kind: str, x: str, y: str, z: str) -> str:
    """It touches up to n rows of m numbers, and writes `z`."""
    both = "MIN(n, m)"
    summed = loop("k", both, f"sum += {x}[i][k] * {y}[k][j];")
    inside = f"{z}[i][j] = {x}[i - 1][j] + {dice.pick(x, z)}[i + 1][j - 1] + {z}[i][j + 1];"
    swap = f"{kind} *t = {z}[0]; {z}[0] = {z}[i]; {z}[i] = t;"
    row, update = f"{kind} *row = {z}[i];", loop("j", "m", f"row[j] += {x}[k][j];")
    eliminated = loop("j", "m", f"{z}[i][j] -= {z}[i][k] * {z}[k][j];", first="k + 1")
    sparse = loop("k", "lengths[i]", f"sum += value[k] * {y}[0][k];")
    return dice.pick(
        loop("i", "n", loop("j", "m", f"{kind} sum = 0;", summed, f"{z}[i][j] = sum;")),
        loop("i", "n", loop("j", "m", f"{z}[i][j] = {x}[i][j] + {y}[n - 1 - i][j];")),
        loop("i", "n - 1", loop("j", "m - 1", inside, first=1), first=1),
        loop("i", both, loop("j", "i", f"{z}[i][j] = {dice.pick(x, z)}[j][i];")),
        loop("i", "n", loop("j", "m", f"if ({x}[i][j] > 0) {z}[i][j] = {y}[i][j];")),
        loop("i", "n", loop("j", "m", f"if ({z}[i][j] > 0) {z}[i][j] = {x}[0][0] > 1 ? 2 : 3;")),
        loop("i", "n", loop("j", "m", f"if ({z}[i][j] > {x}[i][j]) {z}[i][j] = {x}[i][j];")),
        loop("i", "n", row, dice.maybe(0.5, swap), loop("k", "n", update)),
        loop("k", both, loop("i", "n", eliminated, first="k + 1")),
        loop("i", "n", f"const {kind} *row = {x}[i];", loop("j", "m", "total += row[j];")),
        loop(
            "i",
            "(m ? n : 0)",
            f"const {kind} *value = {x}[i];\n{kind} sum = 0, *out = {z}[i];",
            sparse.replace(f"{y}[0][k]", "out[k / 2]"),
            "out[0] = sum;",
        ),
    )


def row_pointers(dice: Dice) -> Sample:
    kind = dice.pick("float", "double", "double", "uint32_t")
    home = dice.pick("", "", "s->", "global_")
    nest = _nest(dice, kind, *(home + name for name in "xyz"))
    tables = f"{kind} *const *x, {kind} **y, {kind} **z"
    kernel = function(f"{tables}, const Rows *s, const int *lengths", nest)
    layouts = dice.pick(
        *[("a + at * ld", "b + at * ld", "c + at * ld")] * 3,
        ("c + 3 * at * ld", "c + (3 * at + 1) * ld", "c + (3 * at + 2) * ld"),
        ("c + 2 * at * ld", "b + at * ld", "c + (2 * at + 1) * ld - (n % 2 ? 12 : 0)"),
        ("a", "b + (n % 2 ? at : n - at) * ld", "c + at * ld + (at == 5)"),
        ("c + at * ld", "b + at * ld", "c + (at + (m % 2 ? n : 1)) * ld"),
    )
    prepare = [f"TABLE(Row, {name}, n, {at});" for name, at in zip("xyz", layouts, strict=True)]
    prepare += [
        "TABLE(int, lengths, n, draw(0, m));",
        "const Rows s = {x, y, z};",
        "global_x = x, global_y = y, global_z = z;",
        "kernel(n, m, ld, x, y, z, &s, lengths);",
    ]
    head = f"typedef {kind} *Row;\ntypedef struct {{ Row *x, *y, *z; }} Rows;\n"
    head += "static Row *global_x, *global_y, *global_z;"
    text = f"{head}\n{kernel}\n{caller([kind] * 3, *prepare)}"
    return Sample(text, standard=dice.maybe(0.2, "c++17"))
