"""The accesses of a register block, in the order of codegen/block.py."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from itercomp.compiler.codegen.memory import Buffer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.model.simulation.layout import Layout
from itercomp.compiler.model.simulation.program import Accesses, Address, Statement

Use = tuple[Reference, bool]  # and whether it is a store


@dataclass(frozen=True, slots=True)
class Block:
    """The iterations that run side by side, and what they have at hand."""

    jams: Mapping[str, int] = field(default_factory=dict)
    vector: str = ""
    lanes: int = 1
    renamed: Mapping[str, Affine] = field(default_factory=dict)
    held: tuple[Reference, ...] = ()
    packs: Mapping[Reference, Buffer] = field(default_factory=dict)

    def width(self, counter: str) -> int:
        return self.jams.get(counter, 1) * (self.lanes if counter == self.vector else 1)


def uses(operation: Operation) -> Iterator[Use]:
    for step in operation.steps:
        yield from ((reference, False) for reference in step.reads)
        yield from ((reference, True) for reference in step.writes)


def accesses(wanted: Iterable[Use], block: Block, layout: Layout) -> list[Statement]:
    """Copy by copy. An element that several copies read is loaded once, until a store."""
    counters = sorted(block.jams, key=lambda counter: -block.jams[counter])
    addresses: list[Address] = []
    streams = []
    for reference, is_store in wanted:
        buffer = block.packs.get(reference)
        address = layout.in_buffer(buffer) if buffer else layout.address(reference)
        if address is None or reference in block.held:
            continue
        size = (buffer or reference).type.size
        stride = address.linear[block.vector]
        if stride == size:
            lanes = [(0, size * block.lanes)]
        else:
            lanes = [(stride * lane, size) for lane in range(block.lanes if stride else 1)]
        offsets = _offsets(address, counters, block)
        # Without its constant, so that neighbours such as x[i] and x[i + 1] are seen to overlap.
        linear = Affine(address.linear.terms).substitute(block.renamed)
        base = Address(linear, address.position.substitute(block.renamed), *address[2:])
        if base not in addresses:
            addresses.append(base)
        streams.append((addresses.index(base), reference.array, is_store, offsets, lanes))

    each: list[tuple[int, int, int]] = []
    loaded: dict[str, set[tuple[int, int]]] = {array: set() for _, array, *_ in streams}
    for copy in range(len(streams[0][3]) if streams else 0):
        for index, array, is_store, offsets, lanes in streams:
            offset = offsets[copy]
            if is_store:
                loaded[array].clear()
            elif (index, offset) in loaded[array]:
                continue
            else:
                loaded[array].add((index, offset))
            each += [(index, offset + lane, size) for lane, size in lanes]
    return [Accesses(addresses, each)] if each else []


def _offsets(address: Address, counters: Sequence[str], block: Block) -> list[int]:
    """Of each copy."""
    along = []
    for counter in counters:
        step = address.linear[counter] * (block.lanes if counter == block.vector else 1)
        along.append([step * copy for copy in range(block.jams[counter])])
    return [sum(steps, address.linear.constant) for steps in product(*along)]
