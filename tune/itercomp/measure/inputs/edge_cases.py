"""The calls on which generated code tends to go wrong."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from itercomp.compiler.calls import Shapes, count_operations
from itercomp.compiler.function import Kernel, effects, loops_in
from itercomp.core.spec import Arguments
from itercomp.measure.bench import EDGE_CASE_BYTES
from itercomp.measure.inputs.made_up import Overlap

TINY = (2, 3, 5)
SMALL = (7, 11, 13)
MEDIUM = (67, 37, 53, 19, 29, 23)  # larger than most register blocks
PADDING = 3
MOST_OVERLAPS = 12

EdgeCase = tuple[Arguments, Overlap | None]


def edge_cases(
    shapes: Shapes, tuned: Arguments, block_sizes: Sequence[int], operations: float
) -> Iterator[EdgeCase]:
    """The kinds take turns, so that any beginning of the list has some of each.

    No case takes more than about `operations`.
    """
    names = shapes.roles.sizes

    def at(sizes: Mapping[str, int], padding: int = 0, keep: str = "") -> Arguments | None:
        args = shapes.at(sizes, padding)
        if args is None and not keep:
            args = shapes.at({n: min(size, int(tuned[n])) for n, size in sizes.items()}, padding)
        return None if args is None else shapes.shrunk(args, operations, keep)

    def spread(values: Sequence[int], turn: int = 0) -> dict[str, int]:
        cycle = itertools.islice(itertools.cycle(values), turn, None)
        return dict(zip(names, cycle, strict=False))

    def primes() -> Iterator[EdgeCase | None]:
        for turn, values in enumerate((MEDIUM, SMALL, MEDIUM, TINY)):
            yield plain(at(spread(values, turn), PADDING * (turn % 2)))
        yield plain(at(spread(MEDIUM), PADDING))
        yield plain(shapes.shrunk(tuned, operations))

    def degenerate() -> Iterator[EdgeCase | None]:
        for size in (0, 1):
            yield plain(at(dict.fromkeys(names, size)))
        for size, name in itertools.product((0, 1), names):
            yield plain(at({**spread(MEDIUM), name: size}, keep=name))

    def near_blocks() -> Iterator[EdgeCase | None]:
        blocks = sorted(set(block_sizes) - {0, 1}, reverse=True)
        for turn, (step, block, name) in enumerate(itertools.product((1, -1, 0), blocks, names)):
            sizes = {**spread(MEDIUM, turn % 3), name: block + step}
            yield plain(at(sizes, PADDING * (turn % 2), keep=name))

    def overlapping() -> Iterator[EdgeCase | None]:
        if _has_threads(shapes.kernel):
            return
        if (args := at(spread(MEDIUM)) if names else tuned) is None:
            return
        yield from ((args, overlap) for overlap in _overlaps(shapes))
        for stride, name in itertools.product((1, 0), shapes.roles.strides):
            yield {**args, name: stride}, None

    def plain(args: Arguments | None) -> EdgeCase | None:
        return None if args is None else (args, None)

    seen: list[EdgeCase] = [(tuned, None)]
    for row in itertools.zip_longest(primes(), degenerate(), near_blocks(), overlapping()):
        for case in row:
            if (
                case
                and case not in seen
                and count_operations(shapes.kernel, case[0]) <= operations
                and shapes.is_valid(case[0], EDGE_CASE_BYTES)
            ):
                seen.append(case)
                yield case


def _has_threads(kernel: Kernel) -> bool:
    """Its threads would race on arrays that overlap, so the original has no one right answer."""
    return any(loop.parallel is not None for loop in loops_in(kernel.body))


def _overlaps(shapes: Shapes) -> list[Overlap]:
    if shapes.spec.no_alias:
        return []
    written = effects(shapes.kernel).stores
    free = [
        array
        for array in shapes.kernel.arrays.values()
        if array.storage == "parameter" and not array.restrict
        # Another array's contents would be out of its range.
        if not (array.name in shapes.spec.arrays and shapes.spec.arrays[array.name].range)
    ]
    pairs = [
        (first.name, second.name)
        for first, second in itertools.combinations(free, 2)
        if first.element == second.element and written & {first.name, second.name}
    ]
    return [Overlap(*pair, shift) for shift in (0, 1, -1) for pair in pairs][:MOST_OVERLAPS]
