"""Nests near to what people write, which get the rewrites that wholly random ones rule out.

Each is a little wrong at random, so that it also falls just outside what is legal.
"""

from fuzzer.idioms.nests import Nests

_SAFE_FACTORS = ("int8_t", "uint8_t", "int16_t")  # whose product fits an int
_FACTORS = (("a", "ik"), ("b", "kj"))


def _for(name: str, first: str, end: str, falls: bool = False) -> str:
    if falls:
        return f"for (int {name} = {end} - 1; {name} >= {first}; {name}--)"
    return f"for (int {name} = {first}; {name} < {end}; {name}++)"


def _at(nests: Nests, array: str, row: str, column: str, slip: float = 0.06) -> str:
    def near(index: str) -> str:
        return index + nests.pick(" + 1", " - 1") if nests.random.random() < slip else index

    return f"{array}[({near(row)}) * ld + {near(column)}]"


def _term(nests: Nests, x: str, y: str) -> str:
    x, y = nests.tamed(x), nests.tamed(y)
    own = f"fabs({x} - {y})" if nests.is_float else f"({x} * {y} >> 2)"
    return nests.pick(*[f"{x} * {y}"] * 3, f"{x} + {y}", f"3 * {x} * {y}", own, f"MIN({x}, {y})")


def _update(nests: Nests, target: str, term: str) -> str:
    held = target if nests.is_float else f"(unsigned){target}"
    return nests.pick(
        *[f"{target} += {term};"] * 4,
        f"{target} -= {term};",
        f"{target} = {nests.pick('MIN', 'MAX')}({held}, {term});",
        f"if ({term} < {held}) {target} = {term};",
    )


def product(nests: Nests) -> str:
    pick, random = nests.pick, nests.random
    x = _at(nests, pick(*"aaaaac"), *random.sample("ik", 2))
    y = pick(*[_at(nests, pick(*"bbba"), *random.sample("kj", 2))] * 4, "b[j + k]", "b[k]")
    target, term = _at(nests, "c", "i", "j", 0), _term(nests, x, y)
    if not nests.is_float and all(nests.types[each[0]] in _SAFE_FACTORS for each in (x, y)):
        term = f"(unsigned)({x} * {y})"
    rows = _for("i", "0", "n", random.random() < 0.15)
    if random.random() < 0.35:
        loops = [rows, _for("j", "0", "m"), _for("k", "0", pick("n", "m", "3"))]
        return " ".join([*random.sample(loops, 3), "{", _update(nests, target, term), "}"])
    columns = _for("j", *pick("0,m", "0,m", "0,i + 1", "i,m").split(","))
    inner = _for("k", *pick("0,m", "0,n", "0,i", "0,j", "j,n", "0,7").split(","))
    kind = nests.types["c"] if nests.is_float else "unsigned"
    first, total, last = random.choice(
        [
            (f"{target} = {nests.tamed(target)};", target, ""),
            (f"{kind} sum = 0;", "sum", f"{target} {pick('=', '+=')} sum;"),
            (f"s = {nests.tamed(target)};", "s", f"{target} = s / 2;"),
        ]
    )
    last += pick("", "", "", f" {_at(nests, 'c', 'j', 'i')} = {nests.tamed(target)};")
    return f"{rows} {columns} {{\n{first}\n{inner} {{ {_update(nests, total, term)} }}\n{last}\n}}"


def stencil(nests: Nests) -> str:
    random, is_flat = nests.random, nests.random.random() < 0.3

    def sweep(written: str, read: str) -> str:
        def at(array: str, reach: int) -> str:
            row, column = (f"{name} + {random.randint(-reach, reach)}" for name in "ij")
            return f"{array}[{column}]" if is_flat else f"{array}[({row}) * ld + {column}]"

        terms = (nests.tamed(at(read, random.choice((1, 1, 2)))) for _ in range(3))
        rows = "" if is_flat else _for("i", "1", "n - 1", random.random() < 0.1)
        columns = _for("j", nests.pick("1", "1", "2"), "m - 1", random.random() < 0.1)
        return f"{rows} {columns} {{ {at(written, 0)} = ({' + '.join(terms)}) / 2; }}"

    pairs = random.choice((["cc"], ["ca", "ac"], ["ca", "ac"], ["cc", "ac"]))
    steps = nests.pick(_for("k", "0", "3"), _for("k", "0", "n / 4"), "")
    return "\n".join([f"{steps} {{", *(sweep(*pair) for pair in pairs), "}"])


