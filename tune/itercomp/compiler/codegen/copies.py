"""The iterations that a register block runs side by side."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from itercomp.compiler.codegen.memory import Buffer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Reference

At = Mapping[str, Affine]  # the value of each counter in one copy


@dataclass(frozen=True, slots=True)
class Lanes:
    counter: str
    count: int
    aligned: bool = False  # the block starts where a packed panel does
    active: tuple[str, str] | None = None  # at an edge: the first lane that counts, and the end


@dataclass(frozen=True, slots=True)
class Block:
    """The iterations that the enclosing loops run side by side, and what they have at hand."""

    jams: Mapping[str, int] = field(default_factory=dict)
    lanes: Lanes | None = None
    renamed: At = field(default_factory=dict)
    held: Mapping[Expression, str] = field(default_factory=dict)  # by the reference in a copy
    sums: Mapping[tuple[Reference, Affine], str] = field(default_factory=dict)  # a sum a lane
    packs: Mapping[Reference, Buffer] = field(default_factory=dict)

    def width(self, counter: str) -> int:
        lanes = self.lanes.count if self.lanes and self.lanes.counter == counter else 1
        return self.jams.get(counter, 1) * lanes

    def copies(self) -> Iterator[At]:
        """The longest jam varies slowest, so that the fewest operands wait in registers."""
        counters = sorted(self.jams, key=lambda counter: -self.jams[counter])
        starts = (range(0, self.width(c), self.width(c) // self.jams[c]) for c in counters)
        for offsets in product(*starts):
            shifted = {
                c: Affine.name(c) + offset for c, offset in zip(counters, offsets, strict=True)
            }
            yield {**self.renamed, **shifted}
