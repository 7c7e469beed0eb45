"""The loops of a quantised neural network."""

from functools import partial

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop, with_helpers


def int8_groups(dice: Dice) -> Sample:
    """Groups of integer products, each scaled and added to a float."""
    left, right = dice.pick(
        *[("int8_t", "int8_t")] * 4,
        ("uint8_t", "int8_t"),
        ("int8_t", "uint8_t"),
        ("uint8_t", "uint8_t"),
        ("int16_t", "int8_t"),
    )
    size = dice.pick(4, 8, 16, 32, 32, 32, 64, 24, 20)
    group, real = dice.pick("group", str(size)), dice.pick("float", "float", "float", "double")
    term = dice.pick(
        *["x[k] * w[k]"] * 7,
        "x[k] * (w[k] - 8)",
        "x[k] * ((w[k] & 15) - 8)",
        "x[k] * x[k]",
        "(int16_t)(x[k] * w[k])",
        "-x[k] * w[k]",
    )
    total = dice.pick(*["int32_t"] * 6, "int16_t", "int64_t", "uint32_t")
    summed = f"{total} dot = {dice.pick(0, 0, 0, 5)};"
    summed += f" for (int k = 0; k < count; k++) dot += {term};"
    head = f"static {total} product(const {left} *x, const {right} *w, int count)"
    helper = f"{head} {{ {summed} return dot; }}"
    x, w = f"a + (t * groups + g) * {group}", f"b + (i * groups + g) * {group}"
    scale = dice.pick(
        "i * groups + g", "i * groups + g", f"(i * groups * {group} + g * {group}) / {group}", "i"
    )
    scaled = dice.pick(
        "@ * xs[t * groups + g] * ws[#]", "@ * (xs[g] * ws[#])", "ws[#] * @", "@ * ws[#] + xs[g]"
    )
    scaled = scaled.replace("#", scale if group != "group" else "i * groups + g")
    inner = [f"sum += {scaled.replace('@', f'({real})product({x}, {w}, {group})')};"]
    if dice.chance(0.4):
        pointers = f"const {left} *x = {x};\nconst {right} *w = {w};"
        inner = [pointers, summed.replace("count", group), f"sum += {scaled.replace('@', 'dot')};"]
    store = f"c[t * n + i] {dice.pick('=', '=', '+=')} sum;"
    body = [f"{real} sum = {dice.pick('0', '0', 'xs[0]')};", loop("g", "groups", *inner), store]
    tokens = partial(loop, "t", dice.pick("1", "5", "tokens", "tokens"))
    rows = partial(loop, "i", "n", first=dice.pick(0, 0, 0, 0, 3, "m / 4", "t"))
    nest = tokens(rows(*body)) if dice.chance(0.6) else loop("i", "n", tokens(*body))
    parameters = f"const {left} *a, const {right} *b, {real} *c, const {real} *xs, const {real} *ws"
    sizes = f"const int groups = m / {dice.pick(3, 8)}, tokens = ld / 8;"
    call = caller(
        [left, right, real],
        f"TABLE({real}, xs, (ld / 8 + 5) * (m + 1), draw(-99, 99) / 7.0f);",
        f"TABLE({real}, ws, n * (m + 1), draw(-99, 99) / 13.0f);",
        f"if (ld > m) kernel(n, m, ld, a, b, c, xs, draw(0, 5) ? ws : c, draw(0, 7) ? {size} : 3);",
    )
    text = with_helpers([helper], function(f"{parameters}, int group", sizes, nest), call)
    return Sample(text, usual={"group": size} if group == "group" else {})


def quantisers(dice: Dice) -> Sample:
    """A group's peak, and its numbers scaled by that and rounded. Or the way back."""
    size = dice.pick(4, 8, 16, 32, 32, 12)
    group = dice.pick("group", str(size))
    x = f"a[g * {group} + k]"
    peak = dice.pick(
        f"float size = fabsf({x});\nif (size > peak) peak = size;",
        f"peak = fmaxf(peak, fabsf({x}));",
        f"peak = MAX(peak, {x});",
        f"peak = MAX({x}, peak);",
        f"if (fabsf({x}) >= fabsf(peak)) peak = {x};",
    )
    rounded = dice.pick("lrintf(@)", "lroundf(@)", "(fabsf(@) < 200 ? (int)roundf(@) : 0)")
    store = f"c[g * {group} + k] = (int8_t){rounded.replace('@', f'{x} * inverse')};"
    body = [
        f"float peak = {dice.pick('0', '0', '-0.0f', f'a[g * {group}]')};",
        loop("k", group, peak),
        "float inverse = peak > 0 ? 127 / peak : 0;",
        loop("k", group, store),
        "b[g] = peak / 127;",
    ]
    nest = loop("g", "n", *body)
    if dice.chance(0.25):
        first = dice.pick("i * m", f"i * {group}", "i")
        nest = loop(
            "i",
            "n",
            loop("j", "m", f"a[i * ld + j] = c[{first} + j] * b[({first} + j) / {group}];"),
        )
    kernel = function("float *a, float *b, int8_t *c, int group", nest)
    call = caller(
        ["float", "float", "int8_t"], f"kernel(n, m, ld, a, b, c, draw(0, 7) ? {size} : 3);"
    )
    return Sample(f"{kernel}\n{call}", usual={"group": size} if group == "group" else {})


def attention(dice: Dice) -> Sample:
    """Each head's scores against earlier rows, or its sum of those rows by their scores."""
    size = dice.pick(4, 8, 16, 24, 6)
    width, end = dice.pick("width", str(size)), dice.pick("m", "m", "i + 1")
    head = dice.pick("h", "h", "h / 2", "(5 / (ld % 3 * 2 - 1))", "(n % (m % 3 + 1))")
    row = f"const float *row = b + t * ld + {head} * {width};"
    products = loop("k", width, f"dot += a[i * ld + h * {width} + k] * row[k];")
    scores = loop("t", end, row, "float dot = 0;", products, f"score[t] = dot / sqrtf({width});")
    out = f"c[i * ld + h * {width} + k]"
    mixing = loop(
        "t",
        end,
        row,
        dice.maybe(0.15, "if (score[t] < 0) continue;"),
        loop("k", width, f"{out} += score[t] * row[k];"),
    )
    between = dice.maybe(0.4, loop("t", end, "score[t] = score[t] > 0 ? score[t] : 0;"))
    cleared = dice.maybe(0.7, loop("k", width, f"{out} = 0;"))
    steps = dice.pick([scores], [cleared, mixing], [scores, between, cleared, mixing])
    place = f"float *score = a - {dice.pick('1', '(h + 1)')} * (n + m);"
    nest = loop("i", "n / 4", block("for (int h = 0; h < 3; h++)", place, *steps))
    kernel = function(
        "const float *a, const float *b, float *c, float *scores, int width",
        nest.replace("= a -", "= scores -"),
    )
    call = caller(
        ["float"] * 3, f"kernel(n, m, ld, a, b, c, c - draw(-1, 1), draw(0, 7) ? {size} : 3);"
    )
    return Sample(f"{kernel}\n{call}", usual={"width": size} if width == "width" else {})
