"""Images of bytes and shorts, with arithmetic that fits narrow lanes, or just fails to."""

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop, with_helpers

_RANGES = {
    "uint8_t": (0, 255),
    "int8_t": (-128, 127),
    "int16_t": (-32768, 32767),
    "uint16_t": (0, 65535),
}
_HELPERS = (
    "static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }",
    "static int bound(int x, int low, int high) { if (x > high) return high; return MAX(x, low); }",
    "static int reflect(int i, int size) { return i < 0 ? -i : i >= size ? 2 * size - 2 - i : i; }",
)
# Mostly what narrow lanes hold, and sometimes not.
_GAIN = "draw(0, 3) ? draw(0, 255) : draw(0, 1) ? draw(-300, 300) : draw(-40000, 40000)"
Bounded = tuple[str, int]  # an expression, and the most that its magnitude can be


def _kind(dice: Dice) -> str:
    return dice.pick(*["uint8_t"] * 6, *_RANGES)


def _arithmetic(dice: Dice, leaves: list[Bounded], depth: int) -> Bounded:
    """Never overflows an int."""
    if depth == 0:
        return dice.choice(leaves)
    (x, most), (y, other) = (
        _arithmetic(dice, leaves, depth - 1),
        _arithmetic(dice, leaves, dice.randrange(depth)),
    )
    factor, shift = dice.pick(2, 3, 77, 128, 129, 257, -5), dice.pick(1, 2, 4, 7, 8, 8, 15, 16)
    divisor, both = dice.pick(2, 3, 4, 9, 16, 255, 256), most + other
    options = [
        *[(f"({x} + {y})", both), (f"({x} - {y})", both)] * 2,
        (f"(({x} + {y} + {dice.pick(1, 1, 0, 2)}) {dice.pick('>> 1', '/ 2')})", both + 2),
        (f"__builtin_abs({x} - {y})", both),
        (f"({x} > {y} ? {x} - {y} : {dice.pick('0', f'{y} - {x}')})", both),
        (f"({x} * {factor})", most * abs(factor)),
        (f"({x} * {y} >> {shift})", most * other),
        (f"(({x} * {y} + {1 << shift - 1}) >> {shift})", most * other + (1 << shift)),
        (f"({x} * {y} / {divisor})", most * other),
        (f"({x} / {divisor})", most),
        (f"{dice.pick('MIN', 'MAX')}({x}, {y})", both),
        (f"({dice.pick(*_RANGES)}){x}", 65535),
    ]
    return dice.choice([each for each in options if each[1] < 1 << 30] or [(x, most)])


def _saturated(dice: Dice, value: str, kind: str) -> str:
    low, high = _RANGES[kind]
    low, high = dice.pick(*[(low, high)] * 6, (low - 1, high), (low, high + 1), (16, 235), (9, 3))
    return dice.pick(
        *[f"clamp({value}, {low}, {high})"] * 3,
        f"bound({value}, {low}, {high})",
        f"MIN({value}, {high})",
        f"MAX({value}, {low})",
        f"(unsigned){value} > {high}u ? {high} : {value}",
        value,
    )


def _most(kind: str) -> int:
    return max(map(abs, _RANGES[kind]))


def _sample(source: str, kind: str, body: str, **usual: int) -> Sample:
    """Kernels have a `gain`, a `limit`, 16 `factors` and 16 `weights`, and any `usual` integers."""
    parameters = f"const {source} *a, const {source} *b, {kind} *c, int gain, int limit"
    parameters += ", const int *factors, const float *weights" + "".join(
        f", int {n}" for n in usual
    )
    others = "".join(f", draw(0, 7) ? {value} : 1" for value in usual.values())
    call = caller(
        [source, source, kind],
        f"int gain = {_GAIN}, limit = {_GAIN}, top = draw(0, 3) ? 2000 : 40000;",
        "TABLE(int, factors, 16, draw(-top, top));",
        "TABLE(float, weights, 16, draw(0, 100) / 901.0f);",
        f"kernel(n, m, ld, a, b, c, gain, limit, factors, weights{others});",
    )
    return Sample(with_helpers(_HELPERS, function(parameters, body), call), usual=usual)


def saturation(dice: Dice) -> Sample:
    source = _kind(dice)
    kind = dice.pick(source, source, _kind(dice))
    leaves = [("a[i * ld + j]", _most(source)), ("b[i * ld + j]", _most(source))] * 2
    target = dice.pick("c[i * ld + j]", "c[i * ld + j]", "c[j]")
    leaves += [
        *[(dice.pick(target, target, target, "c[(i - 1) * ld + j]"), _most(kind))] * 2,
        ("a[i * ld + j + 1]", _most(source)),
        ("gain", 40000),
    ]
    first, most = _arithmetic(dice, leaves, dice.pick(1, 1, 2))
    second, _ = _arithmetic(dice, leaves + [("v", most)] * 5, dice.pick(0, 1, 1, 2))
    store = f"{target} = {_saturated(dice, 'w', kind)};"
    test = dice.pick(
        "__builtin_abs(v) >= limit", "v > limit", "v < 40", f"{target} != limit", "v & 1"
    )
    store = dice.pick(
        store, store, f"if ({test}) {store}", f"if ({test}) {store} else {target} = v;"
    )
    return _sample(
        source,
        kind,
        loop("i", "n", loop("j", "m", f"int v = {first};", f"int w = {second};", store)),
    )


