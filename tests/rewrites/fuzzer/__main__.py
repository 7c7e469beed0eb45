"""Holds random points of random kernels to the original, bit for bit, under the sanitizers.

The table counts the kernels whose rewritten loops ran, those of them that had no loop refused
(whole) or had vectors, and the pairs whose rewritten loops ran. An unsound kernel disagrees with
itself: that is a fault of the fuzzer or of a C compiler.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

import click
from tabulate import tabulate

from fuzzer.attempts import BUILDS, COLUMNS, Hunt
from fuzzer.idioms import IDIOMS
from itercomp.compiler.analysis import dependences

_CHUNK = 60


def ignore_dependences() -> None:
    dependences._between = lambda *_: ()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--idiom", "idioms", type=click.Choice(list(IDIOMS)), multiple=True, help="Or all.")
@click.option("--pairs", default=10_000, help="Of a kernel and a point.")
@click.option("--kernels", type=int, help="Stop after so many, even with fewer pairs.")
@click.option("--points", default=8, help="For each kernel.")
@click.option("--having", default="", help="Only points whose parameters match this pattern.")
@click.option("--seed", default=0, help="Of each idiom's first kernel.")
@click.option("--jobs", type=int, help="Processes. One for each core, if not given.")
@click.option("--faults", "kept", type=Path, default="fuzz-faults", help="A folder for each.")
@click.option("--shrink", "tries", default=100, help="The most tries to make a fault smaller.")
@click.option("--build", type=click.Choice(list(BUILDS)), default="sanitized", help="Of variants.")
@click.option("--illegal", is_flag=True, help="Ignore dependences, to show that it can fail.")
def main(idioms, pairs, kernels, points, having, seed, jobs, kept, tries, build, illegal) -> None:
    hunt, total = Hunt(points, kept, tries, build, having), Counter()
    counts = {idiom: Counter() for idiom in idioms or IDIOMS}
    # Idioms that are always refused would never make up the pairs.
    cases = islice(((idiom, n) for n in count(seed) for idiom in counts), kernels or 10 * pairs)
    with ProcessPoolExecutor(jobs, initializer=ignore_dependences if illegal else None) as pool:
        while not (illegal and total["faults"]):
            wanted = -((total["pairs"] - pairs) // points)
            if not (chunk := list(islice(cases, max(0, min(_CHUNK, wanted))))):
                break
            names, seeds = zip(*chunk, strict=True)
            for idiom, counted in zip(names, pool.map(hunt.attempt, names, seeds), strict=True):
                counts[idiom] += counted
                total += counted
            click.echo(f"to seed {seeds[-1]}: {total['pairs']} pairs, {total['faults']} faults")
    rows = ([name, *(each[c] for c in COLUMNS)] for name, each in [*counts.items(), ("all", total)])
    click.echo(tabulate(rows, ["idiom", *COLUMNS]))
    raise SystemExit(bool(total["faults"] or total["unsound"]))


if __name__ == "__main__":
    main()
