"""Where an element is: in the user's array, in a private buffer, or in a packed copy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.dot_products import PAIR, SHORT, runs_of
from itercomp.compiler.ir.expressions import Cast, Expression, Reference, Type
from itercomp.compiler.ir.lowered.types import is_integer
from itercomp.compiler.ir.lowered.values import MemRef, Panel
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
    run: int = 0  # it holds the runs of dot products, of this length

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
    same_array = [r for r in operation.references if r.array == pack.reference.array]
    number = same_array.index(pack.reference) + 1 if len(same_array) > 1 else ""
    run = runs_of(operation).get(pack.reference, 0)
    kind = (PAIR if panels else SHORT) if run else pack.value.type
    each = run * SHORT.size // kind.size or 1
    suffix = "" if kind == pack.reference.type else "_" + kind.name.replace(" ", "_")
    name = f"{pack.reference.array}@packed{number}{suffix}"
    if vector is None or not panels:
        axes, length = _axes(offsets, each, kind, pack.padding)
        return Buffer(name, kind, length, axes, value=pack.value, run=run)
    axes, elements = _axes(offsets, each * vector.width, kind, pack.padding)
    elements += pack.padding // kind.size
    tile = spanning[vector.counter]
    count = -(-tile.size.constant // vector.width)
    panel = (vector.counter, tile.origin, vector.width, elements)
    return Buffer(name, kind, count * elements, axes, panel, pack.value, run)


def in_array(reference: Reference, nest: Nest) -> MemRef:
    """The element of the user's array, or the user's scalar."""
    offset, rows = Affine(), []
    strides = nest.storage[reference.array].strides
    for subscript, stride in zip(reference.subscripts, strides, strict=True):
        if not stride.terms:
            offset += subscript * stride.constant
        elif not subscript.terms:
            offset += stride * subscript.constant
        else:
            rows.append((subscript, stride))
    return MemRef(reference.array, offset, reference.type, tuple(rows))


def in_buffer(buffer: Buffer, aligned: bool = False) -> MemRef:
    """The element for the present iteration. With `aligned`, a panel begins there."""
    offset = sum((distance * stride for distance, stride in buffer.axes), Affine())
    panel = narrow = None
    if buffer.panel:
        counter, origin, width, elements = buffer.panel
        panel = Panel(Affine.name(counter) - Affine.name(origin), width, elements, aligned)
    if isinstance(value := buffer.value, Cast) and is_integer(value.type):
        source = value.operand.type
        if is_integer(source) and source.size < value.type.size:
            narrow = source
    return MemRef(buffer.name, offset, buffer.type, (), panel, narrow)
