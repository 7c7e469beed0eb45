"""A case is a kernel of some idiom, and a way to build it. Its name and seed decide both."""

from dataclasses import replace
from random import Random

from differential import Setup, simd_flags

from fuzzer.idioms import IDIOMS
from fuzzer.idioms.writing import Dice
from itercomp.core.spec import Spec

# What random statements draw. Kernels over flat arrays draw none, so rewrites are held to these.
_SILENCED = ("-Wno-unused", "-Wno-self-assign", "-Wno-tautological-compare", "-Wno-sequence-point")
_MEANINGS = ("-fwrapv", "-ftrapv", "-frounding-math", "-fno-trapping-math", "-fno-strict-aliasing")


def random_case(idiom: str, seed: int, points: int) -> tuple[str, Setup]:
    dice = Dice(f"{idiom} {seed}")
    sample = IDIOMS[idiom](dice)
    setup = _random_setup(dice, points, sample.compiler or dice.pick("gcc", "clang"))
    flags = (*setup.flags, *sample.flags, *_SILENCED * ("void caller" in sample.text))
    return sample.text, replace(setup, flags=flags, standard=sample.standard, usual=sample.usual)


def _random_setup(random: Random, points: int, compiler: str) -> Setup:
    setup = Setup(
        compiler=compiler,
        flags=random.choice([*simd_flags(), ("-march=native",)]),
        tracer="clang",
        optimised=random.random() > 0.9,
        points=points,
        seed=random.randrange(1000),
        size=random.choice((24, 120, 120, 700)),
        space=random.choices(("loops", "sequences", "tile-unroll"), (8, 1, 1))[0],
        isa=random.choice(("auto", "auto", "project")),
        extremes=True,
        in_program=True,
    )
    if random.random() < 0.2:
        setup = replace(setup, flags=(*setup.flags, random.choice(_MEANINGS)))
    if setup.space == "loops" and setup.size < 700 and random.random() < 0.4:
        names = random.sample(("n", "m", "ld", "rows"), random.randint(1, 4))
        setup = replace(setup, constants=tuple(names))
    if setup.compiler == "gcc" and random.random() < 0.15:
        return replace(setup, flags=(*setup.flags, "-fopenmp"), spec=Spec(threads=2))
    # The sanitizer sees the end of a block from the heap, but not that of a slot in a pool.
    specs = Spec(max_static=0, max_stack=4096), Spec(heap=True, max_stack=65536), Spec()
    return replace(setup, spec=random.choices(specs, (1, 6, 3))[0])
