"""Subscripts and bounds that come from data."""

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop

INDEX_TYPES = (
    "int",
    "int",
    "int",
    "uint32_t",
    "uint32_t",
    "size_t",
    "int64_t",
    "uint16_t",
    "int16_t",
)
_REALS = ("float", "float", "double")


def _times(kind: str, x: str, y: str) -> str:
    return f"{x} * {y}" if kind in _REALS else f"(unsigned){x} * (unsigned){y}"


def _sum_type(kind: str) -> str:
    return kind if kind in _REALS else "unsigned"


def _arrays(a: str, b: str, c: str) -> str:
    return f"const {a} *a, const {b} *b, {c} *c"


def row_starts(dice: Dice, kind: str) -> str:
    """For a caller: `start` has n + 1 rising bounds, of rows that are often empty."""
    step = dice.pick("draw(0, m)", "draw(0, 1) * draw(0, m)", "m", "draw(m / 2, m)")
    return f"TABLE({kind}, start, n + 1, at ? (long)start[at - 1] + {step} : draw(0, 2));"


def gathers(dice: Dice) -> Sample:
    """Where a test guards the load, the other indices are wild."""
    kind = dice.pick(*_REALS, *_REALS, "int32_t", "int16_t", "uint8_t", "int64_t")
    index_type = dice.pick(*INDEX_TYPES, "uint8_t", "int8_t")
    shape = dice.pick(*["map", "sum"] * 4, "rows", "rows", "scatter")
    place = dice.pick("j", "j", "i * m + j", "i * m + j", "j * n + i", "i", "m - 1 - j", "2 * j")
    least = -9 if index_type[0] == "i" and dice.chance(0.3) else 0
    entry, values = f"index[{place}]", f"draw({least}, MIN(m + 1, 100))"
    forms = [f"{entry} + 1", f"3 * {entry} + 2", f"{entry} & 7", f"{entry} / 2", f"{entry} + j"]
    forms += [f"(long){entry} - j", f"i * ld + {entry}", f"(uint8_t)({entry} + 250)"]
    at = dice.pick(*[entry] * 6, *forms, *[f"index[{entry}]"] * (not least))
    if least == 0 and shape == "rows":
        at = "index[i] * ld + j"
    term = _times(
        kind, f"{dice.pick(*'a' * 15, 'c')}[{at}]", dice.pick("b[j]", "b[i * ld + j]", "3")
    )
    guard = ""
    if entry in at and "index[index" not in at and dice.chance(0.25):
        wild = dice.pick("-77", "0x7ffff07f")
        values = f"draw(0, 2) ? {values} : {wild}"
        guard = f"{entry} != ({index_type}){wild}"
    target = {"sum": "sum", "scatter": f"c[{at}]"}.get(shape, "c[i * ld + j]")
    sign = "+=" if shape == "sum" else dice.pick("=", "=", "+=")
    update = f"{target} {sign} {term};"
    if guard:
        chosen = f"{target} {sign} {guard} ? {term} : 1;"
        skipped = f"if (!({guard})) continue;\n{update}"
        update = dice.pick(f"if ({guard}) {update}", skipped, *[chosen] * (shape != "scatter"))
    body = [loop("j", "m", update)]
    if shape == "sum":
        body = [f"{_sum_type(kind)} sum = 0;", *body, "c[i] = sum;"]
    kernel = function(f"{_arrays(*[kind] * 3)}, const {index_type} *index", loop("i", "n", *body))
    sizes = {"j": "m", "m - 1 - j": "m", "i": "n", "2 * j": "2 * m"}
    size = "(n + 2) * (m + 2)" if "index[i" in at else sizes.get(place, "n * m")
    table = f"TABLE({index_type}, index, {size}, {values});"
    return Sample(f"{kernel}\n{caller([kind] * 3, table, 'kernel(n, m, ld, a, b, c, index);')}")


def index_overlaps(dice: Dice) -> Sample:
    """The stores may change indices and bounds, and keep them below 16."""
    kind = dice.pick("int", "int", "uint32_t", "uint8_t", "int16_t", "int64_t")
    value = f"((unsigned)a[index[j]] + {dice.pick('1', '(unsigned)b[j]', '(unsigned)i')}) & 15"
    store = f"c[{dice.pick('j', 'j', 'j + 1', 'i', 'index[j]')}] = {value};"
    first, end = dice.pick(
        (0, "m"), (0, "m"), (0, "(int)index[i]"), ("index[i]", "(int)index[i + 1]")
    )
    body = [loop("j", end, store, first=first)]
    if dice.chance(0.4):
        summed = loop("j", end, f"sum += {value};", first=first)
        body = ["unsigned sum = 0;", summed, f"c[i + {dice.pick(0, 1, 2)}] = sum & 15;"]
    kernel = function(f"{_arrays(*[kind] * 3)}, const {kind} *index", loop("i", "n", *body))
    prepare = [
        f"TABLE({kind}, own, n + m + 20, draw(0, 15));",
        f"FILL({kind}, c, 2 * (n + m + 20), draw(0, 15));",
        f"const {kind} *index = draw(0, 1) ? own : c + draw(0, draw(0, 1) ? 2 : n + m + 20);",
        f"const {kind} *source = draw(0, 3) ? a : c + draw(0, n + m);",
    ]
    return Sample(
        f"{kernel}\n{caller([kind] * 3, *prepare, 'kernel(n, m, ld, source, b, c, index);')}"
    )


