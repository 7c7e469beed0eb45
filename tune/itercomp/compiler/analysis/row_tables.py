"""Which entries of a table of row pointers a guard may read: only those that the loops do."""

from collections.abc import Iterator, Mapping, Sequence

from itercomp.compiler.analysis.integers import NotAffine
from itercomp.compiler.ir.expressions import Position, Reference, Variable
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import IndexScan, Operation, RowTable, Storage
from itercomp.compiler.polyhedra.sets import implies, projection


def row_tables(
    operations: Sequence[Operation], storage: Mapping[str, Storage]
) -> Iterator[RowTable]:
    """Raises `NotAffine`."""
    for name, held in storage.items():
        array = held.source
        if not isinstance(array, Array) or not array.row_entry:
            continue
        if any(gather.array == name for op in operations for gather in op.gathers):
            raise NotAffine(f"of '{array.label}' comes from data, and its rows may lie anywhere")
        pitch = array.dimensions[1]
        assert isinstance(pitch, Variable)
        uses = [(op, each) for op in operations for each in op.references if each.array == name]
        sure = [_rows(op, each, pitch) for op, each in uses if each in op.certain]
        for rows in (_rows(op, each, pitch) for op, each in uses if each not in op.certain):
            if not any(_covers(other, rows) for other in sure):
                raise NotAffine(f"of '{array.label}' picks a row that only some data reaches")
        (size,) = held.strides[0].names
        yield RowTable(name, size, tuple(dict.fromkeys(sure)))


def _rows(operation: Operation, reference: Reference, pitch: Variable) -> IndexScan:
    row = Position(reference.subscripts[0], pitch.type)
    domain, is_exact = projection(operation.domain, frozenset(operation.counters) - row.value.names)
    if not is_exact:
        return IndexScan(row, operation.counters, operation.domain)
    return IndexScan(row, tuple(c for c in operation.counters if c in row.value.names), domain)


def _covers(whole: IndexScan, part: IndexScan) -> bool:
    is_alike = (whole.value, whole.counters) == (part.value, part.counters)
    return is_alike and all(implies(part.domain, each) for each in whole.domain)
