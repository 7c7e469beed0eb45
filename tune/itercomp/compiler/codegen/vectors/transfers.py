"""Loads and stores between memory and the variables of a register block."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from math import prod

from itercomp.compiler.codegen.vectors.changed_lanes import (
    changed_bits,
    lacks_masked_stores,
    store_changed,
    store_changed_lanes,
)
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    ACTIVE_LANES,
    LANE,
    AssignStmt,
    BlockShape,
    DeclStmt,
    EvalStmt,
    ScopeStmt,
)
from itercomp.compiler.ir.lowered.types import VectorType, element_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    index,
    lane_of,
    map_operands,
    read,
    service,
)
from itercomp.core.machine import Dialect

Offsets = Mapping[str, int]  # what one copy of a block adds to the counters

_MOST_SCATTERED = 64  # elements of a block that are stored without a loop


def form_at(form: Affine, at: Offsets) -> Affine:
    distance = sum([factor * at[name] for name, factor in form.terms if name in at])
    return Affine(form.terms, form.constant + distance) if distance else form


def element_at(element: MemRef, at: Offsets) -> MemRef:
    return element.moved(lambda form: form_at(form, at)) if any(at.values()) else element


def value_at(value: Expr, at: Offsets) -> Expr:
    if isinstance(value, MemRef):
        return element_at(value, at)
    if isinstance(value, Index):
        return Index(form_at(value.form, at))
    return map_operands(value, lambda operand: value_at(operand, at))


@dataclass(frozen=True, slots=True)
class Transfers:
    """Its elements are those of a copy's first lane."""

    shape: BlockShape
    builder: StmtBuilder
    dialect: Dialect

    def is_vector(self, element: MemRef) -> bool:
        return self.shape.lanes > 1 and element.varies_with(self.shape.vector)

    def _vector_type(self, element: MemRef) -> VectorType:
        return VectorType(element_of(element.type), self.shape.lanes)

    def _in_lane(self, element: MemRef) -> MemRef:
        counter = self.shape.vector
        return element.moved(lambda form: form + Affine.name(LANE) * form[counter])

    def declare(self, element: MemRef, load: bool = True) -> Var:
        builder, shape = self.builder, self.shape
        if not self.is_vector(element):
            return builder.declare(element.array, element if load else Const(0, element.type), "")
        kind = self._vector_type(element)
        value: Expr
        if not load:
            value = Const(0, kind)
        elif shape.edge == "masked" and not element.panel:
            # Idle lanes lie past the loop's end, where only a packed panel has elements.
            return self._load_active_lanes(element)
        elif element.is_contiguous(shape.vector):
            value = element.as_type(kind)
        else:
            each = (element_at(element, {shape.vector: lane}) for lane in range(shape.lanes))
            value = Op("gather", tuple(each), kind)
        return builder.declare(element.array, value, "")

    def _load_active_lanes(self, element: MemRef) -> Var:
        builder, kind = self.builder, self._vector_type(element)
        builder.add(DeclStmt(loaded := builder.variable(element.array, kind)))
        with builder.within(ScopeStmt):
            # Filled in a copy: a variable that is indexed is kept out of the registers.
            copy = builder.declare("t", Const(0, kind), "")
            with self._plain_loop():
                builder.add(AssignStmt(lane_of(copy, index(LANE)), self._in_lane(element)))
            builder.add(AssignStmt(loaded, copy))
        return loaded

    @contextmanager
    def _plain_loop(self) -> Iterator[None]:
        """Left to compilers, it would call `memcpy`, or be unrolled and spill its addresses."""
        first, end = (
            map(read, ACTIVE_LANES) if self.shape.edge else map(index, (0, self.shape.lanes))
        )
        with self.builder.each_lane(first, end, unroll=1):
            yield
            self.builder.add(EvalStmt(service("fence")))

    def store_changed(self, values: Mapping[MemRef, Var]) -> set[MemRef]:
        """Stores those that go lane by lane without branches, and returns them."""
        shape = self.shape
        own = {
            element: value
            for element, value in values.items()
            if self.is_vector(element) and not shape.edge and element.is_contiguous(shape.vector)
            if lacks_masked_stores(value.type, self.dialect)
        }
        store_changed(own, self.builder, self.dialect)
        return set(own)

    def store(self, element: MemRef, value: Var, if_changed: bool) -> None:
        """With `if_changed`, an element that the source would not write is not written."""
        builder, shape = self.builder, self.shape
        if not self.is_vector(element):
            builder.add(AssignStmt(element, value, if_changed))
            return
        is_whole = not shape.edge and element.is_contiguous(shape.vector)
        if is_whole and not if_changed:
            builder.add(AssignStmt(element.as_type(self._vector_type(element)), value))
            return
        # In a scope of its own, each copy shares its stack with the others.
        with builder.within(ScopeStmt):
            copy = builder.declare("t", value)
            if is_whole:
                changes = changed_bits(element, copy, builder)
                store_changed_lanes(element, copy, changes, builder, self.dialect)
                return
            is_long = shape.edge or shape.lanes * prod(n for _, n in shape.jams) > _MOST_SCATTERED
            with self._plain_loop() if is_long else builder.each_lane(index(0), index(shape.lanes)):
                builder.add(
                    AssignStmt(self._in_lane(element), lane_of(copy, index(LANE)), if_changed)
                )