def colour_matrices(dice: Dice) -> Sample:
    kind, inputs = dice.pick("uint8_t", "uint8_t", "uint8_t", "int8_t"), dice.pick(2, 3, 3, 4)
    in_place = dice.chance(0.4)
    outputs = inputs if in_place else dice.pick(1, 2, 3, 4)
    origin = dice.pick("factors", "own", "")
    own = f"int own[16];\n{loop('k', 16, 'own[k] = factors[k] / 2;')}\n" * (origin == "own")
    is_stepped, is_loaded_first = dice.chance(0.5), dice.chance(0.85)

    def at(name: str, count: int, channel: int) -> str:
        return f"{name}[{channel}]" if is_stepped else f"{name}[{count} * j + {channel}]"

    values = [at("in", inputs, n) for n in range(inputs)]
    lines = [f"int v{n} = {value};" for n, value in enumerate(values)] * is_loaded_first
    for row in range(outputs):
        terms = (
            f"{f'{origin}[{4 * row + n}]' if origin else dice.pick(77, 150, 29, 128, -43, 1, 300)}"
            f" * {f'v{n}' if is_loaded_first else values[n]}"
            for n in range(inputs)
        )
        value = f"(({' + '.join(terms)} + {dice.pick(0, 128, 512)}) >> {dice.pick(8, 10)})"
        lines += [dice.maybe(0.95, f"{at('out', outputs, row)} = {_saturated(dice, value, kind)};")]
    steps = f", in += {inputs}, out += {outputs}" * is_stepped
    source = "c" if in_place else "a"
    pointers = f"{kind} *out = c + 4 * i * ld;\nconst {kind} *in = {source} + 4 * i * ld;"
    return _sample(
        kind,
        kind,
        own + loop("i", "n / 2", pointers, block(f"for (int j = 0; j < m; j++{steps})", *lines)),
    )


def image_filters(dice: Dice) -> Sample:
    """Taps along rows or columns, in integers or floats."""
    usual = {"channels": dice.pick(1, 2, 3, 4), "radius": dice.pick(1, 2, 4)}
    channels, radius = (dice.pick(name, str(value)) for name, value in usual.items())
    edge = dice.pick(
        "clamp(@ + t, 0, # - 1)", "clamp(@ + t, 0, # - 1)", "reflect(@ + t, #)", "@ + t"
    )
    row, column = "i", edge.replace("@", "j").replace("#", "m")
    if dice.chance(0.4):
        row, column = edge.replace("@", "i").replace("#", "n / 2"), "j"
    pixel = f"a[(({row}) * ld + ({column})) * {channels} + k]"
    total, weight, result = dice.pick(
        *[("float", f"weights[t + {radius}]", dice.pick("(uint8_t)(sum + 0.5f)", "lrintf(sum)"))]
        * 2,
        ("float", "(weights[t + 4] - 0.04f) * 9", _saturated(dice, "(int)sum", "uint8_t")),
        ("int", f"factors[t + {radius}]", _saturated(dice, "(sum >> 10)", "uint8_t")),
        ("int", dice.pick("1", "28", "29", "t"), f"(sum + 4) / {dice.pick(9, 16, 256)}"),
    )
    taps = loop("t", f"{radius} + 1", f"sum += {weight} * {pixel};", first=f"-{radius}")
    body = loop(
        "k", channels, f"{total} sum = 0;", taps, f"c[(i * ld + j) * {channels} + k] = {result};"
    )
    return _sample("uint8_t", "uint8_t", loop("i", "n / 2", loop("j", "m", body)), **usual)


def mosaics(dice: Dice) -> Sample:
    """What is computed depends on the parity of the pixel."""
    count, kind = dice.pick(1, 3, 3, 4), _kind(dice)
    near = dice.pick(("reflect(j - 1, m)", "reflect(j + 1, m)"), ("j - 1", "MIN(j + 1, m - 1)"))
    leaves = [(f"{r}[{x}]", _most(kind)) for r in ("row", "above") for x in ("j", "left", "right")]
    leaves = dice.sample(leaves, 3)
    loads = dice.maybe(0.85, f"int around = {' + '.join(text for text, _ in leaves)};")
    leaves += [("around", 3 * _most(kind))] * bool(loads)

    def parity() -> str:
        return dice.pick("(i ^ j) & 1", "j & 1", "i & 1", "(i + j) % 2 == 0", "j % 2 == 1", "j & 2")

    def arm() -> list[str]:
        values = [_arithmetic(dice, leaves, dice.pick(0, 1))[0] for _ in range(count + 1)]
        values[0] = dice.pick(values[0], f"{parity()} ? {values[0]} : {values[-1]}")
        return [
            dice.maybe(0.97, f"c[(i * ld + j) * {count} + {n}] = {values[n]};")
            for n in range(count)
        ]

    pixel = [
        f"int left = {near[0]}, right = {near[1]};",
        loads,
        block(f"if ({parity()})", *arm()),
        block("else", *arm()),
    ]
    rows = f"const {kind} *row = a + i * ld, *above = a + reflect(i - 1, n / 2) * ld;"
    return _sample(
        kind, kind, loop("i", "n / 2", rows, loop("j", "m", *pixel, first=dice.pick(0, 0, 1, -3)))
    )
