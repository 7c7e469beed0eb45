"""Nests that need more than arithmetic on vectors: dot products, library calls and branches."""

from fuzzer.idioms.nests import Nests
from fuzzer.idioms.patterns import _SAFE_FACTORS, _at, _for, _term, product


def grouped_products(nests: Nests) -> str:
    """A quantised product: short integer sums, which are then scaled."""
    pick, random = nests.pick, nests.random
    if not all(nests.types[array] in _SAFE_FACTORS for array in "ab"):
        return product(nests)
    length, first = random.choice((8, 16, 16, 24, 32, 32, 20)), pick("0", "0", "0", "8")
    step = pick(*["k"] * 9, "2 * k")
    row = pick("i * ld", "i * ld", "i")
    x = pick(f"b[{length} * j + k]", f"b[{length} * j + k]", "b[j * ld + k]", "a[j + k]", "b[j]")
    term = f"(unsigned)(a[{row} + {length} * j + {step}] * {x})"
    loop = f"{_for('k', first, str(length))} sum += {term};"
    target = pick("c[i]", "c[i]", _at(nests, "c", "i", "j"))
    use = pick(f"{target} += sum * (unsigned)b[j];", f"if (sum & 64) {target} = sum >> 9;")
    rows, groups = _for("i", "0", "n"), _for("j", "0", pick("m / 4", "m / 4", "3"))
    start = pick(*"00000001")
    if random.random() < 0.5:
        return f"{rows} {groups} {{ unsigned sum = {start}; {loop} {use} }}"
    again = pick(*["sum = 0;"] * 5, "sum = 1;", "if (j & 1) sum = 0;", "")
    return f"{rows} {{ unsigned sum = {start}; {groups} {{ {loop} {use} {again} }} }}"


def exact_calls(nests: Nests) -> str:
    """Roundings and roots, of halves and of numbers too large for an int."""
    if not nests.is_float:
        return sparse_updates(nests)
    pick, suffix = nests.pick, nests.pick("", "f")
    x = f"{_at(nests, 'a', 'i', 'j')} * {pick('1', '3', '200', '1e7f', '3e9f', '1e19f')}"
    x = pick(x, x, f"floor{suffix}({x}) / 2")
    rounding = pick("floor", "ceil", "trunc", "rint", "nearbyint", "round", "round", "sqrt")
    integer = pick("(int8_t)", "(uint16_t)", "(int)", "") + pick("lrint", "lround", "llrint")
    value = f"{pick(rounding, integer)}{suffix}({x})"
    return f"{_for('i', '0', 'n')} {_for('j', '0', 'm')} {_at(nests, 'c', 'i', 'j', 0)} = {value};"


def exponentials(nests: Nests) -> str:
    """Activations and the sum of a softmax, with arguments that overflow and underflow."""
    if not nests.is_float:
        return sparse_updates(nests)
    pick, x = nests.pick, _at(nests, "a", "i", "j")
    power = f"{pick('expf', 'expf', 'exp2f')}({x} * {pick('1', '-3', '40', '-300', '1e-30f')})"
    target, rows, columns = _at(nests, "c", "i", "j", 0), _for("i", "0", "n"), _for("j", "0", "m")
    if nests.random.random() < 0.3:
        body = f"{target} = {power}; sum += {target};"
        return f"{rows} {{ float sum = 0; {columns} {{ {body} }} total += sum; }}"
    value = pick(power, f"{x} / (1 + {power})", f"{x} > 0 ? {x} : {power} - 1")
    return f"{rows} {columns} {target} = {value};"


def sparse_updates(nests: Nests) -> str:
    """An element changes only where it passes a test."""
    target, other = _at(nests, "c", "i", "j", 0), _at(nests, "a", "i", "j")
    test = f"(uint8_t)((unsigned){target} ^ (unsigned){other}) < {nests.pick('9', '128', '250')}"
    test = f"{target} < {other}" if nests.is_float else test
    update = f"if ({test}) {target} = {_term(nests, target, other)};"
    return f"{_for('i', '0', 'n')} {_for('j', '0', nests.pick('m', 'm', '18'))} {{ {update} }}"


def branches(nests: Nests) -> str:
    """Arms that store to the same elements, and read neighbours that stop at the edges."""
    pick, random = nests.pick, nests.random
    near = ("j", "j", "j", "(j > 0 ? j - 1 : 0)", "(j < m - 1 ? j + 1 : m - 1)", "j + 1")
    columns = random.sample(near, 2)

    def value() -> str:
        element = _at(nests, pick(*"a" * 30, *"bc"), "i", pick(*columns), 0)
        return nests.tamed(pick(element, element, element, "v", "j"))

    def arm(depth: int) -> str:
        if depth and random.random() < 0.5:
            return choice(depth - 1)
        targets = [_at(nests, "c", "i", column, 0.01) for column in written]
        stores = [f"{each} = {value()} + {value()};" for each in targets if random.random() < 0.98]
        return " ".join([pick("", "", f"v = {value()};"), *stores])

    def choice(depth: int) -> str:
        test = pick(f"{value()} * 2 < v", f"(int8_t)(3 * j) < i && {value()} < v", "(i ^ j) & 1")
        return f"if ({test}) {{ {arm(depth)} }} else {{ {arm(depth)} }}"

    written = random.choice((["j"], ["j"], ["2 * j", "2 * j + 1"]))
    first = " + ".join(nests.tamed(_at(nests, "a", "i", each, 0)) for each in (columns[0], "j"))
    kind = nests.types["s"] if nests.is_float else "unsigned"
    body = f"{kind} v = {first}; (void)v; {choice(1)}"
    return f"{_for('i', '0', 'n')} {_for('j', '0', 'm')} {{ {body} }}"


LANE_PATTERNS = (grouped_products, exact_calls, exponentials, sparse_updates, branches)
