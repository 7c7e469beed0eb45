"""Kernels over three flat arrays, which they may reach through helpers, structs or a class."""

from collections.abc import Callable
from random import Random

from fuzzer.idioms.accessors import with_accessors, with_struct_arrays
from fuzzer.idioms.lanes import LANE_PATTERNS, exact_calls, grouped_products
from fuzzer.idioms.nests import Nests
from fuzzer.idioms.patterns import PATTERNS, guarded_floats, rounded_products, small_integers
from fuzzer.idioms.writing import Sample

_FLOATS = ("float", "double")
_NARROW = ("int8_t", "uint8_t", "int16_t", "uint16_t")
_INTEGERS = (*_NARROW, "int32_t", "uint32_t", "int64_t")
_FLOAT_SHARES = {grouped_products: 0, small_integers: 0, exact_calls: 1, guarded_floats: 1}


def around(pattern: Callable[[Nests], str] | None, random: Random) -> Sample:
    """With no `pattern`, it has any one or two."""
    text, is_cplusplus = _kernel(pattern, random), random.random() < 0.4
    if random.random() < 0.3 and (indirect := with_accessors(text, random, is_cplusplus)):
        return Sample(indirect, "c++17" if is_cplusplus else "")
    if random.random() < 0.1 and (paired := with_struct_arrays(text, random)):
        return Sample(paired)
    return Sample(text)


def unfusable_products(random: Random) -> Sample:
    kind = random.choice(_FLOATS)
    helpers = (
        f"static __attribute__((unused)) {kind} {name}({kind} x, {kind} y) {{ return x {sign} y; }}"
        for name, sign in (("times", "*"), ("plus", "+"))
    )
    body = rounded_products(Nests(random, True, dict.fromkeys("abcs", kind)))
    header = f"void kernel(int n, int m, int ld, {kind} *a, {kind} *b, {kind} *c)"
    text = "\n".join([*helpers, header, "{", body, "}"])
    return Sample(text, compiler="clang", flags=("-march=native", "-ffp-contract=on"))


def _kernel(pattern: Callable[[Nests], str] | None, random: Random) -> str:
    is_float = random.random() < _FLOAT_SHARES.get(pattern, 0.6)
    family = _FLOATS if is_float else _INTEGERS
    types = dict(zip("abcs", random.choices(random.sample(family, 2), (4, 1), k=4), strict=True))
    if random.random() < 0.15:
        types["b"] = random.choice(_NARROW)  # it is only ever read
    if not is_float and (pattern is grouped_products or random.random() < 0.2):
        types |= {array: random.choice(_NARROW[:3]) for array in "ab"}  # their products fit an int
    nests = Nests(random, is_float, types)
    body = [
        random.choice(PATTERNS + LANE_PATTERNS)(nests)
        if random.random() < 0.6
        else nests.loop("", random.choice((2, 2, 3)))
        for _ in range(random.choice((1, 1, 1, 2)))
    ]
    body = [pattern(nests)] if pattern else body
    parameters = ", ".join(f"{types[name]} *{name}" for name in "abc")
    typedefs = []
    if random.random() < 0.1:
        typedefs = [f"typedef {types['c']} __attribute__((may_alias)) any;"]
        parameters = parameters.replace(f"{types['c']} *c", "any *c")
    ending = random.choice(("total = (double)s + (double)t + i;", "(void)s; (void)t; (void)i;"))
    lines = [f"{types['s']} s = 1, t = 2;", "int i = -7;", *body, ending]
    header = f"void kernel(int n, int m, int ld, {parameters})"
    if random.random() < 0.15:
        # All of it in a helper, which is rewritten only if it is inlined into the kernel's loop.
        helper = [header.replace("void kernel", "static void work"), "{", *lines, "}"]
        call = "for (int once = 0; once < 1; once++) work(n, m, ld, a, b, c);"
        return "\n".join([*typedefs, *helper, header, f"{{ (void)rows; (void)total; {call} }}"])
    return "\n".join([*typedefs, header, "{", *lines, "}"])
