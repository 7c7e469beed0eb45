"""The address of each reference."""

from itercomp.compiler.codegen.memory import Buffer
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Schedule
from itercomp.compiler.model.simulation.program import Address

# The user's arrays all start on a page, as large allocations do. Our buffers follow each other.
_REGION = 1 << 44


class Layout:
    """`arrays` numbers the user's arrays, and is shared by the nests of a kernel."""

    def __init__(self, nest: Nest, schedule: Schedule, arrays: dict[str, int]) -> None:
        self._nest, self._arrays = nest, arrays
        workspace = Workspace.of(nest, schedule)
        self._privates, self.packs = workspace.privates, workspace.packs
        self._known: dict[Reference, Address | None] = {}
        self._starts: dict[str, int] = {}
        start = _REGION
        for buffer in workspace.buffers:
            self._starts[buffer.name] = start
            start += buffer.bytes

    def address(self, reference: Reference) -> Address | None:
        """None for a scalar, which lives in a register."""
        if reference not in self._known:
            self._known[reference] = self._address(reference)
        return self._known[reference]

    def _address(self, reference: Reference) -> Address | None:
        if buffer := self._privates.get(reference.array):
            return self.in_buffer(buffer.through(reference)) if buffer.length > 1 else None
        if not reference.subscripts:
            return None
        values, number = self._nest.values, len(self._arrays)
        linear = Affine(constant=(self._arrays.setdefault(reference.array, number) + 2) * _REGION)
        strides = self._nest.storage[reference.array].strides
        for subscript, stride in zip(reference.subscripts, strides, strict=True):
            linear += subscript * (stride.evaluate(values) * reference.type.size)
        return Address(linear.at(values))

    def in_buffer(self, buffer: Buffer) -> Address:
        size, start = buffer.type.size, self._starts[buffer.name]
        flat = sum((offset * stride for offset, stride in buffer.axes), Affine())
        flat = flat.at(self._nest.values)
        if buffer.panel is None:
            return Address(flat * size + start)
        counter, origin, width, elements = buffer.panel
        position = Affine.name(counter) - Affine.name(origin)
        return Address((flat + position) * size + start, position, width, (elements - width) * size)
