"""The order, tiles, unrolling and vectors that are chosen for one statement's loops."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from itercomp.compiler.ir.expressions import Reference


@dataclass(frozen=True)
class Plan:
    order: tuple[str, ...]  # outermost first
    tiles: Mapping[str, int]
    jams: Mapping[str, int]  # copies of the body; for `vector`, how many vectors
    vector: str | None = None
    lanes: int = 1
    packs: tuple[Reference, ...] = ()
    unroll: int = 1  # of the innermost loop
    padding: int = 0  # bytes after each row or panel of a packed copy
    prefetch: bool = False  # what the next block will hold

    def width(self, counter: str) -> int:
        return self.jams.get(counter, 1) * (self.lanes if counter == self.vector else 1)

    @cached_property
    def outside(self) -> tuple[str, ...]:
        """The leading loops that are neither tiled nor blocked: they stay outside the tiles."""
        plain = [self.width(c) == 1 and c not in self.tiles for c in self.order]
        return self.order[: plain.index(False)] if self.tiles else ()

    @cached_property
    def inside(self) -> tuple[str, ...]:
        return self.order[len(self.outside) :]

    @cached_property
    def tile_order(self) -> tuple[str, ...]:
        """Those that a packed copy spans come first, so that the others reuse it."""
        packs = sorted(self.packs, key=lambda pack: self.vector not in pack.names)
        tiled = [counter for counter in self.order if counter in self.tiles]
        return tuple(sorted(tiled, key=lambda c: [c not in pack.names for pack in packs]))

    @cached_property
    def _levels(self) -> tuple[tuple[str, bool], ...]:
        """The loops from the outside in, and whether each takes single steps."""
        copies = (c for c in self.inside if self.width(c) > 1 and c != self.vector)
        return (
            *((counter, True) for counter in self.outside),
            *((counter, False) for counter in self.tile_order),
            *((counter, self.width(counter) == 1) for counter in self.inside),
            *((counter, True) for counter in copies),
        )

    def keeps(self, signs: Mapping[str, int], lanes_take_turns: bool = False) -> bool:
        """Whether a dependence whose distances have these signs still runs forwards."""
        for counter, takes_single_steps in self._levels:
            if signs[counter] < 0:
                return False
            if signs[counter] > 0 and takes_single_steps:
                return True
        return self.vector is None or lanes_take_turns or signs[self.vector] == 0
