"""Where an element is: in the user's array, in a private buffer, or in a packed copy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.codegen.writer import Names
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Reference, Type
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import (
    Loop,
    Node,
    Pack,
    Schedule,
    Tile,
    nodes,
    operations,
    private_windows,
)

ALIGNMENT = 64
CONFLICTING_PITCH = 512  # bytes
_SUBSCRIPT = "@subscript{}"  # in the axes of a private buffer


@dataclass(frozen=True, slots=True)
class Buffer:
    """Storage of our own. Each axis runs from the origin of a tile."""

    name: str
    type: Type
    length: int
    axes: tuple[tuple[Affine, int], ...]  # an offset from the origin, and its stride
    panel: tuple[str, str, int, int] | None = None  # counter, origin, width, elements
    value: Expression | None = None  # what a packed copy holds

    @property
    def bytes(self) -> int:
        return -(-self.length * self.type.size // ALIGNMENT) * ALIGNMENT

    def through(self, reference: Reference) -> "Buffer":
        """A private buffer, with its axes in the counters of `reference`."""
        values = {_SUBSCRIPT.format(index): s for index, s in enumerate(reference.subscripts)}
        return replace(self, axes=tuple((at.substitute(values), by) for at, by in self.axes))


def _axes(
    offsets: Sequence[tuple[Affine, int]], stride: int, kind: Type, padding: int | None = None
) -> tuple[tuple[tuple[Affine, int], ...], int]:
    """Without `padding`, only rows that would crowd into few cache sets get some."""
    axes: list[tuple[Affine, int]] = []
    for offset, extent in reversed(offsets):
        if axes:
            usual = ALIGNMENT * (stride * kind.size % CONFLICTING_PITCH == 0)
            stride += (usual if padding is None else padding) // kind.size
        axes.append((offset, stride))
        stride *= extent
    return tuple(reversed(axes)), stride


def private_buffers(nest: Nest, schedule: Schedule) -> dict[str, Buffer]:
    references = {r.array: r for op in operations(schedule) for r in op.references}
    buffers = {}
    for name, reference in references.items():
        if (storage := nest.storage[name]).source is None:
            windows = private_windows(schedule, storage)
            assert windows is not None, f"{name} would need a buffer of unknown size"
            tiles, offsets = iter(windows), []
            for index, length in enumerate(storage.lengths or [0] * len(windows)):
                subscript = Affine.name(_SUBSCRIPT.format(index))
                if length:
                    offsets.append((subscript, length))
                elif tile := next(tiles):
                    offsets.append((subscript - Affine.name(tile.origin), tile.size.constant))
            axes, length = _axes(offsets, 1, reference.type)
            buffers[name] = Buffer(name, reference.type, length, axes)
    return buffers


def pack_buffers(schedule: Sequence[Node], tiles: tuple[Tile, ...] = ()) -> dict[int, Buffer]:
    """By the identity of their `Pack`."""
    buffers: dict[int, Buffer] = {}
    for node in schedule:
        if isinstance(node, Pack):
            buffers[id(node)] = _pack_buffer(node, tiles)
        if body := getattr(node, "body", ()):
            buffers |= pack_buffers(body, (*tiles, node) if isinstance(node, Tile) else tiles)
    return buffers


def _pack_buffer(pack: Pack, tiles: Sequence[Tile]) -> Buffer:
    """Laid out as the loops read it. Under a register block that is a panel for each block."""
    (operation,) = operations([pack])
    spanning = {str(tile.position(operation)): tile for tile in tiles}
    loops = [node for node in nodes([pack]) if isinstance(node, Loop)]
    spanned = [loop for loop in loops if loop.counter in pack.reference.names]
    vector = next((loop for loop in spanned if loop.lanes > 1), None)
    panels = vector is not None and vector is not loops[-1]
    offsets = [
        (Affine.name(loop.counter) - Affine.name(tile.origin), tile.size.constant)
        for loop in spanned
        if not (panels and loop is vector) and (tile := spanning[loop.counter])
    ]
    # Packs of one name are never alive together, so they share a buffer.
    twins = [r for r in operation.references if r.array == pack.reference.array]
    number = twins.index(pack.reference) + 1 if len(twins) > 1 else ""
    kind = pack.value.type
    suffix = "" if kind == pack.reference.type else "_" + kind.name.replace(" ", "_")
    name = f"{pack.reference.array}@packed{number}{suffix}"
    if vector is None or not panels:
        axes, length = _axes(offsets, 1, kind, pack.padding)
        return Buffer(name, kind, length, axes, value=pack.value)
    axes, elements = _axes(offsets, vector.width, kind, pack.padding)
    elements += pack.padding // kind.size
    tile = spanning[vector.counter]
    count = -(-tile.size.constant // vector.width)
    panel = (vector.counter, tile.origin, vector.width, elements)
    return Buffer(name, kind, count * elements, axes, panel, pack.value)


@dataclass(frozen=True, slots=True)
class Memory:
    nest: Nest
    names: Names
    privates: Mapping[str, Buffer]

    def element(self, reference: Reference, at: Mapping[str, Affine]) -> str:
        if reference.array in self.privates:
            return self.in_buffer(self.privates[reference.array].through(reference), at)
        flat, products = Affine(), []
        strides = self.nest.storage[reference.array].strides
        for subscript, stride in zip(reference.subscripts, strides, strict=True):
            moved = subscript.substitute(at)
            if not stride.terms:
                flat += moved * stride.constant
            elif not moved.terms:
                flat += stride * moved.constant
            else:
                products.append(f"{self.names.factor(moved)} * {self.names.factor(stride)}")
        return self._indexed(reference.array, products, flat)

    def address(self, reference: Reference, at: Mapping[str, Affine]) -> str | None:
        """In a user's array. It is computed as an integer, so it may lie outside."""
        if reference.array in self.privates:
            return None
        array, _, index = self.element(reference, at).removesuffix("]").partition("[")
        offset = f"(unsigned long)({index}) * {reference.type.size}"
        return f"(const void *)((unsigned long){array} + {offset})"

    def in_buffer(
        self, buffer: Buffer, at: Mapping[str, Affine], start: Affine | None = None
    ) -> str:
        """`start` is a value of the panel's counter at which a panel is known to begin."""
        flat = sum((offset.substitute(at) * stride for offset, stride in buffer.axes), Affine())
        products = []
        if buffer.panel:
            counter, origin, width, elements = buffer.panel
            position = Affine.name(counter).substitute(at)
            offset = self.names.factor((start or position) - Affine.name(origin))
            products.append(f"{offset} / {width} * {elements}")
            if start:
                flat += position - start
            else:
                products.append(f"{offset} % {width}")
        return self._indexed(buffer.name, products, flat)

    def _indexed(self, array: str, products: list[str], flat: Affine) -> str:
        terms = [*products, self.names.text(flat)] if flat != Affine() or not products else products
        return f"{self.names.of(array)}[{' + '.join(terms).replace('+ -', '- ')}]"

    def is_contiguous(self, reference: Reference, counter: str, packed: Buffer | None) -> bool:
        private = self.privates.get(reference.array)
        if buffer := packed or (private and private.through(reference)):
            in_panel = buffer.panel is not None and buffer.panel[0] == counter
            return in_panel or sum(offset[counter] * stride for offset, stride in buffer.axes) == 1
        strides = self.nest.storage[reference.array].strides
        steps = (
            stride * s[counter] for s, stride in zip(reference.subscripts, strides, strict=True)
        )
        return sum(steps, Affine()) == Affine(constant=1)
