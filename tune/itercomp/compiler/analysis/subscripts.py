"""Splits flat indices into affine subscripts and strides.

    a[(z * h + y) * (w + 2) + x + k]    ->    a[z][y][x + k], strides h * (w + 2), w + 2, 1

The split is exact for addresses. That different subscripts mean different elements is not known:
the guard checks it at run time, for arrays that are written.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import gcd

from itercomp.compiler.analysis.integers import Integers, NotAffine, Sizes
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.polyhedra.sets import greatest, least

ONE = Polynomial.lift(1)
_LEAST_CONSTANT_PITCH = 4


@dataclass(frozen=True, slots=True)
class Flat:
    index: Polynomial
    counters: tuple[str, ...]
    domain: Constraints


@dataclass(frozen=True, slots=True)
class Split:
    strides: tuple[Polynomial, ...]
    subscripts: tuple[tuple[Polynomial, ...], ...]  # for each flat index


Value = Callable[[str], int]  # of a size, in the call that is tuned


def split_indices(
    flats: Sequence[Flat], sizes: Sizes, value: Value
) -> tuple[tuple[Affine, ...], list[tuple[Affine, ...]]]:
    """The strides, and the subscripts of each index."""
    coefficients = [c for flat in flats for c in _coefficients(flat)]
    variable = _variable_strides(coefficients)
    as_written = [
        _split(flats, [*variable, *constant, ONE], value)
        for constant in _constant_strides(coefficients, variable)
    ]
    settled = [_settled(split, flats, value) for split in as_written]
    # Settling tears a short run in two where it starts just before its row.
    candidates = (*settled, *as_written)
    split = next((s for s in candidates if _keeps_rows_apart(s, flats, value)), settled[-1])
    strides = tuple(sizes.name(stride, "pitch") for stride in split.strides)
    return strides, [
        tuple(_affine(subscript, flat, sizes) for subscript in subscripts)
        for flat, subscripts in zip(flats, split.subscripts, strict=True)
    ]


def declared_strides(array: Array, reader: Integers) -> tuple[Affine, ...]:
    strides = [ONE]
    for dimension in reversed(array.dimensions[1:]):
        assert dimension is not None
        length = reader.exact(dimension)
        if reader.in_range:
            # It might wrap, so C's own arithmetic must compute it.
            length = Polynomial.lift(reader.sizes.name(dimension))
            reader.in_range.clear()
        strides.insert(0, strides[0] * length)
    return tuple(reader.sizes.name(stride, "pitch") for stride in strides)


def _affine(subscript: Polynomial, flat: Flat, sizes: Sizes) -> Affine:
    varying = Polynomial.of(term for term in subscript.terms if set(term[0]) & set(flat.counters))
    assert varying.affine is not None
    return varying.affine + sizes.name(subscript - varying)


def _coefficients(flat: Flat) -> Iterator[Polynomial]:
    for counter in flat.counters:
        coefficient = _coefficient(flat.index, counter)
        if coefficient.names & set(flat.counters):
            raise NotAffine("multiplies loop counters")
        yield coefficient


def _coefficient(index: Polynomial, counter: str) -> Polynomial:
    return divmod(index, Polynomial.lift(Affine.name(counter)))[0]


def _variable_strides(coefficients: Sequence[Polynomial]) -> list[Polynomial]:
    """Few strides of which every coefficient is a sum of whole multiples, and a constant."""
    strides: list[Polynomial] = []
    for coefficient in sorted(set(coefficients), key=lambda c: (c.degree, len(c.terms), c.terms)):
        if (rest := _multiples(coefficient, strides)[1]).degree:
            factor = gcd(*(c for _, c in rest.terms)) * (1 if rest.terms[0][1] > 0 else -1)
            strides.insert(0, Polynomial.of((monomial, c // factor) for monomial, c in rest.terms))
    if any(_multiples(coefficient, strides)[1].degree for coefficient in coefficients):
        raise NotAffine("has a pitch that overlaps another of the same array")
    return strides


def _multiples(
    coefficient: Polynomial, strides: Sequence[Polynomial]
) -> tuple[list[int], Polynomial]:
    """Whole multiples of `strides`, nearest ones for constant strides, and what is left."""
    multiples = []
    for stride in strides:
        lead, size = stride.terms[0]
        present = dict(coefficient.terms).get(lead, 0)
        multiple = present // size if present % size == 0 else 0 if lead else round(present / size)
        multiples.append(multiple)
        coefficient -= stride * multiple
    return multiples, coefficient


def _constant_strides(
    coefficients: Sequence[Polynomial], variable: Sequence[Polynomial]
) -> Iterator[list[Polynomial]]:
    """Guesses at the pitches that macros gave, the fullest first and the empty one last."""
    left = {abs(_multiples(c, variable)[1].evaluate({})) for c in coefficients}
    pitches = sorted((p for p in left if p >= _LEAST_CONSTANT_PITCH), reverse=True)[:4]
    for count in reversed(range(len(pitches) + 1)):
        for chosen in combinations(pitches, count):
            yield [Polynomial.lift(pitch) for pitch in chosen]


def _split(flats: Sequence[Flat], strides: list[Polynomial], value: Value) -> Split:
    rows = []
    for flat in flats:
        subscripts = [Polynomial()] * len(strides)
        offset = flat.index
        for counter in flat.counters:
            name = Polynomial.lift(Affine.name(counter))
            coefficient = _coefficient(flat.index, counter)
            multiples, _ = _multiples(coefficient, strides)
            subscripts = [s + name * m for s, m in zip(subscripts, multiples, strict=True)]
            offset -= coefficient * name
        for dimension, stride in enumerate(strides):
            quotient, offset = divmod(offset, stride)
            subscripts[dimension] += quotient
        rows.append(subscripts)

    columns = []
    for stride, column in zip(strides, zip(*rows, strict=True), strict=True):
        # In a[2 * (i * n + j) + 1] a row has 2 * n elements.
        factor = gcd(*(c for subscript in column for _, c in subscript.terms)) or 1
        factor = 1 if stride == ONE else factor
        scaled = [Polynomial.of((m, c // factor) for m, c in s.terms) for s in column]
        columns.append((stride * factor, scaled))
    columns.sort(key=lambda column: -_number(column[0], value))
    return Split(
        tuple(stride for stride, _ in columns), tuple(zip(*(c for _, c in columns), strict=True))
    )


def _settled(split: Split, flats: Sequence[Flat], value: Value) -> Split:
    """Moves whole rows between subscripts until each starts within its row.

    a[i * n + n - 1 - j]:    a[i + 1][-1 - j]    ->    a[i][n - 1 - j]
    """
    settled = []
    for flat, original in zip(flats, split.subscripts, strict=True):
        subscripts = list(original)
        for inner in reversed(range(1, len(subscripts))):
            pitch, rest = divmod(split.strides[inner - 1], split.strides[inner])
            span = _span(subscripts[inner], flat, value)
            if span and not rest.terms and (length := _number(pitch, value)) > 0:
                rows = (span[0] + span[1]) // 2 // length
                subscripts[inner] -= pitch * rows
                subscripts[inner - 1] += Polynomial.lift(rows)
        settled.append(tuple(subscripts))
    return Split(split.strides, tuple(settled))


def _keeps_rows_apart(split: Split, flats: Sequence[Flat], value: Value) -> bool:
    reach = 0
    for dimension in reversed(range(len(split.strides))):
        found = (
            _span(s[dimension], f, value) for s, f in zip(split.subscripts, flats, strict=True)
        )
        ends = [end for span in found if span for end in span] or [0]
        stride = _number(split.strides[dimension], value)
        if stride <= reach:
            return False
        reach += stride * (max(ends) - min(ends))
    return True


def _number(polynomial: Polynomial, value: Value) -> int:
    return polynomial.evaluate({name: value(name) for name in polynomial.names})


def _span(subscript: Polynomial, flat: Flat, value: Value) -> tuple[int, int] | None:
    """The least and the greatest subscript in the call that is tuned."""
    names = subscript.names.union(*(constraint.names for constraint in flat.domain))
    numbers = {name: value(name) for name in names if name not in flat.counters}
    for name, number in numbers.items():
        subscript = subscript.substitute(name, Polynomial.lift(number))
    domain = tuple(constraint.at(numbers) for constraint in flat.domain)
    assert subscript.affine is not None
    low, high = least(domain, subscript.affine), greatest(domain, subscript.affine)
    return None if low is None or high is None else (low, high)
