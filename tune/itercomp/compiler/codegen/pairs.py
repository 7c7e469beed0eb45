"""Two products of narrow integers, and their sum, in one instruction.

No compiler makes that instruction out of vector extensions, so it is called by its builtin.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from itercomp.compiler.codegen.copies import At
from itercomp.compiler.codegen.scalar import integer_type
from itercomp.compiler.codegen.transfers import Transfers
from itercomp.compiler.codegen.vector import Vectors
from itercomp.compiler.ir.expressions import Cast, Expression, Reference, Type, walk

SHORT = integer_type(2, signed=True)
WORD = integer_type(4, signed=True)
BITS = integer_type(4, signed=False)


@dataclass
class Pairs:
    """A pair is 32 bits: a factor at one value of `counter` below, and at the next above."""

    counter: str
    transfers: Transfers
    vectors: Callable[[At], Vectors]
    family: str
    _named: dict[str, str] = field(default_factory=dict)

    @property
    def _step(self) -> int:
        lanes = self.transfers.block.lanes
        return lanes.count if lanes and lanes.counter == self.counter else 1

    def begins_at(self, at: At) -> bool:
        return at[self.counter].constant % (2 * self._step) == 0

    def _next(self, at: At) -> At:
        return {**at, self.counter: at[self.counter] + self._step}

    def added_to(self, total: str, kind: Type, factors: tuple[Expression, ...], at: At) -> str:
        """Without vectors."""
        first, second = (f"(int){self._scalar(_element(factor), at)}" for factor in factors)
        name, exact = ("smlad", WORD) if kind.size == 4 else ("smlald", integer_type(8, True))
        return f"({kind.name})__builtin_arm_{name}({first}, {second}, ({exact.name}){total})"

    def negated_sums(self, kind: Type, factors: tuple[Expression, ...], at: At) -> str:
        """For totals of 64 bits. A sum can be 2^31, so only its negative always fits a lane."""
        vectors = self.vectors(at)
        negated = f"({vectors.type(WORD)})-({vectors.type(BITS)}){self.sums(WORD, factors, at)}"
        return vectors.named(vectors.converted(negated, WORD, kind), kind)

    def sums(self, kind: Type, factors: tuple[Expression, ...], at: At) -> str:
        vectors = self.vectors(at)
        halves = self.transfers.types.name(SHORT, 2 * vectors.lanes)
        elements = [_element(factor) for factor in factors]
        if self._step > 1 and all(self._is_dense(element) for element in elements):
            # Any way to pair them gives the same total, so neighbours in memory will do.
            operands = [self._neighbours(element, at) for element in elements]
        else:
            operands = [f"({halves}){self._vector(factor, at)}" for factor in factors]
        name = f"__builtin_ia32_pmaddwd{32 * vectors.lanes}"
        if vectors.lanes == 16 and self.family == "gcc":
            name, operands = f"{name}_mask", [*operands, f"({vectors.type(WORD)}){{0}}", "0xffff"]
        return vectors.named(f"({vectors.type(kind)}){name}({', '.join(operands)})", kind)

    def _stored_type(self, element: Reference) -> Type:
        packed = self.transfers.block.packs.get(element)
        return packed.type if packed else element.type

    def _is_dense(self, element: Reference) -> bool:
        packed = self.transfers.block.packs.get(element)
        return (
            self._stored_type(element).size <= SHORT.size
            and not (packed and packed.panel)
            and self.transfers.memory.is_contiguous(element, self.counter, packed)
        )

    def _scalar(self, element: Reference, at: At) -> str:
        low, high = (self.transfers.place(element, where) for where in (at, self._next(at)))
        if self._stored_type(element).size == SHORT.size and self._is_dense(element):
            return self._once(BITS.name, f"((const itercomp_pair *)(const void *)&{low})->both_")
        return self._once(BITS.name, f"(unsigned short){low} | (unsigned){high} << 16")

    def _neighbours(self, element: Reference, at: At) -> str:
        wide = self.vectors(at).with_lanes(2 * self._step)
        stored = self._stored_type(element)
        loaded = f"*(const {wide.type(stored)} *)&{self.transfers.place(element, at)}"
        loaded = self._once(wide.type(stored), loaded)
        return self._once(wide.type(SHORT), wide.converted(loaded, stored, SHORT))

    def _vector(self, factor: Expression, at: At) -> str:
        vectors = self.vectors(at)
        if not self.transfers.is_vector(element := _element(factor)):
            return self._once(
                vectors.type(BITS), vectors.broadcast(self._scalar(element, at), BITS)
            )
        low, high = (self.vectors(w).value(Cast(factor, BITS)) for w in (at, self._next(at)))
        return self._once(vectors.type(BITS), f"({low} & 0xffffu) | {high} << 16")

    def _once(self, kind: str, text: str) -> str:
        if text not in self._named:
            writer = self.transfers.types.writer
            self._named[text] = writer.variable("pair")
            writer.line(f"const {kind} {self._named[text]} = {text};")
        return self._named[text]


def _element(factor: Expression) -> Reference:
    return next(part for part in walk(factor) if isinstance(part, Reference))
