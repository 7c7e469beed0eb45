"""The trip counts and the work of a band (perfectly nested loops) at the tuned sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints, Nest
from itercomp.compiler.ir.schedule import Band, Node, Tile, outside_tiles
from itercomp.compiler.polyhedra.sets import project
from itercomp.compiler.polyhedra.tuned_sizes import at_tuned_sizes

_SAMPLES = 120
_Bounds = Sequence[tuple[int, Affine]]  # of one counter: its factor in a constraint, and the rest


@dataclass(frozen=True, slots=True)
class BandShape:
    runs: float  # of its operation
    trips: Mapping[str, int]  # the usual length of each loop, with the other counters fixed
    ragged: frozenset[str]  # the loops whose length varies


def band_shape(band: Band, around: Sequence[Node], nest: Nest) -> BandShape:
    """Estimated from random runs, each weighted by the number of choices that led to it."""
    operation = band.operation
    tiles = [node for node in around if isinstance(node, Tile)]
    untiled = at_tuned_sizes(outside_tiles(operation, frozenset(t.origin for t in tiles)), nest)
    domain = at_tuned_sizes(operation.domain, nest)
    placed = [(tile, tile.position(operation).at(nest.values)) for tile in tiles]

    total, bounds = 0.0, {counter: _bounds(domain, counter) for counter in band.counters}
    lengths: dict[str, list[int]] = {counter: [] for counter in band.counters}
    for run, weight in _random_runs(untiled, operation.counters):
        values = dict(run)
        for tile, position in placed:
            place = position.evaluate(values)
            values[tile.origin] = place - place % tile.size.constant
        if all(constraint.evaluate(values) >= 0 for constraint in domain):
            total += weight
            for counter, found in lengths.items():
                found.append(len(_values(bounds[counter], values)))
    return BandShape(
        total / _SAMPLES * nest.calls,
        {c: round(sum(found) / len(found)) if found else 1 for c, found in lengths.items()},
        frozenset(counter for counter, found in lengths.items() if len(set(found)) > 2),
    )


@lru_cache(256)  # they are the same for every size of the tiles
def _random_runs(
    domain: Constraints, counters: tuple[str, ...]
) -> Sequence[tuple[Mapping[str, int], float]]:
    levels = [_bounds(project(domain, counters[at + 1 :]), c) for at, c in enumerate(counters)]
    random, runs = Random(0), []
    for _ in range(_SAMPLES):
        values: dict[str, int] = {}
        weight = 1.0
        for counter, bounds in zip(counters, levels, strict=True):
            if not (choices := _values(bounds, values)):
                break
            values[counter] = choices[int(random.random() * len(choices))]
            weight *= len(choices)
        else:
            runs.append((values, weight))
    return runs


def _bounds(constraints: Constraints, counter: str) -> _Bounds:
    return [(c[counter], c.without(counter)) for c in constraints if c[counter]]


def _values(bounds: _Bounds, others: Mapping[str, int]) -> range:
    firsts, lasts = [], []
    for factor, rest in bounds:
        if factor > 0:
            firsts.append(-(rest.evaluate(others) // factor))
        else:
            lasts.append(rest.evaluate(others) // -factor)
    return range(max(firsts, default=0), min(lasts, default=-1) + 1)