def factorisation(nests: Nests) -> str:
    pick, target = nests.pick, _at(nests, "a", "i", "j", 0)
    other = _at(nests, pick(*"aaab"), *nests.random.sample("kj", 2), 0.03)
    update = _update(nests, target, _term(nests, _at(nests, "a", "i", "k", 0.03), other))
    scale = pick(f"{target} /= 3;", f"{target} += {nests.tamed(_at(nests, 'a', 'j', 'j'))};", "")
    rows = _for("i", "0", "n")
    lower = f"{_for('j', '0', 'i')} {{ {_for('k', '0', 'j')} {{ {update} }} {scale} }}"
    upper = f"{_for('j', 'i', 'n')} {_for('k', '0', 'i')} {{ {update} }}"
    first = pick("0", "k + 1")
    trailing = f"{_for('i', first, 'n')} {_for('j', first, 'n')} {{ {update} }}"
    between = f"{_for('j', 'i + 1', 'n')} {_for('k', 'i + 1', 'j')} {{ {update} }}"
    return pick(
        f"{rows} {{ {lower} }}",
        f"{rows} {{ {lower}\n{upper} }}",
        f"{_for('k', '0', 'n')} {trailing}",
        f"{_for('i', '0', 'n', falls=True)} {between}",
    )


def scratch_row(nests: Nests) -> str:
    pick = nests.pick
    term = _term(nests, _at(nests, "a", "i", "k"), _at(nests, "b", "k", "j"))
    summed = f"c[j] = 0; {_for('k', '0', 'm')} {{ c[j] += {term}; }}"
    carried = f"c[j] = {nests.tamed(_at(nests, 'a', 'i', 'j'))} + {nests.tamed('c[j - 1]')};"
    filling = f"{_for('j', pick('0', '0', '0', '1'), 'm')} {{ {pick(summed, summed, carried)} }}"
    using = f"{_for('j', '0', 'm', nests.random.random() < 0.3)} {{ {_at(nests, 'a', 'i', 'j')}"
    return f"{_for('i', '0', 'n')} {{\n{filling}\n{using} = c[{pick('j', 'j', 'j + 1')}]; }}\n}}"


def pointer_walk(nests: Nests) -> str:
    pick, types = nests.pick, nests.types
    start, step = pick("a + i * ld,*p++", "a + i,*p++", "a + i * ld + m,*--p").split(",")
    term = f"{nests.tamed(step)} {pick('*', '*', '-')} {nests.tamed('*q++')}"
    loop = pick(
        "unsigned left = m; while (left--)",
        "for (int left = m; left > 0; left--)",
        "for (size_t j = 0; j < (size_t)m; j++)",
        f"const {types['b']} *end = q + m; while (q != end)",
    )
    first, target, last = nests.random.choice(
        [("s = 0;", "s +=", "*out++ = s;"), ("", "*out++ =", ""), ("", "*out +=", "out++;")]
    )
    pointers = f"const {types['a']} *p = {start}; const {types['b']} *q = b{pick('', ' + i')};"
    body = f"{pointers}\n{first} {loop} {{ {target} {term}; }} {last}"
    return f"{{ {types['c']} *out = c;\n{_for('i', '0', 'n')} {{\n{body}\n}} }}"


def _sum_over_pairs(nests: Nests, update: str) -> str:
    """`update` adds something of `x` and `y` to `sum`."""
    kind, random = nests.types["c"], nests.random
    x, y = (_at(nests, array, *random.sample(index, 2)) for array, index in _FACTORS)
    body = f"{kind} x = {x}, y = {y}; {update}"
    inner = _for("k", *nests.pick("0,m", "0,n", "0,j").split(","))
    columns = _for("j", *nests.pick("0,m", "0,m", "0,i + 1").split(","))
    last = f"{_at(nests, 'c', 'i', 'j', 0)} = sum;"
    return f"{_for('i', '0', 'n')} {columns} {{\n{kind} sum = 0;\n{inner} {{ {body} }}\n{last}\n}}"


def guarded_floats(nests: Nests) -> str:
    """Where its test fails, the value may raise a floating-point exception."""
    if not nests.is_float:
        return product(nests)
    x, y = nests.random.sample("xy", 2)
    test, value = nests.random.choice(
        [
            (f"{y} != 0", f"{x} / {y}"),
            (f"{y} != 0 && {x} / {y} > 1", f"{x} - {y}"),
            (f"fabs({y}) < 100", f"(int){y} + {x}"),
            (f"{y} == {y} && {x} == {x}", f"MIN({x}, {y})"),
            (f"{x} < 50 && {y} < 50", f"{x} - (double)(float){y}"),
        ]
    )
    update = nests.pick(f"sum += {test} ? {value} : 1;", f"if ({test}) sum += {value};")
    return _sum_over_pairs(nests, update)


def rounded_products(nests: Nests) -> str:
    """No product shares an expression with a sum, so none may fuse under -ffp-contract=on."""
    update = nests.pick(
        "sum += times(x, y);",
        "sum = plus(sum, x * y);",
        "sum -= plus(-times(x, x), y);",
        "sum += k < i ? x * y : y;",
        f"{nests.types['c']} p = x * y; sum += p;",
    )
    return _sum_over_pairs(nests, update)


