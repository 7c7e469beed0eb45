"""Loads and stores between memory and the variables of a block."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import prod

from itercomp.compiler.codegen.copies import At, Block
from itercomp.compiler.codegen.freestanding import BARRIER
from itercomp.compiler.codegen.memory import Memory
from itercomp.compiler.codegen.scalar import integer_type
from itercomp.compiler.codegen.vector import VectorTypes
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference

_MOST_SCATTERED = 64  # elements of a block that are stored without a loop


@dataclass(frozen=True, slots=True)
class Transfers:
    block: Block
    memory: Memory
    types: VectorTypes

    def is_vector(self, reference: Reference) -> bool:
        return self.block.lanes is not None and self.block.lanes.counter in reference.names

    def place(self, reference: Reference, at: At, lane: Affine | None = None) -> str:
        lanes = self.block.lanes
        if lanes and lane is not None:
            at = {**at, lanes.counter: at[lanes.counter] + lane}
        if buffer := self.block.packs.get(reference):
            start = Affine.name(lanes.counter) if lanes and lanes.aligned else None
            return self.memory.in_buffer(buffer, at, start)
        return self.memory.element(reference, at)

    def declare(self, name: str, reference: Reference, at: At, load: bool) -> None:
        writer, lanes = self.types.writer, self.block.lanes
        if lanes is None or not self.is_vector(reference):
            value = self.place(reference, at) if load else "0"
            writer.line(f"{reference.type.name} {name} = {value};")
            return
        packed = self.block.packs.get(reference)
        kind = self.types.name(packed.type if packed else reference.type, lanes.count)
        if not load:
            value = "{0}"
        elif lanes.active and self._may_be_outside(reference):
            # Filled in a copy: a variable that is indexed is kept out of the registers.
            copy = writer.variable("t")
            writer.line(f"{kind} {name};")
            with writer.block():
                writer.line(f"{kind} {copy} = {{0}};")
                with self._plain_loop(lanes.active) as lane:
                    source = self.place(reference, at, Affine.name("@lane"))
                    writer.line(f"{copy}[{lane}] = {source};")
                writer.line(f"{name} = {copy};")
            return
        elif self.memory.is_contiguous(reference, lanes.counter, packed):
            value = f"*(const {kind} *)&{self.place(reference, at)}"
        else:
            places = (self.place(reference, at, Affine(constant=n)) for n in range(lanes.count))
            value = f"{{{', '.join(places)}}}"
        writer.line(f"{kind} {name} = {value};")

    @contextmanager
    def _plain_loop(self, lanes: tuple[str, str]) -> Iterator[str]:
        """Left to compilers, it would call `memcpy`, or be unrolled and spill its addresses."""
        with self.types.each_lane(*lanes, pragma="GCC unroll 1") as lane:
            yield lane
            self.types.writer.line(BARRIER)

    def _may_be_outside(self, reference: Reference) -> bool:
        """Whether the idle lanes of an edge may lie outside what the loops touch.

        An edge among panels keeps to their grid. Any other is moved back into the loop's range.
        """
        return reference not in self.block.packs and any(b.panel for b in self.block.packs.values())

    def store(self, reference: Reference, at: At, name: str, only_changes: bool) -> None:
        """With `only_changes`, an element that the source would not write is not written."""
        writer, lanes = self.types.writer, self.block.lanes
        if lanes is None or not self.is_vector(reference):
            self._put(self.place(reference, at), name, reference, only_changes)
            return
        kind = self.types.name(reference.type, lanes.count)
        is_whole = not lanes.active and self.memory.is_contiguous(reference, lanes.counter, None)
        if is_whole and not only_changes:
            writer.line(f"*({kind} *)&{self.place(reference, at)} = {name};")
            return
        # In a scope of its own, each copy shares its stack with the others.
        with writer.block():
            copy = writer.variable("t")
            writer.line(f"const {kind} {copy} = {name};")
            if is_whole:
                self._put_changed_lanes(reference, at, copy, lanes.count)
                return
            if lanes.active or lanes.count * prod(self.block.jams.values()) > _MOST_SCATTERED:
                loop = self._plain_loop(lanes.active or ("0", str(lanes.count)))
            else:
                loop = self.types.each_lane("0", str(lanes.count))
            with loop as lane:
                place = self.place(reference, at, Affine.name("@lane"))
                self._put(place, f"{copy}[{lane}]", reference, only_changes)

    def _put_changed_lanes(self, reference: Reference, at: At, copy: str, count: int) -> None:
        writer, place = self.types.writer, self.place(reference, at, Affine.name("@lane"))
        bits = self.types.name(integer_type(reference.type.size, signed=False), count)
        changes = writer.variable("changes")
        before = f"*(const {bits} *)&{self.place(reference, at)}"
        writer.line(f"const {bits} {changes} = ({bits}){copy} ^ {before};")
        with (
            writer.when(self.types.any_set(changes, reference.type.size * count)),
            # Kept as a loop, compilers make it one masked store.
            self.types.each_lane("0", str(count), pragma="GCC unroll 1") as lane,
            writer.when(f"{changes}[{lane}]"),
        ):
            writer.line(f"{place} = {copy}[{lane}];")

    def _put(self, place: str, value: str, reference: Reference, only_changes: bool) -> None:
        writer = self.types.writer
        kind = reference.type
        if not only_changes:
            writer.line(f"{place} = {value};")
        elif kind.is_float:
            # Equal floats may differ in a zero's sign, and a NaN differs from itself.
            old, new = writer.variable("old"), writer.variable("new")
            number, bits = map(writer.names.of, ("@number", "@bits"))
            members = f"{kind.name} {number}; {integer_type(kind.size, signed=False).name} {bits};"
            writer.line(f"union {{ {members} }} {old}, {new};")
            writer.line(f"{old}.{number} = {place};")
            writer.line(f"{new}.{number} = {value};")
            with writer.when(f"{old}.{bits} != {new}.{bits}"):
                writer.line(f"{place} = {new}.{number};")
        else:
            name = writer.variable("new")
            writer.line(f"const {kind.name} {name} = {value};")
            with writer.when(f"{place} != {name}"):
                writer.line(f"{place} = {name};")
