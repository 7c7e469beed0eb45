"""Holds random points of random kernels to the original, bit for bit, under the sanitizers."""

import re
import shutil
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from differential import Result, Setup, compare, simd_flags
from random_accessors import with_accessors, with_struct_arrays
from random_kernels import random_kernel, unfusable_kernel

from itercomp.compiler.analysis import dependences
from itercomp.core.errors import CannotTune
from itercomp.core.spec import Spec

_CHUNK = 60
_MEANINGS = ("-fwrapv", "-ftrapv", "-frounding-math", "-fno-trapping-math", "-fno-strict-aliasing")


def random_setup(random: Random, points: int) -> Setup:
    setup = Setup(
        compiler=random.choice(("gcc", "clang")),
        flags=random.choice([*simd_flags(), ("-march=native",)]),
        tracer="clang",
        optimised=random.random() > 0.9,
        points=points,
        seed=random.randrange(1000),
        size=random.choice((24, 120, 120, 700)),
        space=random.choices(("loops", "sequences", "tile-unroll"), (8, 1, 1))[0],
        isa=random.choice(("auto", "project")),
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


def random_case(random: Random, points: int) -> tuple[str, Setup]:
    setup = random_setup(random, points)
    if setup.compiler == "clang" and random.random() < 0.1:
        flags = (*setup.flags, "-march=native", "-ffp-contract=on")
        return unfusable_kernel(random), replace(setup, flags=flags)
    text, is_cplusplus = random_kernel(random), random.random() < 0.4
    if random.random() < 0.3 and (indirect := with_accessors(text, random, is_cplusplus)):
        return indirect, replace(setup, standard="c++17" if is_cplusplus else "")
    if random.random() < 0.1 and (paired := with_struct_arrays(text, random)):
        return paired, setup
    return text, setup


def tally(result: Result) -> Counter[str]:
    structures = (
        s for text in result.sources for s in set(re.findall(r"STRUCTURE=(\w+)", text)) or ["none"]
    )
    counts = Counter(kernels=1, pairs=len(result.sources), rewritten=len(result.ran))
    return counts + Counter(f"structure {name}" for name in structures)


def attempt(points: int, kept: Path, seed: int) -> Counter[str]:
    text, setup = random_case(Random(seed), points)
    with TemporaryDirectory() as folder:
        try:
            return tally(compare(text, Path(folder), setup))
        except CannotTune:
            return Counter(refused=1)
        except Exception:
            shutil.copytree(folder, kept / str(seed), dirs_exist_ok=True)
            (kept / str(seed) / "fault.txt").write_text(f"{setup}\n{traceback.format_exc()}")
            return Counter(faults=1)


def ignore_dependences() -> None:
    dependences._between = lambda *_: ()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--pairs", default=10_000, help="Of a kernel and a point.")
@click.option("--points", default=8, help="For each kernel.")
@click.option("--seed", default=0, help="Of the first kernel.")
@click.option("--faults", "kept", type=Path, default="fuzz-faults", help="A folder for each seed.")
@click.option("--illegal", is_flag=True, help="Ignore dependences, to show that it can fail.")
def main(pairs: int, points: int, seed: int, kept: Path, illegal: bool) -> None:
    counts: Counter[str] = Counter()
    seeds = count(seed)
    with ProcessPoolExecutor(initializer=ignore_dependences if illegal else None) as pool:
        while counts["pairs"] < pairs and not (illegal and counts["faults"]):
            chunk = [next(seeds) for _ in range(min(_CHUNK, -(-pairs // points)))]
            counts += sum(pool.map(partial(attempt, points, kept), chunk), Counter())
            click.echo(f"to seed {chunk[-1]}: {counts['pairs']} pairs, {counts['faults']} faults")
    for name, number in sorted(counts.items()):
        click.echo(f"{number:7} {name}")
    raise SystemExit(bool(counts["faults"]))


if __name__ == "__main__":
    main()
