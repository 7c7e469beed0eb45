"""`post-mod`: Post-Selection by working set (Kisuki et al., section 4.1)."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from itercomp.core.space import Point
from itercomp.strategies.exploration import Exploration, in_batches

BETA = 0.5  # the share of the cache that is effective
SAMPLE = 2000


def post_mod(state: Exploration) -> Iterator[Sequence[Point]]:
    """For each unroll factor in turn, the next largest working set that fits."""
    if state.cache_size is None:
        state.remark = "post-mod needs the size of the L1 cache: give 'cache' in the spec"
        return
    unrolls = [index for index, axis in enumerate(state.space.axes) if axis.role == "unroll"]
    fitting: dict[Point, list[tuple[int, Point]]] = defaultdict(list)
    for point in itertools.islice(state.random_points(), SAMPLE):
        state.steps += 1
        working_set = state.space.estimate(point).working_set
        if working_set is not None and working_set <= BETA * state.cache_size:
            fitting[tuple(point[index] for index in unrolls)].append((working_set, point))

    state.fitting = sum(map(len, fitting.values()))
    if not fitting:
        state.remark = f"none of {state.steps:,} variants has a working set within half of L1"
    queues = [
        [point for _, point in sorted(fitting[unroll], key=lambda entry: -entry[0])]
        for unroll in sorted(fitting, key=lambda unroll: _position(state, unrolls, unroll))
    ]
    turns = itertools.chain.from_iterable(itertools.zip_longest(*queues))
    yield from in_batches((point for point in turns if point is not None), state.batch)


def _position(state: Exploration, axes: Sequence[int], unroll: Point) -> list[int]:
    return [state.space.axes[a].values.index(v) for a, v in zip(axes, unroll, strict=True)]
