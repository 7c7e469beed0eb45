"""The address of each element, at the sizes of the call that is tuned."""

from collections.abc import Iterable

from itercomp.compiler.codegen.memory import Buffer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.types import element_of
from itercomp.compiler.ir.lowered.values import MemRef
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.model.simulation.program import ByteAddress

# The user's arrays all start on a page, as large allocations do. Our buffers follow each other.
_REGION = 1 << 44


class Layout:
    """`arrays` numbers the user's arrays, and is shared by the nests of a kernel."""

    def __init__(self, nest: Nest, buffers: Iterable[Buffer], arrays: dict[str, int]) -> None:
        self.values, self._arrays = nest.values, arrays
        self._known: dict[MemRef, ByteAddress | None] = {}
        self._scalars = {name for name, s in nest.storage.items() if s.source and not s.strides}
        self._starts: dict[str, int] = {}
        start = _REGION
        for buffer in buffers:
            self._starts[buffer.name] = start
            self._scalars.update([buffer.name] if buffer.length == 1 else [])
            start += buffer.bytes

    def address(self, element: MemRef) -> ByteAddress | None:
        """None for a scalar, which lives in a register."""
        if element.array in self._scalars:
            return None
        if (known := self._known.get(element)) is None:
            known = self._known[element] = self._address(element)
        return known

    def _address(self, element: MemRef) -> ByteAddress:
        size, offset = element_of(element.type).size, element.offset
        if (start := self._starts.get(element.array)) is None:
            start = (self._arrays.setdefault(element.array, len(self._arrays)) + 2) * _REGION
        for row, pitch in element.rows:
            offset += row * pitch.evaluate(self.values)
        position, width, jump = Affine(), 0, 0
        if panel := element.panel:
            position, width, jump = panel.position, panel.width, (panel.pitch - panel.width) * size
        return ByteAddress(
            (offset + position).at(self.values) * size + start, position, width, jump
        )
