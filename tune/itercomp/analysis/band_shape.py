"""How much work a band does in the call that is tuned, and how long its loops are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from itercomp.core.affine import Affine
from itercomp.core.nest import Constraints, Nest
from itercomp.core.schedule import Band, Node, Tile, outside_tiles
from itercomp.polyhedra.sets import greatest, least, project

_SAMPLES = 120


@dataclass(frozen=True, slots=True)
class BandShape:
    runs: float  # of its operation
    trips: Mapping[str, int]  # the usual length of each loop, with the other counters fixed
    ragged: frozenset[str]  # the loops whose length varies


def at_tuned_sizes(constraints: Constraints, nest: Nest) -> Constraints:
    return tuple(constraint.at(nest.values) for constraint in constraints)


def extent(domain: Constraints, position: Affine, nest: Nest) -> int:
    """How many values lie between the least position and the greatest."""
    *numeric, position = at_tuned_sizes((*domain, position), nest)
    low, high = least(tuple(numeric), position), greatest(tuple(numeric), position)
    return 1 if low is None or high is None else high - low + 1


def band_shape(band: Band, around: Sequence[Node], nest: Nest) -> BandShape:
    """Estimated from random runs, each weighted by the number of choices that led to it."""
    operation = band.operation
    tiles = [node for node in around if isinstance(node, Tile)]
    untiled = at_tuned_sizes(outside_tiles(operation, frozenset(t.origin for t in tiles)), nest)
    domain = at_tuned_sizes(operation.domain, nest)
    counters = operation.counters
    levels = [project(untiled, counters[depth + 1 :]) for depth in range(len(counters))]

    random, total = Random(0), 0.0
    lengths: dict[str, list[int]] = {counter: [] for counter in band.counters}
    for _ in range(_SAMPLES):
        values, weight = dict(nest.values), 1.0
        for counter, level in zip(counters, levels, strict=True):
            if not (choices := _values(level, counter, values)):
                break
            values[counter] = choices[int(random.random() * len(choices))]
            weight *= len(choices)
        else:
            for tile in tiles:
                position = tile.position(operation).evaluate(values)
                values[tile.origin] = position - position % tile.size.constant
            if all(constraint.evaluate(values) >= 0 for constraint in domain):
                total += weight
                for counter, found in lengths.items():
                    found.append(len(_values(domain, counter, values)))
    return BandShape(
        total / _SAMPLES * nest.calls,
        {c: round(sum(found) / len(found)) if found else 1 for c, found in lengths.items()},
        frozenset(counter for counter, found in lengths.items() if len(set(found)) > 2),
    )


def _values(constraints: Constraints, counter: str, others: Mapping[str, int]) -> range:
    rests = [(c[counter], c.without(counter).evaluate(others)) for c in constraints if c[counter]]
    first = max((-(rest // factor) for factor, rest in rests if factor > 0), default=0)
    last = min((rest // -factor for factor, rest in rests if factor < 0), default=-1)
    return range(first, last + 1)