def lookup_tables(dice: Dice) -> Sample:
    """A table that is a parameter, a static array or the kernel's own, and may be too short."""
    source, kind = (
        dice.pick("uint8_t", "uint8_t", "int8_t"),
        dice.pick(*["uint8_t"] * 4, "int16_t", "int32_t", "float"),
    )
    in_place = source == kind and dice.chance(0.5)
    x = f"{'c' if in_place else 'a'}[i * ld + {dice.pick('j', 'j', 'j', '3 * j + 1')}]"
    at, length = dice.pick(
        *[(x if source == "uint8_t" else f"{x} + 128", 256)] * 4,
        (f"(uint8_t){x} >> 4", 16),
        (f"{x} & 31", 32),
        (f"(uint8_t)({x} + j)", 256),
        (f"MIN((uint8_t){x}, 99)", 100),
        (f"(uint8_t){x} + (uint8_t)a[j]", 511),
    )
    home = dice.pick("parameter", "parameter", "static", "local")
    name = "b" if home == "parameter" else "map"
    value = f"{name}[{at}]"
    if home == "parameter" and source == "int8_t":
        value = dice.pick(value, f"b[{x}]")
    if dice.chance(0.2):
        value = f"(uint8_t){x} < {length // 3} ? {name}[(uint8_t){x}] : 7"
    if kind == "uint8_t" and length >= 256 and dice.chance(0.2):
        value = f"{name}[{value}]"
    store = f"c[i * ld + j] = {value};"
    store = dice.pick(*[store] * 6, f"if ({x} & 1) {store}", f"c[{at}] += 1;")
    filling = loop("k", length, "map[k] = b[k];")
    own = f"{kind} map[{length}];\n{filling}" if home == "local" else ""
    kernel = function(_arrays(source, kind, kind), own, loop("i", "n", loop("j", "m", store)))
    shared = f"static {kind} map[{length}];\n" * (home == "static")
    call = caller([source, kind, kind], filling * (home == "static"), "kernel(n, m, ld, a, b, c);")
    return Sample(f"{shared}{kernel}\n{call}")


def float_subscripts(dice: Dice) -> Sample:
    """Resampling, and a curve that is interpolated between the entries of a table."""
    real = dice.pick(*_REALS)
    kind = dice.pick(real, "uint8_t")
    whole = dice.pick("int", "int", "int", "unsigned", "long", "size_t")
    channels = dice.pick(1, 1, 2, 3, 4)
    position = dice.pick("(j + 0.5f) * step", "j * step", "(m - j) * step + 0.25f", "")
    if not position:
        position = "(b[j] > 0 ? (b[j] < 1 ? b[j] : 1) : 0) * 15"
    rounded = dice.pick("x", "x", "x", "floor(x)", "(x + 0.5f)", "lrint(x)")
    row = dice.pick("i", "(int)((i + 0.5f) * step / 2)")
    count = dice.pick(str(channels), "channels")
    near, far = "row[at]", f"row[at + {count}]"
    value = dice.pick(near, *[f"{near} + ({far} - {near}) * (x - left)"] * 3)
    value = f"(int)({value} + 0.5f)" if kind == "uint8_t" else value
    store = f"c[(i * ld + j) * {count} + k] = {value};"
    pixel = [f"{real} x = {position};", f"{whole} left = ({whole}){rounded};"]
    pixel += [loop("k", count, f"{whole} at = left * {count} + k;", store)]
    rows = loop("i", "n / 4", f"const {kind} *row = a + {row} * ld;", loop("j", "m", *pixel))
    kernel = function(f"{_arrays(kind, real, kind)}, {real} step, int channels", rows)
    call = f"kernel(n, m, ld, a, b, c, draw(0, 40) / 16.5f, draw(0, 7) ? {channels} : 1);"
    usual = {"channels": channels} if count == "channels" and dice.chance(0.7) else {}
    return Sample(f"{kernel}\n{caller([kind, real, kind], call)}", usual=usual)


