"""Lets sums along the rows of a table read a transposed copy, which is kept between calls."""

from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT, Reference, Variable
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import Constraints, Nest, Operation, Storage
from itercomp.compiler.ir.tables import TransposedCopy
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.polyhedra.sets import is_empty, least, project
from itercomp.compiler.polyhedra.tuned_sizes import at_tuned_sizes

_LEAST_SIDE = 4


def with_transposed_tables(nest: Nest, options: CompilerOptions) -> Nest | None:
    """Neighbouring sums then load their terms as one vector. None if there is no such table.

    for k: for i:                       if transpose(t, copy):
        y[k] += t[k][i] * x[i]    ->        for k: for i: y[k] += copy[i][k] * x[i]
    """
    written = {write.array for operation in nest.operations for write in operation.writes}
    changed, operations = nest, []
    for operation in nest.operations:
        moved: dict[object, Reference] = {}
        for read in operation.reads:
            source = nest.storage[read.array].source if read.array in nest.storage else None
            if not isinstance(source, Array) or read.array in written:
                continue
            if not source.table or not (source.table.is_const or options.watches_tables):
                continue
            if found := _in_copy(changed, operation, read, source):
                changed, moved[read] = found
        operations.append(operation.rewritten(moved.get))
    return None if changed is nest else replace(changed, operations=tuple(operations))


def _in_copy(
    nest: Nest, operation: Operation, read: Reference, table: Array
) -> tuple[Nest, Reference] | None:
    strides = nest.storage[read.array].strides
    if any(stride.terms for stride in strides):
        return None
    offset = Affine()
    for subscript, stride in zip(read.subscripts, strides, strict=True):
        offset += subscript * stride.constant
    if (columns := _row_length(operation, offset)) < _LEAST_SIDE:
        return None
    copy = TransposedCopy(table, columns)
    row = Affine.of({name: n // columns for name, n in offset.terms if n % columns == 0})
    tuned = at_tuned_sizes(operation.domain, nest)
    first = least(tuned, (offset - row * columns).at(nest.values))
    if first is None or copy.rows < _LEAST_SIDE:
        return None
    row += first // columns
    column = offset - row * columns
    beyond = (-row - 1, row - copy.rows, -column - 1, column - columns)
    outside = [(*operation.domain, each) for each in beyond]
    outside = [each for each in outside if not is_empty((*nest.guard.context, *each))]
    forbidden = [project(each, operation.counters) for each in outside]
    if not all(is_empty(at_tuned_sizes(each, nest)) for each in forbidden):
        return None
    name = f"{table.name}@transposed{columns}"
    return _with_copy(nest, name, copy, forbidden), Reference(name, (column, row), read.type)


def _row_length(operation: Operation, offset: Affine) -> int:
    """The step from one sum's row to the next, where each sum walks along its own. Otherwise 0."""
    used = [counter for counter in operation.counters if offset[counter]]
    for write in operation.writes:
        across = [counter for counter in used if counter in write.names]
        along = [counter for counter in used if counter not in write.names]
        if across and along and abs(offset[along[-1]]) < abs(offset[across[-1]]):
            return abs(offset[across[-1]])
    return 0


def _with_copy(nest: Nest, name: str, copy: TransposedCopy, forbidden: list[Constraints]) -> Nest:
    """The table stays in the guard, so what is written still overlaps neither."""
    guard = replace(nest.guard, forbidden=tuple(dict.fromkeys((*nest.guard.forbidden, *forbidden))))
    if name in nest.storage:
        return replace(nest, guard=guard)
    element, is_fresh = copy.array.element, f"{name}@fresh"
    source = Array(name, copy.elements, element, (None,), "global", is_pointer=False, const=True)
    storage = Storage(name, element, (Affine(constant=copy.pitch), Affine(constant=1)), source)
    return replace(
        nest,
        guard=guard,
        storage={**nest.storage, name: storage},
        conditions=(*nest.conditions, Variable(is_fresh, INT)),
        spellings={**nest.spellings, is_fresh: copy.refresh},
    )
