"""Makes a load under a condition a gather, which vectors confine to the lanes that pass.

That costs several instructions a lane, so it is only for a body that gathers or takes roots anyway.
"""

from dataclasses import replace

from itercomp.compiler.codegen.vectors.math_calls import SAFE_AT_ZERO
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Call, Expression, Gather, Position, Reference, Type
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.options import CompilerOptions


def mask_loads(nest: Nest, options: CompilerOptions) -> Nest:
    """if (x[near[k]] < r) s += w[k];    ->    the same, with w[k] as a gather of no indices"""
    if not options.helper_dialect.vector_bytes:
        return nest
    wide = Type("long", "signed", options.helper_dialect.pointer_size)
    return replace(nest, operations=tuple(_masked(op, nest, wide) for op in nest.operations))


def _masked(operation: Operation, nest: Nest, wide: Type) -> Operation:
    """All of its doubtful loads or none, since one keeps it off vectors."""
    calls = {part.function for part in operation.parts if isinstance(part, Call)}
    doubtful = [each for each in operation.references if each not in operation.certain]
    if not doubtful or not (operation.gathers or calls & SAFE_AT_ZERO):
        return operation
    written = {write.array for each in nest.operations for write in each.writes}
    gathers: dict[Expression, Expression] = {}
    for each in doubtful:
        array = nest.storage[each.array].source
        # Rows that may yet be padded have no fixed places.
        if each.array in written or not isinstance(array, Array) or array.row_length:
            return operation
        gathers[each] = _as_gather(each, nest, wide)
    return operation.rewritten(gathers.get)


def _as_gather(reference: Reference, nest: Nest, wide: Type) -> Gather:
    offset, rows, pitches = Affine(), [], []
    strides = nest.storage[reference.array].strides
    for subscript, stride in zip(reference.subscripts, strides, strict=True):
        if stride.terms:
            rows.append(Position(subscript, wide))
            pitches.append(stride)
        else:
            offset += subscript * stride.constant
    return Gather(reference.array, Position(offset, wide), (*rows,), (*pitches,), reference.type)