def table_bounds(dice: Dice) -> Sample:
    """Sparse rows: products, sweeps that read what they have written, and plain updates."""
    kind, bound, index = (
        dice.pick(*_REALS, "int32_t"),
        dice.pick(*INDEX_TYPES[:7]),
        dice.pick(*INDEX_TYPES),
    )
    header = dice.pick(
        *[f"for ({bound} k = start[i]; k < start[i + 1]; k++)"] * 4,
        f"for ({bound} k = start[i], end = start[i + 1]; k != end; ++k)",
        f"for ({bound} k = start[i]; k < start[i + 1]; k += 2)",
        f"for ({bound} k = start[i] + 2; k < start[i + 1]; k++)",
        f"for ({bound} k = 0; k < start[i + 1] - start[i]; k++)",
        "for (long k = (long)start[i + 1] - 1; k >= (long)start[i]; k--)",
        "for (int k = start[i]; k < (int)start[n - i]; k++)",
    )
    x = dice.pick(*["b[index[k]]"] * 4, "c[index[k]]", "b[k - start[i] + start[i]]", "b[i]")
    term, total = _times(kind, "a[k]", x), _sum_type(kind)
    summed = block(
        header, dice.pick(*[f"sum += {term};"] * 3, f"sum -= {term};", f"sum = MAX(sum, {term});")
    )
    body = dice.pick(
        *[f"{total} sum = {dice.pick('0', 'b[i]', 'c[i]')};\n{summed}\nc[i] = sum;"] * 4,
        f"{summed}\nc[i] = sum;",
        block(header, f"c[{dice.pick('i', 'k', 'k', 'index[k]')}] {dice.pick('=', '+=')} {term};"),
        block(
            header,
            loop(
                "j", dice.pick(3, 8), f"c[8 * i + j] += {_times(kind, 'a[k]', 'b[index[k] + j]')};"
            ),
        ),
    )
    rows = dice.pick(*[loop("i", "n", body)] * 4, block("for (int i = n - 1; i >= 0; i--)", body))
    tables = f"const {bound} *start, const {index} *index"
    kernel = function(f"{_arrays(*[kind] * 3)}, {tables}", f"{total} sum = 1;", rows)
    prepare = row_starts(dice, bound), f"TABLE({index}, index, start[n], draw(0, n - 1));"
    return Sample(
        f"{kernel}\n{caller([kind] * 3, *prepare, 'kernel(n, m, ld, a, b, c, start, index);')}"
    )


def heavy_sums(dice: Dice) -> Sample:
    """Sums that must keep their order, of terms that are worth computing on vectors."""
    kind = dice.pick(*_REALS)
    root = "sqrtf" if kind == "float" and dice.chance(0.9) else "sqrt"
    other = dice.pick("j", "j", "index[j]", "index[j]")
    lines = [f"{kind} dx = a[2 * i] - a[2 * {other}], dy = a[2 * i + 1] - a[2 * {other} + 1];"]
    squared = dice.pick(*["dx * dx + dy * dy"] * 4, "dx * dx - dy", "dx * dx + 0.01f")
    lines += [f"{kind} r = {root}({squared}), rest = 1 - r * b[0];"]

    def term() -> str:
        return dice.pick(
            "r < 1 ? rest * rest * (1 + 4 * r) : 0",
            "rest > 0 ? dx * rest / r : -0.0f",
            f"b[{other}] * dy / (r * r * r + 0.5f)",
            f"r != 0 ? dx / r : {root}(b[j])",
            "r * 0.1",
            "MIN(dx * rest, 0)",
        )

    sums = list("stuv"[: dice.randint(1, 4)])
    for name in [*sums, *["s"] * dice.chance(0.2)]:
        guard = dice.pick(*[""] * 5, "if (r < 1) ", f"if ((int){other} != i) ", "if (s < 3) ")
        lines += [f"{guard}{name} {dice.pick('+=', '+=', '+=', '-=', '*=')} {term()};"]
    lines += [dice.pick(*[""] * 8, "c[2 * n + j] -= dx * r;", "t = r;", "s *= 0.5f;")]
    first, end = dice.pick((0, "m"), (0, "m"), ("i + 1", "m"), ("start[i]", "start[i + 1]"))
    start = f"{dice.pick(kind, kind, 'double')} s = {dice.pick('0', '-0.0f', 'b[i]')}"
    start += ", t = 1, u = 0, v = -0.0f;"
    rows = loop(
        "i",
        "n",
        start,
        loop("j", end, *lines, first=first),
        "c[2 * i] = s;",
        "c[2 * i + 1] = t + 2 * u - v;",
    )
    kernel = function(f"{_arrays(*[kind] * 3)}, const int *start, const int *index", rows)
    prepare = row_starts(dice, "int"), "TABLE(int, index, MAX(m, start[n]), draw(0, n - 1));"
    return Sample(
        f"{kernel}\n{caller([kind] * 3, *prepare, 'kernel(n, m, ld, a, b, c, start, index);')}"
    )
