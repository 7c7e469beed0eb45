"""The C conditions that send each workload to the code that was chosen for it."""

import itertools
import math
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from itercomp.core.spec import Arguments

Choice = TypeVar("Choice", bound=Hashable)
ALWAYS = "1"


def conditions(
    chosen: Sequence[tuple[Arguments, Choice]], spellings: Mapping[str, str]
) -> list[tuple[str, Choice]] | None:
    """The first that holds decides. None if the integers in `spellings` cannot tell them apart.

    n=16: a, n=64: a, n=1024: b   ->   n < 256: a,  1: b
    """
    if len({choice for _, choice in chosen}) == 1:
        return [(ALWAYS, chosen[0][1])]
    splits = [
        (name, low, high)
        for name in spellings
        for low, high in itertools.pairwise(sorted({int(args[name]) for args, _ in chosen}))
    ]
    if not splits:
        return None

    def merit(split: tuple[str, int, int]) -> tuple[int, float]:
        """Few branches, and then the widest gap."""
        name, low, high = split
        branches = {(args[name] < high, choice) for args, choice in chosen}
        return -len(branches), high / max(low, 1)

    name, low, high = max(splits, key=merit)
    below = conditions([entry for entry in chosen if entry[0][name] < high], spellings)
    above = conditions([entry for entry in chosen if entry[0][name] >= high], spellings)
    if below is None or above is None:
        return None
    test = f"{spellings[name]} < {max(math.isqrt(low * high), low + 1) if low > 0 else high}"
    return [(_both(test, rest), choice) for rest, choice in below] + above


def _both(outer: str, inner: str) -> str:
    """An inner bound on the same name is the tighter one, and makes the outer needless."""
    if inner == ALWAYS:
        return outer
    return inner if outer.split()[0] in inner.split() else f"{outer} && {inner}"
