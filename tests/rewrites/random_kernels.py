"""Random kernels that are free of undefined behaviour and of warnings."""

from random import Random

from hypothesis import strategies
from random_lanes import LANE_PATTERNS
from random_nests import Nests
from random_patterns import PATTERNS, rounded_products

_FLOATS = ("float", "double")
_NARROW = ("int8_t", "uint8_t", "int16_t", "uint16_t")
_INTEGERS = (*_NARROW, "int32_t", "uint32_t", "int64_t")


def kernels() -> strategies.SearchStrategy[str]:
    return strategies.randoms(use_true_random=True).map(random_kernel)


def unfusable_kernel(random: Random) -> str:
    kind = random.choice(_FLOATS)
    helpers = (
        f"static __attribute__((unused)) {kind} {name}({kind} x, {kind} y) {{ return x {sign} y; }}"
        for name, sign in (("times", "*"), ("plus", "+"))
    )
    body = rounded_products(Nests(random, True, dict.fromkeys("abcs", kind)))
    header = f"void kernel(int n, int m, int ld, {kind} *a, {kind} *b, {kind} *c)"
    return "\n".join([*helpers, header, "{", body, "}"])


def random_kernel(random: Random) -> str:
    is_float = random.random() < 0.6
    family = _FLOATS if is_float else _INTEGERS
    types = dict(zip("abcs", random.choices(random.sample(family, 2), (4, 1), k=4), strict=True))
    if random.random() < 0.15:
        types["b"] = random.choice(_NARROW)  # it is only ever read
    if not is_float and random.random() < 0.2:
        types |= {array: random.choice(_NARROW[:3]) for array in "ab"}  # their products fit an int
    nests = Nests(random, is_float, types)
    body = [
        random.choice(PATTERNS + LANE_PATTERNS)(nests)
        if random.random() < 0.6
        else nests.loop("", random.choice((2, 2, 3)))
        for _ in range(random.choice((1, 1, 1, 2)))
    ]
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
