"""The accesses to memory of a register block."""

from collections.abc import Iterable, Iterator
from itertools import product

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.statements import AssignStmt, BlockShape, Stmt, values_of
from itercomp.compiler.ir.lowered.types import size_of
from itercomp.compiler.ir.lowered.values import MemRef, parts_of
from itercomp.compiler.model.simulation.layout import Layout
from itercomp.compiler.model.simulation.program import AccessList, ByteAddress, Statement

Use = tuple[MemRef, bool]  # and whether it is a store


def uses(body: Iterable[Stmt]) -> Iterator[Use]:
    """Every condition is taken to hold."""
    for statement in body:
        if isinstance(statement, AssignStmt):
            target, *operands = values_of(statement)
            parts = (part for operand in operands for part in parts_of(operand))
            yield from ((part, False) for part in parts if isinstance(part, MemRef))
            yield from [(target, True)] if isinstance(target, MemRef) else []


def accesses(wanted: Iterable[Use], shape: BlockShape, layout: Layout) -> list[Statement]:
    """Copy by copy. An element that several copies read is loaded once, until a store."""
    axes = shape.axes()
    addresses: list[ByteAddress] = []
    streams = []
    for element, is_store in wanted:
        if (address := layout.address(element)) is None:
            continue
        linear, size = address.linear, size_of(element.type)
        if (stride := linear[shape.vector]) == size:
            lanes = [(0, size * shape.lanes)]
        else:
            lanes = [(stride * lane, size) for lane in range(shape.lanes if stride else 1)]
        along = ([step * n for n in axis] for c, axis in axes.items() for step in [linear[c]])
        offsets = [sum(steps, linear.constant) for steps in product(*along)]
        # Without its constant, so that neighbours such as x[i] and x[i + 1] are seen to overlap.
        base = ByteAddress(Affine(linear.terms), *address[1:])
        if base not in addresses:
            addresses.append(base)
        streams.append((addresses.index(base), element.array, is_store, offsets, lanes))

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
    return [AccessList(addresses, each)] if each else []
