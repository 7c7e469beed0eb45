"""Integers that each pass takes from the last: generators, hashes, running sums and checksums."""

from fuzzer.idioms.writing import Dice, Sample, function, loop

_FACTORS = ("1664525u", "31u", "2u", "6364136223846793005ull", "-1", "-3", "0u", "65536u")


def linear_recurrences(dice: Dice) -> Sample:
    data = dice.pick("uint8_t", "uint8_t", "int8_t", "int16_t", "uint32_t", "int32_t")
    result = dice.pick("uint8_t", "uint16_t", "uint32_t", "uint32_t", "uint64_t")
    kinds = {name: dice.pick(*["uint32_t"] * 8, "uint64_t", "uint16_t") for name in "stw"}
    out = dice.pick("c[i * ld + j]", "c[i * ld + j]", "c[i * ld + j]", "c[i * ld + m - 1 - j]")

    def term(*states: str) -> str:
        own = ("a[i * ld + j]", "a[i * ld + j]", "b[j]", "b[i]", "j", "ld", "12345", "v", *states)
        one = f"(uint32_t){dice.pick(*own, *[out] * dice.chance(0.2))}"
        return dice.pick(one, one, one, f"({one} ^ 5u)", f"{one} * (uint32_t){dice.pick(*own)}")

    def update(name: str, *states: str) -> str:
        factor, added = dice.pick(*_FACTORS), term(*states)
        forms = (
            *[f"{name} += {added};", f"{name} = {name} * ({kinds[name]}){factor} * 1u + {added};"]
            * 3,
            f"{name} = ({name} << 5) {dice.pick('+', '-')} {name} + {added};",
            f"{name} = {added} - {name};",
            f"{name} = {added};",
            f"v = {name} * 69069u + {added}; {name} = v;",
            f"if ({term()} & 4) {name} {dice.pick('+=', '+=', '-=', '=')} {added};",
            dice.pick(f"{name} = ({name} ^ {added}) * 3u;", f"if ({name} & 1) {name} += {added};"),
        )
        return dice.pick(*forms).replace(f"(uint16_t){factor}", f"(uint32_t){factor}")

    def use(name: str) -> str:
        return dice.pick(
            f"{out} = {name} >> {dice.pick(0, 3, 9)};",
            f"{out} += {name} + {term()};",
            f"if ({name} & 64) {out} ^= {name};",
            f"{out} = wave[({name} >> 3 ^ b[j]) & 7];",
            f"v = {name} + 1u;",
            *[f"w += {name}{dice.pick('', '', ' * 3u', ' >> 1', f' + {term()}')};"] * 3,
        )

    steps = [update("s", *"t" * dice.chance(0.1))]
    steps += (use("s") for _ in range(dice.pick(0, 1, 1, 1, 2)))
    steps += [update("s")] * dice.chance(0.3)
    if dice.chance(0.4):
        steps += [update("t", "s", "s"), dice.maybe(0.5, use("t"))]
    if dice.chance(0.3):
        dice.shuffle(steps)
    declared = [
        f"{kinds[name]} {name} = 77777u * (uint32_t)(n + {n});" for n, name in enumerate("stw")
    ]
    results = "total = (uint32_t)(s ^ s >> 15 ^ t * 3u ^ w * 5u);"
    row = loop("j", dice.pick("m", "m", "m", "i", "24"), "uint32_t v = b[j]; (void)v;", *steps)
    if dice.chance(0.3):
        body = [loop("i", "n", *declared, row, "c[-1 - i] = s ^ t * 3u ^ w * 5u;")]
    else:
        body = [*declared, loop("i", "n", row), results]
    wave = "static const uint8_t wave[8] = {0, 9, 20, 255, 31, 7, 128, 2}; (void)wave;"
    return Sample(function(f"const {data} *a, const {data} *b, {result} *c", wave, *body))
