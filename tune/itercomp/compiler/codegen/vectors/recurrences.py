"""Takes a recurrence `s = factor * s + term` through all the lanes of a vector at once.

Each of three calls of `(s, factor, term)` moves `s` past the vector. They differ in their results:

    @scan     what `s` is at the start of each lane's iteration
    @shares   numbers that have the same sum as those, which is all that `total += s` needs
    @fold     none

Only a scan of terms that vary moves numbers between lanes. With the other two, each lane keeps a
part of `s`, and the parts are put together after the loop.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from itercomp.compiler.codegen.vectors.expressions import broadcast
from itercomp.compiler.codegen.vectors.lane_totals import Parts, add_lanes
from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, has_shuffles, shuffle
from itercomp.compiler.codegen.vectors.transfers import Offsets, Transfers, element_at
from itercomp.compiler.ir.lowered.statements import AssignStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    index,
    joined,
    lane_of,
    with_element,
)

SCAN, SHARES, FOLD = "@scan", "@shares", "@fold"


def recurrence_call(value: Expr) -> str:
    """Which of the three it is, if any."""
    name = value.attribute if isinstance(value, Op) else ""
    return name if name in (SCAN, SHARES, FOLD) else ""


class RecurrenceLanes:
    """For one of those calls in a register block. All its arithmetic is unsigned."""

    def __init__(self, call: Expr, transfers: Transfers, promoted: Mapping[MemRef, Var]) -> None:
        assert isinstance(call, Op)
        state, factor, self.term = call.operands
        assert isinstance(state, MemRef)
        assert isinstance(factor, Const)
        self.state, self._factor = state, int(factor.value)
        self._transfers, self._builder, self._promoted = transfers, transfers.builder, promoted
        self._shape, self._lanes = transfers.shape, transfers.shape.lanes
        self._kind = integer_type(element_of(state.type).size, signed=False)
        self._vector = VectorType(self._kind, self._lanes)

    @contextmanager
    def in_parts(self) -> Iterator[Parts]:
        """The state is the sum of its parts, each times the factor for every lane after it."""
        builder, lanes, parts = self._builder, self._lanes, {}
        keys = dict.fromkeys(map(self._key, self._shape.copies()))
        last = max(offset for _, offset in keys)
        for element, offset in keys:
            zero, whole = self._number(0), with_element(self._promoted[element], self._kind)
            own = (*[zero] * (lanes - 1), whole if offset == last else zero)
            stem = f"{element.array.partition('@')[0]}_part"
            parts[element, offset] = builder.declare(stem, Op("vector", own, self._vector), "")
        yield parts
        wholes = {}
        for element in dict.fromkeys(element for element, _ in keys):
            weighted = (
                self._times(part, (self._power(last - at + n) for n in reversed(range(lanes))))
                for (own, at), part in parts.items()
                if own == element
            )
            wholes[self._promoted[element]] = builder.named(joined("+", weighted))
            builder.add(AssignStmt(self._promoted[element], Const(0, element.type)))
        add_lanes(wholes, self._transfers)

    def fold(self, terms: Expr, parts: Parts, at: Offsets) -> None:
        part, width = parts[self._key(at)], self._shape.width(self._shape.vector)
        moved = self._times(part, [self._power(width)] * self._lanes)
        self._builder.add(AssignStmt(part, binary("+", moved, terms)))

    def shares(self, terms: Expr, parts: Parts, at: Offsets) -> Expr:
        """The factor is 1. All lanes start with the earlier terms, and later lanes with these."""
        part, lanes, terms = parts[self._key(at)], self._lanes, self._builder.named(terms, "terms")
        earlier = self._times(part, [lanes] * lanes)
        own = self._times(terms, reversed(range(lanes)))
        found = self._builder.declare("shares", binary("+", earlier, own))
        self.fold(terms, parts, at)
        return with_element(found, element_of(self.state.type))

    def scan(self, terms: Expr, at: Offsets) -> Expr:
        """`terms` is a scalar if all lanes have the same."""
        builder, lanes = self._builder, self._lanes
        state, terms = self._promoted[element_at(self.state, at)], builder.named(terms, "terms")
        gain: Expr
        if isinstance(terms.type, VectorType):
            sums = self._running_sums(terms)
            gain = lane_of(sums, index(lanes - 1))
            is_plain = self._factor == 1
            before = (
                binary("-", sums, terms) if is_plain else self._picked(sums, range(-1, lanes - 1))
            )
        else:
            *series, whole = (sum(map(self._power, range(n))) for n in range(lanes + 1))
            before = self._times(broadcast(terms, lanes, builder), series)
            gain = binary("*", terms, self._number(whole))
        old = builder.declare("s", with_element(state, self._kind))
        moved = self._times(broadcast(old, lanes, builder), map(self._power, range(lanes)))
        found = builder.declare("starts", binary("+", moved, before))
        new = binary("+", binary("*", old, self._number(self._power(lanes))), gain)
        builder.add(AssignStmt(state, with_element(new, element_of(state.type))))
        return with_element(found, element_of(state.type))

    def _running_sums(self, terms: Var) -> Var:
        """What a state of 0 would be after each lane. Few of its shuffles leave their 16 bytes."""
        lanes, span = range(self._lanes), SEGMENT // self._kind.size
        for step in (1 << n for n in range(self._lanes.bit_length() - 1) if self._factor):
            if step < span:
                sources = [n - step if n % span >= step else -1 for n in lanes]
            else:
                sources = [n // step * step - 1 if n & step else -1 for n in lanes]
            factors = [self._power(step if step < span else n % step + 1) for n in lanes]
            earlier = self._times(self._picked(terms, sources), factors)
            terms = self._builder.declare("terms", binary("+", terms, earlier))
        return terms

    def _picked(self, vector: Var, sources: Sequence[int]) -> Expr:
        """Those lanes of it, and 0 for a negative number."""
        if has_shuffles(self._transfers.dialect):
            zeros = self._builder.declare("zeros", Const(0, self._vector))
            return shuffle(vector, zeros, [self._lanes if n < 0 else n for n in sources])
        each = (self._number(0) if n < 0 else lane_of(vector, index(n)) for n in sources)
        return Op("vector", tuple(each), self._vector)

    def _times(self, vector: Expr, factors: Iterable[int]) -> Expr:
        numbers = tuple(map(self._number, factors))
        if len(set(numbers)) > 1:
            return binary("*", vector, Op("vector", numbers, self._vector))
        return vector if numbers[0].value == 1 else binary("*", vector, numbers[0])

    def _key(self, at: Offsets) -> tuple[MemRef, int]:
        """Copies that multiply have parts of their own, so that none waits for another."""
        return element_at(self.state, at), 0 if self._factor == 1 else at[self._shape.vector]

    def _power(self, exponent: int) -> int:
        return pow(self._factor, exponent, 1 << 8 * self._kind.size)

    def _number(self, value: int) -> Const:
        return Const(value % (1 << 8 * self._kind.size), self._kind)
