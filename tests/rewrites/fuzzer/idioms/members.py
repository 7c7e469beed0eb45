"""State that lives in a struct, templates, and loops over the elements of containers."""

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop


def member_stores(dice: Dice) -> Sample:
    """The struct lies in one of the arrays in some calls, and is null in some that do nothing."""
    kind = dice.pick("float", "float", "double", "uint32_t")
    way = dice.pick("pointer", "pointer", "reference", "method", "local")
    owner = {"pointer": "state->", "reference": "state.", "method": "", "local": "own."}[way]
    x = dice.pick("a[i * ld + j]", "a[j]")
    forms = [
        f"@sum += {x} * @gain;",
        f"@sum += {x} * b[j];",
        f"if ({x} > @peak) @peak = {x};",
        f"@last = {x};",
        f"c[i * ld + j] = {x} * @gain - @last;",
        f"c[i * ld + j] = @last = @last * @gain + {x};",
        "c[j] += @sum;",
        f"@pair[j & 1] += {x};",
        f"@pair[1] -= {x};",
        "@gain += 1;",
    ]
    inner = loop("j", "m", *dice.sample(forms, dice.randint(1, 3)))
    before = dice.pick("", "", "@sum = 0;", "@gain = b[i];")
    after = dice.pick("", "", "c[i] = @sum;", "@last += @peak;")
    rows = loop("i", "n", before, inner, after).replace("@", owner)
    arrays = f"const {kind} *a, const {kind} *b, {kind} *c"
    members = f"{kind} sum, gain, peak, last, pair[2];"
    struct, call = f"typedef struct {{ {members} }} State;", "kernel(n, m, ld, a, b, c, state);"
    if way == "method":
        struct = (
            f"namespace {{ struct State {{ {members} void kernel(int, int, int, {arrays}); }}; }}"
        )
        kernel, call = (
            function(arrays, rows, name="State::kernel"),
            "state->kernel(n, m, ld, a, b, c);",
        )
    elif way == "reference":
        kernel, call = function(f"{arrays}, State &state", rows), call.replace("state", "*state")
    elif way == "local":
        kernel = function(f"{arrays}, State *state", "State own = *state;", rows, "*state = own;")
    else:
        kernel, call = function(f"{arrays}, State *state", rows), f"if (!n) state = 0;\n{call}"
    place = "State *state = (State *)(draw(0, 2) ? c - 8 : (draw(0, 1) ? c : a) + draw(0, m));"
    place += "\nState whole = *state;"  # so that all of it is traced, and is there for the variants
    text = "\n".join([struct, kernel, caller([kind] * 3, place, call)])
    return Sample(text, "c++17" * (way in ("method", "reference")))


def templates(dice: Dice) -> Sample:
    """The first instance is rewritten, and the others must be left alone."""
    kind, other = dice.sample(("float", "double", "uint32_t"), 2)
    number = dice.pick("int", "int", "unsigned", "size_t", "uint8_t", "bool")
    first, second = ("true", "false") if number == "bool" else dice.sample((1, 2, 3, 200), 2)
    term = f"(T)(uint8_t)a[i * ld + j] {dice.pick('* N', '/ (N + 2)', '+ b[j + N % 4]')}"
    update = f"sum += {term};"
    update = dice.pick(*[update] * 4, f"if constexpr (N == {first}) {update} else sum -= 1;")
    rows = loop("i", "n", "T sum = 0;", loop("j", "m", update), "c[i] += sum;")
    arrays, head = (
        "const uint8_t *a, const uint8_t *b, double *c",
        f"template <class T, {number} N>",
    )
    instances = [f"<{kind}, {first}>", f"<{kind}, {second}>", f"<{other}, {first}>"]
    kernel, called = f"{head} static {function(arrays, rows)}", "kernel@"
    if dice.chance(0.5):
        struct = (
            f"namespace {{ {head} struct Filter {{ void kernel(int, int, int, {arrays}); }}; }}"
        )
        kernel = f"{struct}\n{head} {function(arrays, rows, name='Filter<T, N>::kernel')}"
        called = "Filter@().kernel"
    calls = (f"{called.replace('@', each)}(n, m, ld, a, b, c);" for each in instances)
    user = f"static {function(arrays, *calls, name='use_all')}"
    call = caller(["uint8_t", "uint8_t", "double"], "use_all(n, m, ld, a, b, c);")
    return Sample("\n".join([kernel, user, call]), "c++17")


def range_for(dice: Dice) -> Sample:
    kind = dice.pick("float", "float", "double", "uint32_t", "uint8_t")
    held = dice.pick(*["vector", "span", "array"] * 3, "own", "plain")
    span = "T *first; int count; T *begin() const { return first; }"
    span += " T *end() const { return first + count; }"
    length = dice.pick(3, 8, 19)
    declared, made = {
        "vector": (
            "#include <vector>\nusing Row = std::vector<T>;",
            "Row x(a, a + m), y(c, c + n);",
        ),
        "span": ("#include <span>\nusing Row = std::span<T>;", "Row x(a, m), y(c, n);"),
        "own": (f"namespace {{ struct Row {{ {span} }}; }}", "Row x{a, m}, y{c, n};"),
        "array": (f"#include <array>\nusing Row = std::array<T, {length}>;", ""),
        "plain": (f"using Row = T[{length}];", ""),
    }[held]
    made = made or "Row &x = *(Row *)a, &y = *(Row *)c;"
    source = dice.pick(*"xxxxy")
    reading = f"for ({dice.pick('T ', 'auto ', 'const auto &', 'auto &&')}e : {source})"
    writing = f"for ({dice.pick('T &', 'auto &', 'auto &', 'auto &&', 'auto ')}out : y)"
    nest = dice.pick(
        block(writing, "out = out * b[0] + 1;", dice.maybe(0.3, "s += out;")),
        block(writing, "out += b[k++];"),
        block(writing, "T sum = 0;", block(reading, "sum += e * out;"), "out = sum;"),
        block(writing, block(reading, "out += e;", dice.maybe(0.3, "s += e;"))),
        block(reading, dice.pick("s += e * e;", "if (e > s) s = e;", "c[k++] = e + s;")),
        loop("i", "n", "k = 0;", block(reading, "if (e > 100) continue;", "c[i * ld + k++] = e;")),
        loop("i", "n", "k = 0;", block(reading, "c[i * ld + k] = e * b[i];", "++k;")),
    )
    kernel = function(
        "const Row &x, Row &y, const T *b, T *c", "T s = 1;", "int k = 0;", nest, "total = s + k;"
    )
    back = loop("i", "n", "c[-1 - i] = y[i];") * (held == "vector")
    call = caller([kind] * 3, made, "kernel(n, m, ld, draw(0, 4) ? x : y, y, b, c);", back)
    return Sample("\n".join([f"using T = {kind};", declared, kernel, call]), "c++20")
