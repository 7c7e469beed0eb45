"""Reads an element whose index comes from data as a `Gather`.

    p[3 * (long)near[k] + c + 1]    ->    the index near[k] of stride 3, and the offset c + 1

Gathers that differ only in their offsets are then seen to be neighbours.
"""

from collections.abc import Callable
from dataclasses import replace

from itercomp.compiler.analysis.gather_extents import declared_length
from itercomp.compiler.analysis.integers import Integers, NotAffine
from itercomp.compiler.analysis.subscripts import declared_strides
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Gather,
    Position,
    Reference,
    Type,
    Unary,
    may_overflow,
    operands,
    walk,
    with_operands,
)
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.sums import is_movable

_LARGEST_FACTOR = 1 << 20  # of a constant, which leaves room for sums in the type of addresses


def comes_from_data(index: Expression) -> bool:
    return any(isinstance(p, Element | Reference | Call) or p.type.is_float for p in walk(index))


def as_gather(
    element: Element,
    array: Array,
    integers: Integers,
    wide: Type,
    read: Callable[[Expression], Expression],
) -> Gather:
    """`read` turns the elements within an index into references. Raises `NotAffine`."""
    parts = (part for index in element.indices for part in walk(index))
    if integers.signed_traps and any(map(may_overflow, parts)):
        raise NotAffine("may trap under -ftrapv")
    pitches = declared_strides(array, replace(integers, counters=frozenset(), in_range=[]))
    reader, flat = _IndexReader(integers), Polynomial()
    for index, pitch in zip(element.indices, pitches, strict=True):
        flat += reader.polynomial(index) * Polynomial.lift(pitch)

    terms: dict[Expression, Affine] = {}
    offset = Affine()
    for name in (*reader.data, *sorted(integers.counters)):
        factor, flat = divmod(flat, Polynomial.lift(Affine.name(name)))
        stride = integers.sizes.name(factor, "pitch")
        if name in reader.data:
            terms[read(reader.data[name])] = stride
        elif stride.terms:
            terms[Position(Affine.name(name), wide)] = stride
        else:
            offset += Affine.name(name) * stride.constant
    start = Position(offset + integers.sizes.name(flat), wide)
    length = declared_length(array) or 0
    return Gather(element.array, start, tuple(terms), tuple(terms.values()), element.type, length)


class _IndexReader:
    """Gives a name to each part of an index that no polynomial can express."""

    def __init__(self, integers: Integers) -> None:
        self._integers = integers
        self.data: dict[str, Expression] = {}

    def polynomial(self, index: Expression) -> Polynomial:
        """Each of its terms has at most one counter or name of data."""
        known, integers = dict(self.data), replace(self._integers, in_range=[])
        try:
            value = integers.index(self._with_names(index))
            own = [each for each in integers.in_range if each.value.names & self.data.keys()]
            # Where it is as wide as an address, a value may wrap.
            if self._is_linear(value) and all(e.type.size >= integers.pointer_size for e in own):
                self._integers.in_range += (e for e in integers.in_range if e not in own)
                return value
        except NotAffine:
            pass
        self.data = known
        return Polynomial.lift(self._named(index).value)

    def _is_linear(self, value: Polynomial) -> bool:
        varying = {*self.data, *self._integers.counters}
        return all(
            sum(name in varying for name in names) <= 1 and abs(factor) <= _LARGEST_FACTOR
            for names, factor in value.terms
        )

    def _with_names(self, part: Expression) -> Expression:
        if not comes_from_data(part):
            return part
        if not self._is_exact(part):
            return self._named(part)
        return with_operands(part, [self._with_names(operand) for operand in operands(part)])

    def _is_exact(self, part: Expression) -> bool:
        """Whether it gives the address that unbounded integers would, whatever the data."""
        integers, kind = self._integers, part.type
        is_wide = kind.size >= integers.pointer_size
        match part:
            case Cast(operand) if not operand.type.is_float and kind.kind != "bool":
                (low, high), (least, most) = operand.type.limits, kind.limits
                return is_wide or (least <= low and high <= most)
            case Binary("*", left, right) if not (_is_fixed(left) or _is_fixed(right)):
                return False
            case Unary("-") | Binary("+" | "-" | "*") | Binary("<<", _, Constant()):
                return is_wide or (kind.kind == "signed" and not integers.signed_wraps)
        return False

    def _named(self, part: Expression) -> Position:
        known = (name for name, other in self.data.items() if other == part)
        name = next(known, f"@data{len(self.data)}")
        self.data[name] = part
        return Position(Affine.name(name), part.type)


def _is_fixed(part: Expression) -> bool:
    return is_movable(part) and not any(isinstance(each, Position) for each in walk(part))