def channels(nests: Nests) -> str:
    """Pixels or complex numbers, whose channels lie side by side."""
    pick, count = nests.pick, nests.random.choice((2, 3, 3, 4))

    def at(array: str, channel: str, x: str = "j") -> str:
        return _at(nests, array, f"{count} * i", f"{count} * ({x}) + {channel}", slip=0.04)

    rows = f"{_for('i', '0', 'n / 4')} {_for('j', '0', 'm')}"
    if nests.random.random() < 0.5:
        term = _term(nests, at(pick(*"aaac"), "k", "j + t"), pick("b[t]", "b[t]", "b[k]"))
        taps = f"{_for('t', '0', pick('1', '3', 'n / 8'))} {at('c', 'k')} += {term};"
        return f"{rows} {_for('k', '0', str(count))} {taps}"
    source, kind = pick(*"aac"), nests.types["s"]
    used = [str(n) for n in range(count) if nests.random.random() < 0.95] or ["0"]
    loads = [f"{kind} v{n} = {at(source, n)};" for n in used]
    stores = [f"{at('c', n)} = {_term(nests, f'v{n}', f'v{pick(*used)}')};" for n in used]
    return "\n".join([f"{rows} {{", *loads, *stores, "}"])


def small_integers(nests: Nests) -> str:
    """Arithmetic on bytes, whose values fit 16 bits, or just fail to. None overflows an int."""
    pick = nests.pick
    if nests.is_float:
        return stencil(nests)

    def value(depth: int, leaves: tuple[str, ...]) -> str:
        if depth == 0:
            element = _at(nests, pick(*"ab"), "i", "j", slip=0.5)
            return pick(*[f"({pick('uint8_t', 'uint8_t', 'int8_t')}){element}"] * 3, *leaves)
        x, y = value(depth - 1, leaves), value(nests.random.randrange(depth), leaves)
        factor = pick("2", "3", "-2", "77", "128", "129") if depth == 1 else "2"
        options = (f"{x} + {y}", f"{x} - {y}", f"{factor} * {x}", f"{x} >> 2", f"{x} / 3")
        others = (f"MIN({x}, {y})", f"MAX({x}, 40)", f"{x} > 100 ? {y} : -{x}", f"{x} & 1023")
        return f"({pick(*options, *options[:3], *others, f'(int8_t){x}', f'{x} % 5')})"

    first, second = value(2, ("(uint8_t)j", "9")), value(3, ("v", "(int8_t)n"))
    change = pick("", "", f"if ({value(1, ('v',))} < 60) v = {value(1, ('v',))};")
    body = f"int v = {first}; {change} {_at(nests, 'c', 'i', 'j', 0)} = v + {second};"
    return f"{_for('i', '0', 'n')} {_for('j', '0', 'm')} {{ {body} }}"


def edges(nests: Nests) -> str:
    """A filter whose index is clamped, mirrored or tested at the border."""
    pick = nests.pick
    low, high = pick("0", "0", "1", "-at"), pick("m - 1", "m - 1", "m - 2", "m")
    row = pick("i", "i", "MAX(i - 1, 0)")
    fixed = pick(
        f"if (at < 0) {{ at = {low}; }} if (at >= m) {{ at = {high}; }}",
        f"if (at < 0) {{ at = {low}; }} else if (at > m - 1) {{ at = {high}; }}",
        f"at = at < 0 ? {low} : at >= m ? {high} : at;",
        "if (at < 0 || at >= m) continue;",
        "if (at >= m) { at -= m; }",
        f"if ({_at(nests, 'b', 'i', 'j')} > 0) {{ at = j; }}",
    )
    term = _term(nests, f"{pick(*'aaac')}[({row}) * ld + at]", "b[k + 2]")
    taps = _for("k", pick("-1", "-2", "0"), pick("2", "3"))
    body = f"{taps} {{ int at = j + k; {fixed} {_update(nests, 's', term)} }}"
    store = f"{_at(nests, 'c', 'i', 'j')} = s;"
    return f"{_for('i', '0', 'n')} {_for('j', '0', 'm')} {{ s = 0; {body} {store} }}"


def own_array(nests: Nests) -> str:
    """Sums in an array that the loop declares, and an assertion that may fail at some sizes."""
    pick, length = nests.pick, nests.pick("2", "3", "4")
    each = _for("k", "0", length)
    start = pick(" = {0};", " = {1, 2};", f"; {each} own[k] = b[k];")
    term = _term(nests, _at(nests, pick(*"aaac"), "i", "j"), "b[j + k]")
    check = pick("", "", "if (i >= n) __builtin_trap();", "if (i + j > 30) __assert_noted();")
    loops = pick(f"{_for('j', '0', 'm')} {each}", f"{each} {_for('j', '0', 'm')}")
    sums = f"{loops} {{ {check} {_update(nests, 'own[k]', term)} }}"
    store = pick(f"{each} {{ c[i * ld + k] = own[k]; }}", "c[i] = own[1];", "s = own[0];")
    return f"{_for('i', '0', 'n')} {{ {nests.types['s']} own[{length}]{start}\n{sums}\n{store} }}"


PATTERNS = (
    *(product, product, stencil, stencil),
    *(factorisation, scratch_row, pointer_walk, guarded_floats),
    *(channels, small_integers, edges, own_array),
)
