"""Stores those lanes of a vector that differ from memory, and writes no other element."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace

from itercomp.compiler.codegen.vectors.repeated_stores import RepeatedStore, can_repeat_stores
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import LANE, AssignStmt
from itercomp.compiler.ir.lowered.types import (
    INDEX,
    ArrayType,
    ValueType,
    VectorType,
    element_of,
    integer_type,
    lanes_of,
    size_of,
    with_lanes,
)
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    index,
    lane_of,
)
from itercomp.core.machine import Dialect

_WORD = integer_type(8, signed=False)
_LEAST_TESTED = 16  # bytes of a vector for which it pays to ask whether any lane has changed


def store_changed(values: Mapping[MemRef, Var], builder: StmtBuilder, dialect: Dialect) -> None:
    """All are compared first, since a load after such a store would wait for its address."""
    changes = {element: changed_bits(element, new, builder) for element, new in values.items()}
    repeated = {
        element: RepeatedStore.prepare(element, new, changes[element], builder, dialect)
        for element, new in values.items()
        if lacks_masked_stores(new.type, dialect) and can_repeat_stores(new, dialect)
    }
    for element, new in values.items():
        if element in repeated:
            repeated[element].store(builder)
        else:
            store_changed_lanes(element, new, changes[element], builder, dialect)


def changed_bits(element: MemRef, new: Var, builder: StmtBuilder) -> Var:
    """`element` is that of the first lane, and the others follow it in memory."""
    kind = new.type
    assert isinstance(kind, VectorType)
    bits = VectorType(integer_type(kind.element.size, signed=False), kind.lanes)
    difference = binary("^", bitcast(new, bits), bitcast(element.as_type(kind), bits))
    return builder.declare("changes", difference)


def store_changed_lanes(
    element: MemRef, new: Var, changes: Var, builder: StmtBuilder, dialect: Dialect
) -> None:
    kind = new.type
    assert isinstance(kind, VectorType)
    as_bytes = bitcast(changes, VectorType(integer_type(1, signed=False), kind.size))
    is_changed, lane = Op("any", (as_bytes,), INT), index(LANE)

    target = replace(element, offset=element.offset + Affine.name(LANE))
    if lacks_masked_stores(kind, dialect):
        with builder.when(is_changed):
            _store_without_branches(element, new, changes, builder)
        return
    with (
        builder.when(is_changed) if kind.size >= _LEAST_TESTED else nullcontext(),
        # Kept as a loop, compilers make it one masked store.
        builder.each_lane(index(0), index(kind.lanes), unroll=1),
        builder.when(lane_of(changes, lane)),
    ):
        builder.add(AssignStmt(target, lane_of(new, lane)))


def lacks_masked_stores(kind: ValueType, dialect: Dialect) -> bool:
    """Of the cores that pay much for a branch that they cannot predict."""
    macros = dialect.macros
    masking = "__AVX512BW__" if element_of(kind).size < INT.size else "__AVX__"
    return "__AARCH64EL__" in macros or ("__x86_64__" in macros and masking not in macros)


def _store_without_branches(first: MemRef, new: Var, changes: Var, builder: StmtBuilder) -> None:
    """Lanes that have not changed go to a spare array."""
    element, lanes = element_of(new.type), lanes_of(new.type)
    is_changed = binary("!=", changes, Const(0, element_of(changes.type)))
    masks = _lanes(builder.declare("mask", bitcast(is_changed, is_changed.type)), builder)
    spare = builder.declare("spare", Const(0, ArrayType(element, lanes)), "")
    for lane, (mask, value) in enumerate(zip(masks, _lanes(new, builder), strict=True)):
        places = (
            replace(first, offset=first.offset + lane),
            MemRef(spare.name, Affine(constant=lane), element),
        )
        builder.add(AssignStmt(Op("either", (convert(mask, INDEX), *places), element), value))


def _lanes(vector: Var, builder: StmtBuilder) -> Iterator[Expr]:
    """Narrow ones leave the vector a word at a time, which is quicker."""
    element, size = element_of(vector.type), size_of(vector.type)
    if element.size >= INT.size or size % _WORD.size:
        yield from (lane_of(vector, index(lane)) for lane in range(lanes_of(vector.type)))
        return
    words = bitcast(vector, with_lanes(_WORD, size // _WORD.size))
    for number in range(lanes_of(words.type)):
        own = lane_of(words, index(number)) if lanes_of(words.type) > 1 else words
        word = builder.declare("word", Op("barrier", (own,), _WORD, "r"))
        for shift in range(0, 8 * _WORD.size, 8 * element.size):
            yield convert(binary(">>", word, Const(shift, INT)), element)
