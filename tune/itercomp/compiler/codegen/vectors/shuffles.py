"""Moves numbers between the lanes of several vectors.

A transpose and a sum across lanes are both rounds of one step. It interleaves the first halves of
two vectors, and then their second halves. Within 16 bytes, each is one quick instruction on x86 and
on AArch64.
"""

from collections.abc import Sequence

from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.types import (
    VectorType,
    element_of,
    integer_type,
    lanes_of,
    size_of,
)
from itercomp.compiler.ir.lowered.values import Expr, Op, Var, binary, bitcast, index, lane_of
from itercomp.core.machine import Dialect

SEGMENT = 16  # bytes
_LEAST_REGISTER = 8  # bytes of a vector that an `asm` can take
_FIRST_GCC_WITH_SHUFFLES = 12


def has_shuffles(dialect: Dialect) -> bool:
    return dialect.family == "clang" or dialect.major_version >= _FIRST_GCC_WITH_SHUFFLES


def has_quick_shuffles(dialect: Dialect) -> bool:
    return has_shuffles(dialect) and not dialect.macros.keys().isdisjoint(
        ("__SSE2__", "__aarch64__")
    )


def kept_whole(vector: Var, dialect: Dialect) -> Expr:
    """gcc would widen shuffled bytes one by one, from where each was loaded."""
    is_narrow = element_of(vector.type).size < INT.size and size_of(vector.type) >= _LEAST_REGISTER
    if dialect.family != "gcc" or not is_narrow or "__i386__" in dialect.macros:
        return vector
    return Op("barrier", (vector,), vector.type, "x" if "__SSE2__" in dialect.macros else "w")


def _interleaving(lanes: int, span: int, unit: int, half: int) -> list[int]:
    """The lanes to take from two vectors. In each `span` they alternate, `unit` at a time."""
    return [
        side + start + half * span // 2 + offset + lane
        for start in range(0, lanes, span)
        for offset in range(0, span // 2, unit)
        for side in (0, lanes)
        for lane in range(unit)
    ]


def shuffle(first: Expr, second: Expr, numbers: Sequence[int]) -> Op:
    kind = VectorType(element_of(first.type), len(numbers))
    return Op("shuffle", (first, second, *map(index, numbers)), kind)


def concatenated(parts: Sequence[Expr]) -> Expr:
    if len(parts) == 1:
        return parts[0]
    low, high = concatenated(parts[: len(parts) // 2]), concatenated(parts[len(parts) // 2 :])
    return shuffle(low, high, range(2 * lanes_of(low.type)))


def reversed_lanes(vector: Var) -> Expr:
    return shuffle(vector, vector, range(lanes_of(vector.type))[::-1])


def picked(vectors: Sequence[Var], places: Sequence[int], builder: StmtBuilder) -> Expr:
    """The lanes at `places`, which count through all the vectors. At least two have a part."""
    lanes = len(places)
    first, *others = sorted({place // lanes for place in places})
    result: Expr = vectors[first]
    numbers = [place % lanes for place in places]
    for source in others:
        numbers = [n + lanes * (p // lanes == source) for n, p in zip(numbers, places, strict=True)]
        result = shuffle(builder.named(result), vectors[source], numbers)
        numbers = [n if p // lanes <= source else p % lanes for n, p in enumerate(places)]
    return result


def low_parts(vector: Expr, kind: VectorType, builder: StmtBuilder) -> Expr:
    """The low quarter of each lane of two segments, whose low bytes come first in memory.

    One shuffle gathers them within each segment, and another joins the two words.
    """
    size, step = kind.element.size, element_of(vector.type).size
    own = [lane + byte for lane in range(0, SEGMENT, step) for byte in range(size)]
    numbers = [start + n for start in (0, SEGMENT) for n in own * (SEGMENT // len(own))]
    as_bytes = builder.named(bitcast(vector, VectorType(integer_type(1, False), 2 * SEGMENT)))
    words = VectorType(INT, 2 * SEGMENT // INT.size)
    apart = builder.named(bitcast(shuffle(as_bytes, as_bytes, numbers), words))
    joined = bitcast(shuffle(apart, apart, [0, 4] * 4), VectorType(integer_type(8, True), 4))
    return bitcast(lane_of(joined, index(0)), kind)


def transposed(rows: Sequence[Expr], stem: str, builder: StmtBuilder) -> list[Var]:
    """Each row is one segment. Vector `n` of the result has lane `n` of every row."""
    count = lanes_of(rows[0].type)
    vectors = [builder.declare(stem, concatenated(rows[n::count])) for n in range(count)]
    return interleaved(vectors, stem, builder)


def interleaved(vectors: list[Var], stem: str, builder: StmtBuilder) -> list[Var]:
    """Transposes each segment by itself. There are as many vectors as one has lanes."""
    count, lanes = len(vectors), lanes_of(vectors[0].type)
    for _ in range(count.bit_length() - 1):
        vectors = [
            builder.declare(stem, shuffle(a, b, _interleaving(lanes, count, 1, half)))
            for a, b in zip(vectors, vectors[count // 2 :], strict=False)
            for half in (0, 1)
        ]
    return vectors


def lane_sums(vectors: Sequence[Var], builder: StmtBuilder) -> list[Expr]:
    """The sum of the lanes of each. They end side by side, after three instructions a vector."""
    lanes = lanes_of(vectors[0].type)
    segment = min(lanes, SEGMENT * lanes // size_of(vectors[0].type))
    # With each vector goes, for each of its lanes, the number of the sum that it is a part of.
    parts = [(vector, [number] * lanes) for number, vector in enumerate(vectors)]
    for span, unit in ((segment, 1), (lanes, segment)):
        count = span // unit
        groups = [parts[start : start + count] for start in range(0, len(parts), count)]
        low, high = (_interleaving(lanes, span, unit, half) for half in (0, 1))
        parts = []
        for group in groups:
            for _ in range(count.bit_length() - 1):
                firsts, seconds = group[: (len(group) + 1) // 2], group[(len(group) + 1) // 2 :]
                group = []
                for (a, in_a), (b, in_b) in zip(firsts, [*seconds, firsts[-1]], strict=False):
                    both = binary("+", shuffle(a, b, low), shuffle(a, b, high))
                    group.append((builder.declare("sums", both), [(in_a + in_b)[n] for n in low]))
            parts += group
    return [
        next(lane_of(v, index(held.index(number))) for v, held in parts if number in held)
        for number in range(len(vectors))
    ]
